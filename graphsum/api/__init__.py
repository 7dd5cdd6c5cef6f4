"""What `graphsum` exports. Each function imports its own stages, to load no more than it uses."""
