"""`backrow doctor`"""

import asyncio

import click

from bot.admin.checks import all_checks
from bot.commands.shared import say, show
from bot.config import home
from domain.check import Check
from domain.errors import BackrowError
from reports.wording.document import Line, led_by, plain
from reports.wording.phrases import count


@click.command()
def doctor() -> None:
    """Check the config, the files, the model, Moodle and Slack, and name each setting to change."""
    if failed := asyncio.run(_print_checks()):
        raise BackrowError(f"{count(failed, 'check')} failed. Each FAIL above says what to change.")
    say("No check failed.")


async def _print_checks() -> int:
    failed = 0
    async for checks in all_checks(home()):
        if checks:
            show([[line for check in checks for line in _lines(check)]])
        failed += sum(bool(check.problem) and not check.advisory for check in checks)
    return failed


def _lines(check: Check) -> list[Line]:
    if not check.problem:
        return [plain(f"ok    {check.subject}")]
    heading = led_by(f"{'note' if check.advisory else 'FAIL'}  {check.subject}")
    return [heading, *(plain(f"      {line}") for line in check.problem.splitlines())]
