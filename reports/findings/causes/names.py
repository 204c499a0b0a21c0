"""A cause's label: a run of one student's words that can stand alone."""

import re
from functools import cache

from lexicons.files import read_sets
from lexicons.stems import WORD, stems
from lexicons.stopwords import stopwords
from nlp.causes.asking import tells_of_confusion
from reports.findings.quotes import PRONOUN, shorten
from store.reading.records import Excerpt

LONGEST_LABEL = 80
CLAUSE_BREAK = re.compile(
    r"(?i)[,;:!?.]+(?: |$)|[()–—]| - "
    r"| (?=(?:but|because|although|though|however|whereas|while|since|which|lol|tbh)\b"
    r"|(?:and|so|as) (?:i|we|it|he|she|they|there|the|my)\b)"
)
OPENER = re.compile(
    r"(?i)^[\s,*•-]*(?:(?:the|and|but|so(?! m(?:uch|any))|also|just|yes|yeah|hi|hello|ok|sorry"
    r"|maybe|please|pls|honestly|personally|overall|however|because|although|though|while|since|which"
    r"|i (?:also |do |personally )?(?:think|believe|feel like|(?:think|believe|feel|felt) that)"
    r"|(?:can|could) (?:we|you)(?: have| get)?|it would (?:be \w+|help(?: a lot)?) to(?: have)?"
    r")[\s,:]+(?:that )?)*"
)
# Without these, the words after them would say the opposite.
REVERSER = re.compile(r"(?i)\b(?:no|not|never|without|hardly|wish|if|lack|\w+n['’]t)\b")


def label(excerpt: Excerpt) -> str:
    """The clauses from the phrase to its target, or else as much of the phrase's own as fits."""
    sentence, start, end = excerpt.sentence, excerpt.start, excerpt.end
    target = CLAUSE_BREAK.split(excerpt.target or "")[0]
    target = "" if PRONOUN.match(target) else target
    places = [found.span() for found in re.finditer(re.escape(target), sentence) if target]
    opens, closes = min(places, key=lambda at: abs(at[0] - start), default=(start, end))
    first, last = _clauses(sentence, min(opens, start), max(closes, end))
    if len(_plain(sentence[first:last])) > LONGEST_LABEL:
        first, last = _clauses(sentence, start, end)
    if len(_plain(sentence[first:last])) > LONGEST_LABEL:
        kept = opens if max(first, start - LONGEST_LABEL // 2) <= opens < start else start
        reverser = REVERSER.search(sentence, first, kept)
        first = reverser.start() if reverser else kept
    text = _plain(sentence[first:last])
    return _as_label(text if target in sentence[first:last] else f"{_plain(target)}: {text}")


def question_label(excerpt: Excerpt) -> str:
    """A long sentence is taken from the clause that says what was confusing."""
    text = excerpt.sentence
    if len(text) > LONGEST_LABEL:
        opens = [0, *(found.end() for found in CLAUSE_BREAK.finditer(text))]
        cued = [at for at in opens if tells_of_confusion(text[at:])]
        text = _plain(text[cued[-1] :]) if cued else text
    return _as_label(text)


def _as_label(text: str) -> str:
    text = shorten(text, LONGEST_LABEL)
    return text[:1].upper() + text[1:]


def is_bare_verdict(excerpt: Excerpt) -> bool:
    phrase = excerpt.sentence[excerpt.start : excerpt.end].lower()
    if excerpt.target and excerpt.target.lower() != phrase:
        phrase = phrase.replace(excerpt.target.lower(), " ")
    return all(word in stopwords() or stems(word) in _verdicts() for word in WORD.findall(phrase))


def _clauses(sentence: str, start: int, end: int) -> tuple[int, int]:
    breaks = [found.span() for found in CLAUSE_BREAK.finditer(sentence)]
    first = max((closes for _, closes in breaks if closes <= start), default=0)
    last = min((opens for opens, _ in breaks if opens >= end), default=len(sentence))
    # What "and" joins on is another point, unless a "not" or a "wish" before it covers both.
    joined = sentence.rfind(" and ", first, start)
    if joined >= 0 and not REVERSER.search(sentence, first, joined):
        first = joined + 1
    following = sentence.find(" and ", end, last)
    return first, last if following < 0 else following


def _plain(text: str) -> str:
    return OPENER.sub("", text).rstrip(".,;:!? ") or text


@cache
def _verdicts() -> frozenset[str]:
    return frozenset(stems(word) for words in read_sets("verdicts.txt").values() for word in words)
