"""The buttons that show more of a finding: every comment, the chart, the report and the page."""

from dataclasses import replace
from typing import NamedTuple

from bot.conversation.inviting import invitation
from bot.slack.findings.controls import chart, quotes_of
from bot.slack.findings.tickets import Ticket, redeem
from bot.slack.request import Request
from bot.slack.widgets import button, row
from domain.errors import BackrowError
from lexicons.locales.messages import _
from lexicons.locales.names import called
from reports.findings.records import Finding, TrendAnswer
from reports.render.block_kit import Block, as_blocks, pages
from reports.render.chart import chart_words
from reports.render.html.report import render_report
from reports.wording.answers.by_kind import answer_document, but_for
from reports.wording.document import Document, led_by, note


class Page(NamedTuple):
    """One page of a long answer. `number` counts from 0."""

    document: Document
    number: int
    total: int


async def find_again(request: Request, ticket: Ticket) -> Finding:
    """Finds again what a button's ticket is for, if the person is on the course's staff."""
    await request.require_staff(ticket.course)
    return await request.app.db.read(redeem, ticket, request.app.now().date())


def page_of(request: Request, finding: Finding, wanted: int) -> Page:
    """Gives one page of a finding, or its last if deletions have left fewer."""
    every = pages(answer_document(finding, request.app.now().date()))
    at = min(wanted, len(every) - 1)
    return Page(every[at], at, len(every))


async def show_page(request: Request) -> None:
    """Shows one page of every comment, with buttons to turn it."""
    ticket = Ticket.unpack(request.value)
    finding = await find_again(request, ticket)
    page = page_of(request, finding, ticket.page or 0)

    def for_page(label: str, action: str, number: int) -> Block:
        return button(label, action, replace(ticket, page=number).pack())

    buttons = []
    if page.number > 0:
        buttons.append(for_page(_("Previous"), "turn:back", page.number - 1))
    if page.number + 1 < page.total:
        buttons.append(for_page(_("Next"), "turn:on", page.number + 1))
    if quotes_of(finding):
        buttons.append(for_page(_("Wrong label?"), "correct", page.number))
    place = (
        as_blocks([[note(_("Page {number} of {total}", number=page.number + 1, total=page.total))]])
        if page.total > 1
        else []
    )
    await request.tell(page.document, place + row(buttons), replace=request.action == "turn")


async def show_chart(request: Request) -> None:
    """Shows the week-by-week chart of a finding.

    It is a lasting message, since Slack does not promise to show an upload in a passing one.
    """
    ticket = Ticket.unpack(request.value)
    query = replace(ticket.query, intent="trend", unanswered=False, more=0)
    finding = await find_again(request, replace(ticket, query=query))
    if not (isinstance(finding, TrendAnswer) and finding.weeks):
        await request.say(_("These comments have no dates, so there is nothing to chart."))
        return
    heading = _("Week by week")
    if query.subject:
        heading = _("Week by week on {subject}", subject=called(query.subject.name))
    image = await chart(request.app, finding)
    sources = ", ".join(finding.overview.sources)
    title = led_by(but_for(heading, query), f" · {ticket.course} · {sources}")
    document = [[title, note(chart_words(finding.weeks))]]
    if await request.is_among_staff(ticket.course):
        await request.share(ticket.course, document, image)
        return
    await request.write(document, image)
    await _point_to_messages(request, _("I have sent you the chart in a direct message."))


async def send_report(request: Request) -> None:
    """Sends the course's HTML report in a direct message."""
    app, course = request.app, request.value
    await request.require_staff(course)
    today = app.now().date()
    html = await app.db.read(render_report, course, today)
    await request.slack.send_file(request.person, f"{course} {today}.html", html.encode())
    await _point_to_messages(request, _("I have sent you the report in a direct message."))


async def send_link(request: Request) -> None:
    """Gives whoever pressed Open a link of their own to the course's page."""
    await request.require_staff(request.value)
    await request.tell(invitation(request.app, request.person, request.value))


async def send_programme_link(request: Request) -> None:
    """Gives a lead who pressed Open a link of their own to their programmes."""
    if not request.app.config.led_by(request.person):
        raise BackrowError(_("That is only for a programme's leads."))
    await request.tell(invitation(request.app, request.person))


async def _point_to_messages(request: Request, pointer: str) -> None:
    if not request.is_direct:
        await request.say(pointer)
