"""Every read of comments and their analyses."""
