"""Comments in other languages, beside as many in English. They are always the invented ones."""

from collections.abc import Iterator
from dataclasses import replace

from benchmarks.commands import backrow
from benchmarks.inputs import Inputs, invented_texts, texts_in
from lexicons.locales.speaking import translated_languages
from training.shipped.sources import DATA

COMMENTS = 1_000
QUESTION = "why negative on lectures?"


def languages(inputs: Inputs) -> Iterator[str]:
    others = texts_in(sorted((DATA / "languages").glob("*-train.jsonl")))
    for size in inputs.sizes(COMMENTS):
        for name, texts in {"English": invented_texts(), "other languages": others}.items():
            home = inputs.fresh_home("languages")
            file = replace(inputs, texts=texts).posts_file(size)
            for command, arguments in {
                "analyze": [file],
                "import": [file, "--course", "C"],
                "ask": [QUESTION, "--course", "C"],
            }.items():
                run = backrow(home, command, *arguments)
                yield f"{command}, {size:,} comments in {name}: {run}"
    for language in translated_languages():
        (home / "config.toml").write_text(f'language = "{language}"')
        run = backrow(home, "digest", "--course", "C")
        yield f"the digest of those, worded in {language}: {run}"
