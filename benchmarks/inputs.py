"""Comments and files to time Backrow on, from the project's invented texts or from real ones."""

import csv
import json
import random
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from domain.analysis import LONGEST_COMMENT
from training.labelled import read_rows
from training.shipped.sources import written

WEEKS = 12
LONGEST_INVENTED = 150
# Enough for a survey to be released, and for two runs to be compared.
FEWEST_COMMENTS = 30
OPEN_QUESTIONS = ("What went well?", "What should be improved?")
RATED = ("lectures", "labs", "readings", "assignments", "recordings", "office hours")
AGREEMENT = ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")
CLOSED_QUESTIONS = {f"The {thing} helped me learn": AGREEMENT for thing in RATED} | {
    "The pace of the lectures is": ("Too slow", "About right", "Too fast")
}


@dataclass(frozen=True)
class Inputs:
    """The texts that a run draws on, how large it is, and the folder that it works in."""

    work: Path
    texts: tuple[str, ...]
    scale: float = 1

    def size(self, usual: int, least: int = FEWEST_COMMENTS) -> int:
        return max(least, round(usual * self.scale))

    def sizes(self, usual: int, least: int = FEWEST_COMMENTS) -> tuple[int, int]:
        """Gives a size, and ten times that."""
        return self.size(usual, least), 10 * self.size(usual, least)

    def comments(self, count: int, joined: int = 1, seed: int = 0) -> list[str]:
        """Makes comments, each of `joined` texts run together, and no two the same."""
        chooser = random.Random(seed)
        return [
            f"{' '.join(chooser.choices(self.texts, k=joined))} ({number})"[-LONGEST_COMMENT:]
            for number in range(count)
        ]

    def posts_file(self, count: int, seed: int = 0) -> Path:
        return write_lines(self.work / "posts.jsonl", posts(self.comments(count, seed=seed)))

    def survey_file(self, responses: int, seed: int = 0) -> Path:
        """Writes a form's export. A larger one of the same seed starts with the same rows."""
        texts = iter(self.comments(len(OPEN_QUESTIONS) * responses, seed=seed))
        chooser, opened = random.Random(seed), datetime.now(UTC).date() - timedelta(14)
        path = self.work / "Final survey.csv"
        with path.open("w", newline="", encoding="utf-8") as file:
            table = csv.writer(file)
            table.writerow(["Timestamp", *CLOSED_QUESTIONS, *OPEN_QUESTIONS])
            for _ in range(responses):
                when = f"{opened} {chooser.randrange(24):02}:{chooser.randrange(60):02}"
                picks = [chooser.choice(options) for options in CLOSED_QUESTIONS.values()]
                table.writerow([when, *picks, *(next(texts) for _ in OPEN_QUESTIONS)])
        return path

    def fresh_home(self, name: str) -> Path:
        home = self.work / name
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir()
        return home


def invented_texts() -> tuple[str, ...]:
    texts = (row["text"] for row in written("unlabelled"))
    return tuple(text for text in texts if len(text) < LONGEST_INVENTED)


def texts_in(files: Sequence[Path]) -> tuple[str, ...]:
    """Reads the `text` of each row of JSON Lines or CSV files."""
    return tuple(row["text"] for file in files for row in read_rows(file))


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
