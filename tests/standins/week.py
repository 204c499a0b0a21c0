"""A week's work for `serve`, a check that it was done exactly once, and a crash in its midst."""

import signal
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import timedelta

from bot.service.grouping import group_points
from store.database import DATABASE_FILE, Store
from store.reading.course import CourseReader
from store.writing.releases import release_due
from tests.standins.campus import AT_RISK, Campus, day_of, eventually
from tests.standins.model import fake_analyzer
from tests.standins.moodle import COMMENT, RATING, STUDENTS, TEACHER, TUTOR
from tests.standins.process import serve_process

# Two digests for STAT101 and three for CS110, counting each course's own mark; a notice; a concern.
ENTRIES_IN_THE_OUTBOX = 7
SOURCES = 3
PROGRESS = """SELECT (SELECT count(sent) FROM outbox WHERE key NOT LIKE 'log/%'),
    (SELECT count(*) FROM health WHERE problem IS NULL),
    (SELECT count(*) FROM comments WHERE model = ''),
    (SELECT count(*) FROM points JOIN comments c ON c.id = comment_id
        WHERE fit IS NULL AND day IS NOT NULL)"""


class Week(Campus):
    """STAT101's digest goes to Slack, and CS110's to its two teachers in Moodle."""

    async def __aenter__(self):
        await super().__aenter__()
        moodle, slack, then = self.moodle, self.slack, self.now - timedelta(3)
        other = moodle.add_course("CS110")
        forum = moodle.add_forum(other)
        posts = [f"The lectures are too fast in week {n}." for n in range(4)]
        chat = [f"The recording cuts out at minute {n}." for n in range(4)]
        answers = [f"The slides are hard to read from row {n}." for n in range(10)]
        labs = [f"The labs are too long by {n} hours." for n in range(3)]
        for student, text in zip(STUDENTS, [*posts, AT_RISK], strict=False):
            moodle.post(text, by=student, at=then)
        for student, text in zip(STUDENTS, labs, strict=False):
            moodle.post(text, by=student, forum=forum, at=then)
        for text in answers:
            moodle.respond({RATING: 2, COMMENT: text})
        for first, reply in (chat[:2], chat[2:]):
            thread = slack.add_message(self.students[0], self.chat, first, at=then)
            slack.add_message(self.students[1], self.chat, reply, at=then, thread_ts=thread)
        self.written = {"STAT101": posts + chat + answers, "CS110": labs}
        self._other = f"[courses.CS110]\nmoodle_course = {other}\ndigest = '{day_of(self.now)}'"
        self.configure()
        return self

    def configure(self, top=""):
        top = f"contact = 'slack:{self.contact}'\n{top}"
        course = {"student_channels": [self.chat], "digest": day_of(self.now)}
        super().configure(top, others=self._other, **course)

    def is_done(self):
        """By the bot's own account, so that it will send nothing more."""
        if not (self.digests() and self.moodle.sent(TUTOR)):
            return False
        with closing(sqlite3.connect(self.home / DATABASE_FILE)) as db:
            return db.execute(PROGRESS).fetchone() == (ENTRIES_IN_THE_OUTBOX, SOURCES, 0, 0)

    def faults(self):
        """Whatever was lost, doubled or half done, as found and expected."""
        said = self.slack.sent

        def whole(digests, comments):
            """Or else it says that it is not."""
            return [f" {comments} comments" in text or "stale" in text for text in digests]

        checks = {
            "digests in Slack": (whole((sent.text for sent in self.digests()), 8), [True]),
            "the teacher's digests": (whole(self.moodle.sent(TEACHER), 3), [True]),
            "the tutor's digests": (whole(self.moodle.sent(TUTOR), 3), [True]),
            "concerns": (len(said(text=AT_RISK)), 1),
            "notices to students": (len(said(channel=self.chat)), 1),
            **self._stored(),
        }
        return {name: pair for name, pair in checks.items() if pair[0] != pair[1]}

    def _stored(self):
        with closing(Store(self.home)) as store:
            # The open survey holds back five answers, so read them as a week later.
            release_due(store, self.now + timedelta(9))
            analyzer = fake_analyzer()
            group_points(store, analyzer.version, analyzer.statements)
            checks = {
                course: (
                    Counter(
                        (row["text"], len(row["opinions"]))
                        for row in CourseReader(store, course).export()
                    ),
                    Counter((text, 1) for text in texts),
                )
                for course, texts in self.written.items()
            }
            for query, expected in {
                "SELECT count(*) FROM picks": 10,
                "SELECT count(*) FROM causes": 4,
                "SELECT count(*) FROM points WHERE fit IS NULL": 0,
                "SELECT count(*) FROM sentences_fts('text: fast')": 4,
                "PRAGMA integrity_check": "ok",
            }.items():
                checks[query] = store.execute(query).fetchone()[0], expected
        return checks

    async def finish(self, seconds=30):
        """Serves until all is done, and stops. Returns how many steps each stage took."""
        with serve_process(self.home) as process:
            await eventually(lambda: self.is_done() or not process.child.is_alive(), seconds)
            assert await process.stop(seconds) == 0, process.log
        return process.steps


async def count_steps(home, seconds=30):
    async with Week(home) as week:
        steps = await week.finish(seconds)
        assert week.faults() == {}
    return steps


async def crash_and_recover(home, die_at, seconds=30):
    """Returns the faults that are left."""
    async with Week(home) as week:
        with serve_process(home, die_at) as process:
            assert await process.exit_code(seconds) == -signal.SIGKILL, process.log
        await week.finish(seconds)
        return week.faults()
