"""Runs the encoder that finds opinions, sentiment, emotions and flags."""
