"""The question box. The address holds the conversation, so Back and bookmarks work."""

from collections.abc import Callable

from aiohttp import web

from bot.conversation.asking import understand
from bot.conversation.loop import Asked, Chat, T, converse
from bot.web.responses import see_other
from bot.web.visit import Visit
from domain.errors import BackrowError
from domain.period import Period
from domain.query import Query
from lexicons.locales.messages import _
from reports.findings.inquiry import Inquiry
from reports.findings.records import Finding, OnComments, evidence
from reports.findings.selection import Selection
from reports.wording.answers.by_kind import answer_document
from reports.wording.document import Document, plain
from store.database import Store

QUESTIONS_KEPT, LONGEST_QUESTION = 8, 300


class PageChat(Chat):
    """A visitor asking about the course whose page they are on."""

    def __init__(self, visit: Visit, earlier: list[str]) -> None:
        self.today = visit.app.now().date()
        self.finding: Finding | None = None
        self.document: Document = []
        self._visit, self._earlier = visit, earlier

    def language_of(self, *courses: str) -> str:
        return self._visit.app.config.language_of(*courses)

    async def read(self, work: Callable[[Store], T]) -> T:
        return await self._visit.read(work)

    async def admit(self, text: str) -> list[str]:
        return [self._visit.course]

    async def recall(self, text: str) -> Query | None:
        return await self.read(self._understand_earlier)

    def remember(self, asked: Asked) -> None:
        """The follow-up form carries the questions."""

    async def show(self, asked: Asked, finding: Finding) -> None:
        self.finding, self.document = finding, answer_document(finding, self.today)

    async def refuse(self, error: BackrowError) -> None:
        self.document = [[plain(str(error))]]

    def _understand_earlier(self, store: Store) -> Query | None:
        previous = None
        for text in self._earlier:
            try:
                query = understand(store, self._visit.course, text, self.today, previous)
            except BackrowError:
                continue
            previous = previous if query.intent == "help" else query
        return previous


def questions_of(visit: Visit) -> list[str]:
    """Lists the questions in the address. Each follows up the one before."""
    typed = [text.strip()[:LONGEST_QUESTION] for text in visit.request.query.getall("q", [])]
    return [text for text in typed if text][-QUESTIONS_KEPT:]


async def ask(visit: Visit) -> web.Response:
    """Answers the last question, with a link from each cause to its comments."""
    if not (questions := questions_of(visit)):
        return see_other(visit.link("overview"))
    chat = await _converse(visit)
    if chat.finding and chat.finding.query.intent == "programme" and visit.programmes:
        return see_other("programme")
    links, counted = {}, 0
    if isinstance(finding := chat.finding, OnComments):
        counted = finding.tally.total
        links = {
            cause.label: visit.link("comments", cause=cause.id, q=questions)
            for section in evidence(finding).sections
            for cause in section.causes
        }
    return await visit.page(
        "actions/answer.html",
        questions=questions,
        answer=chat.document,
        cause_links=links,
        counted=counted,
    )


async def asked_selection(visit: Visit) -> Selection:
    """Gives the comments that the answer to the address's question counts."""
    finding = (await _converse(visit)).finding
    if not (isinstance(finding, OnComments) and finding.query.since and finding.query.until):
        raise BackrowError(_("The answer to that question counts no comments."))
    query, period = finding.query, Period(finding.query.since, finding.query.until)
    return await visit.look(lambda course: Inquiry.open(course.reader, query, period).selection)


async def _converse(visit: Visit) -> PageChat:
    *earlier, last = questions_of(visit)
    chat = PageChat(visit, earlier)
    await converse(chat, last)
    return chat
