"""A teacher's request to follow a subject in the digests, or to stop."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.questions.words import with_english_opening
from domain.errors import BackrowError
from domain.query import Subject
from lexicons.locales.messages import _
from reports.wording.phrases import in_quotes
from store.database import Store
from store.subjects import own_subjects, remove_subject, save_subject

_ORDER = re.compile(
    r"(?is)\W*(please )?(?P<verb>follow(?![ -]ups?\b)|unfollow|stop following)\b(?P<rest>.*)"
)
_LISTING = re.compile(r"(?i)\W*(my subjects|(what|which subjects) (am i|are we) following)\W*")
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
# What is left of "in STAT101" once the course's name is out.
_LOOSE_END = re.compile(r"(?i)(\W|\b(in|for|on|please|like|such as|e\.?g))*$")


class Order(NamedTuple):
    """With no name, it only asks which subjects are followed."""

    name: str = ""
    examples: Sequence[str] = ()
    is_removal: bool = False


def order_in(text: str) -> Order | None:
    """Reads `follow placements`, with any examples after it in quotation marks."""
    text = with_english_opening(text)
    if _LISTING.fullmatch(text):
        return Order()
    if not (order := _ORDER.fullmatch(text)):
        return None
    unquoted = _LOOSE_END.sub("", _QUOTED.split(order["rest"])[0][:200]).strip(" :")
    name, *examples = [*filter(None, [unquoted]), *_QUOTED.findall(order["rest"])] or [""]
    return Order(name, examples, is_removal=order["verb"].lower() != "follow")


def obey(store: Store, course: str, order: Order) -> str:
    """Carries out an order, and words how things then stand."""
    try:
        if order.name and order.is_removal:
            remove_subject(store, course, order.name)
        elif order.name:
            save_subject(store, course, order.name, order.examples)
    except BackrowError as error:
        return str(error)
    return listed(own_subjects(store, course), course)


def listed(subjects: Sequence[Subject], course: str | None) -> str:
    """Words the subjects that a course's digests follow, or every course's."""
    whose = course or _("every course")
    if names := ", ".join(in_quotes(subject.name) for subject in subjects):
        return _("The digests of {course} follow {subjects}.", course=whose, subjects=names)
    return _("The digests of {course} follow no subject.", course=whose)
