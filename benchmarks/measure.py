"""Timing against a yardstick that is interleaved with the work, since machines are noisy."""

import io
import random
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median

Row = tuple[str, float, str, str]  # label, figure, unit, target

ROOT = Path(__file__).parent.parent
RELEASE = "7ac8864"
ROUNDS = 7
# What one Book 1 character costs the fastest existing generators, in yardstick calls.
FASTEST_PEER = 33
TEXT_PEER = 84
HISTORY_PEER = 320

beside: str | None = None  # a Python that has the release installed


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


def python(*args: str, python: str = sys.executable) -> None:
    subprocess.run([python, *args], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)


def lifepath(*args: object) -> None:
    """Run a command from a cold start."""
    python(*_command(*args))


def _command(*args: object) -> list[str]:
    return ["-c", "from lifepath.cli import main; main()", *map(str, args)]


def _cpu_of(interpreter: str, *args: str) -> float:
    return child_cpu(lambda: python(*args, python=interpreter))


def life_cost(count: int, *args: str, python: str = sys.executable) -> float:
    """In yardstick calls a life, for the whole process on one core."""
    command = _command(*args, "--seed", 1, "--workers", 1, "--count", count)
    before = yardstick()
    return _cpu_of(python, *command) / count / mean([before, yardstick()])


def cold_cost(command: str, python: str = sys.executable) -> float:
    """As a multiple of bare Python's start."""
    return _cpu_of(python, *_command(*command.split())) / _cpu_of(python, "-c", "pass")


def exported(commit: str, folder: Path) -> Path:
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", "--format=zip", commit])
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return folder
