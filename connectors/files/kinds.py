"""Tells free text from ratings, choices and identifiers, by a column's heading and its cells."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from connectors.files.cells import EMAIL, is_no_answer, number, words
from connectors.files.dates import looks_like_date
from connectors.files.headings import ASKS_WHO, CLOSED, COUNTED, OPEN, RATED, Role, question_text
from connectors.files.reading import FileOptions, Kind
from connectors.files.scales import Scale, numeric_scale, sentence_scale, worded_scale
from connectors.files.table import Field, Table
from domain.errors import BackrowError

_STOPS = (".", "!", "?")
_OFTEN_RATED = ("course", "instructor", "teacher", "tutor", "lecturer", "content", "feedback")
_SAMPLE = 400
_MOST_OPTIONS = 12
_KIND_OF_ROLE: dict[Role | None, Kind] = {
    **dict.fromkeys(("email", "user", "name", "first", "last"), "identifier"),
    **dict.fromkeys(("identifier", "id", "response", "group"), "identifier"),
    **dict.fromkeys(("system", "source", "survey", "thread", "place", "staff"), "other"),
    **dict.fromkeys(("question", "label"), "other"),
    "date": "date",
}
_CODE = re.compile(r"[^\s]*\d[^\s]*\d[^\s]*\d[^\s]*|\+?[\d ()-]{8,}")
_LINK = re.compile(r"https?://\S+")
# Between the ticked options of one answer. Moodle uses three spaces.
_BETWEEN_OPTIONS = re.compile(r"[;,|\n]\s*| {3}")
_QUICK = re.compile(r"(very )?(good|bad|helpful|useful)|great|excellent|ok(ay)?|none|not .*")
_YES_NO = re.compile(r"yes|no|maybe|not sure|true|false|y|n")


@dataclass(frozen=True)
class Decision:
    field: Field
    kind: Kind
    scale: Scale | None = None


def decide(table: Table) -> list[Decision]:
    """Also corrects each field's role where its cells say otherwise."""
    decisions = []
    for field in table.fields:
        counts = _sample(field)
        field.role = _role(field, counts)
        kind = _KIND_OF_ROLE.get(field.role)
        decisions.append(Decision(field, kind) if kind else _answers(field, counts))
    asked = [d for d in decisions if d.field.role is None and d.kind != "other"]
    if len(table.fields) == len(asked) == 1 and asked[0].kind == "choice":
        return [Decision(asked[0].field, "text")]
    return decisions


def overrule(decisions: list[Decision], options: FileOptions) -> list[Decision]:
    named = [*{*options.text_columns}, *{*options.rating_columns}, *{*options.ignore_columns}]
    for position in named:
        if not 0 <= position < len(decisions):
            raise BackrowError(
                f"There is no column {position}. Columns count from 0 to {len(decisions) - 1}."
            )
        if named.count(position) > 1:
            raise BackrowError(f"Give column {position} to one of --text, --rating and --ignore.")
    changed = [
        *(Decision(decisions[p].field, "text") for p in options.text_columns),
        *(_as_rating(decisions[p]) for p in options.rating_columns),
        *(Decision(decisions[p].field, "other") for p in options.ignore_columns),
    ]
    return list({d.field.position: d for d in decisions + changed}.values())


def scale_of(field: Field, cells: list[str]) -> Scale:
    """For a column that is known to be rated."""
    counts = Counter(filter(None, cells))
    scale = (
        numeric_scale(counts, field.heading)
        or worded_scale(counts, yes_no=True)
        or sentence_scale(counts)
    )
    if scale is None:
        raise BackrowError(
            f'Column {field.position} ("{field.heading}") holds neither numbers nor a known scale '
            f"such as agree to disagree. Put numbers in it, or use --ignore {field.position}."
        )
    return scale


def _as_rating(decision: Decision) -> Decision:
    field = decision.field
    return Decision(field, "rating", decision.scale or scale_of(field, field.cells))


def _sample(field: Field) -> Counter[str]:
    """The distinct cells, evenly thinned where they are many, whatever the rows' order."""
    counts = Counter(filter(None, field.cells))
    return Counter({cell: counts[cell] for cell in sorted(counts)[:: len(counts) // _SAMPLE + 1]})


def _share(counts: Counter[str], test: Callable[[str], object]) -> float:
    return sum(n for cell, n in counts.items() if test(cell)) / max(1, counts.total())


def _role(field: Field, counts: Counter[str]) -> Role | None:
    role = field.role
    short = Counter({cell[:300]: n for cell, n in counts.items()})
    if role in (None, "name", "user") and _share(short, EMAIL.fullmatch) > 0.6:
        return "email"
    if role is None:
        if _share(short, looks_like_date) > 0.6:
            return "date"
        who = ASKS_WHO.search(words(field.heading))
        if who and _share(counts, _is_no_detail) < 0.3:
            return "name" if who["name"] else "identifier"
        return "id" if _is_row_number(field) else None
    if role == "date" and _share(short, lambda cell: not re.search(r"\d", cell)) > 0.6:
        return "system"
    # "Course", "Instructor" and "Response" may also head comments.
    if (
        role in ("group", "label", "response")
        and _share(counts, _is_sentence) > 0.4
        and _varied(counts)
    ):
        return "text" if role == "response" else None
    return None if words(field.heading) in _OFTEN_RATED and _rating(field, counts) else role


def _is_row_number(field: Field) -> bool:
    """A first column that numbers the rows, under any heading in any language."""
    if field.position or "?" in field.heading or RATED.search(words(field.heading)):
        return False
    size = len(field.cells)
    return set(field.cells) in ({str(n + start) for n in range(size)} for start in (0, 1))


def _answers(field: Field, counts: Counter[str]) -> Decision:
    if not counts:
        return Decision(field, "other")
    # A column for each box, which holds the box's own label where it was ticked.
    if len(counts) == 1 and field.heading.endswith(f" - {question_text(min(counts))}"):
        return Decision(field, "choice")
    if not field.typed and field.role != "text" and (scale := _rating(field, counts)):
        return Decision(field, "rating", scale)
    given = Counter({cell: n for cell, n in counts.items() if not is_no_answer(cell)})
    if _share(given, lambda cell: number(cell) is not None or _LINK.fullmatch(cell)) > 0.7:
        long = _share(given, lambda cell: cell.isdigit() and len(cell) > 4) > 0.7
        return Decision(field, "identifier" if long else "other")
    if field.role == "text":
        return Decision(field, "text")
    if _share(given, lambda cell: len(cell) < 60 and _CODE.fullmatch(cell)) > 0.7:
        return Decision(field, "identifier" if _varied(given) else "choice")
    if not OPEN.search(words(field.heading)) and _share(given, _is_name) > 0.8:
        return Decision(field, "identifier" if _varied(given) else "choice")
    if field.typed is not None:
        return Decision(field, "text" if field.typed else "choice")
    return Decision(field, _worded_kind(field.heading, given))


def _rating(field: Field, counts: Counter[str]) -> Scale | None:
    heading = words(field.heading)
    rated = bool(RATED.search(heading))
    if scale := numeric_scale(counts, field.heading):
        values = set(scale.scores.values())
        if COUNTED.search(heading) or any(value * 2 % 1 for value in values):
            return None
        # 0 and 1 are ticks, and 1 and 2 the codes of yes and no.
        fits = max(values) > 2 or (rated and values != {0, 1})
        return (
            scale if fits and -5 <= min(values) <= max(values) <= (100 if rated else 10) else None
        )
    if len(counts) > 3 * _MOST_OPTIONS:
        return None
    if scale := worded_scale(counts):
        # Two students may both type "good".
        typed = OPEN.search(heading) and all(_QUICK.fullmatch(words(c)) for c in scale.scores)
        return None if typed and not rated and len(set(scale.scores.values())) < 3 else scale
    return sentence_scale(counts) if rated and not _varied(counts) else None


def _worded_kind(heading: str, given: Counter[str]) -> Kind:
    asks = words(heading)
    is_open, is_closed = bool(OPEN.search(asks)), bool(CLOSED.search(asks))
    if not given:
        return "text" if is_open else "choice"
    if all(_YES_NO.fullmatch(words(cell)) for cell in given):
        return "choice"
    parts = {cell: {*filter(None, map(words, _BETWEEN_OPTIONS.split(cell)))} for cell in given}
    if _share(given, _made_of_options(given, parts)) >= 0.7:
        typed = not _lists_options(parts) and _repeats_are_typed(given, is_open, is_closed)
        return "text" if typed else "choice"
    if _share(given, _is_sentence) > 0.3 or (is_open and not is_closed):
        return "text"
    if is_closed:
        return "choice"
    typed = len(given) > 4 or _share(given, _looks_typed) > 0.3
    return "text" if typed and _varied(given) else "choice"


def _made_of_options(given: Counter[str], parts: dict[str, set[str]]) -> Callable[[str], bool]:
    """An option is an answer, or a listed part of one, that several people gave."""
    seen: Counter[str] = Counter()
    for cell, n in given.items():
        seen.update(dict.fromkeys(parts[cell], n))
    # Microsoft Forms ends each ticked option with a semicolon.
    return lambda cell: cell.endswith(";") or all(seen[part] > 1 for part in parts[cell])


def _lists_options(parts: dict[str, set[str]]) -> bool:
    """Whether answers combine the same few parts in different ways, as ticked boxes do."""
    uses = Counter(part for listed in parts.values() for part in listed)
    combined = sum(
        cell.endswith(";") or (len(listed) > 1 and all(uses[part] > 1 for part in listed))
        for cell, listed in parts.items()
        if not cell.endswith(_STOPS)
    )
    return combined > len(parts) / 3 and len(uses) <= 3 * _MOST_OPTIONS


def _repeats_are_typed(given: Counter[str], is_open: bool, is_closed: bool) -> bool:
    """Many people type "nothing" or paste one answer, so repeats alone do not make a choice."""
    ended = sum(cell.endswith(_STOPS) for cell in given)
    if is_closed:
        return ended > _MOST_OPTIONS
    sentences = [cell for cell in given if _is_sentence(cell)]
    if not is_open:
        return len(sentences) > _MOST_OPTIONS or (len(given) > 5 and ended > len(given) / 2)
    lone = sum(given[cell] == 1 for cell in sentences)
    few = given.total() < 10
    return few or lone > 3 or len(given) > _MOST_OPTIONS or _share(given, _looks_typed) > 0.3


def _looks_typed(cell: str) -> bool:
    """Options start with a capital and have no full stop."""
    return cell.endswith(_STOPS) or cell[0].islower()


def _varied(counts: Counter[str]) -> bool:
    return len(counts) > counts.total() / 2


def _is_sentence(cell: str) -> bool:
    """Several words, not capitalised as a title is. Some scripts leave no spaces."""
    tokens = cell.split()
    if len(tokens) < 4:
        return len(cell) > 8 and len(cell.encode()) > 2.5 * len(cell)
    return sum(token.istitle() for token in tokens[1:]) < len(tokens) / 2 - 0.5


def _is_no_detail(cell: str) -> bool:
    """As in the answers to "Did the tutor know your name?"."""
    return _is_sentence(cell) or bool(_YES_NO.fullmatch(words(cell)))


def _is_name(cell: str) -> bool:
    tokens = cell.split()
    return 2 <= len(tokens) <= 4 and tokens[0][0].isupper() and tokens[-1][0].isupper()
