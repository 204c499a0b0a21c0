"""Takes students' names and contact details out of a text, and leaves other people's names in."""

import re
from collections.abc import Collection

from lexicons.languages.words import UNSPACED_LETTERS
from nlp.privacy.contacts import mask_contacts, mask_mentions
from nlp.privacy.names.finder import NameFinder

NAME = "[name]"
PARTICLES = ("de", "del", "da", "dos", "la", "van", "von", "der", "al", "el", "bin")
_MASK = re.escape(NAME)
# The parts of one name, with the particles between them and an initial after them.
_WHOLE_NAME = re.compile(
    rf"{_MASK}(?: (?:(?:{'|'.join(PARTICLES)}) )*{_MASK}| [B-HJ-Z]\b(?![-+#'’]))*"
)
# Chinese and Japanese put no space before a number or an address.
_BESIDE_UNSPACED = re.compile(f"[^{UNSPACED_LETTERS}]+")


class Masker:
    """Build one for a course, and call it on each text. Both lists are optional."""

    def __init__(
        self, student_names: Collection[str] = (), staff_names: Collection[str] = ()
    ) -> None:
        self._names = NameFinder(student_names, staff_names)

    def __call__(self, text: str) -> str:
        text = _BESIDE_UNSPACED.sub(lambda part: mask_contacts(part[0]), text)
        pieces, done = [], 0
        for start, end in sorted(self._names.spans(text)):
            if start >= done:
                pieces += [text[done:start], NAME]
            done = max(done, end)
        # Mentions come last, so that the surname in "@Ana Silva" has gone with the first name.
        return mask_mentions(_WHOLE_NAME.sub(NAME, "".join(pieces) + text[done:]))
