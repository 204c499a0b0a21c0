"""Words a part of a course as a request that any large model can follow unaided."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

from domain.analysis import Sentence
from domain.assignment import KnownProposal, Unassigned
from lexicons.catalogue import Statement, catalogue

HEADINGS = {"survey": "Survey answers", "forum": "Forum posts", "chat": "Chat messages"}
OPENING = "The students' sentences follow, one to a line. A blank line ends each comment."
CLOSING = (
    "That is all {} sentences. Reply with the JSON object of their problems, and nothing else."
)


class Request:
    """Numbers the comments' sentences, and labels the problems that were found before."""

    def __init__(self, comments: Sequence[Unassigned], known: Sequence[KnownProposal]) -> None:
        # In alphabetical order, which says nothing of who wrote what, or when.
        self.comments = sorted(comments, key=lambda c: (_heading(c), c.passage.text))
        self.known = {f"P{number}": proposal for number, proposal in enumerate(known, 1)}
        self.sentences: dict[int, tuple[Unassigned, Sentence]] = {}
        paragraphs = [*self._found_before(), OPENING]
        for heading, under in groupby(self.comments, _heading):
            paragraphs += [f"## {heading}", *(self._numbered(comment) for comment in under)]
        paragraphs.append(CLOSING.format(len(self.sentences)))
        self.messages = [
            {"role": "system", "content": _instructions()},
            {"role": "user", "content": "\n\n".join(paragraphs)},
        ]

    def _found_before(self) -> list[str]:
        lines = [f"{label}: {proposal.name}" for label, proposal in self.known.items()]
        heading = "Problems found before in this course. Use one only for the same problem:"
        return ["\n".join([heading, *lines])] if lines else []

    def _numbered(self, comment: Unassigned) -> str:
        lines = []
        for number, sentence in enumerate(comment.sentences, len(self.sentences) + 1):
            self.sentences[number] = comment, sentence
            lines.append(f"{number}: {one_line(sentence.text)}")
        return "\n".join(lines)


def one_line(text: str) -> str:
    """Keeps a text from passing for more than one line of a request."""
    return " ".join(text.split())


@cache
def problems() -> dict[str, Statement]:
    """Returns the catalogue's problems, by id."""
    return {id: entry for id, entry in catalogue().items() if entry.side == "problem"}


def _heading(comment: Unassigned) -> str:
    if question := comment.passage.question:
        return f"Answers to the survey question: {one_line(question)}"
    return HEADINGS[comment.passage.source or "survey"]


@cache
def _instructions() -> str:
    entries = "\n".join(f"{id}: {entry.name}" for id, entry in problems().items())
    return Path(__file__).with_name("instructions.txt").read_text("utf-8") + entries
