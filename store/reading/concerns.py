"""Signs of risk that have yet to reach the contact."""

import json
from typing import NamedTuple

from domain.person import Person
from store.database import Store

CONCERN_KEY = "'concern/' || course_id || '/' || hex(c.key)"
UNROUTED = f"""instr(flags, 'wellbeing') AND NOT EXISTS (
    SELECT 1 FROM outbox WHERE outbox.key = {CONCERN_KEY} AND sent IS NOT NULL)"""


class Concern(NamedTuple):
    """A sign of risk. It is for the contact alone, even while its survey is held back."""

    # Its key in the outbox.
    key: str
    course: str
    source: str
    text: str
    url: str | None
    # The start and end of each stretch that raised it, the surest first.
    alarms: list[tuple[int, int]]
    # Who sent it to Backrow itself. It then belongs to no course.
    sender: Person | None = None


def unrouted_concerns(store: Store) -> list[Concern]:
    """Lists the signs of risk whose message has not been sent. An edited one awaits analysis."""
    rows = store.execute(
        f"""SELECT {CONCERN_KEY}, name, source, text, url, alarms
        FROM comments c INDEXED BY comments_at_risk JOIN courses ON courses.id = course_id
        WHERE {UNROUTED} AND model != '' ORDER BY c.key"""
    )
    found = [Concern._make([*row, json.loads(alarms), None]) for *row, alarms in rows]
    for key, sender, text, alarms in store.execute(
        "SELECT key, sender, text, alarms FROM direct_concerns ORDER BY rowid"
    ):
        found.append(Concern(key, "", "chat", text, None, json.loads(alarms), Person.parse(sender)))
    return found
