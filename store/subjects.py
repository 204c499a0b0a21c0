"""The subjects that teachers and admins name, for one course or for all."""

import json
from collections.abc import Sequence

from domain.errors import BackrowError
from domain.query import Subject
from lexicons.locales.messages import _
from lexicons.subjects import by_meaning
from store.database import Store
from store.settings import remove_setting, save_setting, settings

# Before a name's hash, and then a course if the subject is for one alone.
SETTING = "subjects/"
# A subject travels in a Slack button, and each has lines in the digest.
LONGEST_NAME, LONGEST_EXAMPLE, MOST_EXAMPLES, MOST_TERMS, MOST_SUBJECTS = 60, 160, 5, 8, 10


def own_subjects(store: Store, course: str | None) -> list[Subject]:
    """Lists those of every course, and of this one, whose own replaces one of the same name."""
    found = {}
    for key, value in sorted(settings(store, SETTING).items()):
        name_hash, _, owner = key.partition("/")
        if owner in ("", course):
            name, terms, examples = json.loads(value)
            found[name_hash] = by_meaning(name, examples, terms)
    return sorted(found.values(), key=lambda subject: subject.name.lower())


def save_subject(
    store: Store,
    course: str | None,
    name: str,
    examples: Sequence[str] = (),
    terms: Sequence[str] = (),
) -> None:
    """Adds a subject, or replaces the one of this name."""
    name = " ".join(name.split())
    if not all(any(map(str.isalnum, text)) for text in (name, *examples, *terms)):
        raise BackrowError(_("A subject's name, and each example or term, needs a word in it."))
    if len(examples) > MOST_EXAMPLES or any(len(text) > LONGEST_EXAMPLE for text in examples):
        raise BackrowError(
            _(
                "Give at most {examples} examples, each of up to {characters} characters.",
                examples=MOST_EXAMPLES,
                characters=LONGEST_EXAMPLE,
            )
        )
    if len(terms) > MOST_TERMS or any(len(text) > LONGEST_NAME for text in (name, *terms)):
        raise BackrowError(
            _(
                "Give a name and at most {terms} terms, each of up to {characters} characters.",
                terms=MOST_TERMS,
                characters=LONGEST_NAME,
            )
        )
    with store.transaction():
        others = [s for s in own_subjects(store, course) if s.name.lower() != name.lower()]
        if len(others) >= MOST_SUBJECTS:
            raise BackrowError(
                _(
                    "{most_subjects} subjects are followed already. Remove one first.",
                    most_subjects=MOST_SUBJECTS,
                )
            )
        value = json.dumps([name, [term.lower() for term in terms], list(examples)])
        save_setting(store, _key(store, course, name), value)


def remove_subject(store: Store, course: str | None, name: str) -> None:
    """Removes a course's subject, or with no course one that all have."""
    key = _key(store, course, name)
    with store.transaction():
        if "" in settings(store, key):
            remove_setting(store, key)
        elif "" in settings(store, _key(store, None, name)):
            raise BackrowError(
                _(
                    "Every course follows that subject. An admin removes it with `backrow subjects "
                    "remove` and no --course."
                )
            )
        else:
            followed = ", ".join(subject.name for subject in own_subjects(store, course))
            raise BackrowError(
                _(
                    "That subject is not followed. These are: {subjects}.",
                    subjects=followed or _("none"),
                )
            )


def remove_subjects_of(store: Store, course: str) -> None:
    for key in settings(store, SETTING):
        if key.partition("/")[2] == course:
            remove_setting(store, SETTING + key)


def _key(store: Store, course: str | None, name: str) -> str:
    name_hash = store.hash(" ".join(name.lower().split())).hex()
    return f"{SETTING}{name_hash}/{course or ''}"
