"""Words the direct answer to a question on one point."""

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


def is_outweighed(stance: Stance, ratings: Ratings) -> bool:
    """Says whether a closed question answers better than the comments do."""
    answers = max((rating.count for rating in ratings.shown), default=0)
    return answers >= stance.all.number


def direct_answer(stance: Stance, *, is_feared: bool, is_aside: bool = False) -> Line:
    """Says which way those who spoke to the point lean, and how many they are.

    Where the question is whether something `is_feared` is so, others' praise does not deny it.
    It gives no verdict where it `is_aside` to a closed question, or none was asked for.
    """
    against, favour = stance.against, stance.favour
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
    return labelled(_("In the comments") if is_aside else _lead(stance, is_feared), told)


def no_clear_match() -> Line:
    """Says that nothing was found, which is no all-clear."""
    return headed("No clear match was found. |Students may have put it in other words.")


def near_misses(overview: Overview) -> list[Line]:
    """Quotes the sentences that may be on the point after all."""
    lines = [quote_line(quote, overview.sources) for quote in overview.near_misses]
    title = note(_("Not counted, but near enough to be worth reading:"))
    return [title, *lines] if lines else []


def _lead(stance: Stance, is_feared: bool) -> str:
    """Gives a verdict only on what was found, and never on what was not."""
    against, favour = stance.against.number, stance.favour.number
    if is_feared and against >= FEWEST_TO_JUDGE:
        is_widespread = WIDESPREAD * against >= stance.among.number and against > favour
        return _("Yes") if is_widespread else _("Yes, for some")
    if against and (is_feared or not favour) and against < FEWEST_TO_JUDGE:
        return _("For a few") if is_feared else _("A problem for a few")
    if is_feared:
        return _("No clear match for that complaint")
    if max(against, favour) < FEWEST_TO_JUDGE:
        return _("Little to go on")
    if against >= PROBLEM_PREVAILS * favour:
        return _("Mostly a problem") if favour else _("A problem for some")
    if favour >= PRAISE_PREVAILS * against:
        return _("Mostly good, though not for all") if against else _("Well spoken of")
    return _("Views differ")


def _so_many(heads: Heads) -> str:
    return students(heads.number) if heads.students else comments(heads.number)
