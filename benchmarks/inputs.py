"""Comments and databases to time Backrow on, all made from the project's invented texts."""

import json
import os
import random
import shutil
import subprocess
import sys
from collections.abc import Iterable
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from store.database import Store
from training.shipped.sources import written

BACKROW = str(Path(sys.executable).with_name("backrow"))
LARGE_COURSE, SMALL_COURSE, COURSES = 20_000, 1_964, 500
WEEKS = 12
LONGEST_TEXT = 150
# Run in a small process, since a child's peak memory starts from its parent's.
MEASURE = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.check_call(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


class Timing(NamedTuple):
    seconds: float
    megabytes: float


def backrow(home: Path, *arguments: object, **environment: str) -> Timing:
    """Runs the command from start to finish, and measures its peak memory."""
    measured = subprocess.check_output(
        [sys.executable, "-c", MEASURE, BACKROW, *(str(argument) for argument in arguments)],
        env=os.environ | {"BACKROW_HOME": str(home)} | environment,
    )
    return Timing(*(float(figure) for figure in measured.split()))


def comments(count: int, joined: int = 1, seed: int = 0) -> list[str]:
    """Makes comments, each of `joined` texts run together, and no two the same."""
    chooser = random.Random(seed)
    texts = [row["text"] for row in written("unlabelled") if len(row["text"]) < LONGEST_TEXT]
    return [f"{' '.join(chooser.choices(texts, k=joined))} ({n})" for n in range(count)]


def posts(texts: Iterable[str]) -> list[dict[str, Any]]:
    """Makes posts of the texts, spread over the twelve weeks up to yesterday."""
    chooser, end = random.Random(0), datetime.now(UTC) - timedelta(1)
    return [
        {
            "text": text,
            "source": "forum",
            "author": f"s{chooser.randrange(2000)}",
            "created": (end - timedelta(weeks=chooser.uniform(0, WEEKS))).isoformat(),
        }
        for text in texts
    ]


def write_lines(path: Path, rows: Iterable[dict[str, Any]]) -> Path:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def fresh(home: Path) -> Path:
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir()
    return home


def university(work: Path) -> Path:
    """Builds a million comments: 20,000 in LARGE, and 499 copies of one analysed course."""
    home = work / "university"
    if (home / "done").exists():
        return home
    for course, size in (("C0", SMALL_COURSE), ("LARGE", LARGE_COURSE)):
        file = write_lines(work / "posts.jsonl", posts(comments(size, seed=size)))
        backrow(home, "import", file, "--course", course)
    with closing(Store(home)) as store, store.transaction():
        for number in range(1, COURSES - 1):
            _copy_first_course(store, number)
    (home / "done").touch()
    return home


def _copy_first_course(store: Store, number: int) -> None:
    insert = "INSERT INTO courses (name) VALUES (:name)"
    course_id = store.execute(insert, {"name": f"C{number}"}).lastrowid
    moved = dict.fromkeys(["id", "comment_id", "sentence_id", "point_id", "cause_id"], number << 20)
    for table in ("comments", "sentences", "causes", "points", "vectors", "sentence_vectors"):
        names = [name for _, name, *_ in store.execute(f"PRAGMA table_info({table})")]
        columns = [f"{name} + {moved[name]}" if name in moved else name for name in names]
        values = ", ".join(columns).replace("course_id", str(course_id))
        first = "course_id = 1"
        if table == "vectors":
            first = f"point_id IN (SELECT id FROM points WHERE id < 1 << 15 AND {first})"
        elif table == "sentence_vectors":
            first = f"sentence_id IN (SELECT id FROM sentences WHERE id < 1 << 15 AND {first})"
        elif table in ("sentences", "points"):
            first += " AND id < 1 << 15"
        store.execute(
            f"INSERT INTO {table} ({', '.join(names)}) SELECT {values} FROM {table} WHERE {first}"
        )
