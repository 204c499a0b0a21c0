"""Has the large model read what is new in each course, a part at a time."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta

from filelock import AsyncFileLock

from bot.database import Database
from bot.failures import describe
from bot.service.grouping import group_points
from bot.service.llm.asking import Asker, Unusable
from bot.service.llm.preparing import prepared
from connectors.llm.client import TooLong
from connectors.llm.settings import LlmSettings
from domain.assignment import Unassigned
from nlp.causes.llm.request import Request
from nlp.workers import Workers
from store.llm_use import record_problem
from store.reading.proposals import count_unassigned, known_proposals, next_part
from store.writing.proposals import save_proposals

# In characters. The largest, with the instructions and a reply, fits a context of 32,000 tokens.
LARGEST_PART, SMALLEST_PART = 60_000, 5_000
# Each request repeats the catalogue, so a course's comments gather until they are many, or old.
WORTH_A_REQUEST, REST = 20, timedelta(hours=1)
LOCK_FILE = "llm.lock"
MEANWHILE = "Meanwhile the small model's causes stand."


class LlmReader:
    """Its failures lose nothing: what it has not read stays with the small model, and waits."""

    def __init__(
        self, settings: LlmSettings, db: Database, workers: Workers, now: Callable[[], datetime]
    ) -> None:
        self._db, self._workers, self._now = db, workers, now
        self._asker = Asker(settings, db, now)
        self._largest_part = min(LARGEST_PART, settings.daily_tokens // 2)
        self._tried: dict[str, datetime] = {}
        self._failed: set[str] = set()

    async def read(self, courses: Iterable[str] | None = None) -> str | None:
        """Reads all that waits in these courses, or in any, and returns what went wrong."""
        problem = None
        courses = list(await self._db.read(count_unassigned) if courses is None else courses)
        self._tried |= dict.fromkeys(courses, self._now())
        self._failed.update(courses)
        for course in courses:
            try:
                await self._read_course(course)
                self._failed.remove(course)
            except Exception as error:
                problem = f"{describe(error)} {MEANWHILE}"
                if not isinstance(error, Unusable):  # the next course would fare no better
                    break
        await self._db.write(record_problem, problem)
        return problem

    async def read_due(self) -> None:
        """Reads each course that has had its rest, or has many comments waiting."""
        waiting, rested = await self._db.read(count_unassigned), self._now() - REST
        due = [
            course
            for course, count in waiting.items()
            if self._tried.get(course, rested) <= rested
            or (count >= WORTH_A_REQUEST and course not in self._failed)
        ]
        if due or not waiting:
            # Those that last missed their turn go first, so that the cap starves none.
            await self.read(sorted(due, key=lambda course: course not in self._failed))

    async def _read_course(self, course: str) -> None:
        """Two programs take turns at each part, and so send nothing twice."""
        characters = self._largest_part
        while True:
            async with AsyncFileLock(self._db.home / LOCK_FILE, mode=0o600):
                if not (part := await self._db.read(next_part, course, characters)):
                    return
                try:
                    await self._read_part(course, part)
                except TooLong:
                    sent = sum(len(comment.passage.text) for comment in part)
                    if (characters := min(characters, sent) // 2) < SMALLEST_PART:
                        raise

    async def _read_part(self, course: str, part: list[Unassigned]) -> None:
        request = Request(part, await self._db.read(known_proposals, course))
        proposals = await prepared(await self._asker.ask(request), part, self._workers)
        await self._db.write(save_proposals, course, part, proposals)
        await self._db.write(group_points, self._workers.version, self._workers.statements)
