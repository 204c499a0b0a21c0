"""One request by someone who has been let in."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from aiohttp import web

from bot.app import App
from bot.web.door import Visitor
from bot.web.responses import Refused, html
from domain.programme import Programme, of_own_courses
from lexicons.locales.messages import N_, _
from reports.render.html.links import ServedLinks
from reports.render.html.pages import render
from reports.render.html.views.course import ShownCourse
from store.database import Store
from store.reading.course import CourseReader

T = TypeVar("T")
# An address names one of these, so that no link can put words of its own on the page.
NOTICES = {
    "corrected": N_("Corrected. Every answer, digest and report from now on follows it."),
    "hidden": N_("Hidden. That comment is still counted, and is never quoted again."),
    "noted": N_("Noted. This page and the digests will show this cause before and after."),
    "renamed": N_("Renamed. It keeps this name in every answer, digest and report."),
    "merged": N_("Merged. Later comments that make either point will come here."),
    "moved": N_("Moved. It stays where you put it, even under a new model."),
    "released": N_("Those comments are being grouped again."),
    "undone": N_("That import is undone. Digests already posted are not changed."),
    "undone-in-part": N_("That import is undone. What a later file also has is kept."),
}
LIST_OF_COMMENTS = re.compile(r"(comments\?[\w%&=+.,:~-]*)(#c\d+)?", re.ASCII)


class Served(NamedTuple):
    """What the layout needs of a served page."""

    view: str = ""
    notice: str | None = None
    has_course_list: bool = False


@dataclass(frozen=True)
class Visit:
    """Every read of the store goes through here, for this visitor and a course of theirs."""

    app: App
    request: web.Request
    visitor: Visitor

    @property
    def names_a_course(self) -> bool:
        return "course" in self.request.query

    @property
    def course(self) -> str:
        """The course in the address, if it is the visitor's."""
        self.require_course()
        return self.request.query["course"]

    @property
    def programmes(self) -> list[Programme]:
        """Those that the visitor leads, or else their own courses as one, if they have several."""
        own = [of_own_courses(self.visitor.courses)] if len(self.visitor.courses) > 1 else []
        return self.app.config.led_by(self.visitor.person) or own

    def require_course(self) -> None:
        """Refuses another's course, and in the same words one that does not exist."""
        if self.request.query.get("course") not in self.visitor.courses:
            raise Refused(403, _("Backrow shows a course only to its staff."))

    @property
    def link(self) -> ServedLinks:
        return ServedLinks(self.course if self.names_a_course else None)

    async def form(self) -> Mapping[str, str]:
        """Gives the posted form's text fields."""
        posted = await self.request.post()
        return {name: value.strip() for name, value in posted.items() if isinstance(value, str)}

    async def read(self, work: Callable[[Store], T]) -> T:
        """Runs `work` on a snapshot of what the visitor may be shown."""
        return await self.app.db.read_for(self.visitor.person, work)

    async def look(self, work: Callable[[ShownCourse], T]) -> T:
        """Runs `work` on the course, as the visitor may see it."""
        name, today = self.course, self.app.now().date()
        return await self.read(lambda store: work(ShownCourse(CourseReader(store, name), today)))

    async def page(
        self,
        template: str,
        view: str = "",
        gather: Callable[[ShownCourse], Mapping[str, object]] = lambda course: {},
        **facts: object,
    ) -> web.Response:
        """Renders a page from `facts`, and from what `gather` reads of the course, if any."""
        has_list = self.visitor.may_add_courses or bool(self.programmes)
        notice = NOTICES.get(self.request.query.get("done", ""))
        served = Served(view, notice and _(notice), has_list)
        facts |= {"served": served, "link": self.link}
        if not self.names_a_course:
            return html(render(template, **facts))
        return html(
            await self.look(
                lambda course: render(template, course=course, **facts, **gather(course))
            )
        )

    def way_back(self, given: str, done: str | None = None) -> str:
        """Gives the list of comments that an action was started from. It leads nowhere else."""
        found = LIST_OF_COMMENTS.fullmatch(given)
        address, place = found.groups("") if found else (self.link("comments"), "")
        return f"{address}&done={done}{place}" if done else address + place
