"""A document in Block Kit. Only rich and plain text are used, in which nothing pings or links."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from lexicons.locales.messages import N_, _
from reports.render.text import inert
from reports.wording.document import Document, Line, Run, note

Block = dict[str, Any]

# Slack allows 50 blocks, and refuses some 13,000 characters. The rest is left for buttons.
BLOCKS_A_PAGE, CHARACTERS_A_PAGE = 40, 10_000
LONGEST_LINE, LONGEST_URL = 2_800, 1_000
# What a run's own JSON is taken to cost.
RUN_OVERHEAD = 20
CUT = N_("The rest is cut, as it is too long for one message.")


def as_blocks(document: Document) -> list[Block]:
    """Turns a document into one message's blocks, and says so if the rest had to be cut."""
    page, *others = pages(document)
    if others:
        page.append([note(_(CUT))])
    return [block for paragraph in page for block in _blocks(paragraph)]


def pages(document: Document) -> list[Document]:
    """Splits a document into pages that each fit a message. There is at least one."""
    done: list[Document] = [[]]
    blocks = characters = 0
    for paragraph in document:
        last = None
        shown = [_fitted(line) for line in paragraph if line.style != "chart"]
        for line in shown:
            if not _size(line):
                continue
            if blocks == BLOCKS_A_PAGE or characters + _size(line) > CHARACTERS_A_PAGE:
                done.append([])
                blocks, characters, last = 0, 0, None
            if last is None:
                done[-1].append([])
            done[-1][-1].append(line)
            if last is None or "note" in (last.style, line.style):
                blocks += 1
            characters += _size(line)
            last = line
    return done


def spoken(blocks: Sequence[Block]) -> str:
    """Gives all that the blocks say, for a screen reader, which reads a message's `text` alone."""
    lines = []
    for block in blocks:
        match block:
            case {"type": "rich_text", "elements": parts}:
                lines += ["".join(run["text"] for run in part["elements"]) for part in parts]
            case {"type": "context", "elements": texts}:
                lines += [text["text"] for text in texts]
            case {"type": "image", "alt_text": words} | {"type": "input", "label": {"text": words}}:
                lines.append(words)
    return "\n".join(lines)


def plain_text(text: str) -> Block:
    """Makes a text object in which nothing is read as markup."""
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
        if elements:
            elements.append({"type": "text", "text": "\n"})
        elements += [_element(run) for run in line.runs if run.text]
    kind = "rich_text_quote" if style == "quote" else "rich_text_section"
    return {"type": kind, "elements": elements}


def _element(run: Run) -> Block:
    element: Block = {"type": "link", "url": run.url} if run.url else {"type": "text"}
    element["text"] = inert(run.text)
    if run.bold:
        element["style"] = {"bold": True}
    return element
