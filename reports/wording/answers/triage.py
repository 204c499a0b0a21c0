"""Words what needs a teacher now: faults, unanswered posts and the leading problems."""

from collections.abc import Iterator, Sequence

from lexicons.locales import formats
from lexicons.locales.messages import N_, _, ngettext
from reports.findings.parts import Faults
from reports.findings.records import FaultsAnswer, UnansweredPosts, UrgentAnswer
from reports.wording import counted, phrases
from reports.wording.answers.stances import near_misses
from reports.wording.document import Document, Line, led_by, note, plain

REPLIES = {True: N_("staff have replied"), False: N_("no reply from staff")}


def reported_faults(finding: FaultsAnswer) -> Document:
    """Words the reports that something is broken."""
    found, among = finding.faults, counted.of_all(finding)
    sources, suspects = finding.overview.sources, finding.overview.near_misses
    if suspects and not found.total:
        may = _("These comments may report a fault or an error.")
        return [[plain(may)], [phrases.quote_line(quote, sources) for quote in suspects]]
    if not found.total:
        nothing = _("No clear match for a fault or an error among {comments}.", comments=among)
        return [[plain(f"{nothing} " + _("For other problems, ask “what is wrong?”."))]]
    opening = ngettext(
        "{n} of {comments} reports a fault or an error.",
        "{n} of {comments} report a fault or an error.",
        found.total,
        comments=among,
    )
    if found.open:
        opening += " " + ngettext(
            "{n} is without a reply from staff.", "{n} are without a reply from staff.", found.open
        )
    return [[plain(opening)], list(_fault_lines(found, sources)), near_misses(finding.overview)]


def unanswered(finding: UnansweredPosts) -> Document:
    """Words the questions that wait for a reply."""
    waiting = ngettext(
        "{n} question without a reply from staff, among {comments}.",
        "{n} questions without a reply from staff, among {comments}.",
        finding.posts.total,
        comments=counted.of_all(finding),
    )
    return [
        [plain(waiting)],
        phrases.quote_lines(finding.posts, finding.overview.sources),
        list(phrases.other_languages(finding.overview)),
    ]


def urgent(finding: UrgentAnswer) -> Document:
    """Words the open faults, then the unanswered questions, then the leading problems."""
    sources, problems = finding.overview.sources, finding.problems
    waiting = []
    if faults := finding.faults.total:
        waiting.append(ngettext("{n} reported fault", "{n} reported faults", faults))
    if questions := finding.unanswered.total:
        waiting.append(ngettext("{n} question", "{n} questions", questions))
    opening = _("No post is waiting for a reply.")
    if waiting:
        opening = _("Waiting for a reply from staff: {posts}.", posts=formats.all_of(waiting))
    elif _("forums") not in sources and _("chat") not in sources:
        opening = _(
            "These are survey answers, so the problems that most students raise come first."
        )
    listed = [led_by(_(phrases.SECTION_TITLES["negative"]))] if problems.causes else []
    for number, cause in enumerate(problems.causes, 1):
        listed += phrases.cause_lines(cause, number, sources)
    if rest := phrases.rest(problems):
        listed.append(note(rest))
    asked = phrases.quote_lines(finding.unanswered, sources)
    return [
        [plain(opening)],
        list(_fault_lines(finding.faults, sources)),
        [led_by(_("Unanswered")), *asked] if asked else [],
        listed,
    ]


def _fault_lines(faults: Faults, sources: Sequence[str]) -> Iterator[Line]:
    """Words each report under the name of its fault."""
    for report in faults.shown:
        replied = "" if report.is_replied is None else f" · {_(REPLIES[report.is_replied])}"
        yield led_by(report.label, replied)
        yield phrases.quote_line(report.quote, sources)
    if others := faults.total - len(faults.shown):
        yield note(ngettext("And {n} more report.", "And {n} more reports.", others))
