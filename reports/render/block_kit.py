"""A document in Block Kit. Only rich and plain text are used, in which nothing pings or links."""

from dataclasses import replace
from itertools import groupby
from typing import Any

from reports.render.text import inert
from reports.wording.document import Document, Line, Run, note

Block = dict[str, Any]

# Slack allows 50 blocks, and refuses some 13,000 characters. The rest is left for buttons.
BLOCKS_A_PAGE, CHARACTERS_A_PAGE = 40, 10_000
LONGEST_LINE, LONGEST_URL = 2_800, 1_000
# What a run's own JSON is taken to cost.
RUN_OVERHEAD = 20
CUT = note("The rest is cut, as it is too long for one message.")


def as_blocks(document: Document) -> list[Block]:
    first, *others = pages(document)
    return [block for lines in first + [[CUT]] * bool(others) for block in _blocks(lines)]


def pages(document: Document) -> list[Document]:
    """At least one. Each fits a message."""
    done: list[Document] = [[]]
    blocks = characters = 0
    for paragraph in document:
        last = None
        shown = (_fitted(line) for line in paragraph if line.style != "chart")
        for line in filter(_size, shown):
            if blocks == BLOCKS_A_PAGE or characters + _size(line) > CHARACTERS_A_PAGE:
                done.append([])
                blocks, characters, last = 0, 0, None
            if last is None:
                done[-1].append([])
            done[-1][-1].append(line)
            blocks += last is None or "note" in (last.style, line.style)
            characters += _size(line)
            last = line
    return done


def plain_text(text: str) -> Block:
    return {"type": "plain_text", "text": text, "emoji": False}


def _size(line: Line) -> int:
    return sum(RUN_OVERHEAD + len(run.text) + len(run.url or "") for run in line.runs if run.text)


def _fitted(line: Line) -> Line:
    runs, room = list[Run](), LONGEST_LINE
    for run in line.runs:
        url = run.url or ""
        if len(url) > LONGEST_URL or not url.startswith(("https://", "http://")):
            run = replace(run, url=None)
        room -= _size(Line([run]))
        if room < 0:
            return replace(line, runs=[*runs, replace(run, text=f"{run.text[: room - 1]}…")])
        runs.append(run)
    return replace(line, runs=runs)


def _blocks(paragraph: list[Line]) -> list[Block]:
    blocks: list[Block] = []
    for is_note, lines in groupby(paragraph, lambda line: line.style == "note"):
        if is_note:
            texts = ("".join(inert(run.text) for run in line.runs) for line in lines)
            blocks += [{"type": "context", "elements": [plain_text(text)]} for text in texts]
        else:
            styles = groupby(lines, lambda line: line.style)
            parts = [_part(style, list(alike)) for style, alike in styles]
            blocks.append({"type": "rich_text", "elements": parts})
    return blocks


def _part(style: str, lines: list[Line]) -> Block:
    elements: list[Block] = []
    for line in lines:
        elements += [{"type": "text", "text": "\n"}] * bool(elements)
        elements += [_element(run) for run in line.runs if run.text]
    kind = "rich_text_quote" if style == "quote" else "rich_text_section"
    return {"type": kind, "elements": elements}


def _element(run: Run) -> Block:
    element: Block = {"type": "link", "url": run.url} if run.url else {"type": "text"}
    return element | {"text": inert(run.text)} | ({"style": {"bold": True}} if run.bold else {})
