"""Trains the tagger that finds classmates' names."""
