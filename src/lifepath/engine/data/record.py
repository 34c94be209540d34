"""What a life is made from and made of: its options, its inputs and its events."""

from sys import intern

from msgspec import Struct
from msgspec.structs import force_setattr


class Listing(Struct, omit_defaults=True, frozen=True):
    """As much of a sector file's row as a life depends on."""

    hex: str
    name: str
    uwp: str
    remarks: str = ""
    bases: str = ""
    allegiance: str = ""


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
    sector_rows: tuple[Listing, ...] = ()  # that world's, and those of the bases near it
    rules: dict[str, str] = {}
    answers: dict[str, str] = {}
    policy: str = "sensible"
    want: tuple[str, ...] = ()
    steer: bool = True
    serving: bool = False  # met in the job; an age or an assignment implies it
    age: int | None = None
    assignment: str = ""

    def __post_init__(self) -> None:
        """A default is left out of JSON only if it is the very same object, as no copy is."""
        for field in ("system", "policy"):
            force_setattr(self, field, intern(getattr(self, field)))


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
