"""Text in, analysis out; no database and no network."""
