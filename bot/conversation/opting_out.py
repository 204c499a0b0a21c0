"""A student's own request to be left out."""

import re

from bot.app import App
from bot.failures import logged
from bot.questions.words import in_english
from domain.person import Person
from lexicons.locales.messages import N_, _
from store.writing.erasure import erase, scrub_if_due

# Erasure cannot be undone, so only these words, and nothing beside them, bring it about.
REQUEST = re.compile(r"(?i)[^\w?]*(please[\s,]+)?opt[\s-]*(me )?out([\s,]+please)?[^\w?]*")
WISH = re.compile(
    r"(?i)\bopt(ing|ed)?\W*(me )?out\b|\b(unsubscribe|withdraw|erase|delete|remove|exclude|stop)"
    r"|\b(leave|left|count|keep) (me )?out\b|\bforget me\b"
)
# Translators: leave "opt out" in English, here and wherever students are told to send it.
OFFER = N_(
    "Opting out erases what you wrote under your name from Backrow, which then never "
    "reads it again. Your posts stay where you wrote them. Nothing has been erased "
    'yet. To go ahead, send just the two words "opt out".'
)
HOW = N_('To have your messages erased from Backrow and never read again, send it "opt out".')
DONE = N_(
    "Done. What you wrote under your name is erased from Backrow, which will not "
    "read it again. Anonymous survey answers cannot be traced to you, so they stay, "
    "as do digests already posted."
)
WHAT_IT_IS = N_(
    "I am Backrow. I summarise course forums, channels and surveys for each course's "
    "teachers, and answer only them. Direct messages go into no summary."
)


def reply_to_student(text: str) -> str:
    """Offers to leave out someone who speaks of that, and tells anyone else what Backrow is."""
    return _(OFFER) if WISH.search(in_english(text)) else introduction()


def introduction() -> str:
    """Tells someone who is not staff what Backrow is, and how to be left out."""
    return f"{_(WHAT_IT_IS)} {_(HOW)}"


async def opt_out(app: App, person: Person) -> str:
    """Erases what a person wrote, keeps it from being read again, and returns the reply."""
    await app.db.write(erase, author=person)
    with logged("clear an erased student's words from the file"):  # else it is done at night
        await app.db.write(scrub_if_due)
    return _(DONE)
