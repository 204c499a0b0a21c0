"""[Wrong label?]: a teacher corrects an opinion or hides a quote."""

from bot.slack import widgets
from bot.slack.findings.controls import buttons, digest_extras, quotes_of
from bot.slack.findings.details import find_again, page_of
from bot.slack.findings.tickets import Ticket
from bot.slack.request import Request
from domain.labels import POLARITIES, TOPICS
from lexicons.locales.messages import N_, _
from lexicons.locales.names import called, capitalised
from reports.findings.parts import Quote
from reports.findings.records import Digest, evidence
from reports.wording.answers.by_kind import answer_document
from reports.wording.digests import digest_document
from reports.wording.document import Line
from reports.wording.phrases import quote_line
from store.writing.corrections import hide, relabel

VERDICTS: dict[str, str] = {
    "negative": N_("It is negative"),
    "neutral": N_("It is neutral"),
    "positive": N_("It is positive"),
    "none": N_("It is no opinion about the course"),
    "hide": N_("Hide the quote, but keep counting it"),
}
CHARACTERS_BEFORE_A_POINT = 30


async def open_form(request: Request) -> None:
    """Opens the form that asks which quote is wrong, and what is right."""
    ticket = Ticket.unpack(request.value)
    await request.open_modal(N_("Wrong label?"), ticket.course)
    finding = await find_again(request, ticket)
    quotes = quotes_of(finding)
    if ticket.page is not None:
        page = page_of(request, finding, ticket.page).document
        shown = {_words(line) for lines in page for line in lines}
        sources = evidence(finding).overview.sources
        quotes = [quote for quote in quotes if _words(quote_line(quote, sources)) in shown]
    if not quotes:
        await request.say(_("These quotes are no longer shown. Ask again for a fresh answer."))
        return
    options = {quote.ref: _around_its_point(quote) for quote in quotes}
    topics = {topic: capitalised(called(topic)) for topic in TOPICS}
    verdicts = {verdict: _(words) for verdict, words in VERDICTS.items()}
    inputs = [
        widgets.choice("quote", _("Which quote?"), options, kind="static_select"),
        widgets.choice("verdict", _("What is right?"), verdicts, kind="radio_buttons"),
        widgets.choice(
            "topic", _("Its topic, if wrong"), topics, kind="static_select", optional=True
        ),
    ]
    await request.show_form("correct", _("Correct it"), inputs)


async def submitted(request: Request) -> None:
    """Corrects the label or hides the quote, as the form says."""
    app, ticket, answers = request.app, Ticket.unpack(request.value), request.answers
    await request.require_staff(ticket.course)
    if answers["verdict"] == "hide":
        await app.db.write(hide, ticket.course, answers["quote"])
        await request.say(_("Hidden. That comment is still counted, and is never quoted again."))
        await _redraw(request, ticket)
        return
    polarity = next((known for known in POLARITIES if known == answers["verdict"]), None)
    topic = answers["topic"] if answers["topic"] in TOPICS else None
    await app.db.write(relabel, ticket.course, answers["quote"], polarity, topic)
    app.pipeline.has_work.set()
    await request.say(_("Corrected. Every answer, digest and report from now on follows it."))


async def _redraw(request: Request, ticket: Ticket) -> None:
    """Takes the hidden quote out of the message that it was seen in."""
    if not request.message or ticket.page is not None:
        return
    finding, today = await find_again(request, ticket), request.app.now().date()
    if isinstance(finding, Digest):
        shown = digest_document(finding, today), await digest_extras(request.app, finding)
    else:
        shown = answer_document(finding, today), buttons(request.app, finding, ticket)
    await request.redraw(ticket.course, *shown)


def _words(line: Line) -> str:
    return "".join(run.text for run in line.runs)


def _around_its_point(quote: Quote) -> str:
    """One sentence may make two points, so the one meant is bracketed."""
    before, point = quote.text[: quote.start], quote.text[quote.start : quote.end]
    if len(before) > CHARACTERS_BEFORE_A_POINT:
        before = f"…{before[-CHARACTERS_BEFORE_A_POINT:]}"
    return f"{before}[{point}]{quote.text[quote.end :]}" if point else quote.text
