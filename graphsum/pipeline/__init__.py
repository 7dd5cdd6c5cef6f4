"""Joins the stages to each other and to the store."""
