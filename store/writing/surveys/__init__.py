"""Stores surveys: their questions, their responses and each answer."""
