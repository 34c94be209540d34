"""What questions offer and tables hold."""

from collections.abc import Iterable
from typing import Final, Generic, TypeVar, cast, final
from zlib import crc32

from librt.vecs import vec
from mypy_extensions import i64

NOTHING: Final = 0
SKILL: Final = 1
STAT: Final = 2  # `amount` points of characteristic `slot`
CHOICE: Final = 3  # one of `members`: a cascade, or "this or that"
TABLE: Final = 4  # roll again on `table`
CASH: Final = 5
ITEM: Final = 6  # a benefit that accumulates
UNIQUE: Final = 7  # a benefit whose repeat is wasted
WEAPON: Final = 8  # one weapon from `members`
_NO_SLOT: Final = 1 << 40

Offers = dict[str, float]


class Option:
    """A named answer to a question, or a named row of a table."""

    def __init__(self, name: str, hint: str = "", leads: Offers | None = None) -> None:
        self.name = name
        self.hint = hint
        self.leads = leads
        self.appraisal: object = None  # the latest steerer's, which spares it a look-up

    def meaning(self) -> str:
        """What a menu says beside the name."""
        return self.hint

    def offers(self) -> Offers:
        """What this tends to bring, for steering: the amount expected of each thing.

        A key is the name of a skill, characteristic, benefit, career, fact or particular,
        or "cash", "rank" or "terms".
        """
        return self.leads or {}


# Always an Option. Bound to that, compiled code would check the type of every row that it reads.
T = TypeVar("T")


def blend(options: Iterable[Option], best: bool) -> Offers:
    """The offers of several options: the best of each if one is picked, else their mean."""
    each = [option.offers() for option in options]
    blended: Offers = {}
    for offers in each:
        for name, amount in offers.items():
            so_far = blended.get(name, 0.0)
            blended[name] = max(so_far, amount) if best else so_far + amount / len(each)
    return blended


@final
class Table(Option, Generic[T]):
    """A printed table, one row for each total from `low` up. Totals off it take the nearest."""

    def __init__(
        self,
        name: str,
        rows: list[T],
        group: str = "",
        dice: int = 1,
        sides: int = 6,
        low: int = 1,
    ) -> None:
        super().__init__(name)
        self.rows: Final = rows
        self.group = group  # the career or world that it belongs to
        self.dice: i64 = dice
        self.sides: i64 = sides
        self.low: i64 = low
        self._id = ""

    def row_for(self, total: i64) -> i64:
        row, last = total - self.low, i64(len(self.rows)) - 1
        return i64(0) if row < 0 else last if row > last else row

    def id(self) -> str:
        """What events and pages know it by. It differs with the owner, the name or any row."""
        if not self._id:
            heading = [self.group, self.name, f"{self.dice}d{self.sides} from {self.low}"]
            printed = "\n".join(heading + [row.name for row in self.options()])
            self._id = f"{crc32(printed.encode()):08x}"
        return self._id

    def meaning(self) -> str:
        return ", ".join([row.name for row in self.options()])

    def offers(self) -> Offers:
        return blend(self.options(), False)

    def options(self) -> list[Option]:
        return cast(list[Option], self.rows)


@final
class Entry(Option):
    """A cell of a skill or benefit table."""

    def __init__(self, name: str, kind: int, slot: int = 0, amount: int = 0) -> None:
        super().__init__(name)
        self.kind: i64 = kind
        self.slot: i64 = slot
        self.amount: i64 = amount
        self.subject = name  # for a characteristic, its bare name
        self.members: list[Entry] = []
        self.usual: list[int] = []  # the members that a sensible player takes first
        self.table: Table[Entry] | None = None
        self._slots = vec[i64]()

    def skill_slots(self) -> vec[i64]:
        """The slot of each member. One that is not a skill has a slot that nobody fills."""
        if len(self._slots) != len(self.members):
            slots = [each.slot if each.kind == SKILL else i64(_NO_SLOT) for each in self.members]
            self._slots = vec[i64](slots)
        return self._slots

    def meaning(self) -> str:
        if self.table is not None:
            return self.table.meaning()
        return ", ".join([member.name for member in self.members])

    def offers(self) -> Offers:
        if self.table is not None:
            return self.table.offers()
        if self.members:
            return blend(self.members, True)
        if self.kind == CASH:
            return {"cash": float(self.amount)}
        return {self.subject: float(self.amount) if self.kind == STAT else 1.0}


@final
class Fact:
    """Something that a life counts, such as convictions."""

    def __init__(self, name: str, slot: int) -> None:
        self.name = name
        self.slot: i64 = slot


_skills: Final[dict[str, Entry]] = {}
_facts: Final[dict[str, Fact]] = {}


def skill(name: str) -> Entry:
    """The one entry for a skill. Its slot indexes a character's levels."""
    if name not in _skills:
        _skills[name] = Entry(name, SKILL, len(_skills))
    return _skills[name]


def skill_names() -> list[str]:
    """By slot."""
    return list(_skills)


def fact(name: str) -> Fact:
    if name not in _facts:
        _facts[name] = Fact(name, len(_facts))
    return _facts[name]


NO_YES: Final = [Option("no"), Option("yes")]
LEAVE_STAY: Final = [Option("leave"), Option("stay", "", {"terms": 1.0})]
