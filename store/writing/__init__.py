"""Every change to comments and their analyses."""
