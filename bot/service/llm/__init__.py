"""The optional reading of courses by a large model."""
