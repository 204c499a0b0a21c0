"""Which messages have been tried and sent, so that each is sent once."""

from datetime import UTC, datetime

from store.database import Store


def begin_sending(store: Store, key: str, now: datetime) -> datetime | None:
    """Notes a try at a message, and returns when it was first tried. None if it has been sent."""
    values = {"key": key, "now": now.timestamp()}
    store.execute("INSERT OR IGNORE INTO outbox (key, first_try) VALUES (:key, :now)", values)
    unsent = store.execute(
        "SELECT first_try FROM outbox WHERE key = :key AND sent IS NULL", values
    ).fetchone()
    return datetime.fromtimestamp(unsent[0], UTC) if unsent else None


def mark_sent(store: Store, key: str, now: datetime) -> None:
    """Notes that a message has gone, and drops any text that was kept only to send it."""
    store.execute("DELETE FROM direct_concerns WHERE key = :key", {"key": key})
    store.execute(
        """INSERT INTO outbox (key, first_try, sent) VALUES (:key, :now, :now)
        ON CONFLICT DO UPDATE SET sent = :now""",
        {"key": key, "now": now.timestamp()},
    )


def was_sent(store: Store, key: str) -> bool:
    query = "SELECT 1 FROM outbox WHERE key = :key AND sent IS NOT NULL"
    return store.execute(query, {"key": key}).fetchone() is not None
