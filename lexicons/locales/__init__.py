"""Backrow's own words in a teacher's language. Each language is a folder of translation files."""
