"""Benchmark rows: the largest system, and its tech-level check, from a cold start."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import Row, lifepath, milliseconds


def rows() -> Iterator[Row]:
    roll = ("roll", "aramis", "--seed", 1)
    yield "aramis: one character, cold", milliseconds(lambda: lifepath(*roll)), "ms", ""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "soldier.json")
        lifepath(*roll, "--want", "Rifle-1", "-o", path)
        check = ("tech", path, "--skill", "Rifle", "--tl", 3)
        yield "aramis: a tech-level check, cold", milliseconds(lambda: lifepath(*check)), "ms", ""
