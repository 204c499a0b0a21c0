from datetime import date

import numpy as np
import pytest

from reports.findings.change.trends import trends
from reports.findings.digest import digest, spikes
from reports.findings.selection import Selection
from store.reading.records import Comment, Point
from tests.standins.course import NOW, post, survey

END = date(2026, 11, 29)
RISING = 999
RUNS = 200


def simulate(random, students, weeks, *, rising=False):
    """A student writes 0.8 comments a week, some far more than others. A third are complaints."""
    talkative = random.gamma(1, size=students)
    rates = dict(enumerate(0.27 * students * (zipf := 1 / np.arange(1, 31)) / zipf.sum(), 1))
    comments, points = {}, []
    for week in range(weeks):
        extra = {RISING: 10 if week < 2 else 2} if rising else {}
        for cause, rate in (rates | extra | {None: 0.53 * students}).items():
            odds = None if cause == RISING else talkative / talkative.sum()
            for person in random.choice(students, random.poisson(rate), p=odds).tolist():
                id, day = len(comments), END.toordinal() - 7 * week
                comments[id] = Comment(id, day, person, "forum", None, True, True, True)
                if cause:
                    points.append(Point(id, id, id, "negative", None, None, "problem", cause))
    return trends(Selection(comments, points, {}), points, END)


@pytest.mark.parametrize("students", [30, 300])
def test_a_steady_course_seldom_gets_a_claim(students):
    random = np.random.default_rng(1)
    claims = sum(bool(simulate(random, students, random.integers(2, 13))) for _ in range(RUNS))
    assert claims / RUNS < 0.05


@pytest.mark.parametrize("students", [30, 300])
def test_a_cause_that_goes_from_two_to_ten_a_week_is_flagged_within_two_weeks(students):
    random = np.random.default_rng(2)
    flagged = sum(RISING in simulate(random, students, 10, rising=True) for _ in range(RUNS))
    assert flagged / RUNS >= 0.9


def chatter(weeks=8):
    return [post(f"See you in room {day}.", day) for day in range(7 * weeks)]


def test_a_cause_with_no_past_is_new(course):
    course.add(*chatter(), *(post("The recording cuts out.", day % 5) for day in range(7)))
    assert course.ask("why negative?").sections[0].causes[0].trend.claim == "new"


def test_one_student_makes_no_trend(course):
    moans = [post("The recording cuts out.", day % 5, author="moodle:7") for day in range(20)]
    course.add(*chatter(), *moans)
    assert course.ask("why negative?").sections[0].causes[0].trend is None


def test_a_surveys_arrival_is_no_trend_no_spike_and_no_change(course):
    course.add(*chatter(), *(post(f"Hello {n}", n % 14) for n in range(20)))
    course.add(survey(["The lectures are too fast."] * 30, closed=True))
    finding = digest(course.store, course.name, NOW.date())
    assert [(c.count, c.trend) for c in finding.problems.causes] == [(30, None)]
    assert (finding.overview.change.now.negative, finding.overview.change.sources) == (
        0,
        ["forums"],
    )
    assert spikes(course.store, course.name, NOW.date()) == []


@pytest.mark.parametrize(("imported", "alerts"), [(False, 1), (True, 0)])
def test_a_burst_of_live_posts_is_a_spike_and_an_import_is_not(course, imported, alerts):
    course.add(*chatter())
    course.add(*(post("The recording cuts out.") for _ in range(6)), imported=imported)
    assert len(spikes(course.store, course.name, NOW.date())) == alerts


def test_a_first_read_raises_no_spike(course):
    course.add(*(post("The recording cuts out.") for _ in range(9)))
    assert spikes(course.store, course.name, NOW.date()) == []
