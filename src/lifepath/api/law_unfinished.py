"""Encounters and trials in play, one file each, so that they can be taken up again."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from lifepath.api.kept import Kept, called, latest_first, reserve
from lifepath.api.law import LawGame, LawRecord, Standing
from lifepath.api.playing import LARGEST
from lifepath.engine.saved import Character
from lifepath.errors import LifepathError, ReplayError
from lifepath.files import read_text, writing
from lifepath.rules.shelf import Pack

FORMAT = 1
DRAWER = "unfinished-cases"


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


class UnfinishedCase(Kept, frozen=True):
    """Where one case in play is kept."""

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

    def keep(self, case: CaseInPlay) -> None:
        with writing(self.path, overwrite=True) as file:
            file.write(msgspec.json.encode(case))


def begin(
    playing: LawGame, packs: Sequence[Pack], filing: Filing | None = None, patrol: bool = False
) -> tuple[UnfinishedCase, CaseInPlay]:
    """Give a new case a file of its own, named for its kind and its world."""
    record = playing.result().record
    case = CaseInPlay(
        FORMAT,
        record=record,
        own_dice=playing.game.own_dice,
        patrol=patrol,
        filing=filing,
        tables=[(pack.name, pack.tables) for pack in packs],
    )
    world = record.spec.world
    name = f"{record.spec.kind} {world.rpartition(' ')[0] or world}"
    with reserve(DRAWER, name) as path:
        kept = UnfinishedCase(path)
        kept.keep(case)
    return kept, case


def unfinished_cases() -> list[UnfinishedCase]:
    """The latest played comes first."""
    return [UnfinishedCase(path) for path in latest_first(DRAWER)]


def find_case(name: str = "") -> UnfinishedCase:
    return UnfinishedCase(called(name, DRAWER, "case", " --play."))
