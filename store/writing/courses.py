"""Stores the courses that are followed. One that has an origin is known by it, not by name."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from domain.course import Course
from store.courses import find_course, free_name, iso
from store.database import Store


class Stored(NamedTuple):
    id: int
    name: str
    origin: str | None


def save_courses(store: Store, runs: Sequence[Course]) -> list[Course]:
    """Adds or updates each run, and returns them with the dates that hold for them now."""
    with store.transaction():
        ids = _match(store, runs)
        _hand_out_names(store, runs, ids)
        for run in runs:
            values = {
                "name": run.name,
                "origin": run.origin,
                "starts": iso(run.starts),
                "ends": iso(run.ends),
                "follows": run.follows,
            }
            store.execute("INSERT OR IGNORE INTO courses (name) VALUES (:name)", values)
            # A run that `began` after another may still be given that one's dates.
            store.execute(
                """UPDATE courses SET name = :name, origin = coalesce(:origin, origin),
                    starts = coalesce(max(:starts, began), :starts, began),
                    ends = iif(:ends <= began, NULL, :ends),
                    follows = iif(began IS NULL, :follows, follows)
                WHERE name = :name""",
                values,
            )
        return [find_course(store, run.name) for run in runs]


def link_runs(store: Store, earlier: Mapping[str, str]) -> None:
    """Records which run each stored course follows. With no news it waits for no other writer."""
    outdated = "name = :name AND began IS NULL AND follows IS NOT :follows"
    for name, follows in earlier.items():
        values = {"name": name, "follows": follows}
        if store.execute(f"SELECT 1 FROM courses WHERE {outdated}", values).fetchone():
            store.execute(f"UPDATE courses SET follows = :follows WHERE {outdated}", values)


def _match(store: Store, runs: Sequence[Course]) -> dict[str, int]:
    """Finds the row that each run already has, by the run's name."""
    query = "SELECT id, name, origin FROM courses WHERE latest_run IS NULL"
    rows = [Stored(*row) for row in store.execute(query)]
    named = {row.name.lower(): row for row in rows}
    ids = {
        run.name: row.id
        for run in runs
        if (row := named.get(run.name.lower())) and row.origin and row.origin == run.origin
    }
    followed = {run.follows.lower() for run in runs if run.follows}
    renamed = {
        row.origin: row.id
        for row in rows
        if row.origin and row.id not in ids.values() and row.name.lower() not in followed
    }
    for run in runs:
        if run.name not in ids and run.origin in renamed:
            ids[run.name] = renamed.pop(run.origin)
    for run in runs:
        row = named.get(run.name.lower())
        if row and run.name not in ids and row.id not in ids.values() and _fits(store, row, run):
            ids[run.name] = row.id
    return ids


def _fits(store: Store, row: Stored, run: Course) -> bool:
    """Tells whether what is stored under a run's name may be the run's own."""
    if row.origin:
        return run.origin is None
    if not run.is_discovered:
        return True
    # Files that were imported before it began are another course's.
    (is_older,) = store.execute(
        """SELECT EXISTS (SELECT 1 FROM comments WHERE course_id = :id AND day < :starts)
        AND NOT EXISTS (SELECT 1 FROM cursors WHERE course_id = :id)""",
        {"id": row.id, "starts": iso(run.starts)},
    ).fetchone()
    return not is_older


def _hand_out_names(store: Store, runs: Sequence[Course], ids: dict[str, int]) -> None:
    """Renames rows, first moving aside any other that has a run's name."""
    for run in runs:
        holder = "SELECT id, name FROM courses WHERE name = :name AND id IS NOT :own"
        for other, name in store.execute(
            holder, {"name": run.name, "own": ids.get(run.name)}
        ).fetchall():
            _rename(store, other, free_name(store, f"{name} (earlier)"))
    for name, course_id in ids.items():
        _rename(store, course_id, name)


def _rename(store: Store, course_id: int, name: str) -> None:
    values = {"id": course_id, "new": name}
    (values["old"],) = store.execute("SELECT name FROM courses WHERE id = :id", values).fetchone()
    if values["old"] == name:
        return
    store.execute("UPDATE courses SET name = :new WHERE id = :id", values)
    store.execute("UPDATE courses SET follows = :new WHERE follows = :old AND began", values)
    # Keys such as `digest/NAME/WEEK` go with it, or a rename would send a digest again.
    for table, key in (("outbox", "key"), ("settings", "name")):
        store.execute(
            f"""UPDATE OR REPLACE {table} SET {key} = rtrim(
                replace({key} || '/', '/' || :old || '/', '/' || :new || '/'), '/')
            WHERE instr({key} || '/', '/' || :old || '/') AND {key} NOT GLOB '*concern/*'""",
            values,
        )
