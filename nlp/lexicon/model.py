"""The lexicon as an engine: a comment's sentiment is the sum of its words' scores."""

import hashlib
import math
from collections.abc import Sequence

from domain.analysis import Analysis, Passage
from domain.labels import Polarity
from lexicons.files import read_sections
from lexicons.sentiment import word_scores
from nlp.languages.sentences import sentence_spans
from nlp.lexicon.score import SentenceScore, score_sentence
from nlp.manifest import Manifest

# Nearer to 0 than this, a comment is neutral.
FAINT = 0.1


class LexiconModel:
    def __init__(self) -> None:
        # An edit to the lists makes a new version, and so has the comments analysed again.
        lists = repr((word_scores(), read_sections("shifters.txt")))
        version = hashlib.sha256(lists.encode()).hexdigest()[:12]
        self.manifest = Manifest("lexicon", ["sentiment"], "en", version)

    def analyse(self, passages: Sequence[Passage]) -> list[Analysis]:
        scores = (math.tanh(sum(scores_of_words(passage.text))) for passage in passages)
        return [Analysis("en", _polarity(score), round(score, 4)) for score in scores]


def _polarity(score: float) -> Polarity:
    if abs(score) < FAINT:
        return "neutral"
    return "positive" if score > 0 else "negative"


def sentence_scores(text: str) -> list[tuple[int, SentenceScore]]:
    """Scores each sentence, and gives the offset at which it starts."""
    return [(start, score_sentence(text[start:end])) for start, end in sentence_spans(text)]


def scores_of_words(text: str) -> list[float]:
    """Lists the words' scores after their shifters. `course_score` counts their signs."""
    return [word.score for _, sentence in sentence_scores(text) for word in sentence.words]
