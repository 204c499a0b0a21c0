"""A course as web pages: served one view at a time, or all in one file."""
