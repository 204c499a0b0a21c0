"""How long people wait, in a database of a million comments."""

import asyncio
import os
import time
from collections.abc import Iterator
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median, quantiles

from benchmarks.commands import BACKROW, backrow
from benchmarks.homes import university
from benchmarks.inputs import Inputs
from reports.findings.digest import latest_digest
from reports.render.block_kit import as_blocks
from reports.render.chart import chart_png
from reports.wording.digests import digest_document
from store.courses import courses
from store.database import Store
from store.reading.holdings import holdings
from tests.standins.slack import FakeSlack

QUESTIONS = (
    "why negative on lectures?",
    "what do they like about the labs",
    "is the workload getting worse?",
    "what are students saying about wifi?",
    "what do they want changed?",
    "any unanswered questions?",
    "how are we doing?",
    "do they know why they lost marks?",
    "what is broken?",
    "compare this week with last",
)
BROADEST = "summarise all time"
# A smaller backfill would be over before it is timed, so this is not scaled.
TEACHERS, BACKFILL = 50, 30_000


def terminal(inputs: Inputs) -> Iterator[str]:
    home = university(inputs)
    for name, arguments in {
        "--help": ["--help"],
        "ask from a cold start": ["ask", QUESTIONS[0], "--course", "LARGE"],
        "report on the large course": [
            "report",
            "--course",
            "LARGE",
            "-o",
            inputs.work / "report.html",
        ],
    }.items():
        yield f"{name}: {median(backrow(home, *arguments).seconds for _ in range(5)):.2f} s"


def digests(inputs: Inputs) -> Iterator[str]:
    today = datetime.now(UTC).date()
    with closing(Store(university(inputs))) as store:
        started, runs = time.perf_counter(), courses(store)
        for course in runs:
            finding = latest_digest(store, course.name, today)
            as_blocks(digest_document(finding, today))
            chart_png(finding.weeks)
    yield f"{len(runs)} digests with their charts: {time.perf_counter() - started:.0f} s"


def slack(inputs: Inputs) -> list[str]:
    return asyncio.run(_slack(inputs, university(inputs)))


async def _slack(inputs, home):
    async with FakeSlack() as workspace:
        # Whole pages, so that the backfill stays within Slack's limit for one minute.
        workspace.page_size = 999
        teachers = [workspace.add_user(f"Teacher {number}") for number in range(TEACHERS)]
        student = workspace.add_user("A Student")
        staff = workspace.add_channel("staff", teachers, private=True)
        chat, busy = (workspace.add_channel(name, [student]) for name in ("chat", "busy"))
        course = f'[courses.LARGE]\nstaff_channel = "{staff}"\nstudent_channels = ["{chat}"]\n'

        async def ask(question):
            workspace.shown.clear()  # or each wait would read all the earlier answers again
            started = time.perf_counter()
            await workspace.command(teachers[0], staff, question)
            shown = await workspace.wait_for(text="· LARGE", timeout=60)
            return 1000 * (time.perf_counter() - started), shown

        async def acknowledge(teacher):
            started = time.perf_counter()
            await workspace.command(teacher, staff, QUESTIONS[0])
            return 1000 * (time.perf_counter() - started)

        async with _serving(home, workspace, course) as process:
            await workspace.wait_for(text="Weekly digest", timeout=120)
            status = Path(f"/proc/{process.pid}/status").read_text()
            resting = int(status.partition("VmRSS:")[2].split()[0]) / 1024
            usual = [(await ask(question))[0] for question in QUESTIONS * 5]
            broadest = [(await ask(BROADEST))[0] for _ in range(20)]

        # Before its notice is posted, a channel's last ten minutes are searched for it.
        for age, text in enumerate(inputs.comments(BACKFILL), 60):
            workspace.add_message(
                student, busy, text, at=datetime.now(UTC) - timedelta(minutes=age)
            )
        new_course = f"NEW{time.time_ns()}"
        backfilled = f'[courses.{new_course}]\nstudent_channels = ["{busy}"]'
        async with _serving(home, workspace, course + backfilled):
            async with asyncio.timeout(120):
                while not _analysed(home, new_course):
                    await asyncio.sleep(0.5)
            waits = []
            for _ in range(5):
                word, started = f"quiz{time.time_ns()}", time.perf_counter()
                await workspace.say(student, chat, f"The page for {word} does not load.")
                while "does not load" not in (await ask(f'who mentions "{word}" today?'))[1].text:
                    await asyncio.sleep(0.1)
                waits.append(time.perf_counter() - started)
            acks = await asyncio.gather(*(acknowledge(teacher) for teacher in teachers))
            assert _analysed(home, new_course) < BACKFILL, "The backfill was over too soon."
    return [
        f"serve at rest: {resting:.0f} MB",
        f"an answer in Slack: median {median(usual):.0f} ms, 95th percentile {_p95(usual):.0f} ms",
        f"the broadest question: 95th percentile {_p95(broadest):.0f} ms",
        f"slowest of {TEACHERS} acknowledgements during a backfill: {max(acks):.0f} ms",
        f"a new message is in an answer during a backfill: slowest of 5, {max(waits):.1f} s",
    ]


@asynccontextmanager
async def _serving(home, workspace, courses):
    config = home / "config.toml"
    systems = f'[monitoring]\nport = 0\n[slack]\napi_url = "{workspace.api_url}"\n'
    config.write_text(systems + courses)
    with closing(Store(home)) as store:
        store.execute("DELETE FROM outbox")
        # A digest would wait for the rest of the last run's backfill, and for the scrub after it.
        store.execute("DELETE FROM comments WHERE model = ''")
        store.execute("DELETE FROM settings WHERE name = 'scrub_due'")
    tokens = {"SLACK_BOT_TOKEN": workspace.bot_token, "SLACK_APP_TOKEN": workspace.app_token}
    environment = os.environ | tokens | {"BACKROW_HOME": str(home)}
    with (home / "serve.log").open("a") as log:
        process = await asyncio.create_subprocess_exec(
            BACKROW, "serve", env=environment, stderr=log
        )
    try:
        await workspace.until(lambda: workspace.sockets, "a connection", timeout=60)
        yield process
    finally:
        process.terminate()
        await process.wait()
        config.unlink()


def _analysed(home, course):
    with closing(Store(home)) as store:
        return sum(held.comments - held.waiting for held in holdings(store, course))


def _p95(values):
    return quantiles(values, n=20)[-1]
