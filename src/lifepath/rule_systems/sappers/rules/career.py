"""The Sappers' tables, in the form that the rules read."""

from typing import Final, final

from mypy_extensions import i64

from lifepath.engine.entries import Entry, Offers, Option, Table, blend
from lifepath.engine.traveller import EDU, Traveller
from lifepath.rule_systems.common.rules.career import (
    EDUCATED,
    Automatic,
    Loss,
    Payout,
    Target,
    add_awards,
)

IRRC: Final = "IRRC"


@final
class Branch(Option):
    """The IRRC, or a service that may come before it."""

    def __init__(self, name: str, tables: list[Table[Entry]], payout: Payout) -> None:
        super().__init__(name)
        self.educated_tables = tables
        self.tables = tables[:-1]  # the last needs EDU 8+
        self.basic_tables = tables[:2]
        self.payout: Final = payout
        self.automatic: list[Automatic] = []
        self.first_term_skills: i64 = 0
        self.skills_a_term: i64 = 0

    def tables_for(self, pc: Traveller) -> list[Table[Entry]]:
        return self.educated_tables if pc.stats[EDU] >= EDUCATED else self.tables

    def meaning(self) -> str:
        if self.name == IRRC:
            return "the Corps itself, which every character joins"
        return "a prior service of one to three terms"

    def offers(self) -> Offers:
        """For each term: the best that its tables and ranks bring."""
        offers = blend([*self.educated_tables, *self.payout.both], True)
        add_awards(offers, self.automatic)
        offers[self.name] = 1.0
        return offers


@final
class SapperTables:
    def __init__(self, corps: Branch, promotion: Target, prior: Table[Branch]) -> None:
        self.corps = corps
        self.promotion = promotion
        self.prior = prior
        self.branches = [corps]
        self.by_name: dict[str, Branch] = {}  # aliases too
        self.ranks: list[str] = []  # from rank 0
        self.aging: list[list[Loss]] = []  # by terms lived, from none
        self.pensions: list[int] = []  # by IRRC terms completed, from none

    def chosen_tables(self) -> list[Table[Entry]]:
        return [t for each in self.branches for t in each.educated_tables + each.payout.both]
