"""One life, choice by choice."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from lifepath.analysis.goals.steering import steer_to_goal
from lifepath.characters.chapters import books_for, latest_record, rulebook_for
from lifepath.characters.checking import check_character
from lifepath.engine.data.character import Character
from lifepath.engine.data.record import Input
from lifepath.engine.game import Game
from lifepath.engine.snapshot import name_for
from lifepath.errors import LifepathError
from lifepath.games.in_play import InPlay
from lifepath.games.saved import SavedLife
from lifepath.rule_systems.rulebook import Rulebook, check_seed
from lifepath.rule_systems.system import GOING_ON, system_named
from lifepath.tables.books import Pack
from lifepath.tables.words import narrator

if TYPE_CHECKING:
    from lifepath.analysis.advice import Advice, Weighing

_outcome = attrgetter(
    "age", "fate", "characteristics", "skills", "cash", "debt", "pension", "benefits", "careers"
)


class LifeInPlay(InPlay):
    _sheet: Character | None = None  # as it was saved
    _last_term: tuple[list[Input], Character] | None = None  # its inputs, and the sheet after them

    def __init__(
        self,
        book: Rulebook,
        seed: int,
        index: int = 0,
        inputs: Sequence[Input] = (),
        own_dice: bool = False,
        undos: int = 0,
    ) -> None:
        self.book, self.narrator, self.packs = book, book.narrator, list(book.loader.packs)
        self.system, self.books = book.system, books_for(book.options, book.past)
        self._game = Game(book.generator, seed, index, list(inputs), own_dice, undos)

    @classmethod
    def reopened(cls, saved: SavedLife, source: str) -> Self:
        life, sheet = cls.__new__(cls), saved.sheet
        try:
            check_character(sheet)
            past, record, seed, index = latest_record(sheet)
            check_seed(seed, index)
        except LifepathError as error:
            raise error.at(f"{source} is damaged") from None
        if record is None or (past is None and sheet.seed is None):
            raise LifepathError(f"{source} is damaged: it has no record.")
        life._sheet, life.system = sheet, system_named(sheet.system)

        def replay(packs: list[Pack]) -> bool:
            book = life.book = rulebook_for(record.options, packs, past)
            steer_to_goal(book)
            life._game = Game(
                book.generator, seed, index, record.inputs, saved.own_dice, record.undos
            )
            return _outcome(book.character(story=False)) == _outcome(sheet)

        books = books_for(record.options, past)
        life._take_up(
            saved, sheet.amendments[-1].events if past else sheet.events, books, replay, source
        )
        life.narrator = (narrator if life.halted else life.book.narrator_of)((GOING_ON, *books))
        if saved.settled and not life.halted and (inputs := life._settled_inputs()) is not None:
            life._last_term = inputs, saved.settled
        return life

    def character(self) -> Character:
        """The sheet so far, or the finished character, with its events and record."""
        if self._sheet and self.halted:
            return self._sheet
        character = self.book.character(self.game.undos)
        self._worded = self.game.generator.life.events
        self._retell(self._worded)
        if self._sheet and self.book.past is None:
            self._keep_person(self._sheet, character)
        return character

    def _keep_person(self, saved: Character, character: Character) -> None:
        """A name stays, unless it was made up before the race or ancestry was known."""
        if saved.name != name_for(self.book.generator, saved.gender, saved.people)[0]:
            character.name = saved.name
        if saved.face and _outcome(saved) == _outcome(character):
            character.face = saved.face

    def advice(self) -> "Advice":
        """What each option of the open question tends to lead to."""
        return self.weighing().finish()

    def weighing(self) -> "Weighing":
        """The same advice, to be worked out a little at a time."""
        from lifepath.analysis.advice import Weighing

        if self.game.question is None:
            raise LifepathError("No question is open, so there is nothing to advise on.")
        return Weighing(copy(self.book), self.game.inputs, None)

    @property
    def switches(self) -> dict[str, str]:
        """Those that it was begun with, and that its system still has."""
        record, known = latest_record(self.character())[1], self.system.offer.rules()
        given = record.options.rules if record else {}
        return {name: given[name] for name, values in known.items() if given.get(name) in values}

    def last_whole_term(self) -> Character:
        """The character to go on from, as a further chapter, once this life is halted."""
        saved = self.state()
        if saved.finished:
            return saved.sheet
        if saved.settled is None:
            raise LifepathError(
                f"{saved.sheet.name} had not begun a term, so there is nothing to go on from. "
                "Begin a new life.",
                "past",
            )
        return saved.settled

    @cached_property
    def _spare_book(self) -> Rulebook:
        return copy(self.book)

    def _settled_inputs(self) -> list[Input] | None:
        """Those up to the last whole term, if the life is unfinished and has had one."""
        game, count = self.game, self.game.generator.life.settled
        return None if game.finished or count < 0 else game.inputs[:count]

    def _settled(self, name: str) -> Character | None:
        inputs = self._settled_inputs()
        if not inputs:
            return self.book.past
        if self._last_term is None or self._last_term[0] != inputs:
            self._last_term = inputs, self._after(inputs)
        return replace(self._last_term[1], name=name)

    def _after(self, inputs: list[Input]) -> Character:
        """The life so far has no end for a replay to reach, so this has no record."""
        spare = self._spare_book.generator
        paused = Game(spare, self.game.seed, self.game.index, inputs, True)
        if paused.throw and paused.throw.step == "reenlistment":
            spare.pc.careers[-1].ended = "serving"  # whatever the rules expect of the throw
        then = self._spare_book.character()
        self._retell(spare.life.events)
        if then.amendments:
            then.amendments[-1].record = {}
            return then
        return replace(then, record=None)

    def state(self) -> SavedLife:
        if isinstance(self._past, SavedLife) and self.halted:
            return self._past
        sheet = self.character()
        return SavedLife(sheet=sheet, settled=self._settled(sheet.name), **self._common())
