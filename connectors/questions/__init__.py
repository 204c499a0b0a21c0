"""Reads closed questions alike, whether they come from a file, Moodle or a pulse."""
