"""Picks out of a question the words that say what it is about."""

from itertools import groupby

from bot.questions.spelling import part_of_speech
from bot.questions.words import Word
from domain.labels import SOURCES
from domain.query import Subject
from lexicons.subjects import TITLES, subject

_CONTENT = ("known", "other", "quoted")
_LEADS = ("about", "find", "preposition")
# Cues that can also be part of a name: "negative numbers", "climate change", "z scores".
_NAMEABLE = ("negative", "positive", "trend", "change", "ratings", "summary", "like", "compare")


def mark_subject(words: list[Word]) -> list[Word]:
    """Gives the kind "subject" to the likeliest run of words, and to any joined to it by "and"."""
    words = [word._replace(kind=_kind_in_context(words, at)) for at, word in enumerate(words)]
    groups = groupby(range(len(words)), lambda at: words[at].kind in _CONTENT)
    runs = [run for inside, group in groups if inside and (run := _trim(words, list(group)))]
    if not runs:
        return words
    best = max(runs, key=lambda run: _likelihood(words, run))
    chosen = list(best)
    for run in runs[runs.index(best) + 1 :]:
        between = {w.key for w in words[chosen[-1] + 1 : run[0]] if w.kind != "determiner"}
        if between & {"and", "or"} and between <= {"and", "or", ","}:
            chosen += run
    return [w._replace(kind="subject") if at in chosen else w for at, w in enumerate(words)]


def subject_of(words: list[Word]) -> Subject | None:
    runs = groupby(words, lambda word: word.kind == "subject")
    parts = [_named(list(run)) for inside, run in runs if inside]
    if len(parts) < 2:
        return parts[0] if parts else None
    terms = tuple(dict.fromkeys(term for part in parts for term in part.terms))
    return Subject(
        " and ".join(part.name for part in parts),
        terms,
        tuple(dict.fromkeys(topic for part in parts for topic in part.topics)),
        tuple(dict.fromkeys(r for part in parts for r in part.rivals if r not in terms)),
    )


def _named(run: list[Word]) -> Subject:
    name = " ".join(word.written for word in run)
    is_quoted = run[0].key == "_"
    return Subject(name, terms=(name.lower(),)) if is_quoted else subject(name)


def _kind_in_context(words: list[Word], at: int) -> str:
    word, lead = words[at], _lead(words, at)
    before = words[at - 1] if at else None
    after = words[at + 1] if at + 1 < len(words) else None
    if word.key == "me":
        return "known" if lead and lead.key in ("about", "of", "with", "on", "rate") else "filler"
    if word.key == "feedback":
        is_object = lead and lead.kind in _LEADS and not (after and after.kind in _LEADS)
        is_mine = before and before.key in ("my", "our")
        return (
            "known" if (is_object and lead.key != "of") or is_mine or len(words) == 1 else "search"
        )
    if word.kind in SOURCES and lead and lead.kind == "about":
        return "other"
    if before and word.kind != "filler" and before.key in TITLES and word.written.istitle():
        return "other"
    if before and before.kind == "known" and word.written in ("A", "I"):
        return "other" if word.written == "A" else word.kind
    if word.kind in _NAMEABLE and _is_in_name(words, at):
        return "other"
    return word.kind


def _is_in_name(words: list[Word], at: int) -> bool:
    """Whether this is one of the two words after "about", the other being no cue."""
    for first, other in ((at, at + 1), (at - 1, at - 1)):
        if 0 <= other < len(words) and words[other].kind == "other":
            lead = _lead(words, first)
            if lead and lead.kind in ("about", "find") and _is_noun(words[first + 1]):
                return True
    return False


def _lead(words: list[Word], at: int) -> Word | None:
    return next((word for word in reversed(words[:at]) if word.kind != "determiner"), None)


def _is_noun(word: Word) -> bool:
    if word.kind in ("known", "quoted") or not word.written.islower():
        return True
    return (part_of_speech(word.key) or "NN").startswith(("NN", "VBG", "CD", "FW", "SYM"))


def _trim(words: list[Word], run: list[int]) -> list[int]:
    """Leaves out the verbs, adverbs and adjectives that stand around a name."""
    if quoted := [at for at in run if words[at].kind == "quoted"]:
        return quoted[:1]
    lead = _lead(words, run[0])
    is_named = (lead is not None and lead.kind in ("about", "find")) or len(run) == len(words)
    tags = {at: part_of_speech(words[at].key) or "" for at in run if words[at].kind == "other"}
    while run and not _is_noun(words[run[-1]]):
        if is_named and len(run) == 1 and not tags[run[0]].startswith(("RB", "PRP", "DT", "IN")):
            return run
        run = run[:-1]
    if len(run) > 1 and words[run[-2]].kind == "known" and tags.get(run[-1]) == "VBG":
        run = run if is_named else run[:-1]
    while len(run) > 1 and not _is_noun(words[run[0]]):
        if tags[run[0]].startswith(("JJ", "VBN")) or is_named:
            break
        run = run[1:]
    return run


def _likelihood(words: list[Word], run: list[int]) -> tuple[bool, ...]:
    kinds = {words[at].kind for at in run}
    lead = _lead(words, run[0])
    lead_kind = lead.kind if lead else None
    is_name = any(not words[at].written.islower() and at > 0 for at in run)
    return (
        "quoted" in kinds,
        lead_kind in ("about", "find"),
        "known" in kinds or is_name,
        lead_kind == "preposition",
    )
