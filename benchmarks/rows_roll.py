"""Rolling characters as text, and starting from cold."""

import os
from collections.abc import Iterator
from contextlib import redirect_stdout
from statistics import median

import measure
from measure import Row

from lifepath.cli import lifepath

SHEETS = 200_000


def _sheets(count: int, *more: str) -> None:
    args = [
        "roll",
        "classic",
        "--keep-dead",
        "--seed",
        "1",
        "--workers",
        "1",
        "--count",
        str(count),
    ]
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        lifepath.main([*args, *more], standalone_mode=False)


def _cold(*args: str) -> float:
    return median(
        measure.wall(lambda: measure.lifepath(*args))
        / measure.wall(lambda: measure.python("-c", "pass"))
        for _ in range(15)
    )


def rows() -> Iterator[Row]:
    cost = measure.in_yardsticks(lambda: _sheets(SHEETS), SHEETS, 3)
    label = f"`roll classic --keep-dead --count {SHEETS}` as text"
    yield label, cost, "yardstick calls each", f"at most {measure.TEXT_PEER / 2:g}"
    yield "The same, against the text-sheet peer", measure.TEXT_PEER / cost, "x", "2x"
    yield "`roll`, from a cold start", _cold("roll"), "x bare Python", "at most 10x"
    yield "The same, by the clock", measure.milliseconds(lambda: measure.lifepath("roll")), "ms", ""
    yield (
        "`roll --want Pilot-2`, from cold",
        _cold("roll", "--want", "Pilot-2"),
        "x bare Python",
        "",
    )
