"""The finished character, as it is stored and shown."""

from typing import Any, Literal

from msgspec import Struct

from lifepath.engine.data.history import AnyAmendment, Chapter
from lifepath.engine.data.record import Event, Record

FORMAT = 1
WITH_HISTORY = 3  # the format of one who has amendments or a birth day
RESTATED = "restated"  # the particular that says what restating a sheet changed
SPECIES = "species"  # the particular of one whom a role made other than human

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


class Work(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a role made of someone. It is project-made, and kept so that no pack is needed later.

    The wordings are clauses with a bio's blanks, such as "{he} check{s} the manifests".
    """

    name: str  # of the role in the catalogue, which a party may call something else
    now: tuple[str, ...] = ()  # wordings of what they do
    route: tuple[str, ...] = ()  # of how they came to it
    tales: tuple[str, ...] = ()  # of things that have happened in it
    skills: tuple[str, ...] = ()  # those that matter in it
    sway: str = ""  # what would move them, which only the referee knows
    qualities: tuple[str, ...] = ()  # as they were asked for: "old", "corrupt", "rich"
    covert: bool = False  # only the referee knows of it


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
    amendments: list[AnyAmendment] = []
    record: Record | None = None
    role: str = ""  # in a party
    face: Face | None = None  # `face_of` gives one for anybody
    ancestry: str = ""
    # Days since 001-0000. A person has neither until they first appear on a campaign's calendar.
    birth_day: int | None = None
    as_of: int | None = None
    away: bool = False  # `as_of` was ahead of the clock when the campaign gave this sheet
    players_copy: bool = False
    work: Work | None = None

    @property
    def people(self) -> str:
        """The ancestry, where a system gives one, or else the race or species."""
        return self.ancestry or self.race or "".join(self.particulars.get(SPECIES, ()))

    @property
    def chapters(self) -> list[Chapter]:
        """Those after the first."""
        return [each for each in self.amendments if isinstance(each, Chapter)]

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
