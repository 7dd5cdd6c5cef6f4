"""Scores and a budget in, picks out. A selector is a module with `select(cluster, scores, options)`."""
