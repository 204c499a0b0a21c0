"""A student's own request to be left out."""

import re

from bot.app import App
from bot.failures import logged
from domain.person import Person
from store.writing.erasure import erase, scrub_if_due

REQUEST = re.compile(r"(?i)^\W*(please )?(i (want|would like) to )?opt[\s-]*(me )?out\b")
HOW = 'To have your messages erased from Backrow and never read again, send it "opt out".'
DONE = (
    "Done. What you wrote under your name is erased from Backrow, which will not read it again. "
    "Anonymous survey answers cannot be traced to you, so they stay, as do digests already posted."
)
NOT_STAFF = (
    "I am Backrow. I summarise course forums, channels and surveys for each course's teachers, and "
    f"answer only them. I do not analyse direct messages. {HOW}"
)


async def opt_out(app: App, person: Person) -> str:
    """Erases what a person wrote, keeps it from being read again, and returns the reply."""
    await app.db.write(erase, author=person)
    with logged("clear an erased student's words from the file"):  # else it is done at night
        await app.db.write(scrub_if_due)
    return DONE
