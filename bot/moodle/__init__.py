"""Moodle's front: messages set for its drawer, and the page inside a course."""
