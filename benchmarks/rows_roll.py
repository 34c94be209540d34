"""`lifepath roll` as a whole process: each format on one core, a cold start, and a long PDF."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import measure
from measure import Row

from lifepath.rule_systems import SYSTEMS

COUNTS = {"text": 200_000, "history": 40_000, "jsonl": 40_000, "md": 10_000}
SHEETS = 1000


def _cost(system: str, form: str, count: int) -> float:
    """In yardstick calls a life, with the dead counted."""
    args = ("roll", system, "--keep-dead", "--seed", 1, "--workers", 1, "--format", form)
    return median(
        measure.child_cpu(measure.lifepath, *args, "--count", count) / count / measure.yardstick()
        for _ in range(3)
    )


def _cold(*args: str) -> float:
    return median(
        measure.child_cpu(measure.lifepath, *args) / measure.child_cpu(measure.python, "-c", "pass")
        for _ in range(15)
    )


def _pdf(workers: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        args = ("roll", "--seed", 1, "--count", SHEETS, "-o", Path(folder, "sheets.pdf"))
        return measure.wall(lambda: measure.lifepath(*args, "--workers", workers))


def rows() -> Iterator[Row]:
    cost = {form: _cost("classic", form, count) for form, count in COUNTS.items()}
    yield "Classic text sheets", measure.TEXT_PEER / cost["text"], "x the peer", "5x; 10x"
    yield "Classic `history`", measure.HISTORY_PEER / cost["history"], "x the peer", "2x; 4x"
    yield "Classic JSON lines", cost["jsonl"], "yardstick calls", "150"
    yield "Classic Markdown", cost["md"], "yardstick calls", "300"
    yield "One character, cold", _cold("roll"), "x bare Python", "5.5x; 4x"
    yield "The same, with `--want Pilot-2`", _cold("roll", "--want", "Pilot-2"), "x bare Python", ""
    for workers in (1, 2):
        yield f"{SHEETS:,} PDF sheets, `--workers {workers}`", _pdf(workers), "s", ""
    for system in SYSTEMS[1:]:
        history = _cost(system, "history", COUNTS["history"] // 10)
        yield f"`history` in {system}", history, "yardstick calls", ""
