"""A file that waits, in memory only, for its teacher to confirm how it is read."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

from aiohttp import BodyPartReader, web

from connectors.files import limits
from connectors.files.reader import Column, FileOptions
from domain.errors import BackrowError
from domain.labels import SOURCES
from domain.person import Person
from lexicons.locales.messages import N_, _

KINDS = {
    "text": N_("Comments"),
    "rating": N_("A rating"),
    "choice": N_("A choice, to count"),
    "date": N_("Dates"),
    "question": N_("The question answered"),
    "other": N_("Left out"),
    "identifier": N_("Personal: not stored"),
    "unsure": N_("Unclear: left out"),
}
CHANGEABLE = ("text", "rating", "choice", "date", "question", "other")
MENUS = {
    "source": (
        N_("A plain table holds"),
        {"survey": N_("Survey answers"), "forum": N_("Forum posts"), "chat": N_("Chat")},
    ),
    "dates": (
        N_("01/02/2027 is"),
        {"": N_("As the file shows"), "day": N_("1 February"), "month": N_("January 2")},
    ),
}


@dataclass
class Upload:
    owner: Person
    name: str
    data: bytes
    # As they were read with nothing changed.
    columns: list[Column] = field(default_factory=list)
    id: str = field(default_factory=secrets.token_urlsafe)


async def receive(request: web.Request, owner: Person) -> Upload:
    """Reads a posted file in parts. `request.post()` would write it to a temporary file."""
    is_form = request.content_type == "multipart/form-data"
    part = await (await request.multipart()).next() if is_form else None
    if not (isinstance(part, BodyPartReader) and part.filename):
        raise BackrowError(_("No file was sent. Choose one first."))
    data = bytearray()
    while chunk := await part.read_chunk(1 << 20):
        data += chunk
        limits.check(len(data), limits.MAX_FILE_BYTES, "bytes")
    return Upload(owner, part.filename, bytes(data))


def file_options(upload: Upload, choices: Mapping[str, str]) -> FileOptions:
    """Turns the form's choices into what `backrow import` takes as flags."""

    def chosen(kind: str) -> list[int]:
        positions = [column.position for column in upload.columns]
        return [at for at in positions if choices.get(f"column{at}") == kind]

    def only(kind: str) -> int | None:
        if len(chosen(kind)) > 1:
            raise BackrowError(_("Only one column can be read as “{kind}”.", kind=_(KINDS[kind])))
        return next(iter(chosen(kind)), None)

    def listed(name: str) -> list[str]:
        return [entry.strip() for entry in choices.get(name, "").split(",") if entry.strip()]

    return FileOptions(
        source=next((known for known in SOURCES if known == choices.get("source")), "survey"),
        text_columns=chosen("text"),
        rating_columns=chosen("rating"),
        choice_columns=chosen("choice"),
        ignore_columns=chosen("other"),
        date_column=only("date"),
        question_column=only("question"),
        day_first={"day": True, "month": False}.get(choices.get("dates", "")),
        survey=choices.get("survey") or None,
        channels=listed("channels"),
        staff=listed("staff"),
    )
