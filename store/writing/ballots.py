"""Who has answered a pulse survey, kept apart from what they answered."""

from store.database import Store


def has_voted(store: Store, survey: str, person: str) -> bool:
    ballot = {"key": store.hash("ballot", survey, person)}
    return store.execute("SELECT 1 FROM ballots WHERE key = :key", ballot).fetchone() is not None


def cast_ballot(store: Store, survey: str, person: str) -> None:
    ballot = {"key": store.hash("ballot", survey, person)}
    store.execute("INSERT INTO ballots (key) VALUES (:key)", ballot)
