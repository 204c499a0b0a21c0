"""Words the direct answer to a question on one point."""

from domain.query import Query
from lexicons.locales import formats
from lexicons.locales.messages import _, ngettext
from reports.findings.parts import Heads, Overview, Ratings, Stance
from reports.wording.document import Line, headed, labelled, note
from reports.wording.phrases import comments, quote_line, students

# One side prevails with so many times the other. Praise needs more, as it reads as an all-clear.
PROBLEM_PREVAILS, PRAISE_PREVAILS = 2, 3
FEWEST_TO_JUDGE = 3
# A plain yes needs one in so many of those who commented.
WIDESPREAD = 5


def is_outweighed(stance: Stance, query: Query, ratings: Ratings) -> bool:
    """Says whether a closed question answers better. It never hides a complaint that was found."""
    if query.polarity == "negative" and stance.against.number >= FEWEST_TO_JUDGE:
        return False
    return max((rating.count for rating in ratings.shown), default=0) >= stance.all.number


def direct_answer(stance: Stance, query: Query, *, is_aside: bool = False) -> Line:
    """Says which way those who spoke to the point lean, and how many they are.

    Where the question is whether something feared is so, others' praise does not deny it.
    It gives no verdict where it `is_aside` to a closed question, or none was asked for.
    """
    is_feared = query.polarity == "negative"
    against, favour = stance.against, stance.favour
    if is_feared and not against.number:
        # Praise of what there is says nothing of what is lacking, and would read as an all-clear.
        return no_clear_match()
    raising = ngettext(
        "{who} raises a problem", "{who} raise a problem", against.number, who=_so_many(against)
    )
    if is_feared:
        raising = ngettext(
            "{who} raises this", "{who} raise this", against.number, who=_so_many(against)
        )
    praising = ngettext(
        "{who} speaks well of it", "{who} speak well of it", favour.number, who=_so_many(favour)
    )
    touching = ngettext(
        "{who} touches on this", "{who} touch on this", stance.all.number, who=_so_many(stance.all)
    )
    said = [text for heads, text in ((against, raising), (favour, praising)) if heads.number]
    if not is_feared and favour.number > against.number:
        said.reverse()
    among = ngettext(
        "In all, {n} student commented.", "In all, {n} students commented.", stance.among.number
    )
    told = f"{formats.all_of(said or [touching])}. {among if stance.among.students else ''}".strip()
    has_verdict = not (is_aside or query.is_open)
    return labelled(_lead(stance, query) if has_verdict else _("In the comments"), told)


def no_clear_match() -> Line:
    """Says that nothing was found, which is no all-clear."""
    return headed("No clear match was found. |Students may have put it in other words.")


def near_misses(overview: Overview) -> list[Line]:
    """Quotes the sentences that may be on the point after all."""
    lines = [quote_line(quote, overview.sources) for quote in overview.near_misses]
    title = note(_("Not counted, but near enough to be worth reading:"))
    return [title, *lines] if lines else []


def _lead(stance: Stance, query: Query) -> str:
    """Gives a verdict only on what was found, and never on what was not."""
    against, favour = stance.against.number, stance.favour.number
    is_feared = query.polarity == "negative"
    if is_feared and against >= FEWEST_TO_JUDGE:
        is_widespread = WIDESPREAD * against >= stance.among.number and against > favour
        if query.names_a_fear:
            return _("Yes") if is_widespread else _("Yes, for some")
        return _("A problem") if is_widespread else _("A problem for some")
    if 0 < against < FEWEST_TO_JUDGE and (is_feared or not favour):
        return _("A problem for a few")
    if max(against, favour) < FEWEST_TO_JUDGE:
        return _("Little to go on")
    if against >= PROBLEM_PREVAILS * favour:
        return _("Mostly a problem") if favour else _("A problem for some")
    if favour >= PRAISE_PREVAILS * against:
        return _("Mostly good, though not for all") if against else _("Well spoken of")
    return _("Views differ")


def _so_many(heads: Heads) -> str:
    return students(heads.number) if heads.students else comments(heads.number)
