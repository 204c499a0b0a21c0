"""Settles the words whose kind depends on their neighbours."""

from bot.questions.spelling import part_of_speech
from bot.questions.words import OPAQUE, Word, cues, is_yes_or_no
from domain.labels import SOURCES
from lexicons.sentiment import word_scores
from lexicons.subjects import TITLES, subjects_by_name

NAMING = ("about", "find")
LEADS = (*NAMING, "preposition")
_EDGE = Word("", "", "edge")
# Cues that can also be part of a name: "negative numbers", "climate change", "z scores".
_SIGNALS = ("negative", "positive", "trend", "change", "ratings", "summary", "questions",
            "suggestions", "view")  # fmt: skip
_OPENERS = ("clause", "how", "why")
_ASKING = (*_SIGNALS, "follow", "search", "find", "should", "compare", "unanswered")
_SCOPE = ("quoted", "period", "number", "code", "whole", *SOURCES)
_SPEAKER = ("i", "im", "ive", "we", "its", "because")
_CLEAR_FEELING = 0.3
# What is asked of a teacher's feedback, and not of the students'.
_OF_FEEDBACK = {"helpful", "useful", "unhelpful", "useless", "valuable", "helping", "clear",
                "vague", "fair", "timely", "late", "slow", "quick", "fast", "detailed",
                "enough"}  # fmt: skip


def with_compounds(words: list[Word]) -> list[Word]:
    """Takes the signal out of a word that opens or ends a name: "help desk", "reading week"."""
    words = list(words)
    for at, word in enumerate(words):
        before, after = word_at(words, at - 1), word_at(words, at + 1)
        may_open = word.key in cues()["first word"] and before.kind in ("determiner", *LEADS)
        # "Does the wifi work"
        is_verb = word.key == "work" and word_at(words, 0).key in ("do", "does", "did")
        is_verb = is_verb and not any(other.kind == "students" for other in words)
        may_end = word.key in cues()["last word"] and not is_verb
        if (may_open and _is_content(after)) or (may_end and _is_content(before)):
            words[at] = word._replace(kind="known")
    return words


def without_remarks(words: list[Word]) -> list[Word]:
    """Drops a remark such as "just back from a conference", unless it bears on the question."""
    starts = [at for at in range(1, len(words)) if words[at - 1].key in (",", "so")]
    if not starts or words[0].kind in _OPENERS:
        return words[: next((at for at in starts if words[at].key in _SPEAKER), None)]
    at = next((at for at in starts if words[at].kind in (*_OPENERS, *_ASKING)), 0)
    remark, question = words[:at], words[at:]
    if not remark or _is_fronted(remark):
        return words
    looks_back = any(w.key in ("it", "that", "those") or w.kind == "trend" for w in question)
    is_needed = looks_back or words[0].kind == "students" or _is_unusual(words[0])
    if is_needed and not any(word.kind in ("known", *NAMING) for word in question):
        return [word for word in remark if word.kind not in _SIGNALS] + question
    return question + [word for word in remark if word.kind in ("code", *SOURCES)]


def in_context(words: list[Word]) -> list[Word]:
    """From left to right, so that each word sees what those before it turned out to be."""
    words = list(words)
    for at, word in enumerate(words):
        words[at] = word._replace(kind=_kind(words, at))
    return words


def word_at(words: list[Word], at: int) -> Word:
    return words[at] if 0 <= at < len(words) else _EDGE


def lead_of(words: list[Word], at: int) -> Word:
    """The word before this one, but for "the", "my" and the like."""
    return next((word for word in reversed(words[:at]) if word.kind != "determiner"), _EDGE)


def is_noun(word: Word) -> bool:
    if word.kind in ("known", "quoted") or not word.written.islower():
        return True
    return (part_of_speech(word.key) or "NN").startswith(("NN", "VBG", "CD", "FW", "SYM"))


def _is_content(word: Word) -> bool:
    return word.kind in ("known", "other") and is_noun(word)


def _is_unusual(word: Word) -> bool:
    return word.kind == "other" and not part_of_speech(word.key)


def _is_fronted(words: list[Word]) -> bool:
    """ "In the labs" and "the exam last week" are part of the question that follows."""
    is_named = any(w.kind in _SCOPE or w.key in subjects_by_name() or _is_unusual(w) for w in words)
    rest = {w.key for w in words if not (_is_content(w) or w.kind in (*_SCOPE, *LEADS, "follow"))}
    return words[0].kind == "about" or (is_named and rest <= {",", "the", "my", "our"})


def _kind(words: list[Word], at: int) -> str:
    word, lead = words[at], lead_of(words, at)
    if lead.key in ("word", "phrase"):
        return "quoted"
    if word.key == "on" and (lead.kind in (*_SIGNALS, "search") or lead.key == "everything"):
        return "about"
    if word.key in ("up", "down") and words[0].key in ("is", "are"):
        is_last = word_at(words, at + 1).kind in ("edge", "period", "compare", "follow")
        return "trend" if is_last else word.kind
    if _asks_if_done(words, at) or _asks_if_lasting(words, at):
        return "trend"
    if _asks_if_anyone(words, at):
        return "find"
    if word.key == "find" and lead.kind == "students":
        return "view"
    if word.key == "me":
        is_object = lead.key in ("about", "of", "with", "on", "rate", "like", "hate", "dislike")
        is_told = word_at(words, at + 1).key in ("to", "to do", "to improve")
        return "known" if is_object and not is_told else "filler"
    if word.key == "feedback":
        return "known" if _is_feedback_on_work(words, at) else "search"
    if word.kind == "command":
        # "Set a reminder" is an order, but "set theory" a subject.
        is_order = at == 0 and (len(words) > 2 or word_at(words, 1).kind not in ("other", "edge"))
        return "command" if is_order else "other"
    if word.kind == "other":
        return _feeling(words, at) or "other"
    return "other" if _is_in_name(words, at) else word.kind


def _asks_if_done(words: list[Word], at: int) -> bool:
    """ "Is the audio fixed", "has slowing down helped"."""
    if words[at].key in ("help", "helped"):
        is_asked = words[0].key in ("did", "has", "have")
    else:
        is_asked = words[at].key in ("fixed", "resolved", "solved", "sorted") and is_yes_or_no(
            words
        )
    return is_asked and word_at(words, at + 1).kind in ("edge", "filler", "period")


def _asks_if_lasting(words: list[Word], at: int) -> bool:
    """ "Is SPSS still crashing", but not "are you still there"."""
    is_state = word_at(words, at + 1).kind not in ("edge", "pronoun", "filler")
    return words[at].key == "still" and is_state and is_yes_or_no(words)


def _asks_if_anyone(words: list[Word], at: int) -> bool:
    """ "Is anyone cheating" names what to look for, and no feeling."""
    deed = word_at(words, at + 1)
    is_deed = deed.kind == "other" and deed.key.endswith("ing")
    is_anyone = words[at].key in ("anyone", "anybody", "someone", "somebody")
    return is_anyone and is_deed and is_yes_or_no(words) and not _is_content(word_at(words, at + 2))


def _is_feedback_on_work(words: list[Word], at: int) -> bool:
    """ "Why negative on feedback", as against "any feedback on the labs"."""
    lead = lead_of(words, at)
    stands_alone = word_at(words, at + 1).kind not in LEADS
    is_judged = (is_yes_or_no(words) or words[0].key == "how") and any(
        word.key in _OF_FEEDBACK for word in words
    )
    if stands_alone and (is_judged or (lead.kind in LEADS and lead.key != "of")):
        return True
    return word_at(words, at - 1).key in ("my", "our") or len(words) == 1


def _is_in_name(words: list[Word], at: int) -> bool:
    word, before, after = words[at], word_at(words, at - 1), word_at(words, at + 1)
    lead = lead_of(words, at)
    if word.kind in SOURCES:
        return lead.kind == "about" and lead.key != "on" and word.key != OPAQUE
    if word.kind in ("clause", "pronoun") and lead.kind in LEADS:
        # About Will, on IT.
        return not word.written.islower() and before.written.islower()
    if before.key in TITLES or (before.kind == "known" and word.written == "A"):
        # Dr Best, lab A.
        return word.written.istitle()
    if word.kind in ("filler", "whole") and after.kind == "other" and word.key.isalpha():
        # Module 3, time series.
        is_placed = lead.kind in LEADS or len(words) == 2
        is_series = after.key.isdecimal() or (is_placed and is_noun(after))
        return is_noun(word) and word.key != "top" and is_series
    return _continues_name(words, at) or (word.kind in _SIGNALS and _opens_name(words, at))


def _opens_name(words: list[Word], at: int) -> bool:
    """ "Comments about working from home", as against "tell me about problems in the labs"."""
    lead, after = lead_of(words, at), word_at(words, at + 1)
    is_asked = any(word.kind in (*_SIGNALS, "search", "find") for word in words[:at])
    is_only_subject = not any(word.kind in ("known", "about") for word in words[at:])
    if is_asked and is_only_subject and (lead.kind == "about" or "mention" in lead.key):
        return True
    return lead.kind in NAMING and after.kind == "other" and is_noun(after)


def _continues_name(words: list[Word], at: int) -> bool:
    """About climate change, about the law of large numbers; but not "about parking rising"."""
    word, before, after = words[at], word_at(words, at - 1), word_at(words, at + 1)
    inside = ("other", "known", "determiner")
    opening = next((w for w in words[:at][::-1] if w.kind not in inside), _EDGE)
    if word.key == "questions" and _is_content(before):
        return opening.kind in LEADS
    if before.kind != "other" or opening.kind not in NAMING:
        return False
    if word.key in ("of", "the") or (word.key == "from" and is_noun(after)):
        return word_at(words, at + 1 + (after.key == "the")).kind == "other"
    return word.kind in _SIGNALS and (part_of_speech(word.key) or "").startswith("NN")


def _feeling(words: list[Word], at: int) -> str | None:
    """The polarity of a word such as "livid", unless it stands where a subject would."""
    word, before, after = words[at], word_at(words, at - 1), word_at(words, at + 1)
    is_placed = lead_of(words, at).kind in (*LEADS, "other", "edge", "follow")
    is_in_name = after.kind == "other" or (before.kind == "known" and is_noun(word))
    if is_placed or is_in_name or not word.written.islower():
        return None
    is_outranked = any(other.kind in ("positive", "negative") for other in words)
    if is_outranked or (before.kind == "determiner" and after.kind not in LEADS):
        return None
    score = word_scores().get(word.key, 0.0)
    return None if abs(score) < _CLEAR_FEELING else "positive" if score > 0 else "negative"
