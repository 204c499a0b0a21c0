"""Backrow as a page: its server, who is let in, and what they can do there."""
