"""Words which comments an answer counts, and how many of them say something.

Where some were set aside, only those "that could be read" are spoken of.
"""

from lexicons.locales.messages import N_, _, ngettext, npgettext
from lexicons.locales.names import called
from reports.findings.records import OnComments
from reports.wording import phrases

# What is said if the one comment does not, and if it does.
ONE_COMMENT = {
    "negative": (N_("{only_comment} names no problem"), N_("{only_comment} raises a problem")),
    "neutral": (N_("{only_comment} is not neutral"), N_("{only_comment} is neutral")),
    "positive": (N_("{only_comment} has no praise"), N_("{only_comment} has praise")),
}
NO_COMMENT = {
    "negative": N_("None of the {comments} raises a problem"),
    "neutral": N_("None of the {comments} is neutral"),
    "positive": N_("None of the {comments} has praise"),
}


def of_all(finding: OnComments) -> str:
    """Words the comments that are counted: "74 comments on lectures"."""
    query, total = finding.query, finding.tally.total
    subject = called(query.subject.name) if query.subject else None
    if finding.overview.other_languages:
        if query.point:
            return npgettext(
                "after of, in or among",
                "{n} comment on this that could be read",
                "{n} comments on this that could be read",
                total,
            )
        if subject:
            return npgettext(
                "after of, in or among",
                "{n} comment on {subject} that could be read",
                "{n} comments on {subject} that could be read",
                total,
                subject=subject,
            )
        return npgettext(
            "after of, in or among",
            "{n} comment that could be read",
            "{n} comments that could be read",
            total,
        )
    if query.point:
        return npgettext(
            "after of, in or among", "{n} comment on this", "{n} comments on this", total
        )
    if subject:
        return npgettext(
            "after of, in or among",
            "{n} comment on {subject}",
            "{n} comments on {subject}",
            total,
            subject=subject,
        )
    return phrases.among_comments(total)


def how_many(finding: OnComments, polarity: str) -> str:
    """Says in a clause how many of the comments raise a problem, are neutral or have praise."""
    number, among = finding.tally.of(polarity), of_all(finding)
    is_all_clear = polarity == "negative" and not number and finding.query.is_on_something
    if is_all_clear and (negative := finding.tally.negative):
        return ngettext(
            "{n} of {comments} is negative",
            "{n} of {comments} are negative",
            negative,
            comments=among,
        )
    if is_all_clear:
        return _("No clear complaint was picked out of {comments}", comments=among)
    if finding.tally.total == 1:
        return _(ONE_COMMENT[polarity][bool(number)], only_comment=_the_only(finding))
    if not number:
        return _(NO_COMMENT[polarity], comments=among)
    if polarity == "negative":
        return ngettext(
            "{n} of {comments} raises a problem",
            "{n} of {comments} raise a problem",
            number,
            comments=among,
        )
    if polarity == "neutral":
        return ngettext(
            "{n} of {comments} is neutral", "{n} of {comments} are neutral", number, comments=among
        )
    return ngettext(
        "{n} of {comments} has praise", "{n} of {comments} have praise", number, comments=among
    )


def _the_only(finding: OnComments) -> str:
    query, is_partial = finding.query, finding.overview.other_languages
    if query.point:
        return (
            _("The only comment on this that could be read")
            if is_partial
            else _("The only comment on this")
        )
    if not query.subject:
        return _("The only comment that could be read") if is_partial else _("The only comment")
    if is_partial:
        return _(
            "The only comment on {subject} that could be read", subject=called(query.subject.name)
        )
    return _("The only comment on {subject}", subject=called(query.subject.name))
