"""A model that goes by keywords, so that tests of logic do not depend on the shipped one.

A sentence with a phrase of OPINIONS holds that opinion, and equal phrases make one cause. One that
ends in "?" is a question, and one with "please" a suggestion. The word lists still raise flags.
"""

import random
import re

from domain.analysis import Analysis, Opinion, Sentence
from domain.labels import SIDE_OF, SIDES
from nlp.analyzer import Analyzer
from nlp.causes.statements import Statements
from nlp.encoder.spans import VECTOR_SIZE
from nlp.encoder.vectors import unit_vectors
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
# Each makes the same point as an English phrase.
TRANSLATIONS = {
    "demasiado rápido": "too fast",
    "太快": "too fast",
    "se corta": "cuts out",
    "demasiado larga": "too long",
    "слишком длинные": "too long",
    "太长": "too long",
}
VERDICTS = {"terrible"}
# The phrases that make a statement of the catalogue. The others are named by a sentence.
STATEMENTS = {"too fast": "pace-fast", "cuts out": "audio-poor", "very clear": "clear-explanations"}
REQUESTS = {"Please slow down.": "too fast"}
TARGET = re.compile(r"(?i)\b(lecture|lab|tutorial|recording|slide|exam|homework|room|tarea)s?\b")
POISON = "breaks the model"


def vector(text):
    return random.Random(text.lower()).randbytes(VECTOR_SIZE)


class KeywordModel:
    def __init__(self, version, language="en"):
        tasks = ["sentiment", "area", "emotions", "opinions", "signals"]
        self.manifest = Manifest("keywords", tasks, language, version)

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
            analysis.sentences.append(_sentence(said, start, tone, act, opinions))
            analysis.opinions += opinions
            if opinions:
                analysis.sentiment, analysis.score = tone, 0.9 if tone == "positive" else -0.9
        analysis.attention = 0.8 if "?" in text else 0.1
        analysis.emotions = {"negative": ["anger"], "positive": ["joy"]}.get(analysis.sentiment, [])
        return analysis


def _sentence(said, start, tone, act, opinions):
    reasons = [opinion for opinion in opinions if opinion.phrase not in VERDICTS]
    sides = {SIDE_OF[opinion.polarity] for opinion in reasons}
    if act == "suggestion":
        sides.add("problem")
    return Sentence(
        said,
        start,
        start + len(said),
        tone,
        act,
        vector=vector(said),
        blend=vector(said),
        statement_vector=reasons[0].vector
        if len(reasons) == 1
        else vector(REQUESTS.get(said, said)),
        sides={side: float(side in sides) for side in SIDES},
        title=1.0,
    )


def _opinions(sentence, offset):
    for match in re.finditer("|".join([*OPINIONS, *TRANSLATIONS]), sentence):
        meaning = TRANSLATIONS.get(match[0], match[0])
        targets = list(TARGET.finditer(sentence, 0, match.start()))
        yield Opinion(
            match[0],
            offset + match.start(),
            offset + match.end(),
            *OPINIONS[meaning],
            target=targets[-1][0] if targets else None,
            vector=vector(meaning),
        )


def fake_analyzer(*_, version="keywords", multilingual=False):
    models = [KeywordModel(version), *[KeywordModel("many", "mul")] * multilingual]
    vectors = unit_vectors([vector(phrase) for phrase in STATEMENTS])
    return Analyzer(models, Statements(list(STATEMENTS.values()), vectors))
