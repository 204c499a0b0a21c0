"""Makes a subject of the words that say what a question is about."""

from dataclasses import replace
from itertools import groupby

from bot.questions.spelling import part_of_speech
from bot.questions.words import OPAQUE, Word, cue_kinds, said_in
from domain.query import Subject
from lexicons.languages.frequencies import frequencies
from lexicons.locales import formats
from lexicons.locales.names import called
from lexicons.locales.speaking import base_language
from lexicons.subjects import TITLES, by_meaning, subject, subjects_by_name

_BETWEEN = ("determiner", "preposition", "follow")
# A name neither opens nor ends with one of these.
_JOINING = ("determiner", "preposition", "about", "follow", "yes or no", "clause")


def subject_of(words: list[Word]) -> Subject | None:
    """Makes one subject of the marked words, and of any that "and" or "or" joins to them."""
    parts = _subjects(_marked(words))
    if len(parts) < 2:
        return parts[0] if parts else None
    terms = tuple(dict.fromkeys(term for part in parts for term in part.terms))
    return Subject(
        formats.all_of([called(part.name) for part in parts]),
        terms,
        tuple(dict.fromkeys(topic for part in parts for topic in part.topics)),
        tuple(dict.fromkeys(r for part in parts for r in part.rivals if r not in terms)),
        tuple(meaning for part in parts for meaning in part.meanings),
        all(part.as_written for part in parts),
    )


def _marked(words: list[Word]) -> list[Word]:
    """Gives the best stretch of marked words, with any small words between them."""
    runs = groupby(words, lambda word: word.kind in ("subject", *_BETWEEN) or word.key == ",")
    stretches = []
    for run in (list(run) for is_inside, run in runs if is_inside):
        if marked := [at for at, word in enumerate(run) if word.kind == "subject"]:
            stretches.append(run[marked[0] : marked[-1] + 1])
    return max(stretches, key=_merit, default=[])


def _merit(stretch: list[Word]) -> tuple[bool, bool]:
    """A quotation comes first, then a name or a part of any course."""
    is_named = any(word.key in subjects_by_name() or not word.written.islower() for word in stretch)
    return any(word.key == OPAQUE for word in stretch), is_named


def _subjects(run: list[Word]) -> list[Subject]:
    """ "Lectures and labs" are two."""
    parts = groupby(run, lambda word: cue_kinds().get(word.key) == "follow" or word.key == ",")
    trimmed = (_trimmed(list(part)) for is_between, part in parts if not is_between)
    return [_named(part) for part in trimmed if part]


def _trimmed(run: list[Word]) -> list[Word]:
    """A capital keeps a word such as "Will" or "IT"."""
    kept = [
        at
        for at, word in enumerate(run)
        if cue_kinds().get(word.key) not in _JOINING or not word.written.islower()
    ]
    return run[kept[0] : kept[-1] + 1] if kept else []


def _named(run: list[Word]) -> Subject:
    """Quotations and names are matched as they are written, and other words by meaning too."""
    if quoted := next((word.written for word in run if word.key == OPAQUE), None):
        return Subject(quoted, terms=(quoted.lower(),), as_written=True)
    named = subject(" ".join(word.written for word in run))
    is_numbered = len(run) <= 2 and run[-1].key.isdecimal()
    if said := run[0].said and said_in(run):
        return _in_own_words(named, said, is_numbered=is_numbered)
    if named.name.lower() in subjects_by_name():
        return named
    if run[0].key in TITLES or is_numbered or not any(word.written.islower() for word in run):
        return replace(named, as_written=True)
    # The model can make nothing of a lone word that is not English, such as "spss".
    is_unknown = " " not in named.name and not part_of_speech(run[0].key)
    return named if is_unknown else by_meaning(named.name)


def _in_own_words(english: Subject, said: str, *, is_numbered: bool) -> Subject:
    """Has a subject that was put into English match the teacher's own words too."""
    terms = tuple(dict.fromkeys([*english.terms, said.lower()]))
    if english.name.lower() in subjects_by_name():
        return replace(english, terms=terms)
    if is_numbered or (english.name == said and not _is_everyday(said)):
        return Subject(said, terms, as_written=True)
    return Subject(said, terms, meanings=(english.name,))


def _is_everyday(said: str) -> bool:
    """Tells common words from a name, whose capital shows nothing where every noun has one."""
    listed = frequencies(base_language())
    is_name = said.istitle() and called("lectures").islower()
    return not is_name and listed is not None and listed.zipfs(said.lower().split(), 0).any().item()
