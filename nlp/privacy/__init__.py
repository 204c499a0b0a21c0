"""Masks students' names and contact details, and flags what must not be quoted."""
