"""SQLite: migrations, writes and the one read path."""
