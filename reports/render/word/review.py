"""A course review that its teacher can edit."""

from datetime import date

from lexicons.locales import formats
from lexicons.locales.messages import N_, _, ngettext
from reports.findings.parts import Cause, Section
from reports.findings.quotes import shorten
from reports.findings.reviews.course_review import (
    AnsweredQuestion,
    CourseReview,
    Writing,
    course_review,
)
from reports.findings.reviews.records import Comparison, RatingChange
from reports.findings.surveys.short_questions import short_question
from reports.render.word.paper import Cell, Paper
from reports.wording import changes, closed_questions, phrases
from reports.wording.phrases import FEWEST_FOR_A_PERCENTAGE
from store.database import Store
from store.reading.course import CourseReader
from store.reading.records import Rating

LONGEST_QUESTION = 300
FOOTER = N_("For improving the course, not for appraisal. It quotes students: share it with care.")
METHOD = N_(
    "A model grouped the comments, and some will be misplaced. One may make several "
    "points. Quotes are students' own words, with names and contact details masked. "
    "Those who respond may not speak for the whole class."
)


def render_review(store: Store, course: str, today: date) -> bytes:
    """Renders a course's review as a .docx file. Call it inside a snapshot."""
    review = course_review(CourseReader(store, course))
    paper = Paper(_("Course review: {course}", course=review.course.name), _(FOOTER), today)
    about = [_("Drafted by Backrow on {day}.", day=formats.day_and_year(today))]
    if review.span:
        about.insert(0, _("Comments of {period}.", period=phrases.period(review.span, date.min)))
    paper.note(" ".join(about))
    _responses(paper, review)
    if review.in_all.comments:
        paper.heading(_("Main points"))
        _writing(paper, review.in_all)
    _changes(paper, review, today)
    _actions(paper, review)
    paper.heading(_("Reflection and plan"))
    paper.paragraph(_("[What you make of this, and what you will change for the next run.]"))
    for survey in review.surveys:
        paper.heading(shorten(survey.title, 120))
        wordings = [each.question.text for each in survey.questions]
        for each in survey.questions:
            _question(paper, each, wordings)
    if review.posts.comments and review.surveys:
        paper.heading(_("Forums and chat"))
        _writing(paper, review.posts)
    paper.note(_(METHOD))
    return paper.as_bytes()


def _responses(paper: Paper, review: CourseReview) -> None:
    paper.heading(_("Responses"))
    rows = [(survey.title, survey.respondents, survey.comments) for survey in review.surveys]
    if review.posts.comments:
        rows.append((_("Forums and chat"), review.posters, review.posts.comments))
    if rows:
        paper.table(
            [(_("Source"), 64), (">" + _("Students"), 18), (">" + _("Comments"), 18)],
            [
                (shorten(title, 120), formats.number(people), formats.number(said))
                for title, people, said in rows
            ],
        )
    else:
        paper.paragraph(_("There are no responses to show yet."))
    if review.other_languages:
        paper.note(
            ngettext(
                "Not read: {n} comment in a language that no model covers.",
                "Not read: {n} comments in a language that no model covers.",
                review.other_languages,
            )
        )
    if review.is_limited:
        paper.note(_("Some groups, forums or surveys are left out, as not everyone may see them."))


def _question(paper: Paper, answered: AnsweredQuestion, wordings: list[str]) -> None:
    asked = answered.question
    heading = f"{asked.number}. {short_question(asked.text, LONGEST_QUESTION, wordings)}"
    if asked.follows and not answered.rating:
        heading = f"{asked.number}. " + _("Comments on the question before")
    paper.heading(heading if asked.number else _("Questions that fewer than five answered"), 3)
    if answered.rating:
        _rating(paper, answered.rating)
    if answered.writing.comments:
        _writing(paper, answered.writing)


def _rating(paper: Paper, rating: Rating) -> None:
    facts = [phrases.answers(rating.count), closed_questions.summary(rating)]
    paper.lead_in(" · ".join(filter(None, facts)))
    if rating.scores and len(rating.options) > closed_questions.MOST_OPTIONS:
        return
    among = sum(option.count for option in rating.options) if rating.scores else rating.count
    lead = closed_questions.LEADS.get(rating.kind)
    heading = _(lead) if lead else _("Answer")
    paper.table(
        [
            (heading, 70),
            (">" + _("Students"), 15),
            (">" + _("Share"), 15),
        ],
        [
            (
                shorten(option.label, 200),
                formats.number(option.count),
                formats.percentage(option.count / among)
                if among >= FEWEST_FOR_A_PERCENTAGE
                else "–",
            )
            for option in rating.options
        ],
    )


def _writing(paper: Paper, writing: Writing) -> None:
    problems, praise = writing.problems, writing.praise
    paper.lead_in(
        _(
            "{comments}: {problems} with a problem or a request, {praised} with praise.",
            comments=phrases.comments(writing.comments),
            problems=problems.count,
            praised=praise.count,
        )
    )
    _causes(paper, _("Problems and requests"), problems)
    _causes(paper, _("What works"), praise)


def _causes(paper: Paper, heading: str, found: Section) -> None:
    if found.causes:
        rows: list[tuple[Cell, Cell]] = [
            (_quoted(c), formats.number(c.count)) for c in found.causes
        ]
        rows += [(_("Other points"), formats.number(found.rest))] if found.rest else []
        paper.table([(heading, 85), (">" + _("Comments"), 15)], rows)


def _quoted(cause: Cause) -> Cell:
    """Gives a cause's name with a quote, unless the name is that very sentence."""
    for quote in cause.quotes:
        text = f"{'…' * quote.cut_before}{quote.text}{'…' * quote.cut_after}"
        if cause.label.lower() not in text.lower():
            return cause.label, phrases.in_quotes(text)
    return cause.label


def _changes(paper: Paper, review: CourseReview, today: date) -> None:
    if not any(compared.against == "run" for compared in review.comparisons):
        paper.heading(_(changes.HEADINGS["run"]))
        paper.paragraph(_("There is no earlier run to compare with."))
    for compared in review.comparisons:
        paper.heading(_(changes.HEADINGS[compared.against]))
        paper.lead_in(f"{changes.cohorts(compared, today)} {changes.verdict(compared)}")
        _comparison(paper, compared)
        paper.note(" ".join(changes.cautions(compared)))


def _comparison(paper: Paper, compared: Comparison) -> None:
    columns = [(">" + _("Before"), 19), (">" + _("Now"), 19), (_("Change"), 18)]
    for heading, causes in (
        (_("Problem"), compared.on("problem")),
        (_("Praise"), compared.changed_praise),
    ):
        rows = [
            (c.name, changes.share(c.before), changes.share(c.now), _(changes.CLAIMS[c.claim]))
            for c in causes
        ]
        if rows:
            paper.table([(heading, 44), *columns], rows)
    if compared.ratings:
        wordings = [change.now.question.text for change in compared.ratings]
        paper.table(
            [(_("Closed question"), 82), (_("Change"), 18)],
            [_rating_change(change, wordings) for change in compared.ratings],
        )


def _rating_change(change: RatingChange, wordings: list[str]) -> tuple[Cell, Cell]:
    asked = short_question(change.now.question.text, LONGEST_QUESTION, wordings)
    return (asked, "; ".join(changes.rating_figures(change))), changes.rating_claim(change)


def _actions(paper: Paper, review: CourseReview) -> None:
    paper.heading(_("Actions taken"))
    if not review.actions:
        paper.paragraph(_("[None is noted in Backrow. Add any here.]"))
        return
    paper.table(
        [(_("Date"), 16), (_("Students said"), 38), (_("Action"), 46)],
        [(formats.day_and_year(n.day), name, n.text) for name, n in review.actions],
    )
