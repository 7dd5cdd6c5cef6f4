"""The server: the web app and the JSON API. It only reads, and fetches nothing."""
