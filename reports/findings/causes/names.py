"""Names a cause: as a teacher or a large model has, by its statement, or by a student's words."""

from lexicons.catalogue import catalogue
from lexicons.languages.words import spaced
from lexicons.locales.messages import _
from nlp.causes.terms import shared_terms
from reports.findings.quotes import PRONOUN
from store.reading.records import CauseWordings, Wording

LONGEST_NAME = 110
FEWEST_WORDS = 3
# One comment is a cause only where its sentence makes a good name.
LEAST_TITLE_ALONE = 0.5


def name(cause: CauseWordings, *, is_question: bool) -> str | None:
    """Returns a cause's name, or None where nothing that may be quoted would make one."""
    if written := cause.given_name or cause.proposed_name:
        return written
    if stated := catalogue().get(cause.statement or ""):
        if term := _term(cause.wordings, stated.id):
            return _("{cause}: {term}", cause=stated.title, term=term)
        if not stated.needs_subject:
            return stated.title
    if is_question and (term := _term(cause.wordings, None)):
        return _("Questions about {term}", term=term)
    whole = [wording for wording in cause.wordings if len(wording.sentence) <= LONGEST_NAME]
    best = max(whole, key=_merit, default=None)
    if best is None or (len(cause.wordings) == 1 and best.title < LEAST_TITLE_ALONE):
        return None
    words = " ".join(best.sentence.split()).lstrip("-*•–> ").rstrip(".!,; 。！，、،")
    return words[:1].upper() + words[1:]


def _term(wordings: list[Wording], statement: str | None) -> str | None:
    """Finds the thing that most of the comments name in English, the language of the name."""
    english = [(each.sentence, each.target) for each in wordings if each.language == "en"]
    terms = shared_terms(english, statement)
    return next((str(term) for term in terms if 2 * len(term.holders) > len(wordings)), None)


def _merit(wording: Wording) -> tuple[bool, float, str]:
    words = spaced(wording.sentence).split()
    is_vague = len(words) < FEWEST_WORDS or bool(PRONOUN.match(words[0]))
    merit = wording.fit + 0.4 * wording.title - 0.1 * is_vague
    return wording.language == "en", merit, wording.sentence
