"""A real Moodle's recorded answers, through the pipeline and into the store."""

import pytest

from bot.app import open_app
from bot.service.sync import sync
from tests.standins.moodle_replay import ReplayMoodle, needs_recordings

CONFIG = """
[moodle]
url = "{}"
let_in = [{}]
[courses]
STAT101.moodle_course = 2
CS110.moodle_course = 3
"""


def counts(store):
    def rows(query):
        return dict(store.execute(query))

    by_course = "SELECT name, count(*) FROM {} JOIN courses c ON c.id = course_id {} GROUP BY name"
    surveys = "JOIN surveys s ON s.id = survey_id GROUP BY s.id ORDER BY course_id, s.id"
    return {
        "students' posts": rows(by_course.format("comments", "WHERE source = 'forum'")),
        "staff posts": rows(by_course.format("staff_posts", "")),
        "responses": list(
            rows(f"SELECT s.id, count(DISTINCT r.key) FROM responses r {surveys}").values()
        ),
        "answers to feedback 1": store.execute(
            "SELECT count(*) FROM comments JOIN questions q ON q.id = question_id AND survey_id = 1"
        ).fetchone()[0],
        "its rating": store.execute(
            """SELECT total(score) FROM picks JOIN options o ON o.id = option_id
            JOIN questions q ON q.id = question_id WHERE kind = 'scale'
            GROUP BY q.id ORDER BY q.id"""
        ).fetchone()[0],
    }


@needs_recordings
@pytest.mark.usefixtures("keyword_model")
async def test_both_snapshots_give_the_documented_counts(home, monkeypatch):
    monkeypatch.setattr("bot.service.sync.COURSES_AT_ONCE", 1)
    async with ReplayMoodle("snapshot1") as site:
        monkeypatch.setenv("BACKROW_MOODLE_TOKEN", site.token)
        home.mkdir()
        (home / "config.toml").write_text(CONFIG.format(site.url, site.site_feedback))
        async with open_app(home) as app:
            for snapshot, posts, answers, rating in (
                ("snapshot1", 13, 21 + 10, 35),
                ("snapshot2", 12, 22 + 11, 36),
            ):
                site.load(snapshot)
                await sync(app, full=True)
                assert await app.db.read(counts) == {
                    "students' posts": {"STAT101": posts, "CS110": 4},
                    "staff posts": {"STAT101": 6, "CS110": 1},
                    "responses": [11, 6, 2, 7, 1],
                    "answers to feedback 1": answers,
                    "its rating": rating,
                }
                assert await sync(app, full=True) == 0
