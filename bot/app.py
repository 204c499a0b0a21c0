"""The running bot's shared parts."""

from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path

from bot.config import Config, CourseConfig, load_config, secret
from bot.database import Database
from bot.models import load_analyzer
from bot.service.pipeline import Pipeline
from connectors.moodle.site import Moodle
from connectors.slack.workspace import Slack
from nlp.workers import Workers
from store.courses import save_courses


@dataclass
class App:
    config: Config
    db: Database
    # In the institution's zone.
    now: Callable[[], datetime]
    # Those of the config, and those followed through `moodle.all_courses`.
    courses: dict[str, CourseConfig]
    moodle: Moodle | None = None
    slack: Slack | None = None
    # How many turns each unsent digest has had.
    digest_turns: Counter[str] = field(default_factory=Counter)

    @cached_property
    def pipeline(self) -> Pipeline:
        workers = Workers(load_analyzer(self.config.models))
        return Pipeline(self.config, self.db, workers, self.now)

    async def follow(self, courses: dict[str, CourseConfig]) -> None:
        await self.db.write(save_courses, [course.run(name) for name, course in courses.items()])
        self.courses = courses


@asynccontextmanager
async def open_app(home: Path, now: Callable[[], datetime] | None = None) -> AsyncIterator[App]:
    config = load_config(home)
    async with AsyncExitStack() as stack:
        app = App(config, Database(home), now or config.now, {})
        stack.callback(app.db.close)
        if config.moodle:
            token, roles = secret("BACKROW_MOODLE_TOKEN"), config.moodle.teacher_roles
            moodle = Moodle(config.moodle.url, token, teacher_roles=roles)
            app.moodle = await stack.enter_async_context(moodle)
        if config.slack:
            slack = Slack(secret("SLACK_BOT_TOKEN"), config.slack.api_url)
            app.slack = await stack.enter_async_context(slack)
        await app.follow(dict(config.courses))
        yield app
