"""What a life is made from and made of: its options, its inputs and its events."""

from collections.abc import Mapping, Sequence
from sys import intern
from typing import Annotated, TypedDict

from msgspec import Struct
from msgspec.structs import force_setattr

from lifepath.engine.data.life_option import LifeOption
from lifepath.limits import LONGEST_NAME, MOST_TERMS


class Listing(Struct, omit_defaults=True, frozen=True):
    """As much of a sector file's row as a life depends on."""

    hex: str
    name: str
    uwp: str
    remarks: str = ""
    bases: str = ""
    allegiance: str = ""


class Options(Struct, kw_only=True, omit_defaults=True, frozen=True):
    """Everything besides the seed that decides a life.

    A field with a `LifeOption` reaches the library, the command line, the page and party files.
    """

    system: str = "classic"
    careers: Annotated[
        tuple[str, ...],
        LifeOption(
            "names",
            "career",
            "Career to try",
            "Try for these careers, in order. The dice may still refuse them; to insist, "
            "use --want career=NAME. `lifepath rules SYSTEM careers` lists them.",
            metavar="A[,B...]",
            blank="Any",
            keyword="career",
        ),
    ] = ()
    terms: Annotated[
        int | None,
        LifeOption(
            "number",
            "career",
            "Terms to serve",
            "Stay this many terms if allowed, then leave.",
            blank="Any number",
            limits=(0, MOST_TERMS),
            plural=True,
        ),
    ] = None
    upp: Annotated[
        str,
        LifeOption(
            "text",
            "who",
            "Characteristics",
            "Start with these characteristics, in the order STR, DEX, END, INT, EDU and "
            "SOC. A is 10, B is 11, and so on.",
            metavar="777777",
            hint="A UPP, such as 777A87.",
            blank="Thrown",
            some_systems=True,
        ),
    ] = ""
    abilities: Annotated[
        str,
        LifeOption(
            "text",
            "who",
            "Abilities",
            "Start with these ability scores, in a d20 system.",
            metavar="STR=12,...",
            hint="Such as STR=12, INT=15.",
            blank="Thrown",
            some_systems=True,
        ),
    ] = ""
    race: Annotated[
        str,
        LifeOption(
            "text",
            "who",
            "Race",
            "Be of this race, such as Vargr, in a system that has races.",
            blank="Any",
            some_systems=True,
        ),
    ] = ""
    level: Annotated[
        int | None,
        LifeOption(
            "number",
            "who",
            "Start at level",
            "Start at this level with no history, in a d20 system.",
            hint="With no prior history.",
            some_systems=True,
        ),
    ] = None
    name: Annotated[
        str,
        LifeOption(
            "text",
            "who",
            "Name",
            "Give this name. Otherwise one is made up.",
            blank="Made up",
            longest=LONGEST_NAME,
            personal=True,
        ),
    ] = ""
    gender: Annotated[
        str,
        LifeOption(
            "text",
            "who",
            "Gender",
            "Give this gender. Otherwise one is drawn.",
            blank="Made up",
            longest=LONGEST_NAME,
            personal=True,
        ),
    ] = ""
    # Stored as "UWP" or "Name UWP", or as a bare name where the system has its own worlds.
    world: Annotated[
        str,
        LifeOption(
            "text",
            "who",
            "Homeworld",
            "Use this world. It is a profile (UWP) such as B564746-7, with or without a "
            "name before it, or a name or hex in the sector file.",
            metavar="WORLD",
            hint="A UWP, or a world of a sector file.",
            blank="Any",
            some_systems=True,
        ),
    ] = ""
    sector_rows: tuple[Listing, ...] = ()  # that world's, and those of the bases near it
    rules: Annotated[
        dict[str, str],
        LifeOption(
            "pairs",
            "rules",
            "Optional and house rules",
            "Set an optional rule. Repeat it for several. `lifepath rules SYSTEM switches` "
            "lists them; the law's SYSTEM is justice.",
            metavar="NAME=VALUE",
            flag="rule",
            form_field="rule",
        ),
    ] = {}
    answers: Annotated[
        dict[str, str],
        LifeOption(
            "pairs",
            "player",
            "Choices made in advance",
            "Answer this question in advance. If you give several options with commas, the "
            "first on offer is taken. `lifepath rules SYSTEM questions` lists them.",
            metavar="QUESTION=OPTION",
            flag="answer",
            form_field="answer",
        ),
    ] = {}
    policy: Annotated[
        str,
        LifeOption(
            "choice",
            "player",
            "The automatic player is",
            "Have the automatic player choose sensibly (the default) or at random.",
            values=("sensible", "random"),
        ),
    ] = "sensible"
    want: Annotated[
        tuple[str, ...],
        LifeOption(
            "conditions",
            "goal",
            "Anything else",
            "Ask for someone who meets this condition. Repeat it for several. It can be a "
            'skill (Pilot-2), a figure ("age<40", "SOC>=B", "cash>=50k", "rank>=3", '
            "terms=3), a career (career=Navy) or a benefit (TAS, ship).",
            metavar="CONDITION",
            blank="SOC>=B, cash>=20000, TAS",
        ),
    ] = ()
    steer: Annotated[
        bool,
        LifeOption(
            "flag",
            "goal",
            "Make no choices with this in mind",
            "Make each choice with the conditions in mind, as is usual, or do not.",
            form_field="unsteered",
        ),
    ] = True
    # An age or an assignment implies it.
    serving: Annotated[
        bool,
        LifeOption(
            "flag",
            "job",
            "Serving",
            "Stop the life while they are still in the job, and give them its kit.",
            hint="Not mustered out, with a duty kit.",
        ),
    ] = False
    age: Annotated[
        int | None,
        LifeOption(
            "number", "job", "Serving at age", "Meet them in the job at this age.", blank="Any"
        ),
    ] = None
    assignment: Annotated[
        str,
        LifeOption(
            "text",
            "job",
            "Assignment",
            "Meet them in this duty or employment.",
            metavar="NAME",
            blank="Any",
        ),
    ] = ""

    def __post_init__(self) -> None:
        """A default is left out of JSON only if it is the very same object, as no copy is."""
        for field in ("system", "policy"):
            force_setattr(self, field, intern(getattr(self, field)))


class Keywords(TypedDict, total=False):
    """The same options for a type checker, which cannot take keywords from a Struct."""

    career: str | Sequence[str]
    terms: int | None
    upp: str
    abilities: str
    race: str
    level: int | None
    name: str
    gender: str
    world: str
    rules: Mapping[str, str]
    answers: Mapping[str, str]
    policy: str
    want: str | Sequence[str]
    steer: bool
    serving: bool
    age: int | None
    assignment: str


DEFAULTS = Options()
# By the field of `Options`.
LIFE_OPTIONS: dict[str, LifeOption] = {
    field: hint.__metadata__[0]
    for field, hint in Options.__annotations__.items()
    if hasattr(hint, "__metadata__")
}
FIELD_OF = {option.keyword or field: field for field, option in LIFE_OPTIONS.items()}  # by keyword


class Input(Struct, array_like=True, omit_defaults=True, frozen=True, gc=False):
    """One throw's faces or typed total, or one question's answer.

    `by` is "person", "seed" for a throw that the player left to the seeded dice, or else empty.
    """

    name: str
    value: tuple[int, ...] | int | str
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
    # From `dice` to `table` is the throw.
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
    # A throw that was typed as a total has these in place of `dice`.
    dice_total: int | None = None
    dice_count: int | None = None

    @property
    def thrown(self) -> int:
        """How many dice were thrown."""
        return self.dice_count or len(self.dice or ())

    @property
    def total(self) -> int:
        """With modifiers."""
        return (self.dice_total or sum(self.kept or self.dice or ())) + (self.dm or 0)

    table_id: str | None = None  # which table exactly: see `Table.id`
