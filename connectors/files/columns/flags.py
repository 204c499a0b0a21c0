"""Applies what the user says of columns, over what was decided."""

from dataclasses import replace

from connectors.files.columns.choices import read_closed
from connectors.files.columns.decision import Decision, as_closed
from connectors.files.reading import FileOptions, Kind
from connectors.files.table import Field
from connectors.questions.answers import number
from connectors.questions.ladders import is_opt_out, rank
from connectors.questions.personal import is_private
from domain.errors import BackrowError
from domain.survey import Option, Question


def overrule(decisions: list[Decision], options: FileOptions) -> list[Decision]:
    """The decisions, with each column that a flag names changed."""
    named: dict[Kind, set[int | None]] = {
        "text": {*options.text_columns},
        "rating": {*options.rating_columns},
        "choice": {*options.choice_columns},
        "date": {options.date_column},
        "question": {options.question_column},
        "other": {*options.ignore_columns},
    }
    changed: dict[int, Decision] = {}
    for kind, positions in named.items():
        for position in sorted(p for p in positions if p is not None):
            if not 0 <= position < len(decisions):
                raise BackrowError(
                    f"There is no column {position}. Columns count from 0 to {len(decisions) - 1}."
                )
            if position in changed:
                raise BackrowError(
                    f"Give column {position} to one of --text, --rating, --choice, --date, "
                    "--question and --ignore."
                )
            changed[position] = _as(kind, decisions[position])
    return [changed.get(position, decision) for position, decision in enumerate(decisions)]


def as_rating(field: Field) -> Decision:
    """Scores a column that is known to be rated, if its answers are numbers or have an order."""
    closed = read_closed(field)
    if closed.question.kind == "scale":
        return as_closed(field, closed)
    declining = [option for option in closed.question.options if is_opt_out(option.label)]
    labels = [option.label for option in closed.question.options if option not in declining]
    ranked = rank(labels)
    scores = [ranked.rungs[label] if ranked else number(label) for label in labels]
    if not scores or None in scores:
        return as_closed(field, closed)
    options = (*map(Option, labels, scores), *declining)
    ends = (1, len(ranked.ladder.rungs)) if ranked else None
    return as_closed(
        field, replace(closed, question=Question(field.heading, ends, "scale", options))
    )


def _as(kind: Kind, decision: Decision) -> Decision:
    field = decision.field
    if kind == decision.kind:
        return decision
    if kind not in ("rating", "choice"):
        return Decision(field, kind)
    column = f'Column {field.position} ("{field.heading}")'
    if is_private(field.heading) or field.role in ("email", "user", "name", "first", "last"):
        raise BackrowError(f"{column} is about the student, and Backrow stores no such question.")
    if kind == "choice":
        closed = read_closed(field)
        if closed.question.kind == "scale":
            closed = replace(closed, question=closed.question.unscored())
        return as_closed(field, closed)
    if (rating := as_rating(field)).kind != "rating":
        raise BackrowError(
            f"{column} holds neither numbers nor a known scale such as agree to disagree. "
            f"Use --choice {field.position} to count its answers, or --ignore {field.position}."
        )
    return rating
