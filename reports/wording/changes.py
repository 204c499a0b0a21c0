"""Words what has changed between two runs or two surveys."""

from datetime import date

from lexicons.locales import formats
from lexicons.locales.messages import N_, _, ngettext
from reports.findings.change.chance import Share
from reports.findings.quotes import shorten
from reports.findings.records import Changes
from reports.findings.reviews.records import CauseChange, Claim, Cohort, Comparison, RatingChange
from reports.findings.surveys.pairs import Pair
from reports.findings.surveys.short_questions import short_question
from reports.wording import closed_questions, phrases
from reports.wording.document import Document, Line, led_by, note, plain, quoted, with_facts
from reports.wording.phrases import FEWEST_FOR_A_PERCENTAGE

CLAIMS: dict[Claim, str] = {
    "gone": N_("Gone"),
    "smaller": N_("Smaller"),
    "same": N_("No clear change"),
    "larger": N_("Larger"),
    "new": N_("New"),
}
HEADINGS = {"run": N_("Change since the last run"), "survey": N_("Change from survey to survey")}
UNCHANGED_LISTED, CHANGED_LISTED, LONGEST_QUESTION = 4, 12, 140
NO_RUN = N_(
    "No earlier run has posts or surveys to compare with this one's. Backrow's admin "
    "can name one with `follows` in the config, and it may be only an imported file."
)
NO_SURVEY = N_("There are not two surveys to compare.")
BY_CHANCE = N_(
    "“No clear change” means that chance could explain the difference. A change need "
    "not be your doing."
)


def changes(finding: Changes, today: date) -> Document:
    """Words a comparison or, where there is none, what became of the causes that were acted on."""
    if (compared := finding.comparison) is None:
        lacks = {"run": [NO_RUN], "survey": [NO_SURVEY], None: [NO_SURVEY, NO_RUN]}
        document = [[plain(" ".join(map(_, lacks[finding.query.against])))]]
        for cause in finding.acted_on:
            if cause.action:
                document.append([led_by(cause.label), quoted(phrases.action(cause.action))])
        return document
    most = None if finding.in_full else UNCHANGED_LISTED
    praise = [" · ".join([cause.name, *_facts(cause)]) for cause in compared.changed_praise[:most]]
    return [
        [plain(cohorts(compared, today)), plain(verdict(compared))],
        _problems(compared.on("problem"), most),
        [led_by(_("Praise")), *map(quoted, praise)] if praise else [],
        _ratings(compared.ratings, most),
        [note(" ".join(cautions(compared)))],
    ]


def cohorts(compared: Comparison, today: date) -> str:
    """Says who is compared with whom."""
    before, now = (
        f"{title(compared, cohort)} ({_taking_part(compared, cohort, today)})"
        for cohort in (compared.before, compared.now)
    )
    return _("From {before} to {now}.", before=before, now=now)


def title(compared: Comparison, cohort: Cohort) -> str:
    """Names one side of a comparison."""
    return cohort.course if compared.against == "run" else shorten(cohort.surveys[0], 60)


def verdict(compared: Comparison) -> str:
    """Sums up what became of the problems."""
    if not compared.has_writing:
        return _("One of the two has too few comments for its problems to be compared.")
    if not (claims := [cause.claim for cause in compared.on("problem")]):
        return _("There is no problem to compare that several students raised.")
    if set(claims) == {"same"}:
        return ngettext(
            "Of {n} problem, none has changed beyond chance.",
            "Of {n} problems, none has changed beyond chance.",
            len(claims),
        )
    so_many = {
        "gone": ngettext("{n} gone", "{n} gone", claims.count("gone")),
        "smaller": ngettext("{n} smaller", "{n} smaller", claims.count("smaller")),
        "same": ngettext(
            "{n} with no clear change", "{n} with no clear change", claims.count("same")
        ),
        "larger": ngettext("{n} larger", "{n} larger", claims.count("larger")),
        "new": ngettext("{n} new", "{n} new", claims.count("new")),
    }
    told = ", ".join(words for claim, words in so_many.items() if claim in claims)
    return ngettext(
        "Of {n} problem: {changes}.", "Of {n} problems: {changes}.", len(claims), changes=told
    )


def cautions(compared: Comparison) -> list[str]:
    """Lists what a reader must know before trusting a comparison."""
    found = [_(BY_CHANCE)]
    if compared.has_writing and compared.has_other_questions:
        found.append(
            _("The open questions differ, which can itself change what students bring up.")
        )
    if number := compared.unnamed:
        found.append(
            ngettext(
                "Not listed: {n} problem whose words cannot be shown here.",
                "Not listed: {n} problems whose words cannot be shown here.",
                number,
            )
        )
    return found


def share(part: Share) -> str:
    """Words a share of a cohort: "14 of 74 (19%)"."""
    told = phrases.part_of(part.part, part.whole)
    if part.whole < FEWEST_FOR_A_PERCENTAGE:
        return told
    return f"{told} ({formats.percentage(part.fraction)})"


def shares(cause: CauseChange) -> str:
    """Words a cause's earlier share and its later."""
    return f"{share(cause.before)} → {share(cause.now)}"


def acted(cause: CauseChange) -> str:
    """Words the note on a cause, if it has one."""
    if cause.note is None:
        return ""
    if not cause.note.text:
        return _("Acted on {day}, in the earlier run.", day=formats.day_and_year(cause.note.day))
    return phrases.acted_on(cause.note.day, cause.note.text)


def more_closed_questions(number: int) -> Line:
    """Says how many closed questions are not listed."""
    return plain(
        ngettext("And {n} more closed question.", "And {n} more closed questions.", number)
    )


def rating_claim(change: RatingChange) -> str:
    """Says whether a closed question's answers moved and, for scores, which way."""
    if not change.is_beyond_chance:
        return _(CLAIMS["same"])
    before, now = change.before.mean, change.now.mean
    if before is None or now is None:
        return _("Changed")
    if change.now.good_end and change.now.agreeing is None:
        return _("Better") if (now > before) == (change.now.good_end == "high") else _("Worse")
    return _("Higher") if now > before else _("Lower")


def rating_lines(change: RatingChange, others: list[str]) -> list[Line]:
    """Words a closed question, and its answers before and after."""
    asked = short_question(change.now.question.text, LONGEST_QUESTION, others)
    head = led_by(asked, f" · {_in_passing(rating_claim(change))}")
    return [head, *map(quoted, rating_figures(change))]


def rating_figures(change: RatingChange) -> list[str]:
    """Words a closed question's two summaries, or where it has none its two sets of counts."""
    if figures := closed_questions.change(Pair(change.before, change.now)):
        return [figures]
    return [
        f"{when} ({phrases.answers(it.count)}) · {closed_questions.option_counts(it)}"
        for when, it in ((_("Before"), change.before), (_("After"), change.now))
    ]


def _taking_part(compared: Comparison, cohort: Cohort, today: date) -> str:
    number = cohort.respondents
    if not cohort.surveys:
        posters = ngettext("{n} student who posted", "{n} students who posted", number)
        return f"{posters}, {phrases.period(cohort.posted, today)}" if cohort.posted else posters
    if compared.against == "survey":
        return ngettext("{n} respondent", "{n} respondents", number)
    named = formats.all_of([shorten(survey, 40) for survey in cohort.surveys])
    if len(cohort.surveys) > 2:
        named = ngettext("{n} survey", "{n} surveys", len(cohort.surveys))
    return ngettext(
        "{n} respondent to {surveys}", "{n} respondents to {surveys}", number, surveys=named
    )


def _in_passing(claim: str) -> str:
    """Lowers only the first letter, since a German noun keeps its capital."""
    return claim[:1].lower() + claim[1:]


def _problems(causes: list[CauseChange], most: int | None) -> list[Line]:
    telling = [cause for cause in causes if cause.note or cause.claim != "same"]
    others = causes[len(telling) :]
    shown = telling[: CHANGED_LISTED if most else None] + others[:most]
    lines = []
    for cause in shown:
        lines.append(with_facts(cause.name, *_facts(cause)))
        lines += [quoted(acted(cause))] if cause.note else []
    if rest := len(causes) - len(shown):
        lines.append(
            plain(
                ngettext(
                    "And {n} more, which the course's report lists.",
                    "And {n} more, which the course's report lists.",
                    rest,
                )
            )
        )
    return lines


def _facts(cause: CauseChange) -> list[str]:
    return [_in_passing(_(CLAIMS[cause.claim])), shares(cause)]


def _ratings(ratings: list[RatingChange], most: int | None) -> list[Line]:
    changed = sum(change.is_beyond_chance for change in ratings)
    shown = ratings[: min(max(changed, most), CHANGED_LISTED) if most else None]
    wordings = [change.now.question.text for change in ratings]
    lines = [line for change in shown for line in rating_lines(change, wordings)]
    if rest := len(ratings) - len(shown):
        lines.append(more_closed_questions(rest))
    return lines
