"""Reads a teacher's question into a query, with word lists and no language model."""
