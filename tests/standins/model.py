"""A model that goes by keywords, so that tests of logic do not depend on the shipped one.

A sentence with a phrase of OPINIONS holds that opinion, and equal phrases make one cause. One that
ends in "?" is a question, and one with "please" a suggestion. The word lists still raise flags.
"""

import random
import re

from domain.analysis import Analysis, Opinion, Sentence
from nlp.analyzer import Analyzer
from nlp.encoder.spans import VECTOR_SIZE
from nlp.languages.sentences import sentence_spans
from nlp.manifest import Manifest

OPINIONS = {
    "too fast": ("negative", "teaching"),
    "cuts out": ("negative", "technology"),
    "hard to read": ("negative", "materials"),
    "too long": ("negative", "workload"),
    "too cold": ("negative", "facilities"),
    "terrible": ("negative", "course"),
    "very clear": ("positive", "teaching"),
    "great fun": ("positive", "classes"),
}
TARGET = re.compile(r"(?i)\b(lecture|lab|tutorial|recording|slide|exam|homework|room)s?\b")
POISON = "breaks the model"


def vector(text):
    return random.Random(text.lower()).randbytes(VECTOR_SIZE)


class KeywordModel:
    def __init__(self, version):
        tasks = ["sentiment", "area", "emotions", "opinions", "signals"]
        self.manifest = Manifest("keywords", tasks, "en", version)

    def analyse(self, passages):
        return [self._analyse(passage.text) for passage in passages]

    def _analyse(self, text):
        if POISON in text:
            raise ValueError(text)
        analysis = Analysis("en", "neutral", area="others")
        for start, end in sentence_spans(text):
            said = text[start:end]
            opinions = list(_opinions(said, start))
            act = "opinion" if opinions else "statement"
            act = "suggestion" if "please" in said.lower() else "question" if "?" in said else act
            tone = opinions[-1].polarity if opinions else "neutral"
            analysis.sentences.append(Sentence(said, start, end, tone, act, vector=vector(said)))
            analysis.opinions += opinions
            if opinions:
                analysis.sentiment, analysis.score = tone, 0.9 if tone == "positive" else -0.9
        analysis.attention = 0.8 if "?" in text else 0.1
        analysis.emotions = {"negative": ["anger"], "positive": ["joy"]}.get(analysis.sentiment, [])
        return analysis


def _opinions(sentence, offset):
    for match in re.finditer("|".join(OPINIONS), sentence):
        targets = list(TARGET.finditer(sentence, 0, match.start()))
        yield Opinion(
            match[0],
            offset + match.start(),
            offset + match.end(),
            *OPINIONS[match[0]],
            target=targets[-1][0] if targets else None,
            vector=vector(match[0]),
        )


def fake_analyzer(*_, version="keywords"):
    return Analyzer([KeywordModel(version)])
