"""Runs `backrow` as its users do, and measures it."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

BACKROW = str(Path(sys.executable).with_name("backrow"))
# Run in a small process, since a child's peak memory starts from its parent's.
MEASURE = """
import resource, subprocess, sys, time
started = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
if done.returncode:
    sys.exit(done.stderr)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - started, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
"""


class Timing(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return "{:.2f} s, {:.2f} s of the processor, {:.0f} MB".format(*self)


def backrow(home: Path, *arguments: object, **environment: str) -> Timing:
    """Runs the command from start to finish."""
    measured = subprocess.check_output(
        [sys.executable, "-c", MEASURE, BACKROW, *(str(argument) for argument in arguments)],
        env=os.environ | {"BACKROW_HOME": str(home)} | environment,
        stdin=subprocess.DEVNULL,
    )
    return Timing(*(float(figure) for figure in measured.split()))
