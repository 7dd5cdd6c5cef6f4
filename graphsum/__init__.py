"""Traceable extractive summaries of English and Chinese document collections."""

__version__ = "0.1.0"
