"""Addresses in, bytes out: the only place that asks the web for documents."""
