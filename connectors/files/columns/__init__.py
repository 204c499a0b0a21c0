"""Decides what each column of a table holds, by its heading and its cells."""
