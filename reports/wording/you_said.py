"""Words a "you said, we did", as a draft and for the students."""

from lexicons.locales.messages import N_, _
from reports.findings.quotes import shorten
from reports.findings.records import YouSaid
from reports.findings.reviews.records import Remedy
from reports.wording.document import Document, labelled, note, plain

UNSAID = N_("[Put this point in your own words.]")
UNDONE = N_("[Say what you will do, or why it stays as it is.]")
GAPS = (UNSAID, UNDONE)


def you_said(finding: YouSaid) -> Document:
    """Drafts a "you said, we did". Where the teacher noted no action, it leaves a gap."""
    if not finding.responses:
        return [[plain(_("There is nothing to draft yet: no problem is raised more than once."))]]
    sources = ", ".join(shorten(source, 60) for source in finding.sources)
    document = [
        [
            note(
                _(
                    "A draft for your students, from {sources}. Edit it before you share it.",
                    sources=sources,
                )
            )
        ]
    ]
    for response in finding.responses:
        said = f"{response.name}."
        if response.is_quotation:
            said = _(
                "[Put in your own words, as this is a student's: “{words}”]", words=response.name
            )
        document.append([labelled(_("You said"), said), labelled(_("We did"), _did(response))])
    if not all(response.notes for response in finding.responses):
        document.append([note(_("“We did” has only what was noted with “I've acted on this”."))])
    return document


def for_students(response: Remedy) -> str:
    """Words one point of the draft as it could be sent, with a gap for any student's words."""
    said = _(UNSAID) if response.is_quotation else f"{response.name}."
    return _("You said: {said}\nWe did: {did}", said=said, did=_did(response))


def _did(response: Remedy) -> str:
    return " ".join(f"{taken.text.rstrip('.')}." for taken in response.notes) or _(UNDONE)
