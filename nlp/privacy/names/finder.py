"""Decides which words of a text are students' names."""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import dropwhile

from lexicons.english import english_words, parts_of_speech
from lexicons.languages.lists import pattern_of
from lexicons.languages.words import UNSPACED
from lexicons.names import fold, name_lists
from lexicons.stopwords import stopwords
from nlp.languages.detection import language_of, strays_from_english
from nlp.privacy.contacts import CODE
from nlp.privacy.names.features import TOKEN, could_be_name, is_everyday
from nlp.privacy.names.roster import Roster
from nlp.privacy.names.tagger import FAR, Odds, shipped_tagger

# The tagger's log odds from which a word is masked. In doubt an unknown word goes, as exposing a
# student is the worse error; an everyday word, or one of another language, stays.
POSSIBLE, PLAUSIBLE, PROBABLE, SURE = -2.5, -1.0, 0.0, 2.0
_ANY_THING = "homework"
_ENDINGS = ".!?\n"
# In tokens.
_LONGEST_QUESTION = 60


class Wording:
    """A text's tokens. What takes longer to know of it is worked out only if it is asked."""

    def __init__(self, text: str, whole: str | None = None) -> None:
        """`whole` is the text as it was written, if this one has parts blanked out."""
        self._text, self._whole = text.rstrip(), whole or text
        self.tokens: list[str] = TOKEN.findall(self._text)

    @cached_property
    def keys(self) -> list[str]:
        return [fold(token) for token in self.tokens]

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        return [token.span() for token in TOKEN.finditer(self._text)]

    @cached_property
    def language(self) -> str:
        return language_of(self._whole)

    @property
    def is_english(self) -> bool:
        return self.language == "en"

    @cached_property
    def has_foreign_stretch(self) -> bool:
        return strays_from_english(self._text)

    def doubtful(self) -> Iterator[int]:
        """Yields the places of possible names. A sentence's first capital makes a word none."""
        for place, token in enumerate(self.tokens):
            if could_be_name(token) and (not self._opens(place) or could_be_name(token.lower())):
                yield place

    def is_modal_verb(self, place: int) -> bool:
        """Says whether a word opens a question as a verb does: "Will R be on the exam?"

        Its subject follows, and then a verb's bare form. After "Will R" as a name comes "is",
        "said" or a comma.
        """
        tags = parts_of_speech()
        if not (self._opens(place) and tags.get(self.keys[place]) == "MD"):
            return False
        rest = self.tokens[place + 1 : place + _LONGEST_QUESTION]
        if next((token for token in rest if token[0] in _ENDINGS), "") != "?":
            return False
        after_subject = next(dropwhile(_may_be_in_a_subject, rest))
        return after_subject != rest[0] and tags.get(after_subject) == "VB"

    def is_code(self, place: int) -> bool:
        """Says whether a word is in backticks, or runs into a number as in STAT101."""
        start, end = self.spans[place]
        return self._prose[start] == " " or self._text[end : end + 1].isdigit()

    def is_term(self, place: int) -> bool:
        """Says whether a word is written as no surname is: ANOVA, ChatGPT, Q3."""
        token = self.tokens[place]
        has_inner_capital = token[0].isalpha() and not (token.istitle() or token.islower())
        return self.is_code(place) or (has_inner_capital and token.lower() not in english_words())

    def neighbours(self, place: int) -> list[str]:
        """Returns the keys before and after a token, looking past a comma."""
        sides = self.keys[max(0, place - 2) : place][::-1], self.keys[place + 1 : place + 3]
        return [next((key for key in side if key != ","), "") for side in sides]

    def follows_title(self, place: int) -> bool:
        before = [key for key in self.keys[max(0, place - 2) : place] if key != "."]
        return bool(before) and (
            before[-1] in name_lists()["titles"]
            or bool(pattern_of(self.language, "titles").fullmatch(before[-1]))
        )

    def _opens(self, place: int) -> bool:
        return not place or self.tokens[place - 1][0] in _ENDINGS

    @cached_property
    def _prose(self) -> str:
        return CODE.sub(lambda code: " " * len(code[0]), self._text)


class NameFinder:
    """Finds the names that the roster knows, and those that the tagger takes for classmates'."""

    def __init__(self, student_names: Collection[str], staff_names: Collection[str]) -> None:
        self._students = Roster(student_names)
        self._staff = Roster(staff_names)

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Returns where each word of a student's name starts and ends."""
        spans = [*self._spaced_spans(Wording(text)), *self._students.unspaced_spans(text)]
        if UNSPACED.search(text):
            # A name in Latin letters has no space to set it off either.
            parted = UNSPACED.sub(lambda run: "。" * len(run[0]), text)
            spans += self._spaced_spans(Wording(parted, whole=text))
            called = pattern_of(language_of(text), "classmate").finditer(text)
            spans += [name.span() for name in called]
        return spans

    def _spaced_spans(self, wording: Wording) -> list[tuple[int, int]]:
        enrolled, found = set(), set()
        if self._students.parts:
            enrolled = {at for at, key in enumerate(wording.keys) if key in self._students.parts}
            found = set(self._full_names(wording))
        unjudged = enrolled.union(wording.doubtful()) - found
        places = sorted(place for place in unjudged if not wording.is_modal_verb(place))
        for place, odds in zip(places, _odds(wording, places, enrolled), strict=True):
            is_name = self._is_enrolled_name if place in enrolled else self._is_other_name
            is_surname = place - 1 in found and _is_surname(wording, place, odds)
            if is_surname or is_name(wording, place, odds):
                found.add(place)
        return [wording.spans[place] for place in found]

    def _full_names(self, wording: Wording) -> Iterator[int]:
        """Yields the places of two or more parts of one student's name, side by side."""
        for first, stop in self._students.runs(wording.keys):
            keys, is_lower = wording.keys[first:stop], "".join(wording.tokens[first:stop]).islower()
            is_whole = self._students.is_whole(keys)
            # In some languages, half of a name is a common phrase.
            is_phrase = is_lower and (
                stopwords() >= {*keys} or not (is_whole or wording.is_english)
            )
            if not is_phrase and (is_whole or not self._staff.parts.issuperset(keys)):
                yield from range(first, stop)

    def _is_enrolled_name(self, wording: Wording, place: int, odds: Odds) -> bool:
        """Judges a word that is part of some student's name."""
        token, key = wording.tokens[place], wording.keys[place]
        neighbours = wording.neighbours(place)
        if wording.follows_title(place) or self._staff.joins(key, neighbours):
            return False
        if token.istitle() and self._students.joins(key, neighbours):  # "Young, Will"
            return True
        if key in name_lists()["famous"]:
            return odds.classmate > POSSIBLE
        may_be_foreign = token.islower() and wording.has_foreign_stretch
        if not is_everyday(token.lower()) and wording.is_english and not may_be_foreign:
            return True
        return odds.anyone > (PROBABLE if token.islower() or key in stopwords() else POSSIBLE)

    def _is_other_name(self, wording: Wording, place: int, odds: Odds) -> bool:
        """Judges a word that is on no student's name. In code, only the roster is trusted."""
        token = wording.tokens[place]
        if odds.classmate < POSSIBLE or wording.keys[place] in self._staff.parts:
            return False
        if wording.is_code(place):
            return False
        if not wording.is_english:
            return token[0].isupper() and odds.classmate > SURE
        return odds.classmate > _least_odds(token)


def _odds(wording: Wording, places: list[int], enrolled: set[int]) -> list[Odds]:
    """Asks the tagger about each place.

    It takes any strange word for a surname, and so the everyday word before it for a first name:
    "Will ANOVA be on the exam?" That word is judged again, with a plain noun after it.
    """
    tagger, tokens = shipped_tagger(), wording.tokens
    odds = dict(zip(places, tagger.odds(tokens, places), strict=True))
    for place in places:
        after = place + 1
        if after == len(tokens) or fold(tokens[place]) not in name_lists()["also words"]:
            continue
        may_be_name = after in enrolled or (after in odds and odds[after].anyone > POSSIBLE)
        if wording.is_term(after) and not may_be_name:
            before, rest = tokens[max(0, place - FAR) : after], tokens[after + 1 : after + FAR]
            [odds[place]] = tagger.odds([*before, _ANY_THING, *rest], [len(before) - 1])
    return list(odds.values())


def _may_be_in_a_subject(token: str) -> bool:
    """As in "Section B", "Lab 2" and "C++"."""
    return token[0].isupper() or token[0].isdigit() or token in "+#"


def _is_surname(wording: Wording, place: int, odds: Odds) -> bool:
    """Judges a word that follows a name."""
    token, before = wording.tokens[place], wording.tokens[place - 1]
    is_alike = token.istitle() and before.istitle() and not wording.is_code(place)
    if not (is_alike and wording.is_english):
        return False
    least = POSSIBLE if parts_of_speech().get(token) == "NNP" else PROBABLE
    return odds.anyone > least or not is_everyday(token.lower())


def _least_odds(token: str) -> float:
    """The more a word of an English text looks like a name, the less its neighbours must say."""
    key, lists = fold(token), name_lists()
    if key in lists["first names"]:
        return POSSIBLE
    if key in lists["also words"]:
        return PROBABLE if token.islower() else PLAUSIBLE
    if is_everyday(token.lower()) or key in lists["famous"]:
        return SURE
    return PLAUSIBLE if token.istitle() else PROBABLE
