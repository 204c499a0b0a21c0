"""What teachers add: corrected labels, hidden quotes and notes of what they did.

Each hangs on a comment and a span, so it outlives a new model. A `ref` is an excerpt's.
"""

import re
from datetime import date

from domain.analysis import Opinion
from domain.errors import BackrowError
from domain.labels import Polarity
from store.courses import find_course_id
from store.database import Store
from store.writing.analyses import add_point

REF = re.compile(r"([0-9a-f]{24}):(\d{1,9}):(\d{1,9})")
SPANS_IN_A_NOTE = 25
GONE = "That comment is no longer stored. Ask again for a fresh answer."


def relabel(
    store: Store, course: str, ref: str, polarity: Polarity | None, topic: str | None
) -> None:
    """With no polarity it is no opinion, and with no topic it keeps its own. It is grouped anew."""
    with store.transaction():
        comment_id, start, end = _locate(store, course, ref)
        point = store.execute(
            """SELECT id, course_id, sentence_id, target, topic, vector FROM points
            JOIN vectors ON point_id = id WHERE comment_id = ? AND start = ? AND end = ?
            ORDER BY topic IS NULL""",
            [comment_id, start, end],
        ).fetchone()
        if point is None:
            raise BackrowError("That quote has no label now. It can still be hidden.")
        point_id, course_id, sentence_id, target, old_topic, vector = point
        topic = topic or old_topic or "course"
        store.execute(
            "INSERT OR REPLACE INTO corrections VALUES (?, ?, ?, ?, ?, ?, ?)",
            [comment_id, start, end, polarity, topic, target, vector],
        )
        store.execute("DELETE FROM points WHERE id = ?", [point_id])
        if polarity:
            opinion = Opinion("", start, end, polarity, topic, target, vector=vector)
            add_point(store, comment_id, course_id, sentence_id, polarity, opinion)


def hide(store: Store, course: str, ref: str) -> None:
    """The comment is still counted, and never quoted again."""
    store.execute("UPDATE comments SET hidden = 1 WHERE id = ?", [_locate(store, course, ref)[0]])


def add_note(store: Store, course: str, cause_id: int, text: str, today: date) -> None:
    with store.transaction():
        course_id = find_course_id(store, course)
        row = course_id, today.isoformat(), text
        note_id = store.execute("INSERT INTO notes VALUES (NULL, ?, ?, ?)", row).lastrowid
        spans = store.execute(
            """INSERT OR IGNORE INTO note_spans SELECT ?, comment_id, start, end FROM points
            WHERE cause_id = ? AND course_id = ? LIMIT ?""",
            [note_id, cause_id, course_id, SPANS_IN_A_NOTE],
        )
        if not spans.rowcount:
            raise BackrowError(GONE)


def _locate(store: Store, course: str, ref: str) -> tuple[int, int, int]:
    if parts := REF.fullmatch(ref):
        find = "SELECT id FROM comments WHERE course_id = ? AND key = ?"
        values = find_course_id(store, course), bytes.fromhex(parts[1])
        if row := store.execute(find, values).fetchone():
            return row[0], int(parts[2]), int(parts[3])
    raise BackrowError(GONE)
