"""What plugs into the gate: a source of dice and answers, a steerer, and a rule that bends dice."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from lifepath.engine.entries import Option
from lifepath.engine.traveller import Traveller

ROLL: Final = 0  # no target
OVER: Final = 1  # the target or more
UNDER: Final = 2  # the target or less

# Who gave an input, where the player had a hand in it.
PERSON: Final = "person"
SEED: Final = "seed"  # the player left a throw to the seeded dice


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Throw:
    """Dice about to be thrown. The best `keep` of them count."""

    def __init__(self, step: str, dice: i64, sides: i64, keep: i64, way: i64, target: i64) -> None:
        self.step = step
        self.dice = dice
        self.sides = sides
        self.keep = keep
        self.way = way
        self.target = target
        self.subject = ""
        self.dm: i64 = 0
        self.modifiers: list[tuple[str, int]] = []
        self.table: Option | None = None

    def passes(self, total: i64) -> bool:
        return total <= self.target if self.way == UNDER else total >= self.target


@final
class Question:
    """A decision to be made. `suggested` is the automatic player's answer."""

    def __init__(self, name: str, about: str, options: list[Option], suggested: i64) -> None:
        self.name = name
        self.about = about
        self.options = options
        self.suggested = suggested


@mypyc_attr(allow_interpreted_subclasses=True)
class Source:
    """Stands in for the seeded dice and the automatic player. This one changes nothing."""

    def __init__(self) -> None:
        self.by = ""  # who gave the latest input
        self.total_only = False  # the latest faces only stand in for a typed total

    def faces(self, throw: Throw, drawn: tuple[int, ...]) -> tuple[int, ...]:
        return drawn

    def answer(self, question: Question) -> int:
        return question.suggested

    def landed(self, table: Option, row: int) -> None:
        """A table was read at this row, counted from 0."""


class Steerer:
    """Overrules the automatic player's choices. It never sees the dice."""

    def choose(self, pc: Traveller, question: str, options: list[Option], advised: i64) -> i64:
        return advised


class Bend:
    """A rule that may modify any throw. It may throw and ask for itself, unbent."""

    def before(self, throw: Throw) -> i64:
        """A modifier declared before the dice fall."""
        return 0

    def after(self, throw: Throw, total: i64) -> i64:
        """A modifier declared on seeing the total."""
        return 0

    def label(self) -> str:
        return ""
