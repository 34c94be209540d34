"""The user's lives in play, one file each, and the characters that they become."""

from datetime import datetime
from itertools import count
from pathlib import Path

from msgspec import Struct

from lifepath.api.playing import LARGEST, LifeInPlay, resume
from lifepath.api.saved import save
from lifepath.errors import LifepathError
from lifepath.files import home, read_bytes, writing
from lifepath.naming import fold, suggest
from lifepath.sheets.bundle import file_stem


class Unfinished(Struct, frozen=True):
    """Where one life in play is kept."""

    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def played(self) -> datetime:
        return datetime.fromtimestamp(self.path.stat().st_mtime)

    def open(self, manual_dice: bool | None = None) -> LifeInPlay:
        return resume(read_bytes(self.path, LARGEST), str(self.path), manual_dice)

    def keep(self, life: LifeInPlay) -> None:
        with writing(self.path, overwrite=True) as file:
            file.write(life.dumps())

    def conclude(self, life: LifeInPlay) -> Path:
        """Save the finished character for good, and only then let go of the life in play."""
        character = life.character()
        path = _reserve(home() / "characters", file_stem(character.name))
        save(character, path, overwrite=True)
        self.discard()
        return path

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)


def begin(life: LifeInPlay) -> Unfinished:
    """Give a new life a file of its own, named for the character."""
    kept = Unfinished(_reserve(home() / "unfinished", file_stem(life.character().name)))
    kept.keep(life)
    return kept


def unfinished() -> list[Unfinished]:
    """The latest played comes first."""
    files = [(path.stat(), path) for path in (home() / "unfinished").glob("*.json")]
    times = sorted(((stat.st_mtime_ns, path) for stat, path in files if stat.st_size), reverse=True)
    return [Unfinished(path) for _, path in times]


def find_unfinished(name: str = "") -> Unfinished:
    """The life with this name, or the only one with it in its name; by default, the latest."""
    lives = unfinished()
    if not lives:
        raise LifepathError("There is no unfinished life. Start one with: lifepath play", "resume")
    if not name:
        return lives[0]
    key = fold(file_stem(name))
    found = [life for life in lives if fold(life.name) == key]
    found = found or [life for life in lives if key in fold(life.name)]
    if len(found) == 1:
        return found[0]
    hint = suggest("" if found else name, [life.name for life in found or lives])
    raise LifepathError(
        f"{'More than one' if found else 'No'} unfinished life is called {name[:80]!r}. {hint}",
        "resume",
    )


def _reserve(folder: Path, stem: str) -> Path:
    """A new, empty file. Namesakes are numbered from 2."""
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
    return path
