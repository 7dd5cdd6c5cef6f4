"""From a document's text to its sentences and terms, in English and Chinese."""
