"""The Home tab. Courses are in alphabetical order and have no score, so none is ranked."""

from collections import Counter
from datetime import date
from functools import partial

from bot.conversation.asking import find
from bot.slack.course_picker import course_button
from bot.slack.findings.controls import whole_course_buttons
from bot.slack.questions import slack_help
from bot.slack.request import Request
from bot.slack.students.notice import READS_CHANNELS, what_is_read
from bot.slack.widgets import button, row
from domain.errors import BackrowError
from domain.period import Period
from domain.query import Query
from lexicons.locales.messages import N_, _, ngettext
from lexicons.locales.names import called, capitalised
from reports.findings.records import CausesAnswer
from reports.findings.reviews.programme import across
from reports.render.block_kit import Block, as_blocks
from reports.wording import phrases
from reports.wording.document import Document, Line, led_by, note, plain
from reports.wording.programmes import programme_document
from store.database import Store
from store.reading.course import CourseReader

COURSES_SHOWN = 12
DAYS_ACROSS = 28
HOW_A_LEAD_ASKS = N_("To ask about a course, send me its name in a direct message.")


async def opened(request: Request) -> None:
    """Shows a person's Home tab.

    Where membership cannot be checked, what the tab showed before is taken down.
    """
    try:
        courses, trouble = await request.courses(), []
    except BackrowError as error:
        courses, trouble = [], [[note(str(error))]]
    request.speak_of(*courses)
    blocks = await _for_lead(request)
    if courses:
        blocks += await _for_staff(request, courses)
    elif blocks:
        blocks += as_blocks([[note(_(HOW_A_LEAD_ASKS))], *trouble])
    else:
        blocks = as_blocks(what_is_read(READS_CHANNELS, request.app.config.llm) + trouble)
    await request.slack.private.publish_home(request.person, blocks)


async def _for_lead(request: Request) -> list[Block]:
    """Shows the programmes that this person leads, if any."""
    app = request.app
    if not (led := app.config.led_by(request.person)):
        return []
    found = [await app.db.read_for(request.person, partial(across, programme=p)) for p in led]
    document = [lines for each in found for lines in programme_document(each)]
    opening = [button(_("Open programme"), "open_programme", "all")] if app.config.web else []
    return [*as_blocks(document), *row(opening), {"type": "divider"}]


async def _for_staff(request: Request, courses: list[str]) -> list[Block]:
    app, today, blocks = request.app, request.app.now().date(), []
    if len(courses) > 1:
        negative, positive = Counter[str](), Counter[str]()
        for course in courses:
            negative += await app.db.read(_topics, course, "negative", today)
            positive += await app.db.read(_topics, course, "positive", today)
        blocks += [*as_blocks(_across(len(courses), negative, positive)), {"type": "divider"}]
    running_first = sorted(courses, key=lambda name: not app.courses[name].is_running(today, today))
    for course in running_first[:COURSES_SHOWN]:
        summary = course_button(_("Summary"), "ask", course, "how are we doing?")
        blocks += as_blocks([await app.db.read(_glance, course, today)])
        blocks += [*row([summary, *whole_course_buttons(app, course)]), {"type": "divider"}]
    others = len(courses) - COURSES_SHOWN
    more = (
        [
            note(
                ngettext(
                    "And {n} other course: ask by name.",
                    "And {n} other courses: ask by name.",
                    others,
                )
            )
        ]
        if others > 0
        else []
    )
    return blocks + as_blocks(
        [more, *slack_help(), [note(_("For improving courses, not for appraisal."))]]
    )


def _glance(store: Store, course: str, today: date) -> list[Line]:
    finding = find(store, course, Query("summary"), today)
    since, until = finding.query.since, finding.query.until
    if not (isinstance(finding, CausesAnswer) and since and until):
        return [led_by(course, " · " + _("no comments to show yet"))]
    period = phrases.period(Period(since, until), today)
    lines = [led_by(course, f" · {phrases.comments(finding.tally.total)} · {period}")]
    return lines + [line for s in finding.sections + finding.asides for line in phrases.aside(s)]


def _topics(store: Store, course: str, polarity: str, today: date) -> Counter[str]:
    points = CourseReader(store, course).points(Period.ending(today, DAYS_ACROSS))
    raised = {(p.topic, p.comment_id) for p in points if p.kind == polarity and p.topic}
    return Counter(topic for topic, _ in raised)


def _across(courses: int, negative: Counter[str], positive: Counter[str]) -> Document:
    topics = sorted(negative | positive, key=lambda topic: (-negative[topic], topic))
    lines = [
        plain(
            _(
                "{topic}: {negative} negative, {positive} positive",
                topic=capitalised(called(t)),
                negative=negative[t],
                positive=positive[t],
            )
        )
        for t in topics
    ]
    title = led_by(
        _("Across your {number} courses", number=courses),
        " · " + _("comments of the last four weeks"),
    )
    return [[title, *(lines or [plain(_("No opinions yet."))])]]
