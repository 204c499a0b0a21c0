"""A table with a row for each comment: posts, messages, single survey answers, or a mixture."""

from collections import defaultdict
from dataclasses import replace

from connectors.files.account import Account
from connectors.files.cells import digest, essence, plain, without_controls
from connectors.files.columns.headings import Role
from connectors.files.keys import row_keys
from connectors.files.long_surveys import read_long_survey
from connectors.files.people import Rows
from connectors.files.reading import Column
from connectors.questions.answers import is_missing
from domain.batch import Batch, Post
from domain.errors import BackrowError
from domain.labels import SOURCES, Source
from lexicons.locales.messages import N_

_KEYED: list[Role] = ["id", "thread", "survey", "response", "question", "rating"]


def read_records(rows: Rows, title: str, account: Account) -> tuple[Batch, list[Column]]:
    """The batch, and a column for each closed question that the rows name."""
    table = rows.table
    columns = [d.field.cells for d in rows.decisions if d.kind == "text"] or [table.cells()]
    texts = ["\n\n".join(filter(None, map(plain, row))) for row in zip(*columns, strict=True)]
    rated = next((d.field.cells for d in rows.decisions if d.closed), table.cells())
    sources = _sources(rows)
    keys = row_keys(rows, [texts, list(sources), *map(table.cells, _KEYED)])
    texts = list(map(without_controls, texts))
    threads, places = table.cells("thread"), table.cells("place")
    posts = []
    answers: defaultdict[str, list[int]] = defaultdict(list)
    for row, (source, name) in enumerate(zip(sources, table.cells("survey"), strict=True)):
        if is_missing(texts[row]) and (source != "survey" or is_missing(rated[row])):
            account.leave_out(table.row_numbers[row], N_("empty"))
        elif source != "survey":
            thread = threads[row] and digest(essence(places[row]), essence(threads[row]))
            posts.append(
                Post(
                    key=f"file/{source}/{keys[row]}",
                    source=source,
                    text=texts[row],
                    author=rows.authors[row],
                    created=rows.dates[row],
                    thread=f"file/{source}/{thread}" if thread else None,
                    by_staff=rows.by_staff[row],
                    place=places[row] or None,
                    identifiers=rows.identifiers[row],
                )
            )
        elif rows.by_staff[row]:
            account.leave_out(table.row_numbers[row], N_("written by staff"))
        else:
            answers[name].append(row)
    surveys, closed = [], []
    for name, members in answers.items():
        survey, found = read_long_survey(rows, members, texts, keys, name, account)
        surveys.append(replace(survey, title=survey.title or title))
        closed += found
    return Batch(posts, surveys), closed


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
