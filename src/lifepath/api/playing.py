"""Living one life, choice by choice."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Unpack

import msgspec

from lifepath.analysis.aim import aim
from lifepath.api.options import Ask, rulebook, seed_or_new
from lifepath.api.prompts import (
    Choice,
    OpenQuestion,
    OpenThrow,
    chance_of,
    open_question,
    open_throw,
    read_dice,
    story,
)
from lifepath.engine.game import Game
from lifepath.engine.saved import Character, Event, Input, Options
from lifepath.errors import LifepathError, ReplayError
from lifepath.files import MEGABYTE, decode
from lifepath.rules.rulebook import Rulebook, check_seed, rules_version
from lifepath.rules.shelf import Pack

if TYPE_CHECKING:
    from lifepath.api.advice import Advice

__all__ = [
    "Choice",
    "LifeInPlay",
    "OpenQuestion",
    "OpenThrow",
    "chance_of",
    "play",
    "resume",
]

FORMAT = 1
LARGEST = 20 * MEGABYTE


class _Version(msgspec.Struct):
    life_in_play: int


class _Pack(msgspec.Struct):
    name: str
    tables: dict[str, Any]


class _State(_Version, kw_only=True):
    """It carries its packs, so that a life goes on after they are edited or gone."""

    rules: str
    options: Options
    seed: int
    index: int
    own_dice: bool
    undos: int
    inputs: list[Input]
    packs: list[_Pack]


class LifeInPlay:
    """Stands at an open `question` or `throw` until it is `finished`.

    A move that is refused raises LifepathError and changes nothing.
    """

    def __init__(
        self,
        book: Rulebook,
        seed: int,
        index: int = 0,
        inputs: Sequence[Input] = (),
        own_dice: bool = False,
        undos: int = 0,
    ) -> None:
        self.book = book
        self.game = Game(book.generator, seed, index, list(inputs), own_dice, undos)

    @property
    def question(self) -> OpenQuestion | None:
        return open_question(self.game, self.book.narrator)

    @property
    def throw(self) -> OpenThrow | None:
        return open_throw(self.game)

    @property
    def finished(self) -> bool:
        return self.game.finished

    @property
    def can_undo(self) -> bool:
        return self.game.can_undo

    @property
    def turn(self) -> str:
        """Differs after every move, so that a page can refuse a move made on a stale view."""
        return f"{self.game.undos}.{len(self.game.inputs)}"

    def story(self) -> list[Event]:
        """The events so far. The last has no text while its outcome awaits an answer."""
        return story(self.game, self.book.narrator)

    def character(self) -> Character:
        """The sheet so far, or the finished character, with its events and record."""
        return self.book.character(self.game.undos)

    def answer(self, option: str) -> None:
        self.game.answer(option)

    def enter_dice(self, dice: str | Sequence[int]) -> None:
        """The player's own throw: each face, or their total before modifiers."""
        self.game.enter_dice(read_dice(dice) if isinstance(dice, str) else list(dice))

    def roll_dice(self) -> None:
        """Leave the waiting throw to the seeded dice."""
        self.game.roll_dice()

    def undo(self) -> None:
        self.game.undo()

    def finish_term(self) -> None:
        self.game.finish_term()

    def finish(self) -> None:
        self.game.finish()

    def advice(self) -> "Advice":
        """What each option of the open question tends to lead to."""
        from lifepath.api.advice import advise

        if self.game.question is None:
            raise LifepathError("No question is open, so there is nothing to advise on.")
        return advise(self.book, self.game.inputs)

    def dumps(self) -> bytes:
        """The whole state as JSON, for `resume`."""
        game, book = self.game, self.book
        return msgspec.json.encode(
            _State(
                FORMAT,
                rules=rules_version(book.system),
                options=book.options,
                seed=game.seed,
                index=game.index,
                own_dice=game.own_dice,
                undos=game.undos,
                inputs=game.inputs,
                packs=[_Pack(pack.name, pack.tables) for pack in book.shelf.packs],
            )
        )


def play(
    system: str = "classic",
    *,
    seed: int | None = None,
    index: int = 0,
    manual_dice: bool = False,
    **ask: Unpack[Ask],
) -> LifeInPlay:
    """Start a life. It takes the options of `roll`."""
    book = rulebook(system, **ask)
    return LifeInPlay(book, seed_or_new(seed, index), index, own_dice=manual_dice)


def resume(data: bytes, source: str = "The file", manual_dice: bool | None = None) -> LifeInPlay:
    """Take up a life from `LifeInPlay.dumps`. `manual_dice` changes who throws from here on."""
    state = _read(data, source)
    check_seed(state.seed, state.index)
    book = Rulebook(state.options, _packs(state.packs))
    aim(book)
    own_dice = state.own_dice if manual_dice is None else manual_dice
    try:
        return LifeInPlay(book, state.seed, state.index, state.inputs, own_dice, state.undos)
    except ReplayError as error:
        same = state.rules == rules_version(book.system)
        cause = "has been altered" if same else "was begun under other rules"
        raise ReplayError(f"{source} {cause}, and cannot go on. {error}") from None


def _read(data: bytes, source: str) -> _State:
    if len(data) > LARGEST:
        raise LifepathError(f"{source} is over the limit of {LARGEST // MEGABYTE} MB.")
    text = decode(data, source)
    try:
        if msgspec.json.decode(text, type=_Version).life_in_play > FORMAT:
            raise LifepathError(f"{source} was saved by a newer Lifepath. Upgrade to open it.")
        return msgspec.json.decode(text, type=_State)
    except (msgspec.DecodeError, RecursionError) as error:
        raise LifepathError(f"{source} is not a life in play, or is damaged ({error}).") from None


def _packs(stored: list[_Pack]) -> list[Pack]:
    if not stored:
        return []
    from lifepath.packs import pack_of

    return [pack_of(pack.name, pack.tables) for pack in stored]
