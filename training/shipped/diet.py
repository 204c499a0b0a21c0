"""What the shipped model is shown, and how often: labelled examples, filled in by its teachers."""

import random
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from domain.analysis import Passage
from nlp.encoder.spans import Kind, SpannedText
from training.encoder.examples import Row, example
from training.labelled import read_rows
from training.matcher.train import MatcherTeacher
from training.shipped import sources, teaching
from training.shipped.contrasts import contrasts
from training.shipped.variations import remixed

EPOCHS = 5
# A trained model needs only this share of the servings to keep what it knows.
REMINDER = 0.22
# Each set of examples, and how many times it is seen in all.
Diet = list[tuple[list[SpannedText], float]]
Item = TypeVar("Item")


def student_epochs(
    corpora: Path, coded: list[Row], teacher: Path, matcher: MatcherTeacher, *, continuing: bool
) -> list[list[SpannedText]]:
    """Labels every example with both teachers, and shares them out among the epochs."""
    chooser = random.Random(0)
    reviews = [example(row) for row in read_rows(corpora / "edurabsa-train.jsonl")]
    taught = teaching.labelled_by(teacher, [review.passage for review in reviews])
    for review, reading in zip(reviews, taught, strict=True):
        teaching.fill_gaps(review, reading)
    written = [example(row) for row in sources.written("train")]
    only_coded = _merge_codes(coded, reviews + written)
    unlabelled = [Passage(row["text"]) for row in sources.written("unlabelled")]
    remixes = remixed(unlabelled + [review.passage for review in reviews], 12_000, seed=0)
    requests = chooser.sample(sources.suggestions(corpora / "suggestions.jsonl"), 5000)
    share = REMINDER if continuing else 1

    def some(items: list[Item]) -> list[Item]:
        return chooser.sample(items, int(share * len(items)))

    diet: Diet = [
        (reviews, 14 * share),
        (written, 4 * share),
        ([known for known in written if _is_flagged(known)], 2),
        (_with_opinions(only_coded, teacher), 4),
        (teaching.labelled_by(teacher, some(unlabelled)), 3),
        (teaching.labelled_by(teacher, some(remixes)), 2),
        ([example(row) for row in some(contrasts(8000, seed=2))], 1),
    ]
    on_courses = _each_once(diet)
    matcher.teach(on_courses)
    teaching.add_point_vectors(on_courses, matcher.embed)

    feelings = list(map(example, some(sources.goemotions(corpora / "goemotions-train.jsonl"))))
    for post in (known for known in feelings if known.passage.source):
        for sentence in post.of(Kind.SENTENCE):
            sentence["marks"][:] = 0
    diet += [([example(row) for row in some(requests)], 1), (feelings, 1)]
    teaching.add_wording_vectors(_each_once(diet))
    return shared_out(diet, chooser)


def _is_flagged(known: SpannedText) -> bool:
    return any((sentence["flags"] > 0.5).any() for sentence in known.of(Kind.SENTENCE))


def _each_once(diet: Diet) -> list[SpannedText]:
    return list({id(known): known for examples, _ in diet for known in examples}.values())


def _merge_codes(coded: list[Row], examples: list[SpannedText]) -> list[SpannedText]:
    """Adds their codes to the examples that have some, and returns the other coded comments."""
    by_text = {known.passage.text.strip(): known for known in examples}
    others = []
    for row in coded:
        if row["text"] in by_text:
            teaching.fill_gaps(by_text[row["text"]], example(row))
        else:
            others.append(example(row))
    return others


def _with_opinions(examples: list[SpannedText], teacher: Path) -> list[SpannedText]:
    """Adds the teacher's opinions, except in posts: it takes talk of the subject for feedback."""
    feedback = [e for e in examples if not e.tags and e.passage.source not in ("forum", "chat")]
    taught = teaching.labelled_by(teacher, [Passage(known.passage.text) for known in feedback])
    for known, reading in zip(feedback, taught, strict=True):
        teaching.drop_doubts(reading)
        known.spans += reading.of(Kind.PHRASE)
        known.tags, known.tag_ends = reading.tags, reading.tag_ends
    return examples


def shared_out(diet: Diet, chooser: random.Random) -> list[list[SpannedText]]:
    epochs: list[list[SpannedText]] = [[] for _ in range(EPOCHS)]
    for examples, times in diet:
        order = chooser.sample(examples, len(examples))
        servings = int(len(order) * times)
        for serving in range(servings):
            known = order[serving % len(order)]
            # A text's source is a hint that callers may leave out.
            if chooser.random() < 0.2:
                known = replace(known, passage=replace(known.passage, source=None))
            epochs[serving * EPOCHS // servings].append(known)
    return epochs
