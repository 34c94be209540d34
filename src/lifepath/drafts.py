"""Names for the hidden drafts of a write, and clearing those that a killed write left.

A write holds one claim in a folder, `.lifepath-KEY.tmp`, for as long as its drafts
`.lifepath-KEY-N.tmp` exist. The system lets go of a claim when its process dies. The first
release's drafts have the name of a claim, and go the same way.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

# Windows will not delete an open file, and in a browser there is no other process.
_LOCKS = sys.platform not in ("win32", "emscripten")
_running: set[str] = set()  # this process's claims


@contextmanager
def drafts_in(folder: Path) -> Iterator[Iterator[Path]]:
    """Unused names in a folder, which no other write will clear until the block ends."""
    _clear(folder)
    while True:
        claim = folder / f".lifepath-{os.urandom(6).hex()}.tmp"
        _running.add(claim.name)
        try:
            with open(claim, "xb") as file:
                with suppress(OSError):  # on a disk without locks, nothing is cleared either
                    _lock(file, wait=True)
                if claim.exists():  # or else it was cleared just before it was locked
                    yield (claim.with_stem(f"{claim.stem}-{n}") for n in count())
                    return
        finally:
            with suppress(OSError):
                claim.unlink()
            _running.discard(claim.name)


def _lock(file: BinaryIO, *, wait: bool) -> None:
    if _LOCKS:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX if wait else fcntl.LOCK_SH | fcntl.LOCK_NB)


def _clear(folder: Path) -> None:
    """Delete each claim that nobody holds, and then each draft that has no claim."""
    names: list[str] = []
    with suppress(OSError):  # a folder may allow writing and no listing
        names = [name for name in os.listdir(folder) if name.startswith(".lifepath-")]
    for name in sorted(names, key=len):
        match = re.fullmatch(r"(\.lifepath-[0-9a-f]{12})(-\d+)?\.tmp", name)
        if not match or (claim := f"{match[1]}.tmp") in _running:
            continue
        path = folder / name
        with suppress(OSError):  # held, gone already, or another user's
            if not path.is_file() or (name != claim and (folder / claim).exists()):
                continue
            with open(path, "rb") as file:
                _lock(file, wait=False)
                if not _LOCKS:
                    file.close()
                path.unlink()
