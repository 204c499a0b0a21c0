"""Scores sentiment from word lists and shifters, with a reason for each word."""
