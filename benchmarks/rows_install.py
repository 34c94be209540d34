"""A compiled install by the clock, with no earlier build to draw on, and the release's."""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import measure
from measure import Row


def _install(commit: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        source, target = measure.exported(commit, Path(folder, "source")), Path(folder, "target")
        pip = ("-m", "pip", "install", "--no-deps", "--target", str(target), str(source))
        seconds = measure.wall(lambda: measure.python(*pip))
        if not any(target.glob("lifepath/_core*")):
            sys.exit(f"{commit} was installed uncompiled.")
        return seconds


def rows() -> Iterator[Row]:
    os.environ.pop("LIFEPATH_EXTENSIONS", None)
    now, then = _install("HEAD"), _install(measure.RELEASE)
    yield f"A compiled install of the last commit, on {os.cpu_count()} cores", now, "s", ""
    yield "The same, of the release", then, "s", ""
    yield "Its time beside the release", now / then, "x", "0.45; 0.3"
