"""A survey's life, from its import to the paperwork, at a usual size and at ten times that."""

from collections.abc import Iterator

from benchmarks.commands import backrow
from benchmarks.inputs import Inputs

RESPONSES = 300


def imports(inputs: Inputs) -> Iterator[str]:
    for size in inputs.sizes(RESPONSES):
        home = inputs.fresh_home("imports")
        for name, responses, flags in (
            ("import --dry-run", size, ["--dry-run"]),
            ("import", size, []),
            ("import of the same file again", size, []),
            ("import of a later export, a tenth longer", size + size // 10, []),
        ):
            run = backrow(home, "import", inputs.survey_file(responses), "--course", "C", *flags)
            yield f"{name}, {size:,} responses: {run}"
        yield f"undo of the first import, {size:,} responses: {backrow(home, 'undo', 1, '--yes')}"


def reviews(inputs: Inputs) -> Iterator[str]:
    for size in inputs.sizes(RESPONSES):
        home = inputs.fresh_home("reviews")
        for seed, course in enumerate(("OLD", "C")):
            backrow(home, "import", inputs.survey_file(size, seed), "--course", course)
        (home / "config.toml").write_text('[courses.C]\nfollows = "OLD"')
        for name, arguments in {
            "comparing runs": ["ask", "did my changes help?"],
            "you said, we did": ["ask", "write a you said, we did"],
            "the closed questions": ["ask", "how did they rate the labs?"],
            "every cause with every quote": ["ask", "why negative?", "--all", "--json"],
            "the review as a .docx": ["report", "-o", inputs.work / "review.docx"],
        }.items():
            yield f"{name}, {size:,} responses: {backrow(home, *arguments, '--course', 'C')}"
