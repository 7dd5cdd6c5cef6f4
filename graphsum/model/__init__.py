"""Data that every layer may import."""
