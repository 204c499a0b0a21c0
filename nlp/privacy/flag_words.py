"""A precise list of phrases that raise a flag, as a safety net under the model."""

import re
from collections import defaultdict
from functools import cache

from domain.errors import BackrowError
from domain.labels import FLAGS
from lexicons.files import read_sections
from lexicons.languages.lists import in_every_language, phrases
from lexicons.languages.spelling import lowered
from lexicons.stopwords import stopwords

_EXCEPTIONS = "never"
_TOKEN = re.compile(r"\w+|[.,;:!?()\n]")
_GAP = "..."
# In characters. No phrase is longer.
_STEP = 150


def flags_in(text: str) -> set[str]:
    """Returns those of `domain.labels.FLAGS` that the lists of any language raise for a text."""
    plain = " ".join(lowered(text).replace("’", "'").split())
    raised = {flag for flag, pattern in _other_languages().items() if pattern.search(plain)}
    return raised | english_flags_in(text)


def english_flags_in(text: str) -> set[str]:
    """Returns the flags that the English lists raise."""
    tokens = _TOKEN.findall(text.lower().replace("'", "").replace("’", ""))
    by_keyword = _phrases_by_keyword()
    tried = {phrase for word in by_keyword.keys() & tokens for phrase in by_keyword[word]}
    if not tried:
        return set()
    plain = f" . {' '.join(token if token[0].isalnum() else '.' for token in tokens)} . "
    for heading, phrase in tried:
        if heading == _EXCEPTIONS:
            plain = _pattern(phrase).sub(" _ ", plain)
    return {flag for flag, phrase in tried if flag in FLAGS and _pattern(phrase).search(plain)}


def alarms_in(text: str) -> list[tuple[int, int]]:
    """Finds the stretches of a text that hold a phrase of risk. They overlap, to cut none."""
    stretches = [(start, min(start + 2 * _STEP, len(text))) for start in range(0, len(text), _STEP)]
    return [(start, end) for start, end in stretches if "wellbeing" in flags_in(text[start:end])]


@cache
def _other_languages() -> dict[str, re.Pattern[str]]:
    return {flag: phrases(pattern) for flag, pattern in in_every_language("flags").items()}


@cache
def _phrases_by_keyword() -> dict[str, list[tuple[str, str]]]:
    """A phrase is only tried on a text that holds its last telling word."""
    index = defaultdict(list)
    for heading in (*FLAGS, _EXCEPTIONS):
        for phrase in _sections()[heading]:
            required = [slot for slot in phrase.split() if slot != _GAP and slot[-1] != "?"]
            keywords = [{choice.split()[-1] for choice in _choices(slot)} for slot in required]
            telling = [words for words in keywords if "." not in words]
            for word in min(reversed(telling), key=lambda words: len(words & stopwords())):
                index[word].append((heading, phrase))
    return dict(index)


@cache
def _pattern(phrase: str) -> re.Pattern[str]:
    return re.compile(" " + "".join(_slot_pattern(slot) for slot in phrase.split()))


def _slot_pattern(slot: str) -> str:
    if slot == _GAP:
        return r"(?:\w+ ){0,4}"
    choices = "|".join(re.escape(choice) for choice in _choices(slot))
    repeats = "{0,3}" if slot.endswith("?") else ""
    return f"(?:(?:{choices}) ){repeats}"


def _choices(slot: str) -> list[str]:
    choices = []
    for choice in slot.removesuffix("?").split("/"):
        if choice.startswith("{") and choice not in _sections():
            raise BackrowError(f"lexicons/flags.txt uses {choice}, but has no [{choice}] heading.")
        choices += _sections()[choice] if choice.startswith("{") else [choice]
    return [choice.replace("'", "") for choice in choices]


@cache
def _sections() -> dict[str, list[str]]:
    return read_sections("flags.txt")
