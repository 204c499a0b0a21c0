"""A teacher's request for the page, and the short-lived link that answers it."""

import re

from bot.app import App
from bot.web.keys import INVITATION_MINUTES
from domain.person import Person
from lexicons.locales.messages import N_, _
from reports.wording.document import Document, Line, Run, note, plain

REQUEST = re.compile(r"(?i)[\W_]*(please\W+)?open(\W+(it|the|my|page|backrow|for|please))*[\W_]*")
NO_PAGE = N_("There is no page to open until Backrow's admin gives it an address, in `web.url`.")


def invitation(app: App, person: Person, course: str | None = None) -> Document:
    """Words a link that opens a course, or a lead's programmes, as this person.

    Show it to them alone.
    """
    if app.config.web is None:
        return [[plain(_(NO_PAGE))]]
    link = app.config.web.address / "open" / app.keys.invite(person, course)
    terms = _(
        "This link is for you alone. It works once, within {minutes} minutes.",
        minutes=INVITATION_MINUTES,
    )
    label = _("Open {course}", course=course) if course else _("Open your programme")
    return [[Line([Run(label, bold=True, url=str(link))]), note(terms)]]
