"""The words of languages other than English: one file of lists for each, and their readers."""
