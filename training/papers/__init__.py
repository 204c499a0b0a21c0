"""The published methods. Training them takes torch; `model.py` serves them without it."""
