"""What Slack shows under a finding: its chart and its buttons."""

import asyncio
from dataclasses import replace

from bot.app import App
from bot.failures import logged
from bot.slack.course_picker import course_button
from bot.slack.findings.tickets import Ticket
from bot.slack.widgets import button, row
from bot.slack.workspace import slack_of
from lexicons.locales.messages import _
from reports.findings.parts import Cause, Quote
from reports.findings.records import (
    Digest,
    FaultsAnswer,
    Finding,
    TrendAnswer,
    UnansweredPosts,
    YouSaid,
    evidence,
)
from reports.render.block_kit import Block
from reports.render.chart import chart_png, chart_words


async def digest_extras(app: App, finding: Digest) -> list[Block]:
    """Makes the chart and the buttons that go under a digest."""
    if not finding.tally.total:
        return []
    ticket = Ticket(finding.course, finding.query, is_digest=True)
    drawn = await chart(app, finding) if len(finding.weeks) > 1 else []
    return [*drawn, *buttons(app, finding, ticket)]


async def chart(app: App, finding: Digest | TrendAnswer) -> list[Block]:
    """Draws and uploads a chart. If that fails it gives nothing, so the words still go out."""
    if finding.weeks:
        with logged("upload a chart"):
            file = await slack_of(app).upload_image(
                await asyncio.to_thread(chart_png, finding.weeks)
            )
            words = chart_words(finding.weeks)
            return [{"type": "image", "slack_file": {"id": file}, "alt_text": words}]
    return []


def buttons(app: App, finding: Finding, ticket: Ticket) -> list[Block]:
    """Makes the row of those buttons that apply to a finding."""
    if isinstance(finding, YouSaid):
        can_send = finding.responses and app.courses[finding.course].student_channels
        edit = course_button(_("Edit and send"), "survey_draft", finding.course, ticket.pack())
        return row([edit] if can_send else [])
    if not evidence(finding).overview.tally.total:
        return []
    value, listed = ticket.pack(), _listed(finding)
    offered = [
        (listed, button(_("All {number}", number=listed), "page", replace(ticket, page=0).pack())),
        (not ticket.is_digest, button(_("Chart"), "chart", value)),
        (quotes_of(finding), button(_("Wrong label?"), "correct", value)),
        (actionable(finding), button(_("I've acted on this"), "acted", value)),
    ]
    applying = [offer for applies, offer in offered if applies]
    return row([*applying, *whole_course_buttons(app, finding.course)])


def whole_course_buttons(app: App, course: str) -> list[Block]:
    """Makes the buttons for a course's report and, if it is served, for its page."""
    report = button(_("Report"), "report", course)
    return [report, button(_("Open"), "open", course)] if app.config.web else [report]


def quotes_of(finding: Finding) -> list[Quote]:
    """Lists every quote that a finding shows."""
    shown = evidence(finding)
    causes = (cause for section in shown.sections + shown.asides for cause in section.causes)
    return [quote for cause in causes for quote in cause.quotes] + shown.quotes.shown


def actionable(finding: Finding) -> list[Cause]:
    """Lists a finding's causes that a teacher could act on."""
    shown = evidence(finding)
    sections = (s for s in shown.sections + shown.asides if s.kind != "positive")
    return [cause for section in sections for cause in section.causes if cause.id is not None]


def _listed(finding: Finding) -> int:
    if isinstance(finding, UnansweredPosts | FaultsAnswer):
        return evidence(finding).quotes.total
    sections = evidence(finding).sections
    return sections[0].count if len(sections) == 1 else evidence(finding).overview.tally.total
