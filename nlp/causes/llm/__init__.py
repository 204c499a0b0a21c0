"""What is asked of a large model, and how its replies are checked."""
