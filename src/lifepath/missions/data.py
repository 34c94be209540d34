"""A mission as it is told. This is also its JSON."""

from typing import Literal

from msgspec import Struct

from lifepath.engine.data.character import Character
from lifepath.missions.plot import Plot
from lifepath.missions.schema import Kind
from lifepath.worlds.sector import World

State = Literal["offered", "taken", "finished", "failed", "dropped"]


class Involved(Struct, kw_only=True, omit_defaults=True):
    """One of a mission's people. `number` is theirs on the roster, once they are on it."""

    part: str
    name: str
    about: str
    role: str = ""
    side: str = ""
    reason: str = ""  # from their own past, or the party's
    from_the_past: bool = False
    number: int | None = None
    character: Character | None = None


class NeededSkill(Struct, omit_defaults=True):
    """`held_by` has those of the party who have it, with their levels, the best first."""

    name: str
    held_by: list[str] = []


class Lead(Struct, omit_defaults=True):
    """Something to try. In a case, it has the `clue` that it gave once it has been followed."""

    skill: str
    text: str
    clue: str = ""


class Version(Struct, omit_defaults=True):
    """One account of what is really going on, and what finishing the job then comes to."""

    text: str
    upshot: str
    clues: list[str] = []


class CourtChances(Struct, omit_defaults=True):
    """Each verdict's chance, and that of a death sentence, as `lifepath.law.odds` gives them."""

    name: str
    outcomes: dict[str, str]
    death: str
    exact: bool
    sentences: dict[str, str]  # the likeliest, for each verdict


class Peril(Struct):
    """What is at stake in a rescue."""

    hazard: str
    deadline: str
    lives: int
    salvage: int
    share: int
    choice: str


class Mission(Struct, kw_only=True, omit_defaults=True):
    """A players' copy has no `truths`, `court`, `seed` or `plot`, and nobody who is hidden."""

    kind: Kind
    title: str
    patron: Character
    origin: World
    destination: World
    jumps: int
    days: int  # there, and at work
    fee: int
    reward: str
    brief: str
    skills: list[NeededSkill]
    gear: list[str]
    leads: list[Lead]
    people: list[Involved]  # the patron first
    world: list[str]  # how the destination bears on it
    crime: str  # the name that `lifepath law` takes
    lawful: bool
    law: str
    court: list[CourtChances] = []
    peril: Peril | None = None
    truths: list[Version] = []
    truth: int | None = None  # which was thrown, once that is asked for
    revealed: Version | None = None  # and its words
    party: list[str] = []  # the names of those whose skills and odds these are
    warnings: list[str] = []
    number: int | None = None  # in a campaign
    state: State | None = None
    to_go: bool = False  # it is taken, and the party has yet to reach the destination
    triable: bool = False  # it is a solved case, whose culprit has not been tried
    seed: int | None = None
    players_copy: bool = False
    plot: Plot | None = None  # its facts, which its JSON leaves out

    def __str__(self) -> str:
        return self.title if self.number is None else f"{self.title} (mission {self.number})"
