"""A chat with someone on a platform, who may be a teacher or a student."""

from abc import abstractmethod
from collections.abc import Callable

from bot.app import App
from bot.conversation import opting_out
from bot.conversation.access import courses_of
from bot.conversation.loop import Chat, T
from domain.errors import BackrowError
from domain.person import Person
from store.database import Store


class PlatformChat(Chat):
    """Lets anyone opt out, and admits a course's staff alone."""

    def __init__(self, app: App, person: Person) -> None:
        self.app, self.person, self.today = app, person, app.now().date()

    @abstractmethod
    async def say(self, text: str) -> None:
        """Tells this person something that nobody else can read."""

    async def courses(self) -> list[str]:
        """Names the courses whose findings this person may see."""
        return await courses_of(self.app, self.person)

    async def read(self, work: Callable[[Store], T]) -> T:
        return await self.app.db.read_for(self.person, work)

    async def admit(self, text: str) -> list[str]:
        if opting_out.REQUEST.match(text):
            await self.say(await opting_out.opt_out(self.app, self.person))
            return []
        if not (taught := await self.courses()):
            await self.say(opting_out.NOT_STAFF)
        return taught

    async def refuse(self, error: BackrowError) -> None:
        await self.say(str(error))
