"""Findings about whole surveys, runs and programmes."""
