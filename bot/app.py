"""The running bot's shared parts."""

from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path

from cachetools import TTLCache

from bot.config import Config, CourseConfig, load_config
from bot.database import Database
from bot.links import saved_links, with_links
from bot.models import load_analyzer
from bot.secrets import find_secret, secret
from bot.service.pipeline import Pipeline
from bot.web.keys import Keys
from connectors.declared import PLATFORMS
from connectors.platform.declaration import Connection, Installation, Platform
from domain.person import Person
from nlp.workers import Workers
from store.writing.courses import save_courses
from store.writing.erasure import repeat_erasures


@dataclass
class App:
    """What every part of the running bot shares: the config, the store and the platforms."""

    config: Config
    db: Database
    # In the institution's zone.
    now: Callable[[], datetime]
    # Those of the config, and those followed because a platform lists them or a link names them.
    courses: dict[str, CourseConfig]
    # Of each platform that the config has a table for, by its name.
    connections: dict[str, Connection] = field(default_factory=dict)
    # Whether the platforms have been asked for their courses.
    has_listed_courses: bool = False
    # The question that each person has been asked "Which course?" about.
    unplaced: TTLCache[Person, str] = field(default_factory=lambda: TTLCache(5_000, 24 * 3600))
    # What is wrong, for each platform whose live connection is dead.
    outages: dict[str, str] = field(default_factory=dict)
    # How many turns each unsent digest has had.
    digest_turns: Counter[str] = field(default_factory=Counter)

    @cached_property
    def pipeline(self) -> Pipeline:
        """Loads the model on first use, and gives the pipeline that runs it."""
        workers = Workers(load_analyzer(self.config.models))
        return Pipeline(self.config, self.db, workers, self.now)

    @cached_property
    def keys(self) -> Keys:
        """Gives the keys to the public page."""
        return Keys(lambda: self.now().timestamp())

    async def follow(self, courses: dict[str, CourseConfig]) -> None:
        """Makes these the courses that are followed, with their links and present runs' dates."""
        courses = with_links(courses, await self.db.read(saved_links), self.config)
        runs = [
            course.run(name, is_discovered=name not in self.config.courses)
            for name, course in courses.items()
        ]
        saved = await self.db.write(save_courses, runs)
        self.courses = {
            name: course.model_copy(update={"starts": run.starts, "ends": run.ends})
            for (name, course), run in zip(courses.items(), saved, strict=True)
        }


def connect(platform: Platform, app: App) -> AbstractAsyncContextManager[Connection]:
    """Opens a connection to a platform that the config has a table for."""
    config = app.config
    settings = config.settings_of(platform.name)
    assert settings
    installation = Installation(
        config.timezone, config.courses, lambda: app.courses, secret, find_secret
    )
    return platform.connect(settings, installation)


@asynccontextmanager
async def open_app(home: Path, now: Callable[[], datetime] | None = None) -> AsyncIterator[App]:
    """Opens a home's store and connects to each platform that its config names."""
    config = load_config(home)
    async with AsyncExitStack() as stack:
        app = App(config, Database(home), now or config.now, {})
        stack.callback(app.db.close)
        for name, platform in PLATFORMS.items():
            if config.settings_of(name):
                app.connections[name] = await stack.enter_async_context(connect(platform, app))
        await app.db.write(repeat_erasures)
        await app.follow(dict(config.courses))
        yield app
