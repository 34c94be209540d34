"""Encounters and trials in play, one file each, so that they can be taken up again."""

from collections.abc import Sequence
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from lifepath.api.law import LawGame, LawRecord, Standing
from lifepath.api.playing import LARGEST
from lifepath.engine.saved import Character
from lifepath.errors import LifepathError, ReplayError
from lifepath.files import home, read_text, writing
from lifepath.naming import fold, suggest
from lifepath.rules.shelf import Pack
from lifepath.sheets.bundle import file_stem

FORMAT = 1


class Filing(Struct, kw_only=True):
    """Where a result is to be recorded. `who` and `seen` are as for `Campaign.record`."""

    campaign: str
    who: list[int | Character]
    seen: Standing | None


class _Version(Struct):
    case_in_play: int


class CaseInPlay(_Version, kw_only=True):
    """It carries its packs, so that it goes on after they are edited or gone."""

    record: LawRecord
    own_dice: bool
    patrol: bool  # the police are to be rolled as characters
    filing: Filing | None
    tables: list[tuple[str, dict[str, Any]]]  # each pack's name and contents

    def packs(self) -> list[Pack]:
        if not self.tables:
            return []
        from lifepath.packs import pack_of

        return [pack_of(name, tables) for name, tables in self.tables]


class UnfinishedCase(Struct, frozen=True):
    """Where one case in play is kept."""

    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def played(self) -> datetime:
        return datetime.fromtimestamp(self.path.stat().st_mtime)

    def read(self) -> CaseInPlay:
        text = read_text(self.path, LARGEST)
        try:
            if msgspec.json.decode(text, type=_Version).case_in_play > FORMAT:
                raise LifepathError(
                    f"{self.path} was saved by a newer Lifepath. Upgrade to open it."
                )
            return msgspec.json.decode(text, type=CaseInPlay)
        except (msgspec.DecodeError, RecursionError) as error:
            raise LifepathError(f"{self.path} is damaged ({error}).") from None

    def take_up(self, case: CaseInPlay, packs: Sequence[Pack]) -> LawGame:
        was = case.record
        try:
            return LawGame(
                was.spec, was.seed, was.inputs, packs, own_dice=case.own_dice, undos=was.undos
            )
        except ReplayError as error:
            raise ReplayError(
                f"{self.path} was altered, or begun under other rules, and cannot go on. {error}"
            ) from None

    def keep(self, case: CaseInPlay, *, overwrite: bool = True) -> None:
        with writing(self.path, overwrite=overwrite) as file:
            file.write(msgspec.json.encode(case))

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)


def _folder() -> Path:
    return home() / "unfinished-cases"


def begin(
    playing: LawGame, packs: Sequence[Pack], filing: Filing | None = None, patrol: bool = False
) -> tuple[UnfinishedCase, CaseInPlay]:
    """Give a new case a file of its own, named for its kind and its world."""
    record, folder = playing.result().record, _folder()
    case = CaseInPlay(
        FORMAT,
        record=record,
        own_dice=playing.game.own_dice,
        patrol=patrol,
        filing=filing,
        tables=[(pack.name, pack.tables) for pack in packs],
    )
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise LifepathError(
            f"Cannot save in {folder}: {error.strerror}. Set LIFEPATH_HOME to another folder."
        ) from None
    world = record.spec.world
    stem = file_stem(f"{record.spec.kind} {world.rpartition(' ')[0] or world}")
    paths = (folder / (f"{stem}_{n}.json" if n > 1 else f"{stem}.json") for n in count(1))
    kept = UnfinishedCase(next(path for path in paths if not path.exists()))
    kept.keep(case, overwrite=False)
    return kept, case


def unfinished_cases() -> list[UnfinishedCase]:
    """The latest played comes first."""
    paths = sorted(_folder().glob("*.json"), key=lambda path: -path.stat().st_mtime_ns)
    return [UnfinishedCase(path) for path in paths]


def find_case(name: str = "") -> UnfinishedCase:
    """The case with this name, or the only one with it in its name; by default, the latest."""
    cases, key = unfinished_cases(), fold(name)
    if not cases:
        raise LifepathError("There is no unfinished encounter or trial. Start one with --play.")
    if not name:
        return cases[0]
    found = [case for case in cases if fold(case.name) == key]
    found = found or [case for case in cases if key in fold(case.name)]
    if len(found) == 1:
        return found[0]
    hint = suggest("" if found else name, [case.name for case in found or cases])
    raise LifepathError(
        f"{'More than one' if found else 'No'} unfinished case is called {name[:80]!r}. {hint}"
    )
