"""A text's tokens, and what the tagger is told of each."""

import re
from functools import lru_cache
from zlib import crc32

from lexicons.english import english_words, parts_of_speech
from lexicons.names import fold, name_lists
from lexicons.stopwords import stopwords

_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0dff])"
# A hyphen or an apostrophe joins, except the apostrophe of "Ana's" or "I'm".
WORD = rf"{_LETTER}+(?:(?:-|['’](?!(?:[smdSMD]|ll|re|ve)\b)){_LETTER}+)*"
TOKEN = re.compile(
    rf"(?:https?://|www\.)\S+|\[(?:name|contact)\]|{WORD}|['’][a-zS]{{1,2}}\b|\d+|\n\s*|\S"
)
# Stands beyond both ends of a text.
EDGE = " "

# Features are hashed into tables of these sizes.
SPELLING_ROWS, TRAIT_ROWS = 2**18, 2**14
_LONGEST_WORD = 24
_SHORT_WORD = 4
_STRETCHED = re.compile(r"(.)\1{2,}")


def is_everyday(word: str) -> bool:
    """Says whether a word in lower case is English, though it may be a name too."""
    lists, parts = name_lists(), word.replace("’", "'").split("-")
    if fold(word) in lists["first names"]:
        return False
    known = english_words(), lists["not names"], lists["also words"], stopwords()
    return all(
        part.endswith("n't") or any({part, _singular(part)} & words for words in known)
        for part in parts
    )


@lru_cache(maxsize=50_000)
def could_be_name(token: str) -> bool:
    """Says whether to ask the tagger, which never sees a plain English word in lower case."""
    key = fold(token)
    if len(key) < 2 or _shape(token) in ("no word", "uncased"):
        return False
    if key in name_lists()["also words"]:
        return True
    return key not in stopwords() and not (token.islower() and is_everyday(token))


def spelling_rows(token: str) -> list[int]:
    """Hashes a word and its runs of letters. Their weights say what kind of word it looks like."""
    word = "<" + _STRETCHED.sub(r"\1", token[:_LONGEST_WORD].lower()) + ">"
    runs = [word[at : at + size] for size in (2, 3, 4) for at in range(len(word) - size + 1)]
    # The whole word has several rows, so that one collision does not decide.
    return [_row(run, SPELLING_ROWS) for run in (*runs, word, f"1{word}", f"2{word}")]


def trait_rows(token: str) -> list[int]:
    """Hashes a token's traits: itself, its shape, its parts of speech and the lists it is in."""
    key = "0" if token.isdigit() else fold(token.strip() or token[0])
    lists = [heading for heading, entries in name_lists().items() if key in entries]
    is_known = key in english_words() or len(key) <= _SHORT_WORD or key[0] == "["
    shape, tags = _shape(token), parts_of_speech()
    traits = [
        f"word {key if is_known else ''}",
        f"ending {key[-2:]}",
        f"shape {shape} {min(len(key), 6)} {token.isascii()}",
        f"lower case {tags.get(key)} {shape}",
        f"capitalised {tags.get(key.title())} {key in tags}",
        f"without an s {tags.get(key.removesuffix('s'))}",
        f"lists {lists} {shape}",
        f"everyday {is_everyday(token.lower())} {shape}",
    ]
    return [_row(trait, TRAIT_ROWS) for trait in traits]


def _singular(word: str) -> str:
    """A short word keeps its s, as it may be a name: Jans, Mons."""
    return word.removesuffix("s") if len(word) > 5 else word


def _shape(token: str) -> str:
    if not token[0].isalpha() or "/" in token or "." in token:
        return "no word"
    if token.islower():
        return "lower"
    if token.isupper():
        return "upper"
    if token.istitle():
        return "title"
    if token.lower() == token.upper():
        return "uncased"
    return "hyphenated" if "-" in token else "mixed"


def _row(feature: str, rows: int) -> int:
    return crc32(feature.encode(errors="replace")) % rows
