"""The offline report: every view of a course in one file, without the actions."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from reports.render.html.links import OfflineLinks
from reports.render.html.pages import render
from reports.render.html.views.comments import Listing, listing
from reports.render.html.views.course import ShownCourse
from reports.render.html.views.filters import narrow
from store.database import Store
from store.reading.course import CourseReader


def render_report(store: Store, course: str, today: date) -> str:
    """Renders the whole of a course as one file. Call it inside a snapshot."""
    shown, links = ShownCourse(CourseReader(store, course), today), OfflineLinks()
    everything = listing(shown, {})
    return render(
        "report.html",
        course=shown,
        link=links,
        whole=True,
        listing=everything,
        index=FilterIndex(shown, everything, links),
    )


@dataclass
class FilterIndex:
    """What each linked filter leaves, for the file's script to combine.

    Comments and points go by their places in the file, since stored ids follow who wrote first.
    """

    course: ShownCourse
    listing: Listing
    links: OfflineLinks

    @cached_property
    def point_places(self) -> dict[int, int]:
        points = [point for comment in self.listing.comments for point in comment.points]
        return {point.id: place for place, point in enumerate(points)}

    def results(self) -> dict[str, object]:
        """Runs each filter that the file links to. Call it after all links are made."""
        everything = self.course.everything
        places = {comment.whole.id: at for at, comment in enumerate(self.listing.comments)}
        found: dict[str, object] = {}
        for name, value in sorted(self.links.used):
            narrowed = narrow(self.course, everything, name, value)
            kept = narrowed.selection
            points = [self.point_places[p.id] for p in kept.points if p.id in self.point_places]
            found[f"{name}={value}"] = {
                "label": narrowed.label,
                "comments": sorted(places[id] for id in kept.comments if id in places),
                "points": sorted(points) if narrowed.needs_a_point or name == "about" else None,
                "needsPoint": narrowed.needs_a_point,
                "terms": narrowed.terms,
            }
        return found
