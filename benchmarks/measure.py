"""Timing against a yardstick that is interleaved with the work, since machines are noisy."""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from statistics import median

Row = tuple[str, float, str, str]  # label, figure, unit, target

ROUNDS = 7
# What one Book 1 character costs the fastest existing generators, in yardstick calls.
FASTEST_PEER = 33
TEXT_PEER = 84
HISTORY_PEER = 320


def cpu(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def child_cpu(run: Callable[..., object], *args: object) -> float:
    """CPU seconds of the processes that the call starts and waits for."""
    from resource import RUSAGE_CHILDREN, getrusage

    before = sum(getrusage(RUSAGE_CHILDREN)[:2])
    run(*args)
    return sum(getrusage(RUSAGE_CHILDREN)[:2]) - before


def wall(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def yardstick(calls: int = 200_000) -> float:
    """CPU seconds for one `random.Random(1).randint(1, 6)`."""
    randint = random.Random(1).randint

    def work() -> None:
        for _ in range(calls):
            randint(1, 6)

    return cpu(work) / calls


def milliseconds(work: Callable[[], object], rounds: int = ROUNDS) -> float:
    return median(wall(work) for _ in range(rounds)) * 1000


def python(*args: str) -> None:
    subprocess.run(
        [sys.executable, *args], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )


def lifepath(*args: object) -> None:
    """Run a command from a cold start."""
    python("-c", "from lifepath.cli import main; main()", *map(str, args))
