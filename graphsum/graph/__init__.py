"""Sentences in, weighted edges out."""
