"""Comments a second: `analyze` beside DistilBERT, then `import` and `sync` beside `analyze`."""

import asyncio
import time
from collections.abc import Iterator
from datetime import datetime
from functools import cache, partial

from benchmarks.commands import backrow
from benchmarks.inputs import Inputs, posts, write_lines
from tests.standins.moodle import COURSE, STUDENTS, FakeMoodle

PEER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
# How many texts are joined, and how many comments are timed.
LENGTHS = {"short": (1, 20_000), "medium": (3, 8_000), "long": (12, 2_000)}
BULK = 100_000
POSTS_IN_A_THREAD = 20


def analyze(inputs: Inputs) -> Iterator[str]:
    from transformers import pipeline  # late, so that the other timings need no torch

    peer = pipeline("sentiment-analysis", PEER, batch_size=32, truncation=True)
    for name, (joined, usual) in LENGTHS.items():
        count = inputs.size(usual)
        texts = inputs.comments(count, joined)
        ours = _rate_once(inputs, joined, usual)
        sample = sorted(texts[: count // 12], key=len)
        peer(sample[:32])
        started = time.perf_counter()
        peer(sample)
        theirs = len(sample) / (time.perf_counter() - started)
        words = sum(len(text.split()) for text in texts) / count
        yield (
            f"analyze, {name} ({words:.0f} words): {ours:.0f} a second, "
            f"DistilBERT {theirs:.1f}: {ours / theirs:.1f} times"
        )


def bulk(inputs: Inputs) -> Iterator[str]:
    rate = _rate_once(inputs, *LENGTHS["short"])
    count = inputs.size(BULK)
    rows = posts(inputs.comments(count))
    file = write_lines(inputs.work / "posts.jsonl", rows)
    imported = backrow(inputs.fresh_home("import"), "import", file, "--course", "C")
    synced, idle, requests = asyncio.run(_sync_twice(inputs.fresh_home("sync"), rows))
    for name, run in {"import": imported, "sync": synced}.items():
        yield (
            f"{name} of {count:,}: {count / run.seconds:.0f} a second, "
            f"{count / run.seconds / rate:.0%} of analyze, {run.megabytes:.0f} MB"
        )
    yield f"a sync with nothing new: {idle.seconds:.1f} s, requests {requests}"


def analyze_rate(inputs: Inputs, joined: int, usual: int) -> float:
    count = inputs.size(usual)
    file = write_lines(
        inputs.work / "texts.jsonl", ({"text": text} for text in inputs.comments(count, joined))
    )
    return count / backrow(inputs.work / "empty", "analyze", file).seconds


_rate_once = cache(analyze_rate)


async def _sync_twice(home, rows):
    async with FakeMoodle() as site:
        first = None
        for number, row in enumerate(rows):
            opens = number % POSTS_IN_A_THREAD == 0
            author, at = STUDENTS[number % len(STUDENTS)], datetime.fromisoformat(row["created"])
            post = site.post(row["text"], by=author, at=at, reply_to=None if opens else first)
            first = post if opens else first
        config = f'[moodle]\nurl = "{site.url}"\n[courses.C]\nmoodle_course = {COURSE}'
        (home / "config.toml").write_text(config)
        sync = partial(backrow, home, "sync", BACKROW_MOODLE_TOKEN=site.token)
        full = await asyncio.to_thread(sync)
        site.requests.clear()
        return full, await asyncio.to_thread(sync), dict(site.calls)
