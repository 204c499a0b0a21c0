"""Reads back what is stored of a survey's responses, to compare a new read with."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from store.database import Store


class Part(NamedTuple):
    """A row of `responses`: those of a student's answers that are released together."""

    id: int
    day: str | None


class StoredText(NamedTuple):
    id: int
    digest: bytes
    text: str
    response_id: int
    day: str | None
    import_id: int | None


class StoredPick(NamedTuple):
    option_id: int
    label: str
    day: str | None
    import_id: int | None


class Marks(NamedTuple):
    """Keyed hashes of a file's row, of the id that its tool gave it, and of its minute."""

    row: bytes | None = None
    id: bytes | None = None
    time: bytes | None = None


@dataclass
class StoredResponse:
    """All that is stored of one response. Its answers are by their questions' ids."""

    person: int
    marks: Marks = field(default_factory=Marks)
    parts: dict[str, Part] = field(default_factory=dict)
    texts: dict[int, StoredText] = field(default_factory=dict)
    picks: dict[int, list[StoredPick]] = field(default_factory=lambda: defaultdict(list))


def stored_responses(store: Store, survey_id: int) -> dict[bytes, StoredResponse]:
    """Returns a survey's responses by their keys."""
    survey, found = {"survey": survey_id}, dict[bytes, StoredResponse]()
    for key, person, part, id, day, *marks in store.execute(
        """SELECT key, person, part, id, day, row_mark, id_mark, time_mark FROM responses
        WHERE survey_id = :survey""",
        survey,
    ):
        found.setdefault(key, StoredResponse(person, Marks(*marks))).parts[part] = Part(id, day)
    for key, question_id, *text in store.execute(
        """SELECT r.key, question_id, c.id, digest, text, r.id, c.day, import_id
        FROM responses r JOIN comments c ON response_id = r.id WHERE survey_id = :survey""",
        survey,
    ):
        found[key].texts[question_id] = StoredText(*text)
    for key, question_id, *pick in store.execute(
        """SELECT key, question_id, o.id, label, p.day, import_id
        FROM responses r JOIN picks p ON response_id = r.id JOIN options o ON o.id = option_id
        WHERE survey_id = :survey ORDER BY place, label""",
        survey,
    ):
        found[key].picks[question_id].append(StoredPick(*pick))
    return found
