"""A teacher's request to stop the digests, or to start them again."""

import re
from typing import Literal

from bot.questions.words import in_english
from domain.person import Recipient
from lexicons.locales.messages import _
from store.database import Store
from store.settings import remove_setting, save_setting, settings

Wish = Literal["stop", "start"]

# Before a recipient, and then a course if the wish is for one alone.
SETTING = "digests/"
_DIGESTS = (
    r"(the |these |this |your |my |all |any |any more |weekly )*"
    r"(digests?|summar(y|ies)|messages|alerts|e ?mails|notifications|updates)"
)
_POLITE = r"(hi|hello|backrow|please|pls|thanks|thank you|now|again|for|in|on|can you|could you)"
_WISHES: dict[Wish, str] = {
    "stop": rf"(stop|unsubscribe|mute|pause)( sending| messaging)?( me| us| it)?( from)?"
    rf"( {_DIGESTS})?"
    rf"|(no more|turn off|cancel|(i )?(do not|don t) (send|want)( me| us)?) {_DIGESTS}",
    "start": rf"(start|restart|resume|subscribe|unmute)( sending)?( me| us)?( to)?( {_DIGESTS})?"
    rf"|turn on {_DIGESTS}",
}


def wish_in(text: str) -> Wish | None:
    """Reads a message that is wholly such a wish. One in quotation marks is a search."""
    if re.search('["“]', text):
        return None
    words = " ".join(re.findall(r"\w+", in_english(text).lower()))
    for wish, pattern in _WISHES.items():
        if re.fullmatch(rf"({_POLITE} )*({pattern})( {_POLITE})*", words):
            return wish
    return None


def save_wish(store: Store, to: Recipient, course: str | None, wish: Wish) -> None:
    """Records a wish for one course, or for all, which replaces those for single courses."""
    prefix = f"{SETTING}{to}/"
    with store.transaction():
        for earlier in [] if course else settings(store, prefix):
            remove_setting(store, prefix + earlier)
        save_setting(store, prefix + (course or ""), wish)


def has_stopped(store: Store, to: Recipient, course: str) -> bool:
    """Tells whether a recipient has asked for none of a course's digests and alerts."""
    wishes = settings(store, f"{SETTING}{to}/")
    return wishes.get(course, wishes.get("")) == "stop"


def reply(wish: Wish, course: str | None) -> str:
    """Words what has been done."""
    if wish == "start" and course:
        return _(
            "The digests and alerts for {course} are on. Send “stop” to end them.", course=course
        )
    if wish == "start":
        return _("The digests and alerts are on. Send “stop” to end them.")
    if course:
        return _(
            "The digests and alerts for {course} are stopped. You can still ask me "
            "questions, and “start” resumes them.",
            course=course,
        )
    return _(
        "The digests and alerts are stopped. You can still ask me questions, and “start” "
        "resumes them."
    )
