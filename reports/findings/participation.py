"""Counts who has answered each survey, and who has posted."""

from datetime import date

from domain.period import Period
from domain.query import Query
from lexicons.locales.messages import _
from reports.findings.parts import Participation
from reports.findings.reviews.cohorts import surveys_of
from store.reading.course import CourseReader
from store.reading.figures import Pool

SURVEYS_LISTED = 8


def participation(reader: CourseReader, query: Query) -> list[Participation]:
    """Lists the latest surveys that the query covers, each whole, and then the period's posts."""
    period, found = Period(query.since or date.min, query.until or date.max), []
    surveys = surveys_of(reader, query) if query.source in (None, "survey") else []
    surveys = [s for s in surveys if period.since <= date.fromisoformat(s.latest) <= period.until]
    for survey in surveys[::-1][:SURVEYS_LISTED]:
        turnout = reader.figures.turnout(Pool((-survey.id,)))
        found.append(Participation(survey.survey, turnout.respondents, turnout.comments, True))
    posts = [] if query.source == "survey" else reader.comments(period)
    for source, place in (("forum", _("Forums")), ("chat", _("Chat"))):
        writers = [post.person for post in posts if post.source == source]
        if writers and query.source in (None, source):
            found.append(Participation(place, len(set(writers)), len(writers), False))
    return found
