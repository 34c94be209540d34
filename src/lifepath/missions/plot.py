"""A mission as facts. Its words are made from these when it is shown."""

from collections.abc import Callable
from math import ceil
from typing import Literal

from msgspec import Struct

from lifepath.engine.data.character import Character
from lifepath.missions.schema import PATRON, Condition, Situation, Truth
from lifepath.worlds.sector import World

DAYS_A_JUMP = 7
GO_BETWEEN = "go-between"  # the part of a friend who only made the introduction


class Tie(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How someone belongs to the past of one of the party, who is the `member`."""

    member: int
    of: str  # the member's name
    kind: str
    friendly: bool
    why: str = ""
    open: bool = False  # the players know of it
    earlier: str = ""  # the title of the mission that it came from
    contact: int | None = None  # their place among the member's people, if not yet on the roster


class OldFace(Struct, frozen=True, eq=False):
    """Someone whom a mission may bring back. They are not made until they are wanted."""

    meet: Callable[[], "Figure | None"]
    from_a_mission: bool = False


class Trouble(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A debt or a warrant of one of the party, which a patron may offer to settle."""

    kind: Literal["debt", "warrant"]
    member: int
    of: str
    sum: int = 0
    world: str = ""
    crime: str = ""  # its title


class Backstory(Struct, kw_only=True):
    """What a campaign brings to its next mission."""

    faces: list[OldFace] = []
    troubles: list[Trouble] = []
    names: list[str] = []  # which no new person should share
    played: list[str] = []  # the situations that it has had, the latest first
    is_held: Callable[[str], bool] | None = None  # whether one of the party has that skill


class Reason(Struct, frozen=True):
    """A fact of someone's life, with a wording of what it leads them to."""

    fact: str
    wording: str
    blanks: dict[str, str]


class Figure(Struct, omit_defaults=True):
    """Whoever takes a part. They have a reason from their own past, or a tie to the party's."""

    person: Character
    reason: Reason | None = None
    tie: Tie | None = None
    number: int | None = None  # on the roster
    by_trade: bool = True  # their own work is what brings them into it

    @property
    def is_friendly(self) -> bool:
        return self.tie is None or self.tie.friendly


class Bearing(Struct):
    """One way in which the destination bears on the job."""

    name: str
    condition: Condition


class Stakes(Struct):
    """Of a rescue. `hours` are those left on arrival."""

    hours: int
    lives: int
    salvage: int
    share: int  # the party's, of the salvage


class Plot(Struct, kw_only=True, omit_defaults=True):
    """It keeps its own copy of the situation, so that no pack is needed later."""

    name: str
    situation: Situation
    title: str
    seed: int
    origin: World
    destination: World
    jumps: int
    risk: int
    bearings: list[Bearing]
    picks: dict[str, str]
    figures: dict[str, Figure]
    fee: int
    is_thin: bool  # the patron cannot pay half of what the job is worth, under any truth
    advance: int
    crime: str  # its title; the situation has its name
    titles: dict[str, str]  # of the crimes that the truths name
    thrown: int  # which truth holds, from 1 to 6
    is_capital: bool = False  # its crime is likely to be punished by death
    offer: Trouble | None = None
    stakes: Stakes | None = None

    @property
    def patron(self) -> Character:
        return self.figures[PATRON].person

    @property
    def travel(self) -> int:
        """In days, one way."""
        return self.jumps * DAYS_A_JUMP

    @property
    def work(self) -> int:
        return self.situation.days

    @property
    def truth(self) -> Truth:
        return self.situation.truths[self.thrown - 1]

    @property
    def is_lawful(self) -> bool:
        return self.situation.is_lawful_at(self.destination.profile.law)

    @property
    def is_tolerated(self) -> bool:
        return self.situation.is_tolerated_at(self.destination.profile.law)

    @property
    def deadline(self) -> int | None:
        """In days from the offer. A jump is given a day more, to reach and leave it."""
        return self.travel + self.jumps + ceil(self.stakes.hours / 24) if self.stakes else None
