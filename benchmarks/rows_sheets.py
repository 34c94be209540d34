"""Benchmark rows: one PDF, and the growth of every format from 100 characters to 1,000."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from measure import Row, lifepath, milliseconds, wall

from lifepath.api.options import rulebook
from lifepath.api.saved import loads, render, save, verify
from lifepath.rendering.sheets.formats import FORMATS

SMALL, LARGE = 100, 1000


def growth(label: str, work: Callable[[Any], object], small: Any, large: Any) -> Iterator[Row]:
    work(small)
    few, many = wall(partial(work, small)), wall(partial(work, large))  # a PDF has workers
    yield f"{label}, {LARGE:,} characters", many, "s", ""
    ratio = (many / LARGE) / (max(few, 1e-6) / SMALL)
    yield f"{label}, time for each, {LARGE:,} against {SMALL}", ratio, "x", "about 1"


def verify_all(characters: Sequence[Any]) -> None:
    assert all(verify(character).ok for character in characters)


def rows() -> Iterator[Row]:
    book = rulebook()
    lives = [book.play(9, index) for index in range(LARGE + SMALL)]
    # Typst remembers pages that it has set, so the two batches share no one.
    small, large = lives[:SMALL], lives[SMALL:]
    with tempfile.TemporaryDirectory() as folder:
        saved, sheet = Path(folder, "longest.json"), Path(folder, "longest.pdf")
        save(max(lives, key=lambda life: len(life.events)), saved)
        cold = milliseconds(lambda: lifepath("show", saved, "-o", sheet, "--force"))
        yield "One PDF of a long life, from a cold start", cold, "ms", "under 500"
    for name in FORMATS:
        yield from growth(f"Write {name}", partial(render, format=name), small, large)
    yield from growth("Write cards", partial(render, format="pdf", cards=True), small, large)
    yield from growth("Open JSON", loads, render(small, "json"), render(large, "json"))
    yield from growth("Verify", verify_all, small, large)
