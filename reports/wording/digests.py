"""Puts a digest or an alert into words."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from lexicons.locales import formats
from lexicons.locales.messages import N_, _, ngettext
from reports.findings.parts import Cause, Ratings, Week
from reports.findings.records import Digest
from reports.findings.surveys.pairs import with_partners
from reports.findings.surveys.ratings import discontent
from reports.wording import headlines, phrases
from reports.wording.closed_questions import rating_lines
from reports.wording.document import Document, Line, Run, labelled, led_by, note, plain, with_facts
from store.reading.records import Rating

QUIET_WEEK = 3
RATINGS_IN_A_DIGEST, LONGEST_QUESTION = 3, 80
NOT_FOR_APPRAISAL = N_("For improving the course, not for appraisal.")
BARS = "▁▂▃▄▅▆▇█"


def digest_document(finding: Digest, today: date) -> Document:
    """Puts a digest into words. A quiet week takes one line."""
    if _is_quiet(finding):
        return [_opening(finding, today)]
    mood = _mood(finding, _("the week before") if _is_weekly(finding) else _("the weeks before"))
    figures = [*mood, *_ratings(finding.ratings), *_chart(finding.weeks)]
    paragraphs = [
        [
            *_opening(finding, today),
            *_to_fix(finding),
            *_changes(finding.problems.causes),
            *figures,
        ],
        _problems(finding),
        list(_followed(finding)),
        _acted_on(finding),
        list(phrases.aside(finding.praise, _("Going well"))),
        list(_unanswered(finding)),
        [
            *phrases.other_languages(finding.overview),
            note(_(NOT_FOR_APPRAISAL)),
        ],
    ]
    return [paragraph for paragraph in paragraphs if paragraph]


def brief_digest_document(finding: Digest, today: date, onward: list[Line]) -> Document:
    """Words a digest for a narrow chat with no buttons. `onward` says how to get the rest."""
    ending = [*onward, *phrases.other_languages(finding.overview), note(_(NOT_FOR_APPRAISAL))]
    if _is_quiet(finding):
        return [_opening(finding, today), ending]
    share = [plain(headlines.share(finding, "negative", None))] if finding.tally.total else []
    leading = _by_interest(finding.ratings)[:1]
    waiting = finding.unanswered
    praise = replace(finding.praise, causes=finding.praise.causes[:1])
    paragraphs = [
        [*_opening(finding, today), *_to_fix(finding), *share],
        _problems(finding),
        list(_followed(finding)),
        list(rating_lines(leading, LONGEST_QUESTION, finding.ratings.before)),
        [
            *_acted_on(finding),
            *phrases.aside(praise, _("Going well")),
            *(
                Line(
                    [
                        labelled(_("Unanswered")).runs[0],
                        Run(phrases.posts(waiting.total), url=q.url),
                    ]
                )
                for q in waiting.shown[:1]
            ),
        ],
        ending,
    ]
    return [paragraph for paragraph in paragraphs if paragraph]


def _is_weekly(finding: Digest) -> bool:
    since, until = finding.query.since, finding.query.until
    return not (since and until) or (until - since).days < 7


def _is_quiet(finding: Digest) -> bool:
    has_news = (
        finding.problems.count
        or finding.problems.unexplained
        or finding.acted_on.causes
        or finding.unanswered.shown
        or finding.ratings.shown
        or any(subject.tally.total for subject in finding.followed)
        or finding.overview.other_languages
    )
    return finding.tally.total <= QUIET_WEEK and not has_news


def _opening(finding: Digest, today: date) -> list[Line]:
    """Words the title, which says so if the week was quiet, and warns of any failing source."""
    heading = _("Weekly digest") if _is_weekly(finding) else _("Survey digest")
    title = headlines.title(heading, finding, today)
    if _is_quiet(finding):
        quiet = ngettext(
            ": a quiet week, with {n} comment and no complaint.",
            ": a quiet week, with {n} comments and no complaint.",
            finding.tally.total,
        )
        title = Line([*title.runs, Run(quiet)])
    return [title, *(plain(phrases.stale(name, since)) for name, since in finding.stale.items())]


def _problems(finding: Digest) -> list[Line]:
    return [
        line
        for number, cause in enumerate(finding.problems.causes, 1)
        for line in phrases.cause_lines(cause, number, finding.overview.sources)
    ]


def _acted_on(finding: Digest) -> list[Line]:
    causes = finding.acted_on.causes
    return [led_by(c.label, f" · {phrases.action(c.action)}") for c in causes if c.action]


def _changes(causes: list[Cause]) -> Iterator[Line]:
    for claim, label in (("new", _("New")), ("rising", _("Rising"))):
        if labels := [c.label for c in causes if c.trend and c.trend.claim == claim]:
            yield labelled(label, "; ".join(labels))


def _to_fix(finding: Digest) -> Iterator[Line]:
    """Words the newest fault that has no reply from staff, in one line."""
    for report in finding.open_faults.shown:
        others = finding.open_faults.total - 1
        more = ngettext(
            "(and {n} more report with no reply)", "(and {n} more reports with no reply)", others
        )
        fault = _("To fix: {fault}", fault=report.label)
        said = phrases.quote_line(report.quote).runs
        yield Line([Run(f"{fault} ", bold=True), *said, Run(f"  {more}" if others else "")])


def _followed(finding: Digest) -> Iterator[Line]:
    for subject in finding.followed:
        total, problems = subject.tally.total, subject.tally.problems
        facts = [phrases.comments(total) if total else _("nobody spoke of it")]
        if problems:
            facts.append(ngettext("{n} raises a problem", "{n} raise a problem", problems))
        yield with_facts(_("Following: {subject}", subject=subject.name), *facts)
        yield from (phrases.quote_line(q, finding.overview.sources) for q in subject.quotes)


def _mood(finding: Digest, earlier: str) -> list[Line]:
    """A score has a line of its own, to stand next to the ratings."""
    if not finding.tally.total:
        none = _("No comments this week.")
        if finding.overview.other_languages:
            none = _("No comments that could be read this week.")
        return [] if finding.ratings.shown else [plain(none)]
    lines = [
        f"{headlines.share(finding, 'negative', earlier)} {headlines.balance(finding.tally)}",
        headlines.score(finding),
    ]
    return [plain(line.rstrip()) for line in lines if line]


def _by_interest(rated: Ratings) -> list[Rating]:
    """Puts first the closed questions that moved most, or else that show most discontent."""

    def moved(rating: Rating) -> float:
        before = rated.before(rating)
        if before is None or before.mean is None or rating.mean is None:
            return 0
        return abs(rating.mean - before.mean)

    return sorted(rated.shown, key=lambda r: (-moved(r), -discontent(r), r.mean is None))


def _ratings(rated: Ratings) -> Iterator[Line]:
    ratings = _by_interest(rated)
    is_one_more = len(ratings) == RATINGS_IN_A_DIGEST + 1
    shown = with_partners(ratings[: RATINGS_IN_A_DIGEST + is_one_more], ratings)
    yield from rating_lines(shown, LONGEST_QUESTION, rated.before)
    if others := len(ratings) - len(shown):
        yield plain(
            ngettext(
                "And {n} more rating: ask “how did they rate the course?”",
                "And {n} more ratings: ask “how did they rate the course?”",
                others,
            )
        )


def _chart(weeks: list[Week]) -> Iterator[Line]:
    counts = [week.tally.problems for week in weeks]
    if len(counts) > 1 and (most := max(counts)):
        bars = "".join(BARS[round((len(BARS) - 1) * number / most)] for number in counts)
        told = _(
            "Problems by week since {day}, peak {most}", day=formats.day(weeks[0].start), most=most
        )
        yield Line([Run(f"{bars} {told}")], "chart")


def _unanswered(finding: Digest) -> Iterator[Line]:
    if finding.unanswered.shown:
        yield led_by(_("Unanswered: {number}", number=str(finding.unanswered.total)))
        yield from phrases.quote_lines(finding.unanswered, finding.overview.sources)


def spike_document(course: str, cause: Cause) -> Document:
    """Words the alert that many students have just raised a cause."""
    raised = ngettext(
        "{n} student has just raised this.",
        "{n} students have just raised this.",
        cause.students or cause.count,
    )
    return [[labelled(course, raised), *phrases.cause_lines(cause)]]
