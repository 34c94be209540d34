"""`lifepath roll` as a whole process: each format on one core, a cold start, and a long PDF."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import measure
from measure import Row

from lifepath.rule_systems import SYSTEMS

SHEETS = 1000


def _cost(system: str, form: str, count: int) -> float:
    roll = ("roll", system, "--keep-dead", "--format", form)
    return median(measure.life_cost(count, *roll) for _ in range(3))


def _pdf(workers: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        args = ("roll", "--seed", 1, "--count", SHEETS, "-o", Path(folder, "sheets.pdf"))
        return measure.wall(lambda: measure.lifepath(*args, "--workers", workers))


def rows() -> Iterator[Row]:
    yield "Classic JSON lines", _cost("classic", "jsonl", 40_000), "yardstick calls", "150"
    yield "Classic Markdown", _cost("classic", "md", 10_000), "yardstick calls", "300"
    wanted = median(measure.cold_cost("roll --want Pilot-2") for _ in range(15))
    yield "One character with `--want Pilot-2`, cold", wanted, "x bare Python", ""
    for workers in (1, 2):
        yield f"{SHEETS:,} PDF sheets, `--workers {workers}`", _pdf(workers), "s", ""
    for system in SYSTEMS[1:]:
        history = _cost(system, "history", 4000)
        yield f"`history` in {system}", history, "yardstick calls", ""
