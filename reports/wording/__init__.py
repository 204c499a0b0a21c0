"""Puts findings into words, as documents that belong to no platform."""
