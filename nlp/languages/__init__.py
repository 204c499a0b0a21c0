"""What depends on the language of a text."""

# What the multilingual model reads, as ISO 639-1 codes.
OTHER_LANGUAGES = ("ar", "de", "es", "fr", "id", "ja", "pt", "ru", "tr", "vi", "zh")
# Stand where a code would: for a model that reads those and English, and for no known language.
MULTIPLE, UNKNOWN = "mul", "und"


def read_by(model_language: str) -> frozenset[str]:
    """Returns the languages that a model of this language reads."""
    return frozenset(["en", *OTHER_LANGUAGES] if model_language == MULTIPLE else [model_language])
