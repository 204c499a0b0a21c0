"""A document as plain text, for a terminal or a message."""

import re

from reports.wording.document import Document, Line, Run

# Control codes, and the marks that reorder text.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def inert(text: str) -> str:
    """Blanks the characters that could control a terminal or reorder a line."""
    return UNPRINTABLE.sub(" ", text)


def inert_lines(text: str) -> str:
    """Does the same, and keeps the line breaks."""
    return "\n".join(inert(line) for line in text.split("\n"))


def as_text(document: Document, *, styled: bool = False) -> str:
    """Writes a document as text. Unless `styled` for a terminal, asterisks mark a quote's point."""
    return "\n\n".join("\n".join(_line(line, styled) for line in lines) for lines in document)


def _line(line: Line, styled: bool) -> str:
    def run(part: Run) -> str:
        text = inert(part.text)
        if part.bold and text and (styled or line.style == "quote"):
            return f"\x1b[1m{text}\x1b[22m" if styled else f"*{text}*"
        return f"{text} {inert(part.url)}" if part.url else text

    indent = "   " if line.style == "quote" else ""
    return indent + "".join(run(part) for part in line.runs)
