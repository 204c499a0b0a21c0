"""Says what has changed over time, where chance cannot explain it."""
