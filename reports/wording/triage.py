"""Words what needs a teacher now: faults, and whatever else is urgent."""

from collections.abc import Iterator, Sequence

from reports.findings.parts import Faults
from reports.findings.records import FaultsAnswer, UrgentAnswer
from reports.wording import headlines, phrases
from reports.wording.document import Document, Line, led_by, note, plain
from reports.wording.phrases import count, verb

REPLIES = {True: " · staff have replied", False: " · no reply from staff", None: ""}


def reported_faults(finding: FaultsAnswer) -> Document:
    """Words the reports that something is broken."""
    found, among = finding.faults, headlines.of_all(finding)
    if not found.total:
        nothing = f"No report of a fault or an error was found in {among}."
        return [[plain(f"{nothing} For other problems, ask “what is wrong?”.")]]
    opening = f"{found.total:,} of {among} {verb(found.total, 'report')} a fault or an error."
    if found.open:
        opening += f" {found.open:,} {phrases.are(found.open)} without a reply from staff."
    return [[plain(opening)], list(_fault_lines(found, finding.overview.sources))]


def urgent(finding: UrgentAnswer) -> Document:
    """Words the open faults, then the unanswered questions, then the leading problems."""
    sources, problems = finding.overview.sources, finding.problems
    waiting = [
        count(number, noun)
        for number, noun in (
            (finding.faults.total, "reported fault"),
            (finding.unanswered.total, "question"),
        )
        if number
    ]
    opening = "No post is waiting for a reply."
    if waiting:
        opening = f"Waiting for a reply from staff: {' and '.join(waiting)}."
    elif "forums" not in sources and "chat" not in sources:
        opening = "These are survey answers, so the problems that most students raise come first."
    listed = [led_by(phrases.SECTION_TITLES["negative"])] if problems.causes else []
    for number, cause in enumerate(problems.causes, 1):
        listed += phrases.cause_lines(cause, number, sources)
    if rest := phrases.rest(problems):
        listed.append(note(rest))
    asked = phrases.quote_lines(finding.unanswered, sources)
    return [
        [plain(opening)],
        list(_fault_lines(finding.faults, sources)),
        [led_by("Unanswered"), *asked] if asked else [],
        listed,
    ]


def _fault_lines(faults: Faults, sources: Sequence[str]) -> Iterator[Line]:
    """Words each report under the name of its fault."""
    for report in faults.shown:
        yield led_by(report.label, REPLIES[report.is_replied])
        yield phrases.quote_line(report.quote, sources)
    if others := faults.total - len(faults.shown):
        yield note(f"And {count(others, 'more report')}.")
