"""What depends on the language of a text."""

# What the multilingual model reads, as ISO 639-1 codes.
OTHER_LANGUAGES = ("ar", "de", "es", "fr", "id", "ja", "pt", "ru", "tr", "vi", "zh")
