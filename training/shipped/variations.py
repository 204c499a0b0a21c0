"""New texts from old, for a teacher model to label."""

import random
import re
from collections.abc import Sequence

from domain.analysis import Passage
from nlp.languages.sentences import sentence_spans

WORD = re.compile(r"[A-Za-z]+")
TITLED_NAME = re.compile(r"\b((?:Dr|Mr|Mrs|Ms|Prof|Professor)\.? )[A-Z][a-z]+")
SURNAMES = (
    "Okafor Nguyen Haddad Kowalski Patel Garcia Smith Chen Yilmaz Cohen Mensah Tanaka Ivanova "
    "Khan Silva Murphy Abdi Kim Rossi Singh Washington Larsen Hussein Wang Diallo Lopez"
)
_GENDERED = {"he": "she", "his": "her", "himself": "herself", "mr": "ms"}
_GENDERED |= {"guy": "lady", "man": "woman"}
OTHER_GENDER = _GENDERED | {b: a for a, b in _GENDERED.items()} | {"him": "her", "mrs": "mr"}
OBJECT_HER = re.compile(r"\bher\b(?=\s*(?:[^\w\s]|$|(?:to|for|and|a|again|if|in|but|as|the)\b))")


def remixed(passages: Sequence[Passage], count: int, seed: int) -> list[Passage]:
    """Sentences of different writers side by side, about another teacher, some of them untidied."""
    chooser = random.Random(seed)
    sentences = [p.text[start:end] for p in passages for start, end in sentence_spans(p.text)]
    texts = (" ".join(chooser.choices(sentences, k=chooser.randint(1, 4))) for _ in range(count))
    return [Passage(_untidy(swap_person(text, chooser), chooser)) for text in texts]


def swap_person(text: str, chooser: random.Random) -> str:
    """Changes the pronouns' and titles' gender, and any titled surname."""

    def other(word: re.Match[str]) -> str:
        swapped = OTHER_GENDER.get(word[0].lower())
        if swapped == "his" and OBJECT_HER.match(text, word.start()):
            swapped = "him"
        return (swapped.title() if word[0][0].isupper() else swapped) if swapped else word[0]

    return TITLED_NAME.sub(rf"\g<1>{chooser.choice(SURNAMES.split())}", WORD.sub(other, text))


def _untidy(text: str, chooser: random.Random) -> str:
    def mistype(word: re.Match[str]) -> str:
        if len(word[0]) < 5 or chooser.random() > 0.02:
            return word[0]
        at = chooser.randrange(1, len(word[0]))
        return word[0][:at] + word[0][at + 1 :]

    joiner = chooser.choice([". ", ". ", ". ", ", ", " "])
    return WORD.sub(mistype, text.replace(". ", joiner))
