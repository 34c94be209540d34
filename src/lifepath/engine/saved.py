"""What is stored and shown: options, events, the record and the finished character.

Never compiled: msgspec needs the element types that mypyc would erase.
"""

from typing import Any, Literal

from msgspec import Struct

FORMAT = 1

Fate = Literal["alive", "dead", "written-off"]

ENDINGS = {
    "left": "left by choice",
    "retired": "retired",
    "discharged": "not kept on",
    "dismissed": "thrown out",
    "injured": "left hurt",
    "disabled": "invalided out",
    "grounded": "grounded by the surgeons",
    "jailed": "sent to prison",
    "died": "died in service",
    "written-off": "written off",
    "serving": "still serving",
}


class Options(Struct, kw_only=True, omit_defaults=True, frozen=True):
    """Everything besides the seed that decides a life."""

    system: str = "classic"
    careers: tuple[str, ...] = ()
    terms: int | None = None
    upp: str = ""
    abilities: str = ""
    race: str = ""
    level: int | None = None
    name: str = ""
    gender: str = ""
    world: str = ""  # "UWP" or "Name UWP"; a bare name where the system has its own worlds
    rules: dict[str, str] = {}
    answers: dict[str, str] = {}
    policy: str = "sensible"
    want: tuple[str, ...] = ()
    steer: bool = True


class Input(Struct, array_like=True, omit_defaults=True, frozen=True, gc=False):
    """One throw's faces or one question's answer. `by` is "person" unless it was automatic."""

    name: str
    value: tuple[int, ...] | str
    by: str = ""


class Record(Struct, kw_only=True, omit_defaults=True):
    """All that replay needs, with the character's seed and index."""

    rules: str
    options: Options
    inputs: list[Input]
    packs: dict[str, str] = {}  # name: digest
    undos: int = 0
    typed_dice: int = 0


class Event(Struct, omit_defaults=True, gc=False):
    """A throw, or something that followed from one."""

    step: str
    age: int
    career: str | None = None
    assignment: str | None = None
    dice: tuple[int, ...] | None = None
    dm: int | None = None
    target: int | None = None
    success: bool | None = None
    under: bool = False
    kept: tuple[int, ...] | None = None
    sides: int = 6
    modifiers: tuple[tuple[str, int], ...] = ()
    typed: bool = False
    table: str | None = None
    outcome: str | None = None
    what: str | None = None
    amount: int | None = None
    ruling: str | None = None
    text: str = ""


class CareerLine(Struct, omit_defaults=True, gc=False):
    name: str
    terms: int
    years: int
    rank: int
    title: str
    drafted: bool
    ended: str
    employer: str = ""


class Change(Struct):
    """One field of a character, before and after an amendment."""

    field: str
    before: Any
    after: Any


class Amendment(Struct, kw_only=True, omit_defaults=True):
    """A later chapter: a referee's edit, a court case, time served."""

    date: str
    kind: str
    text: str
    changes: list[Change] = []
    events: list[Event] = []
    record: dict[str, Any] = {}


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
    notes: str = ""
    events: list[Event] = []
    amendments: list[Amendment] = []
    record: Record | None = None

    @property
    def terms(self) -> int:
        return sum(career.terms for career in self.careers)

    @property
    def upp(self) -> str:
        from lifepath.engine.uwp import upp_of

        return upp_of(self.characteristics)

    def __str__(self) -> str:
        return f"{self.name}, {self.upp}, age {self.age}"
