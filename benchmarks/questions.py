"""Questions that are answered by meaning, or across a programme, each from a cold start."""

import json
from collections.abc import Iterator

from benchmarks.commands import backrow
from benchmarks.homes import COPIES, IN_A_PROGRAMME, IN_A_RUN, LARGE_COURSE, faculty, large_course
from benchmarks.inputs import Inputs

BY_MEANING = (
    "am I rushing?",
    "do they know why they lost marks?",
    "what are they saying about feeling lonely?",
)
OWN_SUBJECT = "use of AI tools"


def meaning(inputs: Inputs) -> Iterator[str]:
    size, small = inputs.size(LARGE_COURSE // COPIES), inputs.fresh_home("meaning")
    backrow(small, "import", inputs.posts_file(size), "--course", "LARGE")
    for home, comments in ((small, size), (large_course(inputs), COPIES * size)):
        for question in BY_MEANING:
            run = backrow(home, "ask", question, "--course", "LARGE")
            yield f"{question} {comments:,} comments: {run}"
        backrow(home, "subjects", "add", OWN_SUBJECT)
        run = backrow(home, "digest", "--course", "LARGE")
        backrow(home, "subjects", "remove", OWN_SUBJECT)
        yield f"a digest that follows a subject, {comments:,} comments: {run}"


def programme(inputs: Inputs) -> Iterator[str]:
    home, each = faculty(inputs), inputs.size(IN_A_RUN)
    runs = [f'[courses.C{number}]\nfollows = "OLD{number}"' for number in range(IN_A_PROGRAMME)]
    for count in (1, IN_A_PROGRAMME // 10, IN_A_PROGRAMME):
        names = json.dumps([f"C{number}" for number in range(count)])
        (home / "config.toml").write_text("\n".join([*runs, f"[programmes.P]\ncourses = {names}"]))
        run = backrow(home, "ask", "--programme", "P")
        yield f"a programme of {count}, each with two runs of {each:,} comments: {run}"
