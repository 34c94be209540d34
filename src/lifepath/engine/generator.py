"""What a rule system gives the engine."""

from mypy_extensions import i64

from lifepath.engine.data.character import Character
from lifepath.engine.entries import Entry, Option, Table
from lifepath.engine.explanation import Explanation
from lifepath.engine.life import Life
from lifepath.engine.meeting import Meeting, Met
from lifepath.engine.names import Names
from lifepath.engine.plugs import Question
from lifepath.engine.traveller import TERM
from lifepath.engine.uwp import split_world

Menus = dict[str, list[Option]]


class Generator:
    """Plays lives under one set of options, one after another, on one `Life`."""

    def __init__(self, life: Life) -> None:
        self.life = life
        self.pc = life.pc
        self.names: dict[str, Names] = {}  # by race or ancestry, in place of the built-in ones

    def run(self, seed: i64, index: i64) -> None:
        self.life.begin(seed, index)
        meeting = self.life.meeting
        if meeting is None:
            self.live()
            return
        try:
            self.live()
        except Met:
            self._meet(meeting)

    def _meet(self, meeting: Meeting) -> None:
        life, pc = self.life, self.pc
        service = pc.careers[-1]
        service.years += meeting.wait
        if service.years > service.terms * TERM:
            pc.begin_term(service)
        self.stop_after(meeting.wait)
        service.ended = "serving" if pc.alive() else "died"
        pc.met = pc.alive() and (pc.age == meeting.age or not meeting.exact)
        if pc.met:
            life.event("duty")
            life.tell("met" if service.years else "new", "", service.years)
            if meeting.posting:
                pc.note("assignment", meeting.posting)
            meeting.equip()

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

    def working_ages(self, careers: list[str]) -> tuple[int, int] | None:
        """The least and greatest age at which `life.at_work` is reached in these careers, or any.

        None if the rules never call it. People are then met as they reenlist.
        """
        return None

    def assignments(self) -> dict[str, list[str]]:
        """By career, the assignments and employers in which someone can be met."""
        return {}

    def stop_after(self, years: i64) -> None:
        """Pass the years up to a meeting, and settle whatever the end of a life must."""
        self.pc.age += years

    def homeworlds(self) -> list[str]:
        """Those that a life can end on, if the system has worlds of its own."""
        return []

    def tech_and_law(self) -> tuple[int | None, int | None]:
        """Of the world where the character works, so far as they are known."""
        if not self.pc.homeworld:
            return None, None
        world = split_world(self.pc.homeworld)[1]
        return world.tech, world.law

    def familiarise(self, skill: Entry) -> None:
        """Give level 0 in a skill, with no dice."""
        self.pc.set_level(skill, 0)

    def menus(self) -> Menus:
        """Every question that may be asked, with every option that it may offer."""
        return {}

    def tables(self) -> list[Table[Option]]:
        """Every table that may be rolled on."""
        return []
