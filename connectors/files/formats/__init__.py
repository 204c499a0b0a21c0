"""Each kind of file, as rows of strings or as posts."""
