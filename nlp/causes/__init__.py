"""Gathers the points that students make into causes."""
