"""What Backrow does in Moodle."""
