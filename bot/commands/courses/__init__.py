"""The commands that bring a course's comments in, and give its findings out."""
