"""Measures of summaries and clusters: ROUGE, clustering F, and how far a difference can be trusted."""
