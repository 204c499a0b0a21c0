"""Reports that something is broken or wrong, which can be mended today."""

from lexicons.catalogue import catalogue
from reports.findings.meaning.nearest import possible_faults
from reports.findings.parts import FaultReport, Faults, Quote
from reports.findings.quotes import quote
from reports.findings.selection import Selection
from store.reading.course import CourseReader


def faults(
    selection: Selection, reader: CourseReader, limit: int | None, *, only_open: bool = False
) -> Faults:
    """Lists the reports, newest first. One is open while it is a post with no reply from staff."""
    names, comments = fault_names(reader), selection.comments
    points = {
        point.comment_id: point
        for point in selection.problems
        if point.cause_id in names and comments[point.comment_id].quotable
    }
    waiting = reader.without_reply(points)
    listed = [point for id, point in points.items() if id in waiting or not only_open]
    excerpts = reader.excerpts(point.id for point in listed)
    # Answers of one day are in the order of their keys, which says nothing of who wrote first.
    listed.sort(key=lambda point: (-comments[point.comment_id].day, excerpts[point.id].ref))
    shown = [
        FaultReport(
            names[point.cause_id or 0],
            quote(excerpts[point.id]),
            None if excerpts[point.id].source == "survey" else point.comment_id not in waiting,
        )
        for point in listed[:limit]
    ]
    return Faults(shown, total=len(listed), open=len(waiting))


def other_suspects(selection: Selection, among: Selection, reader: CourseReader) -> list[Quote]:
    """Quotes the problems that may be faults too, though their cause or subject is another."""
    names = fault_names(reader)
    listed = {point.sentence_id for point in selection.problems if point.cause_id in names}
    return possible_faults([p for p in among.problems if p.sentence_id not in listed], reader)


def fault_names(reader: CourseReader) -> dict[int, str]:
    """Names, by their ids, the course's causes that the catalogue marks as faults."""
    stated = {cause: catalogue().get(id) for cause, id in reader.statements().items()}
    return {cause: entry.title for cause, entry in stated.items() if entry and entry.fault}
