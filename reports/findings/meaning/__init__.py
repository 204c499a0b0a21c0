"""Finds what students said by its meaning, whatever its words."""
