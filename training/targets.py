"""Where in its text a labelled target stands."""

from nlp.encoder.spans import Kind, SpannedText
from training.encoder.examples import example
from training.scoring import Row


def example_with_targets(row: Row) -> SpannedText:
    """Makes a row's example. A target that is labelled without a phrase is its own phrase."""
    if "opinions" not in row:
        return example(row)
    return example(row | {"opinions": [{"phrase": o.get("target")} | o for o in row["opinions"]]})


def target_places(row: Row) -> set[tuple[int, int]]:
    return {span.target for span in example_with_targets(row).of(Kind.PHRASE) if span.target}
