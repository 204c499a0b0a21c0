"""Findings as plain data, and their renderings."""
