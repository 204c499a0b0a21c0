"""Words the direct answer to a question on one point."""

from reports.findings.parts import Heads, Overview, Ratings, Stance
from reports.wording.document import Line, led_by, note
from reports.wording.phrases import count, quote_line, verb

# One side prevails with so many times the other. Praise needs more, as it reads as an all-clear.
PROBLEM_PREVAILS, PRAISE_PREVAILS = 2, 3
FEWEST_TO_JUDGE = 3
# A closed question with so many times more answers is the better guide.
OUTWEIGHS_COMMENTS = 4


def direct_answer(stance: Stance, ratings: Ratings, *, is_feared: bool) -> Line:
    """Says which way those who spoke to the point lean, and how many they are.

    Where the question is whether something `is_feared` is so, others' praise does not deny it.
    """
    against, favour = stance.against, stance.favour
    raising = f"{_so_many(against)} {verb(against.number, 'raise')} a problem"
    praising = f"{_so_many(favour)} {verb(favour.number, 'speak')} well of it"
    answers = max((rating.count for rating in ratings.shown), default=0)
    if answers >= OUTWEIGHS_COMMENTS * stance.all.number:
        said = [text for heads, text in ((against, raising), (favour, praising)) if heads.number]
        also = f" In their comments, {' and '.join(said)}." if said else ""
        return led_by("The survey asked about this: ", f"{answers:,} answered, as below.{also}")
    if not (against.number or favour.number):
        touching = f"{_so_many(stance.all)} {'touches' if stance.all.number == 1 else 'touch'}"
        return led_by("No clear view: ", f"{touching} on this.")
    if not favour.number:
        lead = "A problem" if against.number >= FEWEST_TO_JUDGE else "A problem for a few"
        return led_by(f"{lead}: ", f"{raising} with this.")
    if not against.number:
        lead = "Going well" if favour.number >= FEWEST_TO_JUDGE else "Too few to judge"
        return led_by(f"{lead}: ", f"{praising}, and no complaint was found.")
    if is_feared and against.number < PROBLEM_PREVAILS * favour.number:
        return led_by("A problem for some: ", f"{raising} with this, and {praising}.")
    if against.number >= PROBLEM_PREVAILS * favour.number:
        return led_by("Mostly a problem: ", f"{raising}, and {praising}.")
    if favour.number >= PRAISE_PREVAILS * against.number:
        return led_by("Mostly good, though not for all: ", f"{praising}, and {raising}.")
    return led_by("Views differ: ", f"{raising}, and {praising}.")


def nobody_spoke(ratings: Ratings) -> Line:
    """Says that no comment is on the point, which is no all-clear."""
    if ratings.shown:
        return led_by("The survey asked about this, ", "though no comment was found on it.")
    return led_by("Nobody spoke to this, ", "as far as Backrow can find.")


def near_misses(overview: Overview) -> list[Line]:
    """Quotes the complaints that may be on the point after all."""
    lines = [quote_line(quote, overview.sources) for quote in overview.near_misses]
    return (
        [note("The nearest complaints, which may be about something else:"), *lines]
        if lines
        else []
    )


def _so_many(heads: Heads) -> str:
    return count(heads.number, "student" if heads.students else "comment")
