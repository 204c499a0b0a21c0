"""The whole analysis of a text: its language, what each model answers, and the rules."""

from collections.abc import Sequence
from typing import Protocol

from domain.analysis import Analysis, Passage, Sentence
from domain.labels import FLAGS
from nlp.causes.points import points_in
from nlp.causes.statements import Statements
from nlp.languages import MULTIPLE, read_by
from nlp.languages.detection import language_of, languages_in
from nlp.languages.non_answers import is_non_answer
from nlp.languages.sentences import sentence_spans
from nlp.manifest import Manifest
from nlp.privacy.flag_words import alarms_in, english_flags_in, flags_in
from nlp.targets import retarget

# The fields that a model fills in for each of its tasks.
TASKS = {
    "sentiment": ("sentiment", "score"),
    "area": ("area",),
    "emotions": ("emotions",),
    "opinions": ("opinions",),
    # It changes the opinions that are there, and replaces no field.
    "targets": (),
    "signals": ("sentences", "attention", "flags", "alarms"),
}


class Model(Protocol):
    manifest: Manifest

    def analyse(self, passages: Sequence[Passage]) -> list[Analysis]: ...


class Analyzer:
    """Runs models in turn. Where two share a task and a language, the later one answers."""

    def __init__(self, models: Sequence[Model], statements: Statements | None = None) -> None:
        self._models = models
        manifests = [model.manifest for model in models]
        self._trusted = [manifest.language for manifest in manifests if manifest.quote_unscreened]
        self.version = "+".join([*(manifest.version for manifest in manifests), *self._trusted])
        self.statements = statements or Statements()

    def analyse(self, passages: Sequence[Passage]) -> list[Analysis]:
        analyses = [Analysis(_language(passage)) for passage in passages]
        found = [languages_in(p.text, a.language) for p, a in zip(passages, analyses, strict=True)]
        screened = [set(self._trusted) for _ in passages]
        for model in self._models:
            manifest = model.manifest
            positions = [
                position
                for position, analysis in enumerate(analyses)
                if _is_for(manifest, analysis.language, found[position])
            ]
            answers = model.analyse([passages[position] for position in positions])
            for position, answer in zip(positions, answers, strict=True):
                analysis = analyses[position]
                if manifest.language == MULTIPLE:
                    # The English model has read a mixed text too, and knows its English better.
                    answer.flags += analysis.flags
                    answer.alarms += analysis.alarms
                _take(analysis, answer, manifest.tasks)
                if "targets" in manifest.tasks:
                    text = passages[position].text
                    analysis.opinions = retarget(text, analysis.opinions, answer.opinions)
                if "signals" in manifest.tasks:
                    screened[position] = {*self._trusted, *read_by(manifest.language)}
        for position, (passage, analysis) in enumerate(zip(passages, analyses, strict=True)):
            analysis.unscreened = not found[position] <= screened[position]
            _apply_rules(passage, analysis, only_english=found[position] == {"en"})
            analysis.points = points_in(passage, analysis)
        return analyses


def _language(passage: Passage) -> str:
    return language_of(passage.text, passage.neighbours or (passage.question or "",))


def _is_for(manifest: Manifest, language: str, found: set[str]) -> bool:
    """The multilingual model takes English only where it is mixed with others that it reads."""
    if manifest.language != MULTIPLE:
        return manifest.language == language
    if language == "en":
        return {"en"} < found <= read_by(MULTIPLE)
    return language in read_by(MULTIPLE)


def _take(analysis: Analysis, answer: Analysis, tasks: list[str]) -> None:
    for task in tasks:
        for field in TASKS[task]:
            setattr(analysis, field, getattr(answer, field))


def _apply_rules(passage: Passage, analysis: Analysis, *, only_english: bool) -> None:
    text = passage.text
    if analysis.sentiment and is_non_answer(text, analysis.language):
        _silence(analysis)
    flagged = (english_flags_in if only_english else flags_in)(text).union(analysis.flags)
    if passage.source in ("forum", "chat"):
        flagged.discard("identifying")  # a post is signed anyway
    analysis.flags = [flag for flag in FLAGS if flag in flagged]
    if "wellbeing" in flagged:
        analysis.attention = 1.0
        analysis.alarms = alarms_in(text) + analysis.alarms
    if not analysis.sentences:
        analysis.sentences = [Sentence(text[a:b], a, b) for a, b in sentence_spans(text)]
    for pasted in (s for s in analysis.sentences if passage.is_pasted(s.text)):
        analysis.opinions = [
            o for o in analysis.opinions if not pasted.start <= o.start < pasted.end
        ]


def _silence(analysis: Analysis) -> None:
    """Takes back whatever a model read into an answer that says nothing."""
    analysis.sentiment, analysis.score, analysis.attention = "neutral", 0.0, 0.0
    analysis.opinions, analysis.emotions, analysis.flags, analysis.alarms = [], [], [], []
    analysis.sentences = [
        Sentence(s.text, s.start, s.end, "neutral", "statement") for s in analysis.sentences
    ]
