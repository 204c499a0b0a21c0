"""Which language a comment is in, and which others it strays into."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from unicodedata import normalize

from lexicons.english import english_words
from nlp.languages import UNKNOWN
from nlp.languages.guessing import likeliest, spelt_like

_SAMPLE = 600
_IN_LATIN_LETTERS = ("en", "es", "pt", "fr", "de", "id", "vi", "tr")
# Greek to Burmese, and then the scripts of East Asia. A lone letter is more likely a symbol.
_OTHER_SCRIPT = re.compile(r"[\u0370-\u1cff\u3040-\ud7a3]{2,}|[\u4e00-\u9fff]")
_KANA, _HAN = re.compile(r"[\u3041-\u30fa]"), re.compile(r"[\u4e00-\u9fff]")
_SHARED_SCRIPTS = {"ru": re.compile(r"[\u0400-\u04ff]"), "ar": re.compile(r"[\u0600-\u06ff]")}
# Code, links, mentions, masks, formulas and emoji names belong to no language.
_NOT_PROSE = re.compile(r"```.*?(?:```|$)|`[^`]*`|(?<!\S)\S*(?:[=_\\^<>{}\[@/]|\w[(.:]\w)\S*", re.S)
_ACRONYM = re.compile(r"\b[A-Z]{2,4}\b")
_WORD = re.compile(r"[^\W\d_]+")
_CLAUSE = re.compile(r"[^.,;:!?()\n]+")
# In words: how much of a clause is judged at a time.
_STRETCH = 5


def language_of(text: str, neighbours: tuple[str, ...] = ()) -> str:
    """Returns an ISO 639-1 code, or "und". English has the benefit of the doubt.

    `neighbours` are other texts of its survey or forum, which decide where it is too short to.
    """
    sample = _well_formed(text[:_SAMPLE])
    is_shouted = sample.isupper() and len(_WORD.findall(sample)) > 2
    sample = sample.lower() if is_shouted else _ACRONYM.sub(" ", sample)
    words = _latin_words(_NOT_PROSE.sub(" ", sample))
    english = sum(map(_is_english, words))
    other_script = " ".join(_OTHER_SCRIPT.findall(sample))
    if len(other_script) > 2 * english and len(other_script) > len(sample) / 5:
        return _of_other_script(other_script, _shares(neighbours))
    if english == len(words) or all(len(word) <= 2 for word in words):
        return "en"
    if english >= 0.7 * len(words) and spelt_like(" ".join(words)).get("en", 0) > 0.5:
        return "en"
    return likeliest(words, _IN_LATIN_LETTERS, _shares(neighbours))


def languages_in(text: str, language: str) -> set[str]:
    """Returns a text's own language, and that of each stretch that is not in English."""
    text = _well_formed(text)
    usual = {} if language == "en" else {language: 1.0}
    found = {language}
    for clause in _CLAUSE.findall(text) if _OTHER_SCRIPT.search(text) else ():
        if other_script := " ".join(_OTHER_SCRIPT.findall(clause)):
            found.add(_of_other_script(other_script, usual))
    expected = [code for code in _IN_LATIN_LETTERS if code != "en"]
    return found.union(likeliest(words, expected, usual) for words in _foreign_clauses(text))


def strays_from_english(text: str) -> bool:
    """Says whether a text has a stretch in another language, however English the rest is."""
    return bool(_OTHER_SCRIPT.search(text)) or any(_foreign_clauses(_well_formed(text)))


@lru_cache(maxsize=64)
def _shares(texts: tuple[str, ...]) -> dict[str, float]:
    """Each language's share of these texts, by their length."""
    lengths = Counter[str]()
    for text in texts:
        lengths[language_of(text)] += len(text.encode(errors="ignore"))
    return {language: length / lengths.total() for language, length in (+lengths).items()}


def _of_other_script(letters: str, usual: Mapping[str, float]) -> str:
    if _KANA.search(letters):
        return "ja"
    if 2 * len(_HAN.findall(letters)) >= len(letters):
        # With no kana it is Japanese only among Japanese, and in the characters that Japan uses.
        is_japanese = usual.get("ja", 0) > 0.5 and b"?" not in letters.encode("cp932", "replace")
        return "ja" if is_japanese else "zh"
    for language, script in _SHARED_SCRIPTS.items():
        if 2 * len(script.findall(letters)) > len(letters):
            return likeliest(_WORD.findall(letters), [language], usual)
    likely = (code for code, chance in spelt_like(letters).items() if chance > 0.3)
    return next((code for code in likely if code not in _IN_LATIN_LETTERS), UNKNOWN)


def _foreign_clauses(text: str) -> Iterator[list[str]]:
    """Yields the words of each clause in Latin letters that has a stretch that is not English."""
    for clause in _CLAUSE.findall(_NOT_PROSE.sub(" ", text)):
        words = _latin_words(clause.lower() if clause.isupper() else clause)
        if english_words().issuperset(word for word in words if word.islower()):
            continue
        starts = range(max(1, len(words) - _STRETCH + 1))
        stretches = [at for at in starts if _is_foreign(words[at : at + _STRETCH])]
        if stretches:
            yield words[stretches[0] : stretches[-1] + _STRETCH]


def _is_foreign(words: list[str]) -> bool:
    """The fewer of the words are strange to English, the surer fastText has to be."""
    strange = [word for word in words if len(word) > 1 and not _is_english(word)]
    uncapitalised = sum(word.islower() for word in strange)
    if not uncapitalised or len(words) < 2 or 3 * len(strange) < len(words):
        return False
    chances = spelt_like(" ".join(words))
    if chances.get("en", 0) >= 0.1:
        return False
    surest = max(chances.values(), default=0)
    if 2 * len(strange) <= len(words):
        return len(words) > 2 and surest > 0.95
    return surest > 0.7 or uncapitalised >= 3


def _latin_words(text: str) -> list[str]:
    return _WORD.findall(text if text.isascii() else _OTHER_SCRIPT.sub(" ", text))


def _is_english(word: str) -> bool:
    return word in ("I", "i", "a") or (len(word) > 1 and word.lower() in english_words())


def _well_formed(text: str) -> str:
    """Drops halves of characters, and joins letters with their accents."""
    return normalize("NFC", text.encode(errors="ignore").decode().replace("İ", "I"))
