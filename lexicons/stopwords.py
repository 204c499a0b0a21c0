"""Words to leave out of searches, labels and word clouds."""

from functools import cache

from lexicons.files import read_sets
from lexicons.languages.lists import pattern_of
from lexicons.languages.spelling import unaccented


@cache
def stopwords() -> frozenset[str]:
    """Returns those of English."""
    return frozenset().union(*read_sets("stopwords.txt").values())


@cache
def question_words() -> frozenset[str]:
    """Returns those that frame a teacher's question in English, whatever it is about."""
    return frozenset().union(*read_sets("question_words.txt").values()) - verdict_words()


@cache
def verdict_words() -> frozenset[str]:
    """Returns those that ask only whether something went well."""
    return frozenset(read_sets("question_words.txt")["verdicts"])


def is_stopword(word: str, language: str) -> bool:
    """Says whether a lower-case word tells nothing of what a comment in this language is about."""
    if language == "en":
        return word in stopwords()
    return word in _listed(language) or bool(pattern_of(language, "grammar").fullmatch(word))


@cache
def _listed(language: str) -> frozenset[str]:
    import stopwordsiso  # which reads every language's list as it is imported

    words = stopwordsiso.stopwords(language)
    return frozenset([*words, *map(unaccented, words)])
