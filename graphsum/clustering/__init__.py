"""Document vectors in, a cluster label for each out."""
