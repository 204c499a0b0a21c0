"""Ranks the causes in a period, names each, and chooses its quotes."""
