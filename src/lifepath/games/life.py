"""One life, choice by choice."""

from collections.abc import Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Self

from lifepath.analysis.goals.steering import steer_to_goal
from lifepath.characters.checking import check_character
from lifepath.engine.data.character import Character
from lifepath.engine.data.record import Input
from lifepath.engine.game import Game
from lifepath.engine.snapshot import name_for
from lifepath.errors import LifepathError
from lifepath.games.in_play import InPlay
from lifepath.games.saved import SavedLife
from lifepath.rule_systems.rulebook import Rulebook
from lifepath.rule_systems.system import system_named
from lifepath.tables.books import Pack
from lifepath.tables.words import narrator

if TYPE_CHECKING:
    from lifepath.analysis.advice import Advice

_outcome = attrgetter(
    "age", "fate", "characteristics", "skills", "cash", "debt", "pension", "benefits", "careers"
)


class LifeInPlay(InPlay):
    _sheet: Character | None = None  # as it was saved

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
        self.system, self.books = book.system, book.system.books
        self._game = Game(book.generator, seed, index, list(inputs), own_dice, undos)

    @classmethod
    def reopened(cls, saved: SavedLife, source: str) -> Self:
        life, sheet, record = cls.__new__(cls), saved.sheet, saved.sheet.record
        try:
            check_character(sheet)
        except LifepathError as error:
            raise error.at(f"{source} is damaged") from None
        if record is None or sheet.seed is None:
            raise LifepathError(f"{source} is damaged: it has no record.")
        seed, index = sheet.seed, sheet.index or 0
        life._sheet, life.system = sheet, system_named(sheet.system)

        def replay(packs: list[Pack]) -> bool:
            book = life.book = Rulebook(record.options, packs)
            steer_to_goal(book)
            life._game = Game(
                book.generator, seed, index, record.inputs, saved.own_dice, record.undos
            )
            return _outcome(book.character(story=False)) == _outcome(sheet)

        life._take_up(saved, sheet.events, life.system.books, replay, source)
        life.narrator = narrator(life.system.told_by(record.options))
        return life

    def character(self) -> Character:
        """The sheet so far, or the finished character, with its events and record."""
        if self._sheet and self.halted:
            return self._sheet
        character = self.book.character(self.game.undos)
        self._retell(character.events)
        if self._sheet:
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
        from lifepath.analysis.advice import weigh

        if self.game.question is None:
            raise LifepathError("No question is open, so there is nothing to advise on.")
        return weigh(Rulebook(self.book.options, self.book.loader.given), self.game.inputs, None)

    def state(self) -> SavedLife:
        if isinstance(self._past, SavedLife) and self.halted:
            return self._past
        return SavedLife(sheet=self.character(), **self._common())
