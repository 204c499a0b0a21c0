"""Serves the recordings of a real Moodle, which lie under the folder named by BACKROW_SHARED.

async with ReplayMoodle("snapshot1") as site:
    ...
    site.load("snapshot2")
"""

import json
import os
from pathlib import Path

import pytest

from tests.standins.moodle_server import MoodleServer, Refused

needs_recordings = pytest.mark.skipif(
    "BACKROW_SHARED" not in os.environ, reason="BACKROW_SHARED does not name the recordings"
)
IDENTIFYING = ("courseid", "courseids", "forumid", "discussionid", "feedbackid", "userid")
FIRST_SNAPSHOT_ENDED = 1798902660


def recordings(folder):
    """Each recording of a folder, by its file's stem."""
    paths = (Path(os.environ["BACKROW_SHARED"]) / "moodle" / "recorded" / folder).glob("*.json")
    return {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in sorted(paths)}


class ReplayMoodle(MoodleServer):
    def __init__(self, snapshot):
        super().__init__(now=FIRST_SNAPSHOT_ENDED)
        self.load(snapshot)
        listing = self.answer("mod_feedback_get_feedbacks_by_courses", {"courseids": [1]})
        # The number that lets the site-level Feedback in.
        self.site_feedback = listing["feedbacks"][0]["coursemodule"]

    def load(self, snapshot):
        # What a snapshot lacks, such as a deleted discussion, gets the error recorded for it.
        missing = recordings("errors")["deleted_discussion"]
        self._answers = {
            _call(each["function"], each["params"]): each["response"]
            for each in (missing, *recordings(snapshot).values())
        }

    def answer(self, function, params):
        if any(option["name"] == "withcapability" for option in params.get("options", ())):
            return recordings("behaviour")["enrolled_users_withcapability"]["response"]
        if (call := _call(function, params)) in self._answers:
            return self._answers[call]
        if function == "core_course_get_updates_since":
            return {"instances": [], "warnings": []}
        if function == "core_course_get_courses_by_field":
            return recordings("behaviour")["course_by_shortname"]["response"]
        raise Refused("notrecorded")


def _call(function, params):
    return function, *(str(params.get(name)) for name in IDENTIFYING)
