"""Words how many students have taken part."""

from reports.findings.quotes import shorten
from reports.findings.records import ParticipationAnswer
from reports.wording.document import Document, led_by, note, plain
from reports.wording.phrases import count


def participation(finding: ParticipationAnswer) -> Document:
    """Gives each survey's respondents, and the students who posted."""
    lines = []
    for place in finding.places:
        did, wrote = ("responded", "written answer") if place.is_survey else ("posted", "post")
        facts = f" · {count(place.students, 'student')} {did} · {count(place.comments, wrote)}"
        lines.append(led_by(shorten(place.place, 80), facts))
    caveat = (
        "A survey's responses count once they are released. Backrow does not know how many "
        "students are enrolled, so it gives no response rate."
    )
    return [[*(lines or [plain("There are no responses or posts to count.")]), note(caveat)]]
