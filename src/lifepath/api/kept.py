"""Games in play, kept one to a file in the user's data folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path

from msgspec import Struct

from lifepath.errors import LifepathError
from lifepath.files import home
from lifepath.naming import fold, suggest
from lifepath.sheets.bundle import file_stem


class Kept(Struct, frozen=True):
    """Where one game is kept."""

    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def played(self) -> datetime:
        return datetime.fromtimestamp(self.path.stat().st_mtime)

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)


@contextmanager
def reserve(drawer: str, name: str) -> Iterator[Path]:
    """A new file to write, removed if that fails. Namesakes are numbered from 2."""
    folder, stem = home() / drawer, file_stem(name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            path = folder / (f"{stem}.json" if number == 1 else f"{stem}_{number}.json")
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                continue
            break
    except OSError as error:
        raise LifepathError(
            f"Cannot save in {folder}: {error.strerror}. Set LIFEPATH_HOME to another folder."
        ) from None
    try:
        yield path
    except BaseException:
        if not path.stat().st_size:
            path.unlink()
        raise


def latest_first(drawer: str) -> list[Path]:
    files = [(path.stat(), path) for path in (home() / drawer).glob("*.json")]
    times = sorted(((stat.st_mtime_ns, path) for stat, path in files if stat.st_size), reverse=True)
    return [path for _, path in times]


def called(name: str, drawer: str, kind: str, start: str) -> Path:
    """The game with this name, or the only one with it in its name; by default, the latest."""
    paths = latest_first(drawer)
    if not paths:
        raise LifepathError(f"There is no unfinished {kind}. Start one with{start}", "resume")
    if not name:
        return paths[0]
    key = fold(file_stem(name))
    found = [path for path in paths if fold(path.stem) == key]
    found = found or [path for path in paths if key in fold(path.stem)]
    if len(found) == 1:
        return found[0]
    hint = suggest("" if found else name, [path.stem for path in found or paths])
    raise LifepathError(
        f"{'More than one' if found else 'No'} unfinished {kind} is called {name[:80]!r}. {hint}",
        "resume",
    )
