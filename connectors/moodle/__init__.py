"""Forums, Feedback and messages, through Moodle's web services."""
