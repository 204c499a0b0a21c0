"""Takes out of a question the survey, survey question, exception and event that it names."""

import re
from collections.abc import Collection
from itertools import takewhile

from bot.questions.periods import NUMBER, ORDINAL, number
from bot.questions.subject import subject_of
from bot.questions.words import OPAQUE, Word, keys_of, replace_span, word_at
from domain.query import LAST_QUESTION, Subject, survey_names
from lexicons.subjects import subjects_by_name

_WORK = "exam|quiz|test|midterm|assignment|homework|worksheet|sheet|lab|problem set"
_QUESTION = (
    rf"\b(?:(?:question|qn|q) ?(?:number |no )?({NUMBER})|({ORDINAL}) question"
    r"|(?<!my )(?:last|final) question)\b"
)
_FORMS = ("survey", "surveys", "questionnaire", "poll", "evaluation", "form")
# These name a survey without help, as in "the check-in".
_KINDS = ("checkin", "pulse")
_GENERAL = {*_FORMS, "feedback", "the", "a", "of", "on", "in", "this", "our", "my", "course"}
_LONGEST_NAME = 10
_NAMING = ("known", "other", "quoted")
_PLACED = ("period", "survey", "earlier run")


def take_survey(words: list[Word], titles: Collection[str]) -> list[Word]:
    """Each run of words that names a survey becomes one word, written as that name."""
    names = {name for title in titles for name in survey_names(title)}
    # A title such as "Labs" or "Lecture notes" is more likely to be meant as a subject.
    whole = {_closed_up(t) for t in titles if " " in t and t.lower() not in subjects_by_name()}
    for length in range(min(_LONGEST_NAME, len(words)), 0, -1):
        for start in range(len(words) - length + 1):
            run, after = words[start : start + length], word_at(words, start + length).key
            name = "".join(_closed_up(_as_in_a_title(word)) for word in run)
            if name not in names or "," in (run[0].key, run[-1].key):
                continue
            if all(word.key in _GENERAL or word.kind == "code" for word in run):
                continue
            is_called = after in _FORMS or (after == "feedback" and f"{name}survey" in names)
            is_definite = length > 1 or word_at(words, start - 1).key in ("the", "my", "our")
            is_kind = name.endswith((*_FORMS, *_KINDS)) and is_definite and after != "of"
            if is_called or is_kind or name in whole or _is_called_in_another_language(run):
                named = [Word(name, OPAQUE, "survey"), *(w for w in run if w.kind == "code")]
                left, right = words[:start], words[start + length + is_called :]
                return [*take_survey(left, titles), *named, *take_survey(right, titles)]
    return words


def take_question_number(words: list[Word]) -> tuple[list[Word], int | None]:
    """Question 4 is the survey's, unless it is an exam's or the like, which makes it a subject."""
    keys = keys_of(words)
    match = re.search(_QUESTION, keys)
    if not match:
        return words, None
    work = rf"(?:{_WORK})(?! survey)"
    if re.search(rf"{work}(?: \d+)? {match[0]}|{match[0]} (?:of|on|in|from) (?:the )?{work}", keys):
        return replace_span(words, *match.span(), [Word(match[0], OPAQUE, "quoted")]), None
    marked = replace_span(words, *match.span(), [Word("", OPAQUE, "number")])
    counted = match[1] or match[2]
    return marked, number(counted) if counted else LAST_QUESTION


def take_exception(phrases: list[Word]) -> tuple[list[Word], Subject | None]:
    """An exception that is no subject stays among the phrases, for the question to be refused."""
    at = next((at for at in range(len(phrases)) if _opens_exception(phrases, at)), None)
    if at is None:
        return phrases, None
    tail = list(takewhile(_may_be_excepted, phrases[at + 1 :]))
    excluded = subject_of([w._replace(kind="subject") if w.kind in _NAMING else w for w in tail])
    if excluded is None:
        return phrases, None
    start = at - (at > 1 and phrases[at - 1].key == "and")
    return [*phrases[:start], *phrases[at + 1 + len(tail) :]], excluded


def take_event(phrases: list[Word]) -> tuple[list[Word], bool]:
    """Takes out "since the midterm", which is no date, and says whether it was there."""
    for at, word in enumerate(phrases):
        event = list(takewhile(lambda w: w.key != ",", phrases[at + 1 :]))
        if word.kind == "since" and event and not any(w.kind in _PLACED for w in event):
            return [*phrases[:at], *phrases[at + 1 + len(event) :]], True
    return phrases, False


def _as_in_a_title(word: Word) -> str:
    return word.as_said if word.key == OPAQUE or word.said is not None else word.key


def _is_called_in_another_language(run: list[Word]) -> bool:
    """There the noun may come first, as in "encuesta final"."""
    return run[0].said is not None and run[0].key in _FORMS


def _opens_exception(phrases: list[Word], at: int) -> bool:
    """ "Not" does in "complaints, not lectures", and does not in "are they not happy"."""
    before = word_at(phrases, at - 1)
    if phrases[at].key in ("not", "without"):
        named = next((word for word in phrases[at + 1 :] if word.kind != "determiner"), None)
        is_apart = before.key in (",", "and") or before.kind in ("negative", "positive", "summary")
        return is_apart and named is not None and named.kind == "known"
    return phrases[at].kind == "except"


def _may_be_excepted(word: Word) -> bool:
    return word.kind in (*_NAMING, "determiner", "about") or word.key in ("and", "or", "on")


def _closed_up(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())
