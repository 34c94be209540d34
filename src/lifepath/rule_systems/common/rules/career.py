"""Classic's tables, in the form that the rules read."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from lifepath.engine.entries import Entry, Offers, Option, Table, blend
from lifepath.engine.explanation import Attempt
from lifepath.engine.life import Life
from lifepath.engine.traveller import EDU, Traveller

EDUCATED: Final = 8
# Of the 36 throws of two dice, how many make each total from 2 to 12, or more.
_WAYS: Final = vec[i64]([36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1])


def ways_to_make(need: i64) -> i64:
    return i64(0) if need > 12 else _WAYS[max(need, i64(2)) - 2]


@final
class Dm:
    """A modifier, or a requirement, that holds while a characteristic is in a range."""

    def __init__(self, label: str, stat: int, low: int, high: int, amount: int) -> None:
        self.label: Final = label
        self.stat: i64 = stat
        self.low: i64 = low
        self.high: i64 = high
        self.amount: i64 = amount

    def holds(self, pc: Traveller) -> bool:
        score = pc.stats[self.stat]
        return (score - self.low) | (self.high - score) >= 0

    def worth(self, pc: Traveller) -> i64:
        """The amount, or 0. It has no branch, since no processor can predict the dice."""
        return self.amount * i64(self.holds(pc))


@final
class Target:
    """A printed throw: a number to make on two dice, and its modifiers."""

    def __init__(self, target: int, dms: list[Dm]) -> None:
        self.target: i64 = target
        self.dms = dms

    def modify(self, life: Life) -> None:
        for dm in self.dms:
            life.dm(dm.label, dm.worth(life.pc))

    def attempt(self, life: Life, step: str) -> bool:
        self.modify(life)
        return life.throw(step, self.target)

    def dm(self, pc: Traveller) -> i64:
        total: i64 = 0
        for dm in self.dms:
            total += dm.worth(pc)
        return total

    def ahead(self, pc: Traveller, label: str, extra: i64 = 0) -> Attempt:
        """The throw as this character would make it."""
        return Attempt(label, self.target, self.dm(pc) + extra)

    def ways(self, pc: Traveller) -> i64:
        """This character's chance, in 36ths."""
        return ways_to_make(self.target - self.dm(pc))

    def printed(self) -> str:
        dms = ", ".join([f"{dm.amount:+} if {dm.label}" for dm in self.dms])
        return f"{self.target}+ ({dms})" if dms else f"{self.target}+"


@final
class Automatic:
    """What a rank brings. Rank 0 is joining."""

    def __init__(self, rank: int, entry: Entry, level: int) -> None:
        self.rank: i64 = rank
        self.entry = entry
        self.level: i64 = level


def add_awards(offers: Offers, awards: list[Automatic]) -> None:
    """Each counts for less, the higher the rank that brings it."""
    for award in awards:
        for name in award.entry.offers():
            offers[name] = offers.get(name, 0.0) + int(award.level) / int(4 + 4 * award.rank)


@final
class Payout:
    """A career's two mustering-out tables."""

    def __init__(self, cash: Table[Entry], benefits: Table[Entry]) -> None:
        self.cash = cash
        self.benefits = benefits
        self.both = [cash, benefits]


@final
class Career(Option):
    def __init__(self, name: str, book: str, survival: Target, payout: Payout) -> None:
        super().__init__(name)
        self.book = book
        self.book_1 = book == "Book 1"
        self.supplement_4 = book == "Supplement 4"
        self.start_age: i64 = 18
        self.requires: Dm | None = None
        self.enlistment: Target | None = None
        self.survival = survival
        self.commission: Target | None = None
        self.promotion: Target | None = None
        self.reenlistment: i64 = 0
        self.skills_a_term: i64 = 1
        self.ranks: list[str] = []
        self.automatic: list[Automatic] = []
        self.tables: list[Table[Entry]] = []
        self.educated_tables: list[Table[Entry]] = []  # those, and the one that needs EDU 8+
        self.payout: Final = payout
        self.pension = True
        self.survival_rises_by_term = False
        self.never_retires = False
        self.held_on_failure = False
        self.rank_follows_soc = False
        self.medical_titles = False
        self.familiar_with = ""

    def open_to(self, pc: Traveller) -> bool:
        return self.requires is None or self.requires.holds(pc)

    def enlistment_ways(self, pc: Traveller) -> i64:
        if not self.open_to(pc):
            return 0
        return i64(36) if self.enlistment is None else self.enlistment.ways(pc)

    def seasoning(self, term: i64) -> i64:
        """What experience adds to the survival throw of a term."""
        return term if self.survival_rises_by_term else i64(0)

    def tables_for(self, pc: Traveller) -> list[Table[Entry]]:
        return self.educated_tables if pc.stats[EDU] >= EDUCATED else self.tables

    def meaning(self) -> str:
        entry = "automatic" if self.enlistment is None else self.enlistment.printed()
        if self.requires is not None:
            entry = f"{entry}, needs {self.requires.label}"
        return f"enlist {entry}; survive {self.survival.printed()}"

    def offers(self) -> Offers:
        """For each term: the best that its tables and ranks bring."""
        offers = blend([*self.educated_tables, *self.payout.both], True)
        for name in offers:
            offers[name] *= max(int(self.skills_a_term), 1)
        add_awards(offers, self.automatic)
        offers[self.name] = 1.0
        if self.commission is not None and self.promotion is not None:
            offers["rank"] = max(14 - int(self.promotion.target), 1) / 12
        return offers


@final
class Loss:
    """One aging throw."""

    def __init__(self, stat: int, save: int, points: int) -> None:
        self.stat: i64 = stat
        self.save: i64 = save
        self.points: i64 = points


@final
class ClassicTables:
    def __init__(self, careers: list[Career], draft: Table[Career]) -> None:
        self.careers = careers
        self.by_name: dict[str, Career] = {}  # aliases too
        self.draft = draft
        self.aging: list[list[Loss]] = []  # by age; the last serves for any later age
        self.pension_terms: i64 = 0
        self.pension: i64 = 0
        self.pension_a_term: i64 = 0

    def all_tables(self) -> list[Table[Entry]]:
        return [t for career in self.careers for t in career.educated_tables + career.payout.both]
