"""The whole analysis of a text: its language, what each model answers, and the rules."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Protocol

from domain.analysis import Analysis, Passage, Sentence
from domain.labels import FLAGS
from nlp.causes.points import points_in
from nlp.causes.statements import Statements
from nlp.languages.detection import language_of, strays_from_english
from nlp.languages.sentences import sentence_spans
from nlp.manifest import Manifest
from nlp.privacy.flag_words import alarms_in, flags_in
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
        trusted = [manifest.language for manifest in manifests if manifest.quote_unscreened]
        self.version = "+".join([*(manifest.version for manifest in manifests), *trusted])
        self._screened = {*trusted, *(m.language for m in manifests if "signals" in m.tasks)}
        self.statements = statements or Statements()

    def analyse(self, passages: Sequence[Passage]) -> list[Analysis]:
        analyses = [Analysis(language_of(passage.text)) for passage in passages]
        written_in = defaultdict(list)
        for position, analysis in enumerate(analyses):
            written_in[analysis.language].append(position)
        for model in self._models:
            positions = written_in[model.manifest.language]
            answers = model.analyse([passages[position] for position in positions])
            for position, answer in zip(positions, answers, strict=True):
                _take(analyses[position], answer, model.manifest.tasks)
                if "targets" in model.manifest.tasks:
                    text, analysis = passages[position].text, analyses[position]
                    analysis.opinions = retarget(text, analysis.opinions, answer.opinions)
        for passage, analysis in zip(passages, analyses, strict=True):
            is_mixed = analysis.language == "en" and strays_from_english(passage.text)
            analysis.unscreened = is_mixed or analysis.language not in self._screened
            _apply_rules(passage, analysis)
            analysis.points = points_in(passage, analysis)
        return analyses


def _take(analysis: Analysis, answer: Analysis, tasks: list[str]) -> None:
    for task in tasks:
        for field in TASKS[task]:
            setattr(analysis, field, getattr(answer, field))


def _apply_rules(passage: Passage, analysis: Analysis) -> None:
    text = passage.text
    flagged = flags_in(text).union(analysis.flags)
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
