"""Finds students' names in a text: by the course's roster, and by a learned tagger."""
