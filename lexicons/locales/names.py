"""What Backrow's labels and subjects are called in the language that is being spoken."""

from lexicons.locales.messages import pgettext

# Of the messages that come from lists and data files, and not from the code.
LABEL, CAUSE = "name", "cause"


def called(name: str) -> str:
    """Translates the name of a subject or label of Backrow's own, and no other words."""
    return pgettext(LABEL, name)


def capitalised(text: str) -> str:
    """Gives the first letter a capital, and leaves the others alone."""
    return text[:1].upper() + text[1:]
