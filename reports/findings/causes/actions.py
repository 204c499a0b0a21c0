"""A cause before and after a teacher acted on it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date, timedelta

from domain.period import Period
from reports.findings.parts import Action, Cause
from reports.findings.selection import Selection
from store.reading.records import Note

DAYS_BEFORE, FEWEST_DAYS_AFTER = 28, 3


def with_actions(
    causes: Iterable[Cause], notes: Mapping[int, Note], history: Selection, until: date
) -> list[Cause]:
    """Adds to each cause the teacher's note on it, with how often it came up before and since."""
    return [
        replace(cause, action=_action(cause.id, notes[cause.id], history, until))
        if cause.id in notes
        else cause
        for cause in causes
    ]


def _action(cause_id: int, note: Note, history: Selection, until: date) -> Action:
    raised = {history.comments[p.comment_id] for p in history.points if p.cause_id == cause_id}

    def weekly(period: Period) -> float:
        first, last = period.since.toordinal(), period.until.toordinal()
        return 7 * sum(first <= comment.day <= last for comment in raised) / period.days

    # From when it was first raised: the quiet weeks before would hide how bad it had become.
    days = note.day.toordinal() - min(comment.day for comment in raised) + 1
    before = Period.ending(note.day, min(DAYS_BEFORE, max(7, days)))
    after = Period(note.day + timedelta(1), until)
    return Action(note, weekly(before), weekly(after) if after.days >= FEWEST_DAYS_AFTER else None)
