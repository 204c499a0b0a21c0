"""Stores a survey's questions and their options."""

import json
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from domain.survey import Question, Survey
from store.database import Store
from store.writing.intake import Intake
from store.writing.surveys.leftovers import UNANSWERED


class StoredQuestion(NamedTuple):
    """A question's row, and the id of each of its options by label."""

    id: int
    key: bytes
    options: dict[str, int]
    # Its options are not those that were stored, so an answer can differ with no change of mind.
    has_new_options: bool


def wording_keys(store: Store, survey: Survey) -> list[bytes]:
    """Makes each question's key from its wording. Those that are worded alike are numbered."""
    seen = Counter[str]()
    keys = []
    for text in map(survey.in_context, range(len(survey.questions))):
        seen[text] += 1
        keys.append(store.hash(text, seen[text]))
    return keys


def find_live_questions(store: Store, survey_id: int, survey: Survey) -> dict[int, int]:
    """Finds the stored id for each position: by the source's id, the wording, or else the place."""
    rows = store.execute(
        "SELECT id, key, number FROM questions WHERE survey_id = :survey", {"survey": survey_id}
    ).fetchall()
    by_key = {key: id for id, key, _ in rows}
    found: dict[int, int] = {}
    for ids in (
        [by_key.get(key) for key in _keys(store, survey)],
        [by_key.get(key) for key in wording_keys(store, survey)],
        map({number: id for id, _, number in rows}.get, range(1, len(survey.questions) + 1)),
    ):
        for position, id in enumerate(ids):
            if id is not None and id not in found.values():
                found.setdefault(position, id)
    return found


def save_questions(
    intake: Intake, survey_id: int, survey: Survey, known: dict[int, int], *, is_part: bool
) -> list[StoredQuestion]:
    """Adds or updates each question. `known` has the stored id for the positions that have one.

    `is_part` says that other responses are stored, whose options and scales must still hold.
    """
    store, saved = intake.store, list[StoredQuestion]()
    for position, key in enumerate(_keys(store, survey)):
        question = survey.questions[position]
        if is_part and position in known:
            question = _widened(store, known[position], question)
        low, high = question.scale or (None, None)
        (question_id,) = store.execute(
            """INSERT INTO questions (id, survey_id, key, number, text, kind, low, high, good_end,
                low_label, high_label, follows)
            VALUES (:id, :survey, :key, :number, :text, :kind, :low, :high, :good_end,
                :low_label, :high_label, :follows)
            ON CONFLICT (id) DO UPDATE SET key = :key, number = :number, text = :text, kind = :kind,
                low = :low, high = :high, good_end = :good_end, low_label = :low_label,
                high_label = :high_label, follows = :follows
            RETURNING id""",
            {
                "id": known.get(position),
                "survey": survey_id,
                "key": key,
                "number": position + 1,
                "text": survey.in_context(position),
                "kind": question.kind,
                "low": low,
                "high": high,
                "good_end": question.good_end,
                "low_label": question.end_labels[0],
                "high_label": question.end_labels[1],
                "follows": None if question.follows is None else saved[question.follows].id,
            },
        ).fetchone()
        before = _option_ids(store, question_id)
        _save_options(intake, question_id, question)
        has_new = any(option.label not in before for option in question.options)
        saved.append(StoredQuestion(question_id, key, _option_ids(store, question_id), has_new))
    return saved


def _keys(store: Store, survey: Survey) -> list[bytes]:
    return [
        store.hash("question", question.id) if question.id else by_wording
        for question, by_wording in zip(survey.questions, wording_keys(store, survey), strict=True)
    ]


def _widened(store: Store, question_id: int, question: Question) -> Question:
    """Fits a question to the answers that are stored, of which a file may show only some.

    Where the two disagree on the scale no mean is earned, and it becomes a choice.
    """
    row = {"id": question_id}
    kind, low, high, good_end, low_label, high_label = store.execute(
        "SELECT kind, low, high, good_end, low_label, high_label FROM questions WHERE id = :id", row
    ).fetchone()
    scores = dict(store.execute("SELECT label, score FROM options WHERE question_id = :id", row))
    if not scores:
        return question
    if not question.options:
        question = replace(question, kind=kind)
    is_rescored = any(scores.get(o.label, o.score) != o.score for o in question.options)
    if kind != question.kind or is_rescored:
        is_several = {kind, question.kind} & {"multiple", "ranking"}
        return replace(question.unscored(), kind="multiple" if is_several else "single")
    ends = [end for end in (low, high, *(question.scale or ())) if end is not None]
    return replace(
        question,
        scale=(min(ends), max(ends)) if ends else None,
        good_end=question.good_end or good_end,
        end_labels=(question.end_labels[0] or low_label, question.end_labels[1] or high_label),
    )


def _save_options(intake: Intake, question_id: int, question: Question) -> None:
    intake.store.execute(
        "UPDATE options SET offered = FALSE WHERE question_id = :id", {"id": question_id}
    )
    intake.store.executemany(
        """INSERT INTO options (question_id, label, position, score, agrees, offered)
        VALUES (:question, :label, :position, :score, :agrees, :offered) ON CONFLICT DO UPDATE
        SET position = :position, score = :score, agrees = :agrees, offered = :offered""",
        [
            {
                "question": question_id,
                "label": option.label,
                "position": position,
                "score": option.score,
                "agrees": option.agrees,
                # An amount's options are only what was typed, maybe by someone still held back.
                "offered": not intake.imported and question.kind != "number",
            }
            for position, option in enumerate(question.options)
        ],
    )


def _option_ids(store: Store, question_id: int) -> dict[str, int]:
    query = "SELECT label, id FROM options WHERE question_id = :id"
    return dict(store.execute(query, {"id": question_id}))


def set_others_aside(
    store: Store, survey_id: int, saved: list[StoredQuestion], *, are_deleted: bool
) -> None:
    """Deletes the stored questions that are no longer asked, or numbers them last if answered."""
    others = "survey_id = :survey AND id NOT IN (SELECT value FROM json_each(:asked))"
    values = {
        "survey": survey_id,
        "asked": json.dumps([question.id for question in saved]),
        "last": len(saved),
        "deleted": are_deleted,
    }
    store.execute(f"DELETE FROM questions WHERE {others} AND (:deleted OR {UNANSWERED})", values)
    store.execute(
        f"""UPDATE questions SET number = :last + place FROM (
            SELECT id, row_number() OVER (ORDER BY number) AS place FROM questions WHERE {others}
        ) AS other WHERE other.id = questions.id""",
        values,
    )
