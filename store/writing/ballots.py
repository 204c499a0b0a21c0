"""Who has answered a pulse survey, kept apart from what they answered."""

from domain.person import Person
from store.database import Store


def has_voted(store: Store, survey: str, person: Person) -> bool:
    ballot = {"key": store.hash("ballot", survey, str(person))}
    return store.execute("SELECT 1 FROM ballots WHERE key = :key", ballot).fetchone() is not None


def cast_ballot(store: Store, survey: str, person: Person) -> None:
    ballot = {"key": store.hash("ballot", survey, str(person))}
    store.execute("INSERT INTO ballots (key) VALUES (:key)", ballot)
