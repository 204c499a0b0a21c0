"""A Slack export, with the staff whom the caller names."""

import json
from collections.abc import Collection
from dataclasses import replace
from pathlib import PurePosixPath
from zipfile import ZipFile

from connectors.files.reading import FileOptions, FileReading
from connectors.slack.export import read_export
from connectors.slack.messages import Json, names_of, person
from domain.batch import Batch
from domain.check import some


def read_slack(archive: ZipFile, options: FileOptions) -> FileReading:
    """Reads an export. Its messages have no row numbers, so those left out are counted in notes."""
    batch, left_out, unread = read_export(archive, options.channels)
    notes = [
        f"Left out, as {reason}: {number:,} message{'s' * (number > 1)}."
        for reason, number in left_out.items()
    ]
    if unread:
        notes.append(f"Channels that are not read: {some(unread)}. Name one with --channel.")
    if options.staff:
        batch = _with_staff(batch, archive, options.staff)
    return FileReading(batch, rows_read=len(batch.posts), notes=notes)


def _with_staff(batch: Batch, archive: ZipFile, given: Collection[str]) -> Batch:
    named = {who.removeprefix("slack:").lstrip("@").casefold() for who in given}
    staff = {person(who.upper()) for who in named}
    staff_names = set(batch.staff_names)
    for user in _users(archive):
        labels = (user["id"], user.get("name"), (user.get("profile") or {}).get("email"))
        if any(str(label).casefold() in named for label in (*labels, *names_of(user))):
            staff.add(person(user["id"]))
            staff_names.update(names_of(user))
    return replace(
        batch,
        posts=[replace(p, by_staff=True) if p.author in staff else p for p in batch.posts],
        student_names=batch.student_names - staff_names,
        staff_names=frozenset(staff_names),
    )


def _users(archive: ZipFile) -> list[Json]:
    """The list beside channels.json, which reading the export has found small and sound."""
    paths = {PurePosixPath(name): name for name in archive.namelist()}
    root = next(path.parent for path in paths if path.name == "channels.json")
    name = paths.get(root / "users.json")
    return json.loads(archive.read(name)) if name else []
