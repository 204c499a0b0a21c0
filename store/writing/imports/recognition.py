"""Finds the stored survey that a file's survey is, if any, and which of its responses are known."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace
from datetime import date, datetime
from itertools import count
from typing import NamedTuple

from domain.errors import BackrowError
from domain.survey import Response, Survey
from lexicons.locales.messages import _
from store.writing.imports.comparison import Comparison, compare
from store.writing.imports.sheets import Row, Text
from store.writing.intake import Intake
from store.writing.surveys.answers import in_stored_order
from store.writing.surveys.questions import wording_keys
from store.writing.surveys.responses import Keyed
from store.writing.surveys.stored import Marks, StoredResponse, stored_responses

# Two texts are compared by their opening words.
WORDS_COMPARED = 60


class WhichSurveyError(BackrowError):
    """A file cannot show whether it repeats a stored survey. `fresh` is a title that is free."""

    def __init__(self, stored: str, fresh: str) -> None:
        self.stored, self.fresh = stored, fresh
        self.doubt = _(
            "This file has the questions of the survey “{survey}”, and does not show whether "
            "it is a later export of that survey or another run of it. Nothing was stored.",
            survey=stored,
        )
        super().__init__(
            f'{self.doubt} Add --survey "{stored}" if it is the same, '
            f'or a new name, such as --survey "{fresh}", if it is another.'
        )


class Candidate(NamedTuple):
    """A survey that an earlier file brought."""

    id: int
    key: bytes
    title: str
    first_day: str | None
    last_response: float


class Match(NamedTuple):
    """A stored survey, compared with the file. Its rows are in the order of `keys`."""

    survey: Candidate
    keys: list[bytes]
    comparison: Comparison


def recognise(intake: Intake, survey: Survey) -> tuple[Keyed, bool]:
    """Keys a file's survey and its responses, and says whether that survey is already stored.

    One that the user or the file has named is the stored one of that name, and no other.
    """
    store = intake.store
    survey = replace(survey, responses=[r for r in survey.responses if r.texts or r.choices])
    marks = [_marks(intake, survey, response) for response in survey.responses]
    candidates = [
        Candidate(*row)
        for row in store.execute(
            """SELECT id, key, title, first_day, last_response FROM surveys
            WHERE course_id = :course AND imported ORDER BY id DESC""",
            {"course": intake.course_id},
        )
    ]
    if survey.named:
        candidates = [c for c in candidates if c.title.casefold() == survey.title.casefold()]
    matches = [_match(intake, candidate, survey, marks) for candidate in candidates]
    matches.sort(key=lambda match: -len(match.comparison.rows))
    # The same file has the same key again, so that what expired or was erased stays away.
    key = store.hash(survey.key, sorted(map(repr, marks)))
    for match in matches:
        if survey.named or match.comparison.verdict == "same" or match.survey.key == key:
            return _keyed(intake, survey, marks, match), True
    fresh = _free_title(intake, survey.title)
    for match in matches:
        if match.comparison.verdict == "unsure":
            raise WhichSurveyError(match.survey.title, fresh)
    new = Match(Candidate(0, key, fresh, None, 0), [], Comparison("another"))
    return _keyed(intake, survey, marks, new), False


def _marks(intake: Intake, survey: Survey, response: Response) -> Marks:
    hash = intake.store.hash
    submitted = intake.local(response.submitted) if response.submitted else None
    return Marks(
        row=hash(survey.key, response.key),
        id=hash("id", response.id) if response.id else None,
        # To the minute, since saving a file again can drop its seconds.
        time=hash("time", int(submitted.timestamp()) // 60) if submitted else None,
    )


def _free_title(intake: Intake, title: str) -> str:
    query = "SELECT title FROM surveys WHERE course_id = :course"
    taken = {t.casefold() for (t,) in intake.store.execute(query, {"course": intake.course_id})}
    titles = (f"{title} ({number})" if number > 1 else title for number in count(1))
    return next(title for title in titles if title.casefold() not in taken)


def _match(intake: Intake, candidate: Candidate, survey: Survey, marks: list[Marks]) -> Match:
    store, row = intake.store, {"survey": candidate.id}
    ids = dict(store.execute("SELECT key, id FROM questions WHERE survey_id = :survey", row))
    by_wording = {at: ids[key] for at, key in enumerate(wording_keys(store, survey)) if key in ids}
    stored = stored_responses(store, candidate.id)
    if not stored:
        return Match(candidate, [], Comparison("another", by_wording))
    labels = _stored_labels(intake, survey, by_wording)
    authors = _authors(intake, survey, candidate.id, {r.person for r in stored.values()})
    new = [
        _file_row(intake, survey, response, its_marks, author, labels)
        for response, its_marks, author in zip(survey.responses, marks, authors.own, strict=True)
    ]
    old = [_stored_row(response, authors.named) for response in stored.values()]
    days_apart = _days_apart(intake, candidate, survey)
    return Match(candidate, list(stored), compare(old, new, by_wording, days_apart=days_apart))


class Authors(NamedTuple):
    """The number of each row's author, as the stored survey has it, and its people with names."""

    own: list[int | None]
    named: set[int]


def _authors(intake: Intake, survey: Survey, survey_id: int, people: set[int]) -> Authors:
    called = defaultdict(set)
    for alias, person in intake.store.execute(
        """SELECT alias, person FROM aliases
        WHERE person IN (SELECT person FROM responses WHERE survey_id = :survey)""",
        {"survey": survey_id},
    ):
        called[alias].add(person)
    own: list[int | None] = []
    for response in survey.responses:
        author = intake.store.person(response.author) if response.author else None
        aliases = intake.aliases(response.author, response.identifiers)
        meant = {person for a in aliases for person in called.get(a, {a} & people)}
        own.append(meant.pop() if len(meant) == 1 else author)
    named = {person for persons in called.values() for person in persons}
    return Authors(own, named | {person for person in own if person in people})


def _stored_labels(
    intake: Intake, survey: Survey, ids: dict[int, int]
) -> dict[tuple[int, str], str]:
    """Finds the label that was stored for a score, where the file has another for it."""
    found: dict[tuple[int, str], str] = {}
    for position, question_id in ids.items():
        options = survey.questions[position].options
        stored = intake.store.execute(
            "SELECT label, score FROM options WHERE question_id = :id", {"id": question_id}
        ).fetchall()
        if {label for label, _ in stored}.isdisjoint(o.label for o in options if o.score):
            by_score = {score: label for label, score in stored if score is not None}
            found |= {(position, o.label): by_score.get(o.score, o.label) for o in options}
    return found


def _file_row(
    intake: Intake,
    survey: Survey,
    response: Response,
    marks: Marks,
    author: int | None,
    labels: dict[tuple[int, str], str],
) -> Row:
    answers: dict[int, Hashable] = {
        at: tuple(
            labels.get((at, one), one) for one in in_stored_order(survey.questions[at], picks)
        )
        for at, picks in response.choices.items()
    }
    texts = {at: Text(intake.store.hash(text)) for at, text in response.texts.items()}
    words = {texts[at]: _words(text) for at, text in response.texts.items()}
    # A key that is made of an id says nothing of the row's cells, and another run can repeat it.
    cells = None if response.id and response.key.endswith(response.id) else marks.row
    return Row(answers | texts, words, cells, marks.id, author, marks.time)


def _stored_row(response: StoredResponse, named: set[int]) -> Row:
    answers: dict[int, Hashable] = {
        id: tuple(pick.label for pick in picks) for id, picks in response.picks.items()
    }
    answers |= {id: Text(text.digest) for id, text in response.texts.items()}
    words = {Text(text.digest): _words(text.text) for text in response.texts.values()}
    author, marks = response.person if response.person in named else None, response.marks
    return Row(answers, words, marks.row, marks.id, author, marks.time)


def _words(text: str) -> list[str]:
    return text.split(maxsplit=WORDS_COMPARED)[:WORDS_COMPARED]


def _days_apart(intake: Intake, candidate: Candidate, survey: Survey) -> int:
    """Counts the days between the stored survey's responses and the file's, if any lie between."""
    days = [intake.local(r.submitted).date() for r in survey.responses if r.submitted]
    if not days:
        return 0
    last = datetime.fromtimestamp(candidate.last_response, intake.now.tzinfo).date()
    first = date.fromisoformat(candidate.first_day) if candidate.first_day else date.min
    return max(0, (min(days) - last).days, (first - max(days)).days)


def _keyed(intake: Intake, survey: Survey, marks: list[Marks], match: Match) -> Keyed:
    pairs, taken = match.comparison.rows, set(match.keys)
    keys = []
    for index, response in enumerate(survey.responses):
        if index in pairs:
            keys.append(match.keys[pairs[index]])
        else:
            fresh = _possible_keys(intake, match.survey.key, response)
            keys.append(next(key for key in fresh if key not in taken))
            taken.add(keys[-1])
    return Keyed(
        replace(survey, title=match.survey.title),
        match.survey.key,
        dict(zip(keys, survey.responses, strict=True)),
        questions=match.comparison.columns,
        marks=dict(zip(keys, marks, strict=True)),
        edited=frozenset(keys[index] for index in match.comparison.edited),
    )


def _possible_keys(intake: Intake, survey_key: bytes, response: Response) -> Iterator[bytes]:
    """Keys a response by its author if it has one, so that no later export evades an erasure."""
    own = str(response.author or response.id or response.key)
    return (intake.store.hash(survey_key, own, number) for number in count())
