"""Kills `backrow serve` at seeded random steps: `python -m benchmarks.crashes`.

Each kill has a new home and its own Slack and Moodle stand-ins. The server is then started again,
and must leave every comment stored once and every message sent once.
"""

import asyncio
import random
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.standins.process import STAGES
from tests.standins.week import count_steps, crash_and_recover

LONGEST_RUN_SECONDS = 300


@click.command()
@click.option("--kills", default=200, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--at-once", default=4, show_default=True)
def main(kills: int, seed: int, at_once: int) -> None:
    with TemporaryDirectory() as folder:
        sys.exit(not asyncio.run(survives(Path(folder), kills, random.Random(seed), at_once)))


async def survives(folder: Path, kills: int, chance: random.Random, at_once: int) -> bool:
    steps = await count_steps(folder / "undisturbed", LONGEST_RUN_SECONDS)
    stages = [list(STAGES)[number % len(STAGES)] for number in range(kills)]
    points = [(stage, chance.randint(1, steps[stage])) for stage in stages]
    turns, failed = asyncio.Semaphore(at_once), Counter[str]()

    async def kill(number: int, point: tuple[str, int]) -> None:
        async with turns:
            try:
                faults = await crash_and_recover(folder / str(number), point, LONGEST_RUN_SECONDS)
            except (AssertionError, TimeoutError) as error:
                faults = repr(error)
        failed[point[0]] += bool(faults)
        click.echo(f"{number + 1:>4}  {point[0]} step {point[1]}: {faults or 'ok'}", err=True)

    await asyncio.gather(*(kill(number, point) for number, point in enumerate(points)))
    click.echo("| Stage | Steps | Kills | Distinct steps | Left a fault |\n|---|---|---|---|---|")
    for stage, tried in Counter(stages).items():
        distinct = sum(at == stage for at, _ in set(points))
        click.echo(f"| {stage} | {steps[stage]} | {tried} | {distinct} | {failed[stage]} |")
    return not failed.total()


if __name__ == "__main__":
    main()
