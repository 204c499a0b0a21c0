"""The sentences that may be quoted, cut loose from their comments."""

from collections import Counter, defaultdict
from typing import NamedTuple

from domain.period import ALL_TIME
from reports.findings.selection import Selection
from store.reading.course import CourseReader


class LabelledSentence(NamedTuple):
    """A sentence with no id, date, link or question, by which two could be put back together."""

    text: str
    sentiment: str
    act: str
    topics: str
    source: str
    times: int


def labelled_sentences(reader: CourseReader, everything: Selection) -> list[LabelledSentence]:
    """Lists each distinct sentence, opinions first, in an order that depends on the rows alone."""
    topics = defaultdict(set)
    for point in everything.points:
        if point.topic:
            topics[point.sentence_id].add(point.topic)
    said = Counter(
        (
            sentence.text,
            sentence.sentiment or "neutral",
            sentence.act or "statement",
            ", ".join(sorted(topics[sentence.id])),
            everything.comments[sentence.comment_id].source,
        )
        for sentence in reader.sentences(ALL_TIME)
    )
    sentences = [LabelledSentence(*labelled, times) for labelled, times in said.items()]
    return sorted(sentences, key=lambda s: (not s.topics, -s.times, not s.text[:1].isupper(), s))
