"""What teachers add: corrected labels, hidden quotes and notes of what they did.

Each hangs on a comment and a span, so it outlives a new model. A `ref` is an excerpt's.
"""

import re
from datetime import date

from domain.errors import BackrowError
from domain.labels import Polarity
from lexicons.locales.messages import N_, _
from store.courses import find_course_id
from store.database import Store
from store.writing.points import apply_corrections

REF = re.compile(r"([0-9a-f]{24}):(\d{1,9}):(\d{1,9})")
LONGEST_NOTE, SPANS_IN_A_NOTE = 500, 25
GONE = N_("That comment is no longer stored. Ask again for a fresh answer.")


def relabel(
    store: Store, course: str, ref: str, polarity: Polarity | None, topic: str | None
) -> None:
    """Corrects a quote's label, and has its point grouped anew.

    With no polarity it is no opinion, and with no topic it keeps its own.
    """
    with store.transaction():
        span = locate(store, course, ref)
        point = store.execute(
            """SELECT target, topic, vector FROM points
            JOIN vectors ON point_id = id
            WHERE comment_id = :comment AND start = :start AND end = :end ORDER BY topic IS NULL""",
            span,
        ).fetchone()
        if point is None:
            raise BackrowError(_("That quote has no label now. It can still be hidden."))
        target, old_topic, vector = point
        topic = topic or old_topic or "course"
        store.execute(
            """INSERT OR REPLACE INTO corrections
                (comment_id, start, end, polarity, topic, target, vector)
            VALUES (:comment, :start, :end, :polarity, :topic, :target, :vector)""",
            {**span, "polarity": polarity, "topic": topic, "target": target, "vector": vector},
        )
        apply_corrections(store, span["comment"])


def hide(store: Store, course: str, ref: str) -> None:
    """Keeps a comment from ever being quoted again. It is still counted."""
    store.execute("UPDATE comments SET hidden = 1 WHERE id = :comment", locate(store, course, ref))


def add_note(store: Store, course: str, cause_id: int, text: str, today: date) -> None:
    """Records what a teacher did about a cause, on the spans of its points."""
    if not text:
        raise BackrowError(_("The note was blank, so nothing is saved. Say what you did."))
    with store.transaction():
        course_id = find_course_id(store, course)
        note_id = store.execute(
            "INSERT INTO notes (course_id, day, text) VALUES (:course, :day, :text)",
            {"course": course_id, "day": today.isoformat(), "text": text[:LONGEST_NOTE]},
        ).lastrowid
        spans = store.execute(
            """INSERT OR IGNORE INTO note_spans (note_id, comment_id, start, end)
            SELECT :note, comment_id, start, end FROM points
            WHERE cause_id = :cause AND course_id = :course LIMIT :most""",
            {"note": note_id, "cause": cause_id, "course": course_id, "most": SPANS_IN_A_NOTE},
        )
        if not spans.rowcount:
            raise BackrowError(_(GONE))


def locate(store: Store, course: str, ref: str) -> dict[str, int]:
    """Returns the `comment`, `start` and `end` that a ref names, as SQL parameters."""
    if parts := REF.fullmatch(ref):
        key, start, end = parts.groups()
        row = store.execute(
            "SELECT id FROM comments WHERE course_id = :course AND key = :key",
            {"course": find_course_id(store, course), "key": bytes.fromhex(key)},
        ).fetchone()
        if row:
            return {"comment": row[0], "start": int(start), "end": int(end)}
    raise BackrowError(_(GONE))
