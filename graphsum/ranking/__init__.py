"""A cluster in, scores out. Each method is a module with `score(cluster, options)`."""
