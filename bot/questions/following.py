"""Builds a follow-up on the question before it."""

import re
from dataclasses import replace

from bot.questions.kinds import FRAGMENT
from bot.questions.periods import NUMBER, ORDINAL, number
from bot.questions.words import Word, keys_of, word_at
from domain.query import Query


def is_fragment(words: list[Word], kind: str) -> bool:
    """Says whether it leaves unsaid what is wanted, as "and last week?" and "labs?" do."""
    is_bare = all(word.kind in ("subject", "determiner") for word in words)
    return kind == FRAGMENT or (kind == "search" and is_bare)


def is_follow_up(words: list[Word], kind: str) -> bool:
    """Says whether a question is a fragment, opens with "and", or points back with "it"."""
    if is_fragment(words, kind):
        return True
    kinds = {word.kind for word in words}
    has_own_subject = bool(kinds & {"number", "whole", "subject"})
    if "follow" in (words[0].kind, words[-1].kind):
        return not (has_own_subject and kinds & {"clause", "yes or no", "how", "why"})
    points_back = any(
        word.kind == "pronoun"
        or (
            word.key == "them"
            and word_at(words, at - 1).kind in ("about", "preposition", "ratings")
        )
        for at, word in enumerate(words)
    )
    return kinds == {"why"} or (points_back and not has_own_subject and "going" not in kinds)


def following(stated: Query, previous: Query, words: list[Word], *, keeps_intent: bool) -> Query:
    """Takes from the question before whatever a follow-up leaves unsaid."""
    if previous.question_number and stated.subject and stated.subject.name.isdecimal():
        stated = replace(stated, subject=None, question_number=int(stated.subject.name))
    is_whole = any(word.kind == "whole" for word in words)
    is_new = stated.subject or stated.point or stated.question_number or is_whole
    about = stated if is_new else previous
    when = stated if stated.since else previous
    asked = previous if keeps_intent else stated
    where = stated if stated.source else previous
    excluded = stated.excluded or (previous.excluded if about is previous else None)
    subject = about.subject or (previous.subject if stated.point and not is_whole else None)
    return replace(
        asked,
        subject=None if subject == excluded else subject,
        point=about.point,
        point_as_said=about.point_as_said,
        question_number=about.question_number,
        keywords=about.keywords,
        excluded=excluded,
        since=when.since,
        until=when.until,
        baseline=when.baseline,
        source=where.source,
        survey=where.survey,
        course=stated.course or previous.course,
        notice=stated.notice,
        cause_number=None,
        more=0,
    )


def listed_number(words: list[Word]) -> int | None:
    """Finds the 2 of "more about 2" or of "the second one"."""
    found = re.search(rf"\b({ORDINAL}|{NUMBER})\b", keys_of(words))
    return number(found[1]) if found else None
