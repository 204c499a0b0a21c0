"""A teacher's question, as understood."""

import re
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from typing import Literal

from domain.labels import Polarity, Source

# These take in whole runs or surveys: "did my changes help?", "what comes up across my courses?"
# and "write a you said, we did".
Review = Literal["changes", "programme", "you_said"]
Intent = (
    Literal["why", "summary", "trend", "search", "suggestions", "questions", "ratings", "help"]
    | Literal["responses", "faults", "urgent"]
    | Review
)
# What is said in place of the examples, or for the last three, beside an answer.
Notice = (
    Literal["risk", "author", "subgroup", "two_subjects", "beyond", "outline", "no_more"]
    | Literal["following", "digest", "report", "undated"]
)
LAST_QUESTION = -1


@dataclass(frozen=True)
class Subject:
    """What a question is about.

    An opinion is about the subject if its target, its sentence or its survey question has one of
    the `terms`. It also is if it has one of the `topics`, unless those places name one of the
    `rivals`: "rushes" is about lectures, but not in a sentence on the labs.
    """

    name: str
    # Lower-case words or phrases, compared by their stems.
    terms: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()
    # What says the same as one of these is about it too, whatever its words.
    meanings: tuple[str, ...] = ()
    # A name or a quotation, which only its own words can match.
    as_written: bool = False


@dataclass(frozen=True)
class Query:
    """`since` and `until` are both included, and None where the question names no period."""

    intent: Intent
    subject: Subject | None = None
    polarity: Polarity | None = None
    since: date | None = None
    until: date | None = None
    source: Source | None = None
    # "Question 4" of the survey that is named, or else of the latest.
    question_number: int | None = None
    unanswered: bool = False
    course: str | None = None
    # One of the `survey_names` of each survey that is meant.
    survey: str | None = None
    excluded: Subject | None = None
    # The question's own words, where it asks whether one point holds: "am I rushing".
    point: str | None = None
    # The same words, whatever it asks, for finding the survey question that asks it too.
    wording: str = field(default="", compare=False)
    # The question itself, where it is in another language and `point` is its rough English.
    point_as_said: str | None = None
    # Whether it asks what, why or how, so that no yes or no would answer it.
    is_open: bool = field(default=False, compare=False)
    # Whether its own words name a complaint or a wish, so that finding one answers "yes".
    names_a_fear: bool = field(default=False, compare=False)
    # Whether it asks how many, which a closed question answers best.
    counting: bool = False
    # The 2 of "tell me more about 2".
    cause_number: int | None = None
    # Whether the subject is the wording of a survey question.
    names_question: bool = False
    # Words that may pick out a rated question, such as "clear".
    keywords: tuple[str, ...] = ()
    # Whether a change is asked about, and the earlier period's ends where it is named.
    comparing: bool = False
    baseline: tuple[date, date] | None = None
    # For "changes": whether the question says what to compare, and a second survey if it names two.
    against: Literal["run", "survey"] | None = None
    other_survey: str | None = None
    # How many times the teacher has said "more".
    more: int = 0
    notice: Notice | None = None

    @property
    def is_on_something(self) -> bool:
        return bool(self.subject or self.point or self.question_number)

    def covers_survey(self, title: str) -> bool:
        return self.survey is None or self.survey in survey_names(title)


@lru_cache(maxsize=1024)
def survey_names(title: str) -> frozenset[str]:
    """Returns each run of a title's words, closed up: "midterm" names the "Mid-term survey"."""
    words = re.findall(r"[^\W_]+", title.lower())[:20]
    return frozenset("".join(words[a:b]) for b in range(len(words) + 1) for a in range(b))
