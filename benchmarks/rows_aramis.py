"""Benchmark rows: the largest system, and its tech-level check, from a cold start."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import Row, lifepath, milliseconds

WORLDS = 439


def invented_sector() -> str:
    """A third of its worlds have bases, as in the Spinward Marches."""
    lines = ["Hex\tName\tUWP\tBases\tAllegiance"]
    for n in range(WORLDS):
        column, row = divmod(n * 1280 // WORLDS, 40)
        uwp = f"{'ABCDE'[n % 5]}{n % 9}{n % 13:X}{n % 11:X}{n % 8 + 2}{n % 14:X}{n % 10}-{n % 15:X}"
        bases = ("N", "S", "NS")[n // 3 % 3] * (n % 3 == 0)
        lines.append(f"{column + 1:02}{row + 1:02}\tWorld {n}\t{uwp}\t{bases}\tImDd")
    return "\n".join(lines)


def rows() -> Iterator[Row]:
    roll = ("roll", "aramis", "--seed", 1)
    yield "aramis: one character, cold", milliseconds(lambda: lifepath(*roll)), "ms", ""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "soldier.json")
        lifepath(*roll, "--want", "Rifle-1", "-o", path)
        check = ("tech", path, "--skill", "Rifle", "--tl", 3)
        yield "aramis: a tech-level check, cold", milliseconds(lambda: lifepath(*check)), "ms", ""
        sector = Path(folder, "invented.tab")
        sector.write_text(invented_sector(), encoding="utf-8")
        native = milliseconds(lambda: lifepath(*roll, "--sector", sector, "--world", "World 200"))
        yield f"aramis: the first native of {WORLDS} worlds, cold", native, "ms", "under 300"
