"""Word lists, as data that a teacher could edit."""
