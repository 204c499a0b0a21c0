"""`backrow explain`"""

from collections.abc import Iterator

import click

from bot.commands.models.options import model_option
from bot.commands.shared import show
from bot.models import load_analyzer
from domain.analysis import Analysis, Passage, Sentence
from domain.labels import SOURCES, Source
from nlp.lexicon.score import score_sentence
from reports.wording.document import Line, led_by, plain


@click.command()
@click.argument("text")
@click.option("--question", help="The survey question that TEXT answers.")
@click.option("--source", type=click.Choice(SOURCES), help="Where TEXT was written.")
@model_option
def explain(
    text: str, question: str | None, source: Source | None, models: tuple[str, ...]
) -> None:
    """Show each word's score, each shifter and each opinion in TEXT."""
    analyzer = load_analyzer(models)
    (analysis,) = analyzer.analyse([Passage(text, source, question)])
    if analysis.sentiment is None:
        show([[plain(f"No model covers this language ({analysis.language}), so it has no score.")]])
        return
    show([list(_whole(analysis)), *(list(_sentence(s, analysis)) for s in analysis.sentences)])


def _whole(analysis: Analysis) -> Iterator[Line]:
    yield led_by(f"{analysis.sentiment} ({analysis.score:+.2f})", f" · area {analysis.area}")
    yield plain(
        f"attention {analysis.attention:.2f} · emotions {', '.join(analysis.emotions) or 'none'}"
        f" · flags {', '.join(analysis.flags) or 'none'}"
    )


def _sentence(sentence: Sentence, analysis: Analysis) -> Iterator[Line]:
    # The lexicon is English.
    scored = score_sentence(sentence.text if analysis.language == "en" else "")
    yield led_by(sentence.text)
    yield plain(f"  {sentence.sentiment} {sentence.act} · lexicon score {scored.score:+.2f}")
    for word in scored.words:
        shifted = f" → {word.score:+.2f} ({', '.join(word.shifters)})" if word.shifters else ""
        yield plain(f"  word     {word.text}: {word.prior:+.2f}{shifted}")
    for shifter in scored.shifters:
        yield plain(f"  shifter  {shifter.text}: {shifter.kind}")
    for opinion in analysis.opinions:
        if sentence.start <= opinion.start < sentence.end:
            about = f" about “{opinion.target}”" if opinion.target else ""
            facts = f"{opinion.polarity}, {opinion.topic}, confidence {opinion.confidence:.2f}"
            yield plain(f"  opinion  “{opinion.phrase}”{about}: {facts}")
