"""`python -m benchmarks`: times each feature through the interface that its users call."""

import time
from pathlib import Path
from zlib import crc32

import click

from benchmarks import (
    languages,
    large_model,
    latency,
    page,
    questions,
    scaling,
    surveys,
    throughput,
)
from benchmarks.inputs import Inputs, invented_texts, texts_in
from domain.errors import BackrowError

PARTS = {
    part.__name__: part
    for part in (
        throughput.analyze,
        throughput.bulk,
        latency.terminal,
        latency.digests,
        latency.slack,
        page.page,
        surveys.imports,
        surveys.reviews,
        questions.meaning,
        questions.programme,
        languages.languages,
        large_model.llm,
        scaling.growth,
        scaling.cores,
        scaling.install,
    )
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option(
    "--texts",
    "files",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Real comments to draw on: JSON Lines or CSV, with `text`. May be repeated.",
)
@click.option(
    "--scale", default=1.0, type=click.FloatRange(0, min_open=True), help="Multiplies every size."
)
@click.option(
    "--work", type=click.Path(file_okay=False, path_type=Path), default="build/benchmarks"
)
def main(parts: tuple[str, ...], files: tuple[Path, ...], scale: float, work: Path) -> None:
    """Run PARTS, by default all. The large databases are kept in the work folder."""
    try:
        texts = texts_in(files) if files else invented_texts()
    except BackrowError as error:
        raise click.ClickException(str(error)) from None
    if not texts:
        raise click.UsageError("No row of --texts has a `text`.")
    folder = work / f"{crc32(ascii(texts).encode()):08x}-{scale:g}"
    folder.mkdir(parents=True, exist_ok=True)
    for part in parts or PARTS:
        started = time.perf_counter()
        for line in PARTS[part](Inputs(folder, texts, scale)):
            click.echo(line)
        click.echo(f"({part} took {time.perf_counter() - started:.0f} s)", err=True)


main()
