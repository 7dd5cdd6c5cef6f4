"""Concepts, which are words and pairs of neighbouring words, and their chances of being in a summary."""
