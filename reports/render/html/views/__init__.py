"""What each view of a course shows, as plain data for its template."""
