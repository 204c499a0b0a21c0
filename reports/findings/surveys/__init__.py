"""What is particular to surveys: their runs, their questions and their ratings."""
