"""Takes students' names and contact details out of a text, and leaves other people's names in."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from lexicons.english import english_words
from lexicons.names import fold, name_endings, name_lists
from lexicons.stopwords import stopwords
from nlp.privacy.contacts import CODE, mask_contacts, mask_mentions
from nlp.privacy.name_context import (
    BARE,
    CERTAIN,
    EPONYM,
    KEEP,
    LIKELY,
    NONE,
    PERSON,
    POSSIBLE,
    Context,
)
from nlp.privacy.name_look import Look, is_capitalised, is_misspelt, is_word, look_of
from nlp.privacy.roster import WORD, Roster

NAME = "[name]"

_TOKEN = re.compile(rf"(?:https?://|www\.)\S+|\[name\]|{WORD}|['’][a-zS]{{1,2}}\b|\d+|\n\s*|\S")
_PARTICLES = frozenset(["de", "del", "da", "dos", "la", "van", "von", "der", "al", "el", "bin"])
_AFTER_A_VERB = frozenset(["i", "you", "we", "it", "the", "this", "there", "be", "do"])
_LIST_JOINS = ([","], ["and"], ["&"], ["n"], ["+"], ["or"], [",", "and"])
_LONGEST_NAME = 5


@dataclass(slots=True)
class Candidate:
    """A run of tokens that is masked if its `cue` is as strong as it `needs`."""

    first: int
    stop: int
    needs: int
    cue: int

    @property
    def masked(self) -> bool:
        return self.cue >= self.needs


class Masker:
    """Build one for a course, and call it on each text. Both lists are optional."""

    def __init__(
        self, student_names: Collection[str] = (), staff_names: Collection[str] = ()
    ) -> None:
        self._students = Roster(student_names)
        self._staff = Roster(staff_names)

    def __call__(self, text: str) -> str:
        text = mask_contacts(text)
        pieces, done = [], 0
        for start, end in sorted([*self._name_spans(text), *self._students.unspaced_spans(text)]):
            if start >= done:
                pieces += [text[done:start], NAME]
            done = max(done, end)
        # Mentions come last, so that the surname in "@Ana Silva" has gone with the first name.
        return mask_mentions("".join(pieces) + text[done:])

    def _name_spans(self, text: str) -> list[tuple[int, int]]:
        trimmed = text.rstrip()
        words = _TOKEN.findall(trimmed)
        context = Context([_key(word) for word in words])
        candidates = list(self._candidates(words, context))
        _spread(candidates, words, context)
        masked = [candidate for candidate in candidates if candidate.masked]
        if not masked:
            return []
        spans = [token.span() for token in _TOKEN.finditer(trimmed)]
        # In code, such as a path in a traceback, only the roster is trusted.
        prose = CODE.sub(lambda code: " " * len(code[0]), trimmed)
        return [
            (spans[name.first][0], spans[name.stop - 1][1])
            for name in masked
            if name.needs == NONE or prose[spans[name.first][0]] != " "
        ]

    def _candidates(self, words: list[str], context: Context) -> Iterator[Candidate]:
        enrolled, stop = self._students.parts, 0
        for first, word in enumerate(words):
            is_plain = look_of(word) is Look.WORD and context.keys[first] not in enrolled
            if first < stop or (is_plain and not (word.istitle() and context.introduces(first))):
                continue
            end = self._end_of_name(words, context, first)
            candidate = self._weigh(words, context, first, end)
            # An everyday word that proves to be no name may still stand before one.
            if candidate.masked or candidate.cue == KEEP or look_of(word) is Look.NAME:
                stop = end
            yield candidate

    def _end_of_name(self, words: list[str], context: Context, first: int) -> int:
        keys, stop = context.keys, first + 1
        for place in range(stop, min(first + _LONGEST_NAME, len(words))):
            word, key = words[place], keys[place]
            if (keys[stop - 1], key) in self._students.pairs:
                stop = place + 1
            elif key in _PARTICLES:
                continue
            elif key in stopwords() or key in name_lists()["not names"] or not word[0].isalpha():
                break
            elif _goes_on(words[first], word):
                stop = place + 1
            else:
                break
        return stop

    def _weigh(self, words: list[str], context: Context, first: int, stop: int) -> Candidate:
        word, parts = words[first], context.keys[first:stop]
        is_everyday = word.islower() and stopwords().issuperset(parts)
        if (set(pairwise(parts)) & self._students.pairs) - self._staff.pairs and not is_everyday:
            return Candidate(first, stop, NONE, CERTAIN)
        is_stray = word.islower() and look_of(word) is Look.UNKNOWN
        enrolled = not self._students.parts.isdisjoint(parts[:1] if is_stray else parts)
        needs = _needed_cue(word, context, first, stop, enrolled)
        before, after = context.before(first), context.after(first, stop)
        signs = not is_stray and context.is_signature(first, stop)
        if before == KEEP and context.key(first - 1) in (",", "\n") and (enrolled or signs):
            before = NONE  # "Thank you professor, Ana"
        if before == CERTAIN:
            cue = CERTAIN
        elif before == KEEP or self._is_someone_else(parts, enrolled, after):
            cue = KEEP
        elif before == after == POSSIBLE and word.islower():
            cue = LIKELY  # "what sunita did"
        else:
            cue = max(before, after, LIKELY if signs else context.surroundings(first, stop))
            if cue <= PERSON and context.is_doubtful(first):
                cue = NONE
        return Candidate(first, stop, needs, cue)

    def _is_someone_else(self, parts: list[str], enrolled: bool, after: int) -> bool:
        """A lone name that a student shares with a teacher or an author goes by what follows."""
        names = [*parts, *map(" ".join, pairwise(parts))]
        is_famous = after < LIKELY and not name_lists()["famous"].isdisjoint(names)
        known = is_famous or self._staff.parts.issuperset(parts)
        if enrolled:
            return after == EPONYM or (known and (after == KEEP or len(parts) > 1))
        return known or after <= KEEP


def _goes_on(first_word: str, word: str) -> bool:
    """Whether a word is more of the name that `first_word` begins."""
    if is_capitalised(first_word):
        return look_of(word) is Look.NAME or (is_capitalised(word) and not word.endswith("'t"))
    return look_of(word) in (Look.NAME, Look.UNKNOWN)


def _needed_cue(word: str, context: Context, first: int, stop: int, enrolled: bool) -> int:
    """The less a word looks like a name, the more its context has to say."""
    look, never = look_of(word), CERTAIN + 1
    if look is Look.NAME or (enrolled and not is_word(word)):
        return NONE if enrolled else BARE
    is_namelike = look is Look.NAME_OR_WORD or fold(word)[-3:] in name_endings()
    if look in (Look.UNKNOWN, Look.TERM) and is_capitalised(word):
        # A capital says nothing at the start of a sentence.
        is_term = look is Look.TERM or (context.starts_sentence(first) and is_misspelt(word))
        if (is_term and stop == first + 1) or context.suits_a_thing(first):
            return PERSON
        is_english = context.key(stop) in english_words()
        return BARE if is_namelike and is_english else POSSIBLE
    if context.suits_a_thing(first) or context.key(stop).isdigit():
        return never
    is_stopword = context.keys[first] in stopwords()
    if is_stopword and look is Look.WORD:
        return CERTAIN  # A student may be called He or An.
    is_verb = context.is_mark(first - 1) and context.key(stop) in _AFTER_A_VERB
    if is_verb and (is_stopword or not enrolled):
        return never  # "Hi, May I ask", "Hope you are well"
    after = context.after(first, stop)
    if is_capitalised(word):
        if after <= NONE and context.starts_sentence(first):
            return PERSON
        if enrolled:
            return NONE
        return LIKELY if look is Look.WORD else POSSIBLE
    # "My partner will do it" goes on in a way that "my partner will said so" does not.
    if context.is_mark(stop) or after > NONE or context.key(stop) == "for":
        return CERTAIN if look is Look.WORD else PERSON if is_namelike else LIKELY
    return never


def _spread(candidates: list[Candidate], words: list[str], context: Context) -> None:
    """A masked name vouches for those listed with it, and a verdict holds for its repetitions."""
    neighbours = [
        (left, right)
        for left, right in pairwise(candidates)
        if right.first - left.stop <= 2 and context.keys[left.stop : right.first] in _LIST_JOINS
    ]
    for known, other in [*neighbours, *((right, left) for left, right in reversed(neighbours))]:
        if (
            known.masked
            and other.cue != KEEP
            and (other.needs < PERSON or words[other.first][0].isupper())
        ):
            other.cue = max(other.cue, LIKELY)
    kept = {words[name.first] for name in candidates if name.cue == KEEP}
    sure = {
        word
        for name in candidates
        if name.masked and name.cue >= LIKELY
        for word in words[name.first : name.stop]
    }
    for name in candidates:
        if words[name.first] in kept and BARE <= name.cue <= PERSON:
            name.cue = NONE
        elif words[name.first] in sure and name.cue != KEEP:
            name.cue = max(name.cue, LIKELY)


@lru_cache(maxsize=20_000)
def _key(word: str) -> str:
    return word[0] if word[0] == "\n" else fold(word)
