"""Sentences with known flags, set among calm ones, which would otherwise drown them."""

import random
from collections.abc import Sequence

from nlp.encoder.spans import SpannedText
from nlp.languages.sentences import sentence_spans
from training.encoder.examples import Row, example

NEIGHBOURS = 2, 6


def buried(rows: Sequence[Row], calm: Sequence[Row], count: int) -> list[SpannedText]:
    """Puts sentences of `rows` into stretches of `calm`. Half are harmless, and as out of place."""
    chooser = random.Random(0)
    labelled = [each for row in rows for each in row.get("sentences", ()) if "flags" in each]
    flagged = [sentence for sentence in labelled if sentence["flags"]]
    harmless = [sentence for sentence in labelled if not sentence["flags"]]
    others = [row["text"][start:end] for row in calm for start, end in sentence_spans(row["text"])]
    examples = []
    for chosen in chooser.choices(flagged, k=count // 2) + chooser.choices(harmless, k=count // 2):
        first = chooser.randrange(len(others))
        stretch = others[first : first + chooser.randint(*NEIGHBOURS)]
        sentences: list[Row] = [{"text": text, "flags": []} for text in stretch]
        place = chooser.randint(0, len(sentences))
        sentences.insert(place, {"text": chosen["text"], "flags": chosen["flags"]})
        text = " ".join(sentence["text"] for sentence in sentences)
        examples.append(example({"text": text, "source": "survey", "sentences": sentences}))
    return examples
