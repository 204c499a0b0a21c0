"""Spots the questions about whole runs, whole surveys and whole programmes."""

import re
from collections.abc import Collection
from dataclasses import replace

from bot.questions.narrowing import take_survey
from bot.questions.words import OPAQUE, words_of
from domain.query import Query
from lexicons.stems import has_any
from lexicons.subjects import known_subjects

_YOU_SAID = re.compile(r"\byou said (and |so )?we (did|listened)\b")
_PROGRAMME = re.compile(
    r"\b(across|which of|among|all of|all) (all |of )*(my|our|the) (courses|modules)\b"
    r"|\bacross (all )?(courses|modules)\b|\b(across (the|my|our)|my|our) programmes?\b"
)
_LAST_RUN = re.compile(
    r"\b(last|previous|earlier) (run|cohort|offering)\b"
    r"|\b(than|vs|versus|against|compared? .*\b(to|with)|changed since) (the )?(last|previous) "
    r"(year|semester|term)\b"
)
_LAST_SURVEY = re.compile(
    r"\b(than|vs|versus|against|compared? .*\b(to|with)|changed since) "
    r"(the )?(last|previous|earlier) survey\b|\bcompare (the |my |our )?(two )?surveys\b"
)
_CHANGES = re.compile(r"\b(did|have) (my|our|the) changes (help|work|ma[dk]e)")


def review_of(text: str, courses: Collection[str], surveys: Collection[str]) -> Query | None:
    """Reads a question that asks for a review, and gives None for any other."""
    said = " ".join(re.findall(r"\w+", text.lower()))
    if _PROGRAMME.search(said):
        return Query("programme")
    words = take_survey(words_of(text, courses), surveys)
    course = next((word.written for word in words if word.kind == "code"), None)
    named = dict.fromkeys(w.written for w in words if w.kind == "survey" and w.key == OPAQUE)
    survey, other, *_ = *named, None, None
    if _YOU_SAID.search(said):
        return Query("you_said", course=course, survey=survey)
    rest = " ".join(word.written for word in words if word.key != OPAQUE)
    subjects = [s for s in known_subjects() if s.name != "course" and has_any(rest, [s.name])]
    changes = Query("changes", next(iter(subjects), None), course=course, survey=survey)
    if other or _LAST_SURVEY.search(said):
        return replace(changes, against="survey", other_survey=other)
    if _LAST_RUN.search(said):
        return replace(changes, against="run")
    return changes if _CHANGES.search(said) else None
