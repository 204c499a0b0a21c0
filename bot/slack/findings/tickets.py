"""What a finding's buttons carry: enough to find it after a restart, and no student's text."""

import base64
import zlib
from dataclasses import dataclass
from datetime import date

from pydantic import TypeAdapter

from bot.conversation.asking import find
from domain.query import Query
from reports.findings.digest import digest
from reports.findings.records import Finding
from store.database import Store


@dataclass(frozen=True)
class Ticket:
    """Says which finding a button belongs to."""

    course: str
    query: Query
    is_digest: bool = False
    # Of the list of every comment, from 0.
    page: int | None = None

    def pack(self) -> str:
        """Writes the ticket as a button's value.

        It is compressed, since a subject's terms can pass the 2,000 characters of a button's value.
        """
        packed = zlib.compress(_JSON.dump_json(self, exclude_defaults=True))
        return base64.b64encode(packed).decode()

    @staticmethod
    def unpack(value: str) -> "Ticket":
        """Reads a ticket from a button's value."""
        return _JSON.validate_json(zlib.decompress(base64.b64decode(value)))


def redeem(store: Store, ticket: Ticket, today: date) -> Finding:
    """Works out afresh the finding that a ticket is for."""
    if ticket.is_digest and ticket.page is None:
        return digest(store, ticket.course, ticket.query.until or today)
    return find(store, ticket.course, ticket.query, today, in_full=ticket.page is not None)


_JSON = TypeAdapter(Ticket)
