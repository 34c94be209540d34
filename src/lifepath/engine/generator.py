"""What a rule system gives the engine."""

from collections.abc import Callable

from mypy_extensions import i64

from lifepath.engine.data.character import Character
from lifepath.engine.entries import Entry, Option, Table
from lifepath.engine.explanation import Explanation
from lifepath.engine.life import Life
from lifepath.engine.meeting import Meeting, Met
from lifepath.engine.names import Names
from lifepath.engine.plugs import Question
from lifepath.engine.traveller import TERM, Service
from lifepath.engine.uwp import split_world
from lifepath.errors import LifepathError

Menus = dict[str, list[Option]]


class Generator:
    """Plays lives under one set of options, one after another, on one `Life`."""

    def __init__(self, life: Life) -> None:
        self.life = life
        self.pc = life.pc
        self.names: dict[str, Names] = {}  # by race or ancestry, in place of the built-in ones
        self.opening: Callable[[], None] | None = None  # for a later chapter, in place of `live`

    def run(self, seed: i64, index: i64) -> None:
        self.life.begin(seed, index)
        meeting = self.life.meeting
        opening = self.opening
        if meeting is None and opening is None:
            self.live()
            return
        try:
            if opening is None:
                self.live()
            else:
                opening()
        except Met:
            assert meeting is not None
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

    def refusal(self) -> str:
        """Why the stored character now in `pc` cannot go on under these rules, if that is so."""
        return "it has no rule for taking anybody in"

    def go_on(self, past: Character) -> None:
        """As `live`, for the stored character now in `pc`. Never called after a `refusal`."""
        raise NotImplementedError

    def end_job(self, service: Service, why: str = "quit") -> None:
        """End a stored character's job, which cannot go on here."""
        if service.ended == "serving":
            service.ended = "left"
        self.life.career = service.name
        self.life.event("chapter")
        self.life.tell(why)
        self.life.career = ""

    def take_up_job(self, service: Service, thrown_after: i64 = TERM) -> i64:
        """Go on with a stored character's job. A term's throws count after `thrown_after` years.

        Gives the years left of the term in hand, or -1 if that is to begin afresh.
        """
        self.life.career = service.name
        self.life.event("chapter")
        self.life.tell("resumed")
        left = max(service.terms * TERM - service.years, i64(0))
        if service.terms and TERM - left >= thrown_after:
            return left
        if service.terms:
            service.terms -= 1
            self.pc.terms -= 1
        return -1

    def tell_closed(self, career: str, why: str) -> None:
        self.life.career = career
        self.life.event("chapter")
        self.life.tell("closed", why)
        self.life.career = ""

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
        try:
            world = split_world(self.pc.homeworld)[1]
        except LifepathError:  # there is none, or a stored character's is a bare name
            return None, None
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
