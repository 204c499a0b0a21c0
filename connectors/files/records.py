"""A table with a row for each comment: posts, messages, single survey answers, or a mixture."""

from collections import defaultdict
from dataclasses import replace

from connectors.files.cells import digest, essence, is_no_answer, plain, words
from connectors.files.headings import Role
from connectors.files.kinds import Decision, scale_of
from connectors.files.reading import FileOptions, Kind
from connectors.files.rows import Rows
from connectors.files.scales import Scale, known_ends
from connectors.files.table import Field, Table
from connectors.files.wide import survey_key
from domain.batch import Batch, Post
from domain.errors import BackrowError
from domain.labels import SOURCES, Source
from domain.survey import Question, Response, Survey

_KEYED: list[Role] = ["id", "thread", "survey", "response", "question", "rating"]


def has_a_row_a_comment(table: Table) -> bool:
    names_sources = not set(SOURCES).isdisjoint(map(str.lower, table.cells("source")))
    return bool(table.first("text")) and (names_sources or bool(table.first("question")))


def record_decisions(
    table: Table, decisions: list[Decision], options: FileOptions
) -> list[Decision]:
    """One column is the text and one the rating. Any other field is not a question."""
    texts = [d.field for d in decisions if d.kind == "text" or d.field.role == "text"]
    text = None if options.text_columns else max(texts, key=_likeliest_text, default=None)
    rating = None if options.rating_columns else table.first("rating")

    def kind(decision: Decision) -> Kind:
        if decision.field is text:
            return "text"
        if decision.field is rating:
            return "rating"
        return decision.kind if decision.kind in ("identifier", "date") else "other"

    return [Decision(d.field, kind(d)) for d in decisions]


def _likeliest_text(field: Field) -> tuple[bool, bool, int]:
    return field.heading.lower() == "text", field.role == "text", sum(map(len, field.cells))


def read_records(rows: Rows, decisions: list[Decision], title: str) -> Batch:
    table = rows.table
    columns = [d.field.cells for d in decisions if d.kind == "text"] or [table.cells()]
    texts = ["\n\n".join(filter(None, map(plain, row))) for row in zip(*columns, strict=True)]
    rated = next((d.field for d in decisions if d.kind == "rating"), None)
    sources = _sources(rows)
    threads, places = table.cells("thread"), table.cells("place")
    keys = rows.keys([texts, list(sources), *map(table.cells, _KEYED)])
    posts = []
    answers: defaultdict[str, list[int]] = defaultdict(list)
    for row, (source, name) in enumerate(zip(sources, table.cells("survey"), strict=True)):
        if source == "survey":
            if not rows.by_staff[row] and (texts[row] or (rated and rated.cells[row])):
                answers[name].append(row)
        elif texts[row]:
            thread = threads[row] and digest(essence(places[row]), essence(threads[row]))
            posts.append(
                Post(
                    f"file/{source}/{keys[row]}",
                    source,
                    texts[row],
                    rows.authors[row],
                    rows.dates[row],
                    thread=f"file/{source}/{thread}" if thread else None,
                    by_staff=rows.by_staff[row],
                    place=places[row] or None,
                )
            )
    surveys = [
        _survey(rows, members, texts, rated, keys, name, title) for name, members in answers.items()
    ]
    return Batch(posts, surveys)


def _sources(rows: Rows) -> list[Source]:
    known: dict[str, Source] = {"": rows.options.source} | {source: source for source in SOURCES}
    cells = [cell.lower() for cell in rows.table.cells("source")]
    if set(SOURCES).isdisjoint(cells):
        # It means something else here, such as "web" or "email".
        return [rows.options.source] * len(cells)
    for row, cell in zip(rows.table.row_numbers, cells, strict=True):
        if cell not in known:
            raise BackrowError(f"Row {row} has an unknown source. Use {', '.join(SOURCES)}.")
    return [known[cell] for cell in cells]


def _survey(
    rows: Rows,
    members: list[int],
    texts: list[str],
    rated: Field | None,
    keys: list[str],
    name: str,
    title: str,
) -> Survey:
    headings, joins = rows.table.cells("question"), rows.table.cells("response")
    by_question: defaultdict[str, list[int]] = defaultdict(list)
    for row in members:
        by_question[headings[row]].append(row)
    names = " ".join(filter(None, (rows.options.survey, name)))
    # A named survey stays the same one when a later file brings a new question.
    key = survey_key(names, [] if name else sorted(map(words, by_question)))

    scales = {h: _scale(rated, h, answered) for h, answered in by_question.items()} if rated else {}
    sisters = {scale.ends: scale for scale in scales.values() if scale}.values()
    questions: list[Question] = []
    responses: dict[str, Response] = {}
    for position, (heading, answered) in enumerate(by_question.items()):
        scale = scales.get(heading)
        questions.append(Question(plain(heading), known_ends(scale, sisters)))
        for row in sorted(answered, key=keys.__getitem__):
            own = f"{key}/{digest(joins[row].encode()) if joins[row] else keys[row]}"
            response = responses.setdefault(
                own, Response(own, author=rows.authors[row], submitted=rows.dates[row])
            )
            if texts[row]:
                earlier = response.texts.get(position)
                response.texts[position] = f"{earlier}\n\n{texts[row]}" if earlier else texts[row]
            if rated and scale and rated.cells[row] in scale.scores:
                response.ratings[position] = scale.scores[rated.cells[row]]
    return Survey(key, names or title, questions, list(responses.values()), closed=True)


def _scale(rated: Field, question: str, answered: list[int]) -> Scale | None:
    """Questions share the column, but each has a scale of its own."""
    cells = [rated.cells[row] for row in answered]
    if all(map(is_no_answer, set(cells))):
        return None
    return scale_of(replace(rated, heading=question or rated.heading), cells)
