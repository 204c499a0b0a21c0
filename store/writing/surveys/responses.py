"""Stores a survey's responses, held back until `store.writing.releases` lets them out."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from domain.survey import Response, Survey
from store.writing.intake import Counts, Intake
from store.writing.surveys.answers import Answers
from store.writing.surveys.leftovers import remove_leftovers
from store.writing.surveys.questions import (
    StoredQuestion,
    find_live_questions,
    save_questions,
    set_others_aside,
)
from store.writing.surveys.stored import Marks, StoredResponse, stored_responses


@dataclass(frozen=True)
class Keyed:
    """A survey, with the keys under which it and its responses are stored or will be."""

    survey: Survey
    key: bytes
    responses: dict[bytes, Response]
    # For a file: the stored id of the question at each position that has one, the responses'
    # marks, and the keys of those with an answer that differs from the stored one.
    questions: dict[int, int] = field(default_factory=dict)
    marks: dict[bytes, Marks] = field(default_factory=dict)
    edited: frozenset[bytes] = frozenset()


def as_live(intake: Intake, survey: Survey) -> Keyed:
    """Keys a survey whose source says for itself which response is which."""
    store = intake.store
    responses = {store.hash(survey.key, response.key): response for response in survey.responses}
    return Keyed(survey, store.hash(survey.key), responses)


def add_survey(intake: Intake, keyed: Keyed) -> None:
    """Adds or updates a survey, its questions and its responses."""
    store, survey = intake.store, keyed.survey
    survey_id = _save_survey(intake, keyed)
    stored = stored_responses(store, survey_id)
    absent = stored.keys() - keyed.responses.keys()
    known = keyed.questions if intake.imported else find_live_questions(store, survey_id, survey)
    is_part = bool(intake.imported and absent)
    saved = save_questions(intake, survey_id, survey, known, is_part=is_part)
    questions = dict(enumerate(saved))
    if intake.imported:
        # A column that is empty, or was left out, takes nothing away.
        answered = {at for response in survey.responses for at in response.texts | response.choices}
        questions = {at: question for at, question in questions.items() if at in answered}
    news = []
    # In the order of their hashes, so that row order says nothing of who answered first.
    for key in sorted(keyed.responses):
        answers = _add_response(intake, survey_id, keyed, key, stored.get(key), questions)
        if intake.imported:
            _count(intake.imported.responses, answers, key in stored, key in keyed.edited)
        if answers and answers.is_news:
            news.append(answers.response.submitted)
    _note_dates(intake, survey_id, news)
    if survey.complete:
        gone = [{"id": part.id} for key in absent for part in stored[key].parts.values()]
        store.executemany("DELETE FROM responses WHERE id = :id", gone)
    set_others_aside(store, survey_id, saved, are_deleted=survey.complete)
    remove_leftovers(store, survey_id)


def _save_survey(intake: Intake, keyed: Keyed) -> int:
    (survey_id,) = intake.store.execute(
        """INSERT INTO surveys (course_id, key, title, closed, imported, unjoined)
        VALUES (:course, :key, :title, :closed, :imported, :unjoined) ON CONFLICT DO UPDATE
        SET title = :title, closed = :closed, unjoined = unjoined OR :unjoined RETURNING id""",
        {
            "course": intake.course_id,
            "key": keyed.key,
            "title": keyed.survey.title,
            "closed": keyed.survey.closed,
            "imported": intake.imported is not None,
            "unjoined": keyed.survey.unjoined,
        },
    ).fetchone()
    return int(survey_id)


def _add_response(
    intake: Intake,
    survey_id: int,
    keyed: Keyed,
    key: bytes,
    stored: StoredResponse | None,
    questions: dict[int, StoredQuestion],
) -> Answers | None:
    """Stores a response's answers, unless it was erased or has expired."""
    response, marks = keyed.responses[key], keyed.marks.get(key, Marks())
    aliases = intake.aliases(response.author, response.identifiers)
    if not intake.admits(key, aliases, response.submitted):
        if not (intake.imported or aliases):
            # Its source may not give its date again.
            intake.store.execute(
                "INSERT OR IGNORE INTO tombstones (course_id, key) VALUES (:course, :key)",
                {"course": intake.course_id, "key": key},
            )
        return None
    if stored is None:
        # Format 1 left its tombstones under a row's mark, which a nameless row of any run can have.
        is_own_mark = marks.row and (aliases or not response.submitted)
        if is_own_mark and not intake.admits(marks.row or key, (), None):
            return None
        stored = StoredResponse(intake.store.person(response.author), marks)
    elif intake.imported:
        intake.note_repeat(key)
        _renew_marks(intake, survey_id, key, stored, marks)
    intake.keep_aliases(stored.person, aliases)
    asked = [question.id for question in questions.values()]
    answers = Answers(intake, survey_id, key, response, stored, asked)
    for position, question in questions.items():
        answers.save_text(position, question)
        answers.save_picks(position, question, keyed.survey.questions[position])
    return answers


def _renew_marks(
    intake: Intake, survey_id: int, key: bytes, stored: StoredResponse, marks: Marks
) -> None:
    marks = Marks(*(new or old for new, old in zip(marks, stored.marks, strict=True)))
    if marks != stored.marks:
        stored.marks = marks
        intake.store.execute(
            """UPDATE responses SET row_mark = :row, id_mark = :id, time_mark = :time
            WHERE survey_id = :survey AND key = :key""",
            {"survey": survey_id, "key": key, **marks._asdict()},
        )


def _count(counts: Counts, answers: Answers | None, is_known: bool, is_edited: bool) -> None:
    if answers is None:
        counts.barred += 1
    elif not is_known:
        counts.new += 1
    elif not answers.has_changed:
        counts.known += 1
    elif is_edited:
        counts.edited += 1
    else:
        counts.extended += 1


def _note_dates(intake: Intake, survey_id: int, submitted: Iterable[datetime | None]) -> None:
    """Widens the days on which a survey was answered. An exact time would point to a student."""
    moments = [intake.local(moment) if moment else None for moment in submitted]
    if not moments:
        return
    last = max(moment or intake.now for moment in moments)
    first = min((moment.date().isoformat() for moment in moments if moment), default=None)
    intake.store.execute(
        """UPDATE surveys SET last_response = max(last_response, :last),
            first_day = iif(last_response = 0, :first, min(first_day, :first))
        WHERE id = :survey""",
        {
            "last": last.replace(hour=23, minute=59, second=59, microsecond=0).timestamp(),
            "first": first if intake.imported else None,
            "survey": survey_id,
        },
    )
