"""Words what has changed between two runs or two surveys, and a "you said, we did"."""

from datetime import date

from reports.findings.change.chance import Share
from reports.findings.quotes import shorten
from reports.findings.records import Changes, YouSaid
from reports.findings.reviews.records import (
    CauseChange,
    Claim,
    Cohort,
    Comparison,
    RatingChange,
    Response,
)
from reports.findings.surveys.pairs import Pair
from reports.findings.surveys.short_questions import short_question
from reports.wording import closed_questions, phrases
from reports.wording.document import Document, Line, led_by, note, plain, quoted
from reports.wording.phrases import FEWEST_FOR_A_PERCENTAGE, count

CLAIMS: dict[Claim, str] = {
    "gone": "Gone",
    "smaller": "Smaller",
    "same": "No clear change",
    "larger": "Larger",
    "new": "New",
}
HEADINGS = {"run": "Change since the last run", "survey": "Change from survey to survey"}
UNCHANGED_LISTED, CHANGED_LISTED, LONGEST_QUESTION = 4, 12, 140
NO_RUN = (
    "No earlier run has posts or surveys to compare with this one's. Backrow's admin can name one "
    "with `follows` in the config, and it may be only an imported file."
)
NO_SURVEY = "There are not two surveys to compare."
UNSAID = "[Put this point in your own words.]"
UNDONE = "[Say what you will do, or why it stays as it is.]"
GAPS = (UNSAID, UNDONE)
BY_CHANCE = (
    "“No clear change” means that chance could explain the difference. A change need not be "
    "your doing."
)


def changes(finding: Changes, today: date) -> Document:
    """Words a comparison or, where there is none, what became of the causes that were acted on."""
    if (compared := finding.comparison) is None:
        lacks = {"run": [NO_RUN], "survey": [NO_SURVEY], None: [NO_SURVEY, NO_RUN]}
        document = [[plain(" ".join(lacks[finding.query.against]))]]
        for cause in finding.acted_on:
            if cause.action:
                document.append([led_by(cause.label), quoted(phrases.action(cause.action))])
        return document
    most = None if finding.in_full else UNCHANGED_LISTED
    praise = compared.changed_praise[:most]
    return [
        [plain(cohorts(compared, today)), plain(verdict(compared))],
        _problems(compared.on("problem"), most),
        [led_by("Praise"), *(quoted(_in_a_line(cause)) for cause in praise)] if praise else [],
        _ratings(compared.ratings, most),
        [note(" ".join(cautions(compared)))],
    ]


def cohorts(compared: Comparison, today: date) -> str:
    """Says who is compared with whom."""
    before, now = (
        f"{title(compared, cohort)} ({_taking_part(compared, cohort, today)})"
        for cohort in (compared.before, compared.now)
    )
    return f"From {before} to {now}."


def title(compared: Comparison, cohort: Cohort) -> str:
    """Names one side of a comparison."""
    return cohort.course if compared.against == "run" else shorten(cohort.surveys[0], 60)


def verdict(compared: Comparison) -> str:
    """Sums up what became of the problems."""
    if not compared.has_writing:
        return "One of the two has too few comments for its problems to be compared."
    if not (claims := [cause.claim for cause in compared.on("problem")]):
        return "There is no problem to compare that several students raised."
    if set(claims) == {"same"}:
        return f"Of {count(len(claims), 'problem')}, none has changed beyond chance."
    told = [
        f"{number} {'with ' if claim == 'same' else ''}{words.lower()}"
        for claim, words in CLAIMS.items()
        if (number := claims.count(claim))
    ]
    return f"Of {count(len(claims), 'problem')}: {', '.join(told)}."


def cautions(compared: Comparison) -> list[str]:
    """Lists what a reader must know before trusting a comparison."""
    found = [BY_CHANCE]
    if compared.has_writing and compared.has_other_questions:
        found.append("The open questions differ, which can itself change what students bring up.")
    if number := compared.unnamed:
        found.append(f"Not listed: {count(number, 'problem')} whose words cannot be shown here.")
    return found


def share(part: Share) -> str:
    """Words a share of a cohort: "14 of 74 (19%)"."""
    told = f"{part.part:,} of {part.whole:,}"
    return f"{told} ({part.fraction:.0%})" if part.whole >= FEWEST_FOR_A_PERCENTAGE else told


def shares(cause: CauseChange) -> str:
    """Words a cause's earlier share and its later."""
    return f"{share(cause.before)} → {share(cause.now)}"


def acted(cause: CauseChange) -> str:
    """Words the note on a cause, if it has one."""
    if cause.note is None:
        return ""
    when = f"Acted on {phrases.day(cause.note.day)}"
    if not cause.note.text:
        return f"{when} {cause.note.day.year}, in the earlier run."
    return f"{when}: {shorten(cause.note.text, 120).rstrip('.')}."


def rating_claim(change: RatingChange) -> str:
    """Says whether a closed question's answers moved and, for scores, which way."""
    if not change.is_beyond_chance:
        return CLAIMS["same"]
    before, now = change.before.mean, change.now.mean
    if before is None or now is None:
        return "Changed"
    if change.now.good_end and change.now.agreeing is None:
        return "Better" if (now > before) == (change.now.good_end == "high") else "Worse"
    return "Higher" if now > before else "Lower"


def rating_lines(change: RatingChange, others: list[str]) -> list[Line]:
    """Words a closed question, and its answers before and after."""
    asked = short_question(change.now.question.text, LONGEST_QUESTION, others)
    head = led_by(asked, f" · {rating_claim(change).lower()}")
    return [head, *map(quoted, rating_figures(change))]


def rating_figures(change: RatingChange) -> list[str]:
    """Words a closed question's two summaries, or where it has none its two sets of counts."""
    if figures := closed_questions.change(Pair(change.before, change.now)):
        return [figures]
    return [
        f"{when} ({count(it.count, 'answer')}) · {closed_questions.option_counts(it)}"
        for when, it in (("Before", change.before), ("After", change.now))
    ]


def you_said(finding: YouSaid) -> Document:
    """Drafts a "you said, we did". Where the teacher noted no action, it leaves a gap."""
    if not finding.responses:
        return [[plain("There is nothing to draft yet: no problem is raised more than once.")]]
    sources = ", ".join(shorten(source, 60) for source in finding.sources)
    document = [[note(f"A draft for your students, from {sources}. Edit it before you share it.")]]
    for response in finding.responses:
        said = f"{response.name}."
        if response.is_quotation:
            said = f"[Put in your own words, as this is a student's: “{response.name}”]"
        document.append([led_by("You said: ", said), led_by("We did: ", _did(response))])
    if not all(response.notes for response in finding.responses):
        document.append([note("“We did” has only what was noted with “I've acted on this”.")])
    return document


def for_students(response: Response) -> str:
    """Words one point of the draft as it could be sent, with a gap for any student's words."""
    said = UNSAID if response.is_quotation else f"{response.name}."
    return f"You said: {said}\nWe did: {_did(response)}"


def _did(response: Response) -> str:
    return " ".join(f"{taken.text.rstrip('.')}." for taken in response.notes) or UNDONE


def _taking_part(compared: Comparison, cohort: Cohort, today: date) -> str:
    if not cohort.surveys:
        when = f", {phrases.period(cohort.posted, today)}" if cohort.posted else ""
        return f"{count(cohort.respondents, 'student')} who posted{when}"
    respondents = count(cohort.respondents, "respondent")
    if compared.against == "survey":
        return respondents
    titles = [shorten(survey, 40) for survey in cohort.surveys]
    named = " and ".join(titles) if len(titles) <= 2 else f"{len(titles)} surveys"
    return f"{respondents} to {named}"


def _problems(causes: list[CauseChange], most: int | None) -> list[Line]:
    telling = [cause for cause in causes if cause.note or cause.claim != "same"]
    others = causes[len(telling) :]
    shown = telling[: CHANGED_LISTED if most else None] + others[:most]
    lines = []
    for cause in shown:
        lines.append(led_by(cause.name, f" · {CLAIMS[cause.claim].lower()} · {shares(cause)}"))
        lines += [quoted(acted(cause))] if cause.note else []
    if rest := len(causes) - len(shown):
        lines.append(plain(f"And {rest:,} more, which the course's report lists."))
    return lines


def _in_a_line(cause: CauseChange) -> str:
    return f"{cause.name} · {CLAIMS[cause.claim].lower()} · {shares(cause)}"


def _ratings(ratings: list[RatingChange], most: int | None) -> list[Line]:
    changed = sum(change.is_beyond_chance for change in ratings)
    shown = ratings[: min(max(changed, most), CHANGED_LISTED) if most else None]
    wordings = [change.now.question.text for change in ratings]
    lines = [line for change in shown for line in rating_lines(change, wordings)]
    if rest := len(ratings) - len(shown):
        lines.append(plain(f"And {count(rest, 'more closed question')}."))
    return lines
