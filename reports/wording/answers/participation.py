"""Words how many students have taken part."""

from lexicons.locales.messages import _, ngettext
from reports.findings.quotes import shorten
from reports.findings.records import ParticipationAnswer
from reports.wording import phrases
from reports.wording.document import Document, led_by, note, plain


def participation(finding: ParticipationAnswer) -> Document:
    """Gives each survey's respondents, and the students who posted."""
    lines = []
    for place in finding.places:
        if place.is_survey:
            did = ngettext("{n} student responded", "{n} students responded", place.students)
            wrote = ngettext("{n} written answer", "{n} written answers", place.comments)
        else:
            did = ngettext("{n} student posted", "{n} students posted", place.students)
            wrote = phrases.posts(place.comments)
        lines.append(led_by(shorten(place.place, 80), f" · {did} · {wrote}"))
    caveat = _(
        "A survey's responses count once they are released. Backrow does not know how "
        "many students are enrolled, so it gives no response rate."
    )
    return [[*(lines or [plain(_("There are no responses or posts to count."))]), note(caveat)]]
