"""Tells a survey that is run once from a form that is answered week after week."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from statistics import median_low
from typing import NamedTuple

from reports.findings.selection import Selection
from store.reading.records import SurveyQuestion

# A survey that is run once may be open for three weeks, which can touch four.
WEEKS_OF_A_RUNNING_FORM, WEEKS_IF_IT_SAYS_SO = 5, 3
# A week with less than this share of the busiest before it holds only stragglers.
STRAGGLERS = 0.25
RUNNING_TITLE = re.compile(r"(?i)\b(weekly|daily|check.?in|exit ticket)")
RUNNING_QUESTION = re.compile(r"(?i)\b((this|last|past|your) week|today)\b")


class SurveyKey(NamedTuple):
    """Tells one survey from another, since two may have one title."""

    title: str
    latest: str

    @classmethod
    def of(cls, question: SurveyQuestion) -> "SurveyKey":
        """Returns the key of the survey that a question belongs to."""
        return cls(question.survey, question.latest)


# How many answers each form had on each day, an ordinal.
Releases = dict[SurveyKey, Counter[int]]


def releases(selection: Selection) -> Releases:
    """Counts each survey's written answers by the day of their release."""
    found: Releases = defaultdict(Counter)
    for occasion, number in selection.volumes.items():
        if asked := occasion.question_id:
            found[SurveyKey.of(selection.questions[asked])][occasion.day] += number
    return dict(found)


def run_once(released: Releases, questions: dict[int, SurveyQuestion]) -> Releases:
    """Keeps the surveys that are run once.

    Anonymous answers cannot show that a student came back, so their spread has to.
    """
    saying_so = {
        SurveyKey.of(question)
        for question in questions.values()
        if RUNNING_TITLE.search(question.survey) or RUNNING_QUESTION.search(question.text)
    }
    return {
        form: days
        for form, days in released.items()
        if _busy_weeks(days)
        < (WEEKS_IF_IT_SAYS_SO if form in saying_so else WEEKS_OF_A_RUNNING_FORM)
    }


def _busy_weeks(days: Counter[int]) -> int:
    weeks: Counter[int] = Counter()
    for day in sorted(days):
        weeks[(day - 1) // 7] += days[day]
    sizes = list(weeks.values())
    return sum(size >= STRAGGLERS * max(sizes[: at + 1]) for at, size in enumerate(sizes))


def undivided(selection: Selection) -> Selection:
    """Puts each survey that is run once on one day, so that no comparison can cut it in two."""
    once = run_once(releases(selection), selection.questions)
    middle = {form: median_low(days.elements()) for form, days in once.items() if len(days) > 1}
    if not middle:
        return selection
    moved = {id: middle.get(SurveyKey.of(question)) for id, question in selection.questions.items()}
    comments = {
        id: comment._replace(day=day) if (day := moved.get(comment.question_id or 0)) else comment
        for id, comment in selection.comments.items()
    }
    return replace(selection, comments=comments)
