"""The commands that other generators are compared with, each as a whole process on one core.

With `--beside`, the release runs each of them too, turn and turn about.
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from statistics import mean, median

import measure
from measure import Row

SERVICES = ("Navy", "Marines", "Army", "Scout", "Merchant", "Other")


def _odds(python: str) -> float:
    odds = ("odds", "classic", "--career")
    return mean(measure.life_cost(5_000_000, *odds, each, python=python) for each in SERVICES)


def _sheets(form: str, count: int, python: str) -> float:
    roll = ("roll", "classic", "--keep-dead", "--format", form)
    return measure.life_cost(count, *roll, python=python)


def _rows(
    label: str, cost: Callable[[str], float], rounds: int, unit: str, target: str, peer: int = 0
) -> Iterator[Row]:
    pythons = [sys.executable, *([measure.beside] if measure.beside else [])]
    costs = [[cost(python) for python in pythons] for _ in range(rounds)]
    figures = [peer / median(each) if peer else median(each) for each in zip(*costs, strict=True)]
    yield label, figures[0], unit, target
    if measure.beside:
        yield "The same, in the release", figures[1], unit, ""
        yield "Its cost beside the release", median(now / then for now, then in costs), "x", ""


def rows() -> Iterator[Row]:
    history, text = partial(_sheets, "history", 40_000), partial(_sheets, "text", 200_000)
    bios, ahead = partial(_sheets, "bio", 10_000), "x the peer"
    yield from _rows("Classic `history`", history, 5, ahead, "2x; 4x", measure.HISTORY_PEER)
    yield from _rows("Classic text sheets", text, 5, ahead, "5x; 10x", measure.TEXT_PEER)
    odds = "Book 1 odds, the six services alike"
    yield from _rows(odds, _odds, 3, ahead, "10x; 20x", measure.FASTEST_PEER)
    yield from _rows("Classic bios", bios, 5, "yardstick calls", "half of the release's")
    cold = partial(measure.cold_cost, "roll")
    yield from _rows("One character, cold", cold, 31, "x bare Python", "no more than the release")
