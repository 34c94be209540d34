"""The user's lives in play, one file each, and the characters that they become."""

from pathlib import Path

from lifepath.api.kept import Kept, called, latest_first, reserve
from lifepath.api.playing import LARGEST, LifeInPlay, resume
from lifepath.api.saved import save
from lifepath.files import read_bytes, writing

DRAWER = "unfinished"


class Unfinished(Kept, frozen=True):
    """Where one life in play is kept."""

    def open(self, manual_dice: bool | None = None) -> LifeInPlay:
        return resume(read_bytes(self.path, LARGEST), str(self.path), manual_dice)

    def keep(self, life: LifeInPlay) -> None:
        with writing(self.path, overwrite=True) as file:
            file.write(life.dumps())

    def conclude(self, life: LifeInPlay) -> Path:
        """Save the finished character for good, and only then let go of the life in play."""
        character = life.character()
        with reserve("characters", character.name) as path:
            save(character, path, overwrite=True)
        self.discard()
        return path


def begin(life: LifeInPlay) -> Unfinished:
    """Give a new life a file of its own, named for the character."""
    with reserve(DRAWER, life.character().name) as path:
        kept = Unfinished(path)
        kept.keep(life)
    return kept


def unfinished() -> list[Unfinished]:
    """The latest played comes first."""
    return [Unfinished(path) for path in latest_first(DRAWER)]


def find_unfinished(name: str = "") -> Unfinished:
    return Unfinished(called(name, DRAWER, "life", ": lifepath play"))
