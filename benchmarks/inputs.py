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
COPIES, ID_STEP = 10, 1 << 20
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


def large_course(work: Path) -> Path:
    """Builds a home with one course of 20,000 comments: ten copies of 2,000 analysed ones."""
    home = work / "large-course"
    if (home / "done").exists():
        return home
    file = write_lines(work / "posts.jsonl", posts(comments(LARGE_COURSE // COPIES)))
    backrow(fresh(home), "import", file, "--course", "LARGE")
    with closing(Store(home)) as store, store.transaction():
        for number in range(1, COPIES):
            # Copies on one day would look like a surge.
            day = f"date('now', -(1 + id * {2 * number + 11} % {7 * WEEKS - 1}) || ' days')"
            person = f"person + {number}"
            _copy_first_comments(store, number, key="randomblob(12)", person=person, day=day)
    (home / "done").touch()
    return home


def _copy_first_course(store: Store, number: int) -> None:
    insert = "INSERT INTO courses (name) VALUES (:name)"
    course_id = str(store.execute(insert, {"name": f"C{number}"}).lastrowid)
    step = number * ID_STEP
    _copy(store, "causes", "course_id = 1", {"id": f"id + {step}", "course_id": course_id})
    _copy_first_comments(store, number, course_id=course_id, cause_id=f"cause_id + {step}")


def _copy_first_comments(store: Store, number: int, **changed: str) -> None:
    """Copies the first course's own comments and analyses, with some columns changed by SQL."""
    ids = ("id", "comment_id", "sentence_id", "point_id")
    changed |= {name: f"{name} + {number * ID_STEP}" for name in ids}
    first = f"course_id = 1 AND id < {ID_STEP}"
    for table, which in {
        "comments": first,
        "sentences": first,
        "points": first,
        "vectors": f"point_id IN (SELECT id FROM points WHERE {first})",
        "sentence_vectors": f"sentence_id IN (SELECT id FROM sentences WHERE {first})",
    }.items():
        _copy(store, table, which, changed)


def _copy(store: Store, table: str, which: str, changed: dict[str, str]) -> None:
    names = [name for _, name, *_ in store.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(changed.get(name, name) for name in names)
    store.execute(
        f"INSERT INTO {table} ({', '.join(names)}) SELECT {values} FROM {table} WHERE {which}"
    )
