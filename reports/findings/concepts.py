"""Names the concepts that students are stuck on."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain

from domain.period import Period
from lexicons.catalogue import catalogue
from lexicons.files import read_sections
from lexicons.stems import content_stems, has_any, stems
from lexicons.subjects import subjects_by_name
from nlp.causes.terms import shared_terms
from reports.findings.inquiry import Inquiry
from reports.findings.parts import Concept
from reports.findings.selection import Selection
from store.reading.course import CourseReader
from store.reading.records import Excerpt, Point

SHOWN, SENTENCES_READ = 6, 300
# A word in so many of the catalogue's statements belongs to no one field.
COURSE_TALK = 4
# An answer of so few words, to a question on what was hard, is itself the name of a thing.
LONGEST_BARE_NAME = 4
# The catalogue's statements that something was not understood.
NOT_UNDERSTOOD = {"concept-confusing", "material-hard", "topic-longer", "maths-hard"}


def concepts(inquiry: Inquiry) -> list[Concept]:
    """Lists the things that most comments ask about, or find hard, the commonest first."""
    selection, reader, period = inquiry.selection, inquiry.reader, inquiry.period
    points = {point.sentence_id: point for point in _stuck(selection, reader)}
    sentences = _answers_on_difficulty(selection, reader, period)
    sentences |= {id: point.comment_id for id, point in points.items()}
    latest = sorted(sentences, key=lambda id: -selection.comments[sentences[id]].day)
    read = reader.sentence_excerpts(latest[:SENTENCES_READ])
    wordings = [(e.sentence, _thing(e, points.get(id))) for id, e in sorted(read.items())]
    found: list[Concept] = []
    for term in shared_terms(wordings, None):
        name = str(term).removeprefix("the ")
        is_told = any(set(stems(name).split()) & set(stems(c.name).split()) for c in found)
        if len(found) < SHOWN and not is_told and _is_concept(name):
            naming = reader.mentions([name], period).keys() & sentences.keys()
            found.append(Concept(name, len({sentences[id] for id in naming})))
    return sorted(found, key=lambda concept: -concept.count)


def _stuck(selection: Selection, reader: CourseReader) -> Iterator[Point]:
    causes = {cause for cause, id in reader.statements().items() if id in NOT_UNDERSTOOD}
    yield from selection.of_kind("question")
    yield from (point for point in selection.problems if point.cause_id in causes)


def _answers_on_difficulty(
    selection: Selection, reader: CourseReader, period: Period
) -> dict[int, int]:
    """Finds the sentences, each with its comment, that answer "which topic was hardest?"."""
    cues = read_sections("asking.txt")["difficulty"]
    asking = {id for id, question in selection.questions.items() if has_any(question.text, cues)}
    answers = {id for id, comment in selection.comments.items() if comment.question_id in asking}
    sentences = reader.sentences(period) if answers else []
    return {row.id: row.comment_id for row in sentences if row.comment_id in answers}


def _thing(excerpt: Excerpt, point: Point | None) -> str | None:
    is_bare = len(excerpt.sentence.split()) <= LONGEST_BARE_NAME
    return excerpt.sentence if is_bare else point.target if point else None


def _is_concept(name: str) -> bool:
    """What could be said of any course, such as "the instructions" or "lab 2", is none."""
    words = {stem for stem in content_stems(name) if not stem.strip().isdecimal()}
    return name.lower() not in subjects_by_name() and not words <= _course_talk()


@cache
def _course_talk() -> set[str]:
    """The stems that several of the catalogue's statements use, and everyday words."""
    uses = Counter(
        stem
        for entry in catalogue().values()
        for stem in content_stems(" ".join([entry.name, *entry.examples]))
    )
    everyday = chain.from_iterable(read_sections("commonplace.txt").values())
    return {stem for stem in uses if uses[stem] >= COURSE_TALK} | set(map(stems, everyday))
