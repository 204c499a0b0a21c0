"""Gives documents and findings a form: text, JSON, Block Kit, HTML, charts and tables."""
