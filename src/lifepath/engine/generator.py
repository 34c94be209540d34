"""What a rule system gives the engine."""

from mypy_extensions import i64

from lifepath.engine.data.character import Character
from lifepath.engine.entries import Option, Table
from lifepath.engine.explanation import Explanation
from lifepath.engine.life import Life
from lifepath.engine.plugs import Question

Menus = dict[str, list[Option]]


class Generator:
    """Plays lives under one set of options, one after another, on one `Life`."""

    def __init__(self, life: Life) -> None:
        self.life = life
        self.pc = life.pc

    def run(self, seed: i64, index: i64) -> None:
        self.life.begin(seed, index)
        self.live()

    def live(self) -> None:
        """Play one life to its end, first resetting whatever the last one left."""
        raise NotImplementedError

    def annotate(self, character: Character) -> None:
        """Add this system's own fields to the sheet, even of a life that is paused."""

    def explain(self, question: Question, option: Option) -> Explanation | None:
        """What an option of the open question means for this character. It changes nothing."""
        return None

    def careers(self) -> dict[str, Option]:
        """The careers by name and by alias."""
        return {}

    def schools(self) -> list[Option]:
        """Those of `careers` that can be asked for, but are not served in."""
        return []

    def menus(self) -> Menus:
        """Every question that may be asked, with every option that it may offer."""
        return {}

    def tables(self) -> list[Table[Option]]:
        """Every table that may be rolled on."""
        return []
