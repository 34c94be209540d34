"""Writing a batch straight from the lives as they are played, with no Structs in between."""

from collections.abc import Callable
from typing import Final, final

from lifepath.engine.data.character import Character
from lifepath.engine.generator import Generator
from lifepath.engine.phrases import Phrasing
from lifepath.engine.snapshot import AnySheet, Sketch
from lifepath.engine.traveller import TRIALS
from lifepath.rendering.project_made import on_the_sheet
from lifepath.rendering.sheets.text.history import first_life
from lifepath.rendering.sheets.text.stat_block import short_block
from lifepath.rule_systems.rulebook import Rulebook


@final
class Fresh:
    """Gives, for the life just played, what `text` and `history` give for its character."""

    def __init__(
        self, book: Rulebook, text: Callable[[Character], str], history: Callable[[Character], str]
    ) -> None:
        self._book: Final = book
        self._text: Final = text
        self._history: Final = history
        self._generator: Final[Generator] = book.generator
        self._phrasing: Phrasing | None = None
        options = book.options
        self._system: Final[str] = options.system
        self._name: Final[str] = options.name
        self._gender: Final[str] = options.gender
        # A short block is not checked for what would drive a terminal.
        self._trusted: Final = not book.loader.packs and (self._name + self._gender).isprintable()

    def _sketch(self) -> Sketch | None:
        if self._trusted and self._generator.fits_a_sketch():
            return Sketch(self._generator, self._system, self._name, self._gender)
        return None

    def text(self) -> str:
        sketch = self._sketch()
        return self._text(self._book.character()) if sketch is None else short_block(sketch)

    def history(self) -> str:
        if (sketch := self._sketch()) is not None:
            return short_block(sketch) + self._story(sketch)
        generator = self._generator
        if not (generator.feminine_ranks or generator.pc.count(TRIALS)):  # these reword events
            character = self._book.character(story=False)
            if not on_the_sheet(character):  # and so does a notice of what is project-made
                return self._text(character) + self._story(character)
        return self._history(self._book.character())

    def _story(self, sheet: AnySheet) -> str:
        life = self._generator.life
        if self._phrasing is None:
            self._phrasing = self._book.narrator.phrasing
        self._phrasing.narrate(life.log, life.seed + life.index)
        return first_life(sheet, life.log)
