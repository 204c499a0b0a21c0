"""Words the direct answer to a question on one point."""

from lexicons.locales import formats
from lexicons.locales.messages import _, ngettext
from reports.findings.parts import Heads, Overview, Ratings, Stance
from reports.wording.document import Line, headed, labelled, note
from reports.wording.phrases import comments, quote_line, students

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
    raising = ngettext(
        "{who} raises a problem", "{who} raise a problem", against.number, who=_so_many(against)
    )
    raising_with_this = ngettext(
        "{who} raises a problem with this",
        "{who} raise a problem with this",
        against.number,
        who=_so_many(against),
    )
    praising = ngettext(
        "{who} speaks well of it", "{who} speak well of it", favour.number, who=_so_many(favour)
    )
    answers = max((rating.count for rating in ratings.shown), default=0)
    if answers >= OUTWEIGHS_COMMENTS * stance.all.number:
        said = [text for heads, text in ((against, raising), (favour, praising)) if heads.number]
        told = ngettext("{n} answered, as below.", "{n} answered, as below.", answers)
        if said:
            told += " " + _("In their comments, {clauses}.", clauses=formats.all_of(said))
        return labelled(_("The survey asked about this"), told)
    if not (against.number or favour.number):
        touching = ngettext(
            "{who} touches on this.",
            "{who} touch on this.",
            stance.all.number,
            who=_so_many(stance.all),
        )
        return labelled(_("No clear view"), touching)
    if not favour.number:
        lead = _("A problem") if against.number >= FEWEST_TO_JUDGE else _("A problem for a few")
        return labelled(lead, f"{raising_with_this}.")
    if not against.number:
        lead = _("Going well") if favour.number >= FEWEST_TO_JUDGE else _("Too few to judge")
        return labelled(lead, _("{praising}, and no complaint was found.", praising=praising))
    if is_feared and against.number < PROBLEM_PREVAILS * favour.number:
        return labelled(_("A problem for some"), _both(raising_with_this, praising))
    if against.number >= PROBLEM_PREVAILS * favour.number:
        return labelled(_("Mostly a problem"), _both(raising, praising))
    if favour.number >= PRAISE_PREVAILS * against.number:
        return labelled(_("Mostly good, though not for all"), _both(praising, raising))
    return labelled(_("Views differ"), _both(raising, praising))


def nobody_spoke(ratings: Ratings) -> Line:
    """Says that no comment is on the point, which is no all-clear."""
    if ratings.shown:
        return headed("The survey asked about this, |though no comment was found on it.")
    return headed("Nobody spoke to this, |as far as Backrow can find.")


def near_misses(overview: Overview) -> list[Line]:
    """Quotes the complaints that may be on the point after all."""
    lines = [quote_line(quote, overview.sources) for quote in overview.near_misses]
    return (
        [note(_("The nearest complaints, which may be about something else:")), *lines]
        if lines
        else []
    )


def _so_many(heads: Heads) -> str:
    return students(heads.number) if heads.students else comments(heads.number)


def _both(clause: str, other_clause: str) -> str:
    return _("{clause}, and {other_clause}.", clause=clause, other_clause=other_clause)
