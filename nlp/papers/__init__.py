"""Serves models that were trained by the papers' methods."""
