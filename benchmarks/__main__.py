"""`python -m benchmarks`: times each feature through the interface that its users call."""

from pathlib import Path

import click

from benchmarks import latency, page, scaling, throughput

PARTS = {
    part.__name__: part
    for part in (
        throughput.analyze,
        throughput.bulk,
        latency.terminal,
        latency.digests,
        latency.slack,
        page.page,
        scaling.growth,
        scaling.cores,
        scaling.install,
    )
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option(
    "--work", type=click.Path(file_okay=False, path_type=Path), default="build/benchmarks"
)
def main(parts: tuple[str, ...], work: Path) -> None:
    """Run PARTS, by default all. The large database is kept in the work folder."""
    work.mkdir(parents=True, exist_ok=True)
    for part in parts or PARTS:
        for line in PARTS[part](work):
            click.echo(line)


main()
