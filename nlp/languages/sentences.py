"""Sentence boundaries."""

import re

from sentencex import segment

LINE = re.compile(r"[^\r\n]+")
# Text pasted from a PDF or an e-mail: a full line stops short, and the next ends its sentence.
WRAP = re.compile(r"(?<=[^\r\n]{60}[\w,]) ?\r?\n(?=[a-z][^.!?]{0,400}[.!?])")
LOWER_CASE_START = re.compile(r"(?<!\.\.)[.!?] +[a-z]")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Finds where each sentence starts and ends.

    Students end sentences with line breaks, and start them without capitals.
    """
    if "\n" in text:
        text = WRAP.sub(lambda wrap: " " * len(wrap.group()), text)
    text = LOWER_CASE_START.sub(lambda start: start.group().upper(), text)
    spans = []
    for line in LINE.finditer(text):
        end = line.start()
        for piece in segment("en", line.group()):
            if sentence := piece.strip():
                start = text.index(sentence, end)
                end = start + len(sentence)
                spans.append((start, end))
    return spans
