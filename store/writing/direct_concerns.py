"""Keeps a sign of risk that was sent to Backrow itself, until it has reached the contact."""

import json
from collections.abc import Sequence
from datetime import date

from domain.person import Person
from store.database import Store


def save_direct_concern(
    store: Store, sender: Person, text: str, alarms: Sequence[tuple[int, int]], today: date
) -> None:
    """Queues a message for the contact. The same words on the same day are queued once."""
    store.execute(
        """INSERT OR IGNORE INTO direct_concerns (key, sender, text, alarms)
        SELECT :key, :sender, :text, :alarms
        WHERE NOT EXISTS (SELECT 1 FROM outbox WHERE key = :key AND sent IS NOT NULL)""",
        {
            "key": f"concern/direct/{store.hash(str(sender), text, today.isoformat()).hex()}",
            "sender": str(sender),
            "text": text.encode("utf-8", "replace").decode(),
            "alarms": json.dumps(alarms),
        },
    )
