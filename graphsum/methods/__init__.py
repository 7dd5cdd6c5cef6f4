"""A cluster in, scores and summaries out. `registry` lists the methods."""
