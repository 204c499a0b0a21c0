"""The one conversation loop. Each place where Backrow is asked supplies a `Chat` for it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from datetime import date
from typing import NamedTuple, TypeVar

from bot.conversation.asking import find, understand
from domain.errors import BackrowError
from domain.query import Query
from lexicons.locales.speaking import speak, speaking
from reports.findings.records import Finding
from store.database import Store

T = TypeVar("T")


class Asked(NamedTuple):
    """A question as it was understood, and the course that it was about."""

    course: str
    query: Query


class Chat(ABC):
    """One person in one place: what they may see, what they last asked, and how they are told."""

    today: date
    # Whether an answer lists every comment that it counts.
    in_full = False

    @abstractmethod
    def language_of(self, *courses: str) -> str:
        """Gives the language in which these courses are spoken of."""

    @abstractmethod
    async def read(self, work: Callable[[Store], T]) -> T:
        """Runs `work` on a snapshot of the store."""

    @abstractmethod
    async def admit(self, text: str) -> list[str] | None:
        """Names the courses that this person may ask about, or turns them away and gives None.

        A programme's lead is admitted with none, if they teach none.
        """

    async def answer_across(self, text: str, taught: list[str]) -> bool:
        """Answers the text if it is about a programme, and tells whether it was."""
        return False

    def resume(self, text: str, taught: list[str]) -> tuple[str, str] | None:
        """Gives the course and the waiting question, if the text only says which course."""
        return None

    async def choose_course(self, text: str, taught: list[str]) -> str | None:
        """Picks the course that the text is about, or says why it cannot and gives None."""
        return taught[0]

    async def obey(self, course: str, text: str) -> bool:
        """Carries the text out if it is an order and no question, and tells whether it was."""
        return False

    @abstractmethod
    async def recall(self, text: str) -> Query | None:
        """Gives the earlier question that the text may follow up."""

    @abstractmethod
    def remember(self, asked: Asked) -> None:
        """Keeps a question for its follow-ups."""

    @abstractmethod
    async def show(self, asked: Asked, finding: Finding) -> None:
        """Shows the answer, where no student can read it."""

    @abstractmethod
    async def refuse(self, error: BackrowError) -> None:
        """Says why the text was not understood."""


async def converse(chat: Chat, text: str) -> None:
    """Replies to one thing that a person has said, in the language of their courses."""
    with speaking(chat.language_of()):
        if (taught := await chat.admit(text)) is None:
            return
        speak(chat.language_of(*taught))
        if await chat.answer_across(text, taught):
            return
        if resumed := chat.resume(text, taught):
            await answer(chat, *resumed)
        elif course := await chat.choose_course(text, taught):
            await answer(chat, course, text)


async def answer(chat: Chat, course: str, text: str) -> None:
    """Replies, in its language, about a course that the person has already been admitted to."""
    with speaking(chat.language_of(course)):
        if not await chat.obey(course, text):
            await _answer_question(chat, course, text)


async def _answer_question(chat: Chat, course: str, text: str) -> None:
    today, previous = chat.today, await chat.recall(text)
    try:
        query = await chat.read(lambda store: understand(store, course, text, today, previous))
    except BackrowError as error:
        await chat.refuse(error)
        return
    asked = Asked(course, query)
    if query.intent != "help":
        chat.remember(asked)
    finding = await chat.read(lambda store: find(store, course, query, today, in_full=chat.in_full))
    await chat.show(asked, finding)
