"""Picks out of a question the words that say what it is about."""

import re
from itertools import groupby

from bot.questions.context import LEADS, NAMING, is_noun, lead_of, word_at
from bot.questions.spelling import part_of_speech
from bot.questions.words import OPAQUE, Word, is_yes_or_no, keys_of
from domain.query import Subject
from lexicons.subjects import implied_subject, subject

_CONTENT = ("known", "other", "quoted")
_COPULAS = ("is", "are", "was", "were", "has", "have", "did", "does", "hows", "any")
# What takes a subject with no preposition: "hate statistics", "summarise recursion".
_TRANSITIVE = ("positive", "negative", "like", "ratings", "summary", "questions", "why", "compare",
               "change", "suggestions", "going", "follow", "edge")  # fmt: skip
_HOW_HARD = re.compile(r"\b(?:how|too|so) (?:hard|difficult|tough|challenging|easy)\b")


def mark_subject(words: list[Word]) -> list[Word]:
    """Gives the kind "subject" to the likeliest run of words, and to any joined to it by "and"."""
    groups = groupby(range(len(words)), lambda at: words[at].kind in _CONTENT)
    runs = [_trim(words, list(group)) for inside, group in groups if inside]
    runs = [run for run in runs if run and _may_be_subject(words, run)]
    if _implied(words):
        # In "can they hear me" and "am I talking too fast", what is asked about goes unnamed.
        runs = [r for r in runs if not _is_sign(words, r) and words[r[0]].key != "me"]
    if not runs:
        return words
    chosen = max(runs, key=lambda run: _likelihood(words, run))
    for run in runs[runs.index(chosen) + 1 :]:
        between = {w.key for w in words[chosen[-1] + 1 : run[0]] if w.kind != "determiner"}
        if between & {"and", "or"} and between <= {"and", "or", ","}:
            chosen = chosen + run
        elif between == {"of"} and words[run[-1]].kind == "known" != words[chosen[-1]].kind:
            # Students seldom write "the cost of the textbook", and its causes will show the cost.
            chosen = run
    return [w._replace(kind="subject") if at in chosen else w for at, w in enumerate(words)]


def subject_of(words: list[Word]) -> Subject | None:
    runs = groupby(words, lambda word: word.kind == "subject")
    parts = [_named(list(run)) for inside, run in runs if inside]
    if not parts and (implied := _implied(words)):
        return implied
    if not parts and _HOW_HARD.search(keys_of(words)):
        return subject("difficulty")
    if len(parts) < 2:
        return parts[0] if parts else None
    terms = tuple(dict.fromkeys(term for part in parts for term in part.terms))
    return Subject(
        " and ".join(part.name for part in parts),
        terms,
        tuple(dict.fromkeys(topic for part in parts for topic in part.topics)),
        tuple(dict.fromkeys(r for part in parts for r in part.rivals if r not in terms)),
    )


def _implied(words: list[Word]) -> Subject | None:
    return implied_subject(keys_of(words)) if is_yes_or_no(words) else None


def _is_sign(words: list[Word], run: list[int]) -> bool:
    return words[run[0]].kind == "other" and bool(implied_subject(words[run[0]].key))


def _named(run: list[Word]) -> Subject:
    name = " ".join(word.written for word in run)
    is_quoted = run[0].key == OPAQUE
    return Subject(name, terms=(name.lower(),)) if is_quoted else subject(name)


def _trim(words: list[Word], run: list[int]) -> list[int]:
    """Leaves out the verbs, adverbs and adjectives that stand around a name."""
    if quoted := [at for at in run if words[at].kind == "quoted"]:
        return quoted[:1]
    lead = lead_of(words, run[0])
    is_named = lead.kind in NAMING or len(run) == len(words)
    tags = {at: part_of_speech(words[at].key) or "" for at in run if words[at].kind == "other"}
    # After "about" or "with the", a word such as "start" or "fair" is a noun.
    is_led = is_named or (lead.kind in LEADS and words[run[0] - 1].kind == "determiner")
    while run and not (is_noun(words[run[-1]]) or (is_led and tags[run[-1]] in ("VB", "JJ"))):
        if is_named and len(run) == 1 and not _is_grammar(words[run[0]]):
            return run
        run = run[:-1]
    if is_named or not run:
        return run
    if len(run) > 1 and words[run[-2]].kind == "known" and tags.get(run[-1]) == "VBG":
        run = run[:-1]
    if word_at(words, run[0] - 1).kind == "determiner":
        return run
    while (
        len(run) > 1 and not is_noun(words[run[0]]) and not tags[run[0]].startswith(("JJ", "VBN"))
    ):
        run = run[1:]
    return run


def _is_grammar(word: Word) -> bool:
    return word.key.endswith("ly") or part_of_speech(word.key) in ("PRP", "DT", "IN")


def _may_be_subject(words: list[Word], run: list[int]) -> bool:
    """An everyday noun is the subject only where a subject would stand."""
    lead = lead_of(words, run[0])
    if all(part_of_speech(words[at].key) == "CD" or words[at].key.isdecimal() for at in run):
        return lead.kind in (*NAMING, "follow") or len(words) == 1
    is_placed = lead.kind in (*LEADS, *_TRANSITIVE) or lead.key in _COPULAS
    return is_placed or _stands_out(words, run) or word_at(words, run[0] - 1).kind == "determiner"


def _stands_out(words: list[Word], run: list[int]) -> bool:
    """Whether it is a known subject, a name or a technical word."""
    return any(
        words[at].kind != "other"
        or not part_of_speech(words[at].written if at else words[at].key)
        or (at > 0 and not words[at].written.islower())
        for at in run
    )


def _likelihood(words: list[Word], run: list[int]) -> tuple[bool, ...]:
    lead = lead_of(words, run[0])
    return (
        words[run[0]].kind == "quoted",
        lead.kind in NAMING,
        _stands_out(words, run),
        lead.kind == "preposition",
    )
