"""The comments behind a count, each whole and with its points marked."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from reports.findings.selection import Selection
from reports.render.html.views.course import ShownCourse
from reports.render.html.views.filters import FILTERS, Narrowed, narrow
from store.reading.records import MarkedPoint, SurveyQuestion, WholeComment


class Piece(NamedTuple):
    """A stretch of a sentence, and the points that cover it, the narrowest first."""

    text: str
    points: list[MarkedPoint]


@dataclass(frozen=True)
class ShownComment:
    whole: WholeComment
    question: SurveyQuestion | None
    points: list[MarkedPoint]
    sentences: list[list[Piece]]


@dataclass(frozen=True)
class Listing:
    """What some filters leave. `total` also counts the comments that may not be quoted."""

    filters: dict[str, Narrowed]
    selection: Selection
    withheld: int
    comments: list[ShownComment]

    @property
    def total(self) -> int:
        return len(self.selection.comments)

    @property
    def unlisted(self) -> int:
        return self.total - self.withheld - len(self.comments)

    @property
    def terms(self) -> list[str]:
        return [term for narrowed in self.filters.values() for term in narrowed.terms]


def listing(
    course: ShownCourse,
    wanted: Mapping[str, str],
    most: int | None = None,
    among: Selection | None = None,
) -> Listing:
    """Lists the first comments that pass the wanted filters, or with no `most` all of them."""
    selection, filters = among or course.everything, {}
    for name in FILTERS:
        if value := wanted.get(name, "").strip():
            filters[name] = narrow(course, selection, name, value)
            selection = filters[name].selection
    quotable = [id for id, comment in selection.comments.items() if comment.quotable]
    marked = {point.id for point in selection.points}
    shown = [
        shown_comment(whole, selection, marked)
        for whole in course.reader.whole_comments(quotable, most)
    ]
    return Listing(filters, selection, len(selection.comments) - len(quotable), shown)


def shown_comment(whole: WholeComment, among: Selection, marked: Collection[int]) -> ShownComment:
    """Cuts a comment into sentences, and those at the ends of the points that are to be marked."""
    points = sorted((p for p in whole.points if p.id in marked), key=lambda p: p.end - p.start)
    ends = {end for point in points for end in (point.start, point.end)}
    sentences = []
    for opens, closes in pairwise([0, *whole.sentence_starts[1:], len(whole.text)]):
        cuts = sorted({opens, closes, *(end for end in ends if opens < end < closes)})
        sentences.append(
            [
                Piece(whole.text[start:end], [p for p in points if p.start <= start < p.end])
                for start, end in pairwise(cuts)
            ]
        )
    question = among.questions.get(among.comments[whole.id].question_id or 0)
    return ShownComment(whole, question, sorted(points, key=lambda p: p.start), sentences)
