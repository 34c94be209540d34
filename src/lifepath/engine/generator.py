"""What a rule system gives the engine."""

from mypy_extensions import i64

from lifepath.engine.data.character import Character
from lifepath.engine.entries import Option, Table
from lifepath.engine.explanation import Explanation
from lifepath.engine.life import Life
from lifepath.engine.meeting import Met
from lifepath.engine.names import Names
from lifepath.engine.plugs import Question
from lifepath.engine.sequel import Sequel
from lifepath.engine.workplace import Workplace

Menus = dict[str, list[Option]]


class Generator:
    """Plays lives under one set of options, one after another, on one `Life`."""

    def __init__(self, life: Life) -> None:
        self.life = life
        self.pc = life.pc
        self.names: dict[str, Names] = {}  # by race or ancestry, in place of the built-in ones
        self.feminine_ranks: dict[str, dict[str, str]] = {}  # by career, then the printed rank
        self.workplace = Workplace(life)
        self.sequel: Sequel | None = None  # without one, it goes on only with its own serving lives

    def run(self, seed: i64, index: i64) -> None:
        self.life.begin(seed, index)
        meeting = self.life.meeting
        if meeting is None:
            self.live()
            return
        try:
            self.live()
        except Met:
            self.workplace.meet(meeting)

    def live(self) -> None:
        """Play one life to its end, first resetting whatever the last one left."""
        raise NotImplementedError

    def annotate(self, character: Character) -> None:
        """Add this system's own fields and state to the sheet, even of a life that is paused."""

    def fits_a_sketch(self) -> bool:
        """Whether a `Sketch` has all that the traditional stat block would say of this life."""
        return False

    def explain(self, question: Question, option: Option) -> Explanation | None:
        """What an option of the open question means for this character. It changes nothing."""
        return None

    # What it can offer, ask and roll on

    def careers(self) -> dict[str, Option]:
        """The careers by name and by alias."""
        return {}

    def schools(self) -> list[Option]:
        """Those of `careers` that can be asked for, but are not served in."""
        return []

    def assignments(self) -> dict[str, list[str]]:
        """By career, the assignments and employers in which someone can be met."""
        return {}

    def homeworlds(self) -> list[str]:
        """Those that a life can end on, if the system has worlds of its own."""
        return []

    def menus(self) -> Menus:
        """Every question that may be asked, with every option that it may offer."""
        return {}

    def tables(self) -> list[Table[Option]]:
        """Every table that may be rolled on."""
        return []
