"""Stores a survey's responses, held back until `store.writing.releases` lets them out."""

from collections import Counter
from datetime import timedelta

from domain.survey import Response, Survey
from store.writing.intake import Intake


def add_survey(intake: Intake, survey: Survey) -> None:
    """Adds or updates a survey, its questions and its responses."""
    store = intake.store
    (survey_id,) = store.execute(
        """INSERT INTO surveys (course_id, key, title, closed)
        VALUES (:course, :key, :title, :closed)
        ON CONFLICT DO UPDATE SET title = :title, closed = :closed RETURNING id""",
        {
            "course": intake.course_id,
            "key": store.hash(survey.key),
            "title": survey.title,
            "closed": survey.closed,
        },
    ).fetchone()
    questions = _add_questions(intake, survey_id, survey)
    # In the order of their hashes, so that row order says nothing of who answered first.
    responses = {store.hash(survey.key, response.key): response for response in survey.responses}
    for key in sorted(responses):
        _add_response(intake, survey_id, questions, key, responses[key])
    if survey.complete:
        stored = store.execute(
            "SELECT id, key FROM responses WHERE survey_id = :survey", {"survey": survey_id}
        )
        gone = [{"id": response_id} for response_id, key in stored if key not in responses]
        store.executemany("DELETE FROM responses WHERE id = :id", gone)


def _add_questions(intake: Intake, survey_id: int, survey: Survey) -> list[int]:
    seen = Counter[str]()
    ids = []
    for position, question in enumerate(survey.questions):
        text = survey.in_context(position)
        seen[text] += 1
        low, high = question.scale or (None, None)
        (question_id,) = intake.store.execute(
            """INSERT INTO questions (survey_id, key, number, text, low, high)
            VALUES (:survey, :key, :number, :text, :low, :high) ON CONFLICT DO UPDATE
            SET number = excluded.number,
                -- A later file may show only part of the scale that stored answers are on.
                low = coalesce(min(low, excluded.low), low, excluded.low),
                high = coalesce(max(high, excluded.high), high, excluded.high)
            RETURNING id""",
            {
                "survey": survey_id,
                "key": intake.store.hash(text, seen[text]),
                "number": position + 1,
                "text": text,
                "low": low,
                "high": high,
            },
        ).fetchone()
        ids.append(question_id)
    return ids


def _add_response(
    intake: Intake, survey_id: int, questions: list[int], key: bytes, response: Response
) -> None:
    store, person = intake.store, intake.store.person(response.author)
    if not intake.admits(key, person, response.submitted):
        return
    texts = {at: text for at, text in response.texts.items() if text.strip()}
    if response_id := _add_part(intake, survey_id, key, person, response, "texts", texts):
        for position, text in texts.items():
            store.execute(
                """INSERT INTO comments
                    (course_id, key, digest, source, person, question_id, response_id, text)
                VALUES (:course, :key, :digest, 'survey', :person, :question, :response, :text)""",
                {
                    "course": intake.course_id,
                    "key": store.hash(key, position),
                    "digest": store.hash(text),
                    "person": person,
                    "question": questions[position],
                    "response": response_id,
                    "text": intake.clean(text),
                },
            )
        intake.added += len(texts)
    ratings = response.ratings
    if response_id := _add_part(intake, survey_id, key, person, response, "ratings", ratings):
        store.executemany(
            """INSERT INTO ratings (response_id, question_id, value)
            VALUES (:response, :question, :value)""",
            [
                {"response": response_id, "question": questions[position], "value": value}
                for position, value in ratings.items()
            ],
        )


def _add_part(
    intake: Intake,
    survey_id: int,
    key: bytes,
    person: int,
    response: Response,
    part: str,
    answers: dict[int, str] | dict[int, float],
) -> int | None:
    """Returns the new row's id, or None if nothing is new. A changed answer is held back afresh."""
    store = intake.store
    digest = store.hash(key, [answers[position] for position in sorted(answers)])
    row = {"survey": survey_id, "key": key, "part": part, "digest": digest}
    store.execute(
        """DELETE FROM responses
        WHERE survey_id = :survey AND key = :key AND part = :part AND digest != :digest""",
        row,
    )
    if not answers:
        return None
    submitted = intake.local(response.submitted) if response.submitted else intake.now
    week = submitted.date() - timedelta(submitted.weekday())
    is_dated = intake.imported and response.submitted is not None
    added = store.execute(
        """INSERT OR IGNORE INTO responses (survey_id, key, part, digest, person, week)
        VALUES (:survey, :key, :part, :digest, :person, :week) RETURNING id""",
        {**row, "person": person, "week": week.isoformat() if is_dated else None},
    ).fetchone()
    if added is None:
        return None
    # The end of the day, since the exact time would point to the last student to answer.
    heard = submitted.replace(hour=23, minute=59, second=59, microsecond=0).timestamp()
    update = "UPDATE surveys SET last_response = max(last_response, :heard) WHERE id = :survey"
    store.execute(update, {"heard": heard, "survey": survey_id})
    return int(added[0])
