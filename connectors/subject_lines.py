"""The subject line of a forum's thread, which is read only where it says something of its own."""

import re

_FILLER = re.compile(
    r"the|and|for|with|about|regarding|questions?|query|help|please|hello|quick|urgent|feedback"
)


def with_subject(subject: str, body: str) -> str:
    """Puts the subject above the body, if it has a word of substance that starts none there."""
    folded = body.casefold()
    adds_something = any(
        not _FILLER.fullmatch(word) and not re.search(rf"\b{word[:5]}", folded)
        for word in re.findall(r"\w{3,}", subject.casefold())
    )
    return f"{subject}\n\n{body}".strip() if adds_something else body
