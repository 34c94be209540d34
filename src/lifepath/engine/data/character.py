"""The finished character, as it is stored and shown."""

from typing import Any, Literal

from msgspec import Struct

from lifepath.engine.data.record import Event, Record

FORMAT = 1
WITH_CHAPTERS = 2  # the format of a character who has gone on, which the first release refuses
CHAPTER = "chapter"  # the kind of amendment that holds a further run of a system's rules
RESTATED = "restated"  # the kind that puts a sheet into another system's words

Fate = Literal["alive", "dead", "written-off"]


class CareerLine(Struct, omit_defaults=True, gc=False):
    name: str
    terms: int
    years: int
    rank: int
    title: str
    drafted: bool
    ended: str
    employer: str = ""


class Face(Struct, frozen=True, omit_defaults=True, gc=False):
    """Project-made colour, or the referee's own. Only the referee knows the motive."""

    look: str = ""
    manner: str = ""
    motive: str = ""
    edited: tuple[str, ...] = ()  # the parts that are no longer project-made
    seat: int = 0  # in a party: neighbours are dealt different words for their bios

    def parts(self) -> dict[str, str]:
        return {"look": self.look, "manner": self.manner, "motive": self.motive}


class Change(Struct):
    """One field of a character, before and after an amendment."""

    field: str
    before: Any
    after: Any


class Notice(Struct, frozen=True, omit_defaults=True):
    """A world's warrant goes out or, with no charge, ends."""

    world: str
    wanted_for: str = ""


class Amendment(Struct, kw_only=True, omit_defaults=True):
    """What came later: a referee's edit, a court case, time served, a further chapter."""

    date: str
    kind: str
    text: str
    changes: list[Change] = []
    events: list[Event] = []
    record: dict[str, Any] = {}
    notice: Notice | None = None


class Character(Struct, omit_defaults=True):
    """A character as it stands now. One that was typed in has no seed and no record."""

    format: int
    system: str
    seed: int | None
    index: int | None
    name: str
    gender: str
    age: int
    alive: bool
    fate: Fate
    initial: dict[str, int]
    characteristics: dict[str, int]
    skills: dict[str, int]
    cash: int
    pension: int
    benefits: list[str]
    careers: list[CareerLine]
    title: str = ""  # noble title
    debt: int = 0
    birthworld: str | None = None
    homeworld: str | None = None
    race: str | None = None
    xp: int | None = None
    level: int | None = None
    facts: dict[str, int] = {}  # counted things: trials, convictions, prison years
    particulars: dict[str, list[str]] = {}  # named things: patrons, medals, degrees
    extra: dict[str, Any] = {}  # a system's own structured data
    notes: str = ""  # the referee's, which no handout shows unasked
    events: list[Event] = []
    amendments: list[Amendment] = []
    record: Record | None = None
    role: str = ""  # in a party
    face: Face | None = None  # `face_of` gives one for anybody

    @property
    def people(self) -> str:
        """The ancestry, where a system gives one, or else the race."""
        return str(self.extra.get("ancestry") or self.race or "")

    @property
    def chapters(self) -> list[Amendment]:
        """Those after the first."""
        return [each for each in self.amendments if each.kind == CHAPTER]

    @property
    def life_events(self) -> list[Event]:
        """The events of every chapter, in order."""
        return self.events + [event for each in self.chapters for event in each.events]

    @property
    def terms(self) -> int:
        return sum(career.terms for career in self.careers)

    @property
    def upp(self) -> str:
        from lifepath.engine.uwp import upp_of

        return upp_of(self.characteristics)

    def __str__(self) -> str:
        return f"{self.name}, {self.upp}, age {self.age}"
