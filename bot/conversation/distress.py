"""A message to Backrow itself that may show its writer at risk."""

import re

from bot.app import App
from bot.failures import logged
from bot.questions.words import in_english, is_english
from domain.person import Person
from lexicons.locales.messages import N_, _
from store.writing.direct_concerns import save_direct_concern

HELP = N_(
    "I am sorry that you are going through this. I am only a program, so please tell "
    "a person today. If you are in danger, call your local emergency number now. "
    "https://findahelpline.com lists free, confidential helplines in many countries."
)
SUPPORT = N_("Your institution's student support service can help too.")
PASSED_ON = N_(
    "I am passing your message and your name to the person whom your institution has "
    "named for this, but they may not see it soon."
)
KEPT = N_(
    "I have kept your message for your institution, but cannot say when anybody will read it."
)
_SELF = re.compile(r"(?i)\b(i|im|myself)\b")
_ABOUT_FEEDBACK = re.compile(r'(?i)["“«]|\b(students?|any(one|body)|comments?|mention\w*)\b')


def is_about_oneself(text: str) -> bool:
    """Tells a teacher's own trouble from a question about what students wrote."""
    english = in_english(text)
    # Other languages can speak of oneself with no pronoun, so whatever is no question may.
    may_be = _SELF.search(english) or not ("?" in text or is_english(text))
    return bool(may_be) and not _ABOUT_FEEDBACK.search(english)


async def reply_to_distress(app: App, person: Person, text: str) -> str | None:
    """Keeps a message that shows a risk for the contact, and returns a pointer to help."""
    analysis = await app.pipeline.screen(text)
    if analysis is None or "wellbeing" not in analysis.flags:
        return None
    reply = [_(HELP), app.config.support or _(SUPPORT)]
    with logged("keep a sign of risk"):  # the pointer to help is given all the same
        await app.db.write(save_direct_concern, person, text, analysis.alarms, app.now().date())
        reply.append(_(PASSED_ON if app.config.contact else KEPT))
    return " ".join(reply)
