"""T20's careers, in the form that the rules read."""

from typing import Final, final

from mypy_extensions import i64

from lifepath.engine.entries import Entry, Offers, Option, Table, blend
from lifepath.rule_systems.t20.rules.scores import Requirement, Shift

# A grade is 0 without rank, n for En, and OFFICER + n for On.
OFFICER: Final = 100

# What a career's modifier depends on.
ABILITY: Final = 0
SCORE: Final = 1
COMMISSIONED: Final = 2
ENLISTED: Final = 3
DEGREE: Final = 4
EACH_TERM: Final = 5
EACH_RANK: Final = 6
ALWAYS: Final = 7

# A benefit that comes `amount` six-sided dice at a time; beyond the engine's kinds of Entry.
SEVERAL: Final = 20


def grade_name(grade: int) -> str:
    return f"O{grade - OFFICER}" if grade > OFFICER else f"E{grade}"


@final
class Dm:
    def __init__(self, label: str, kind: int, amount: int = 0, stat: int = 0) -> None:
        self.label: Final = label
        self.kind: i64 = kind
        self.amount: i64 = amount
        self.stat: i64 = stat
        self.low: i64 = 0
        self.high: i64 = 0


@final
class Assignment(Option):
    """A row of the duty table. A DC of 0 means that there is no such check."""

    def __init__(self, name: str, outcome: str) -> None:
        super().__init__(name)
        self.outcome = outcome
        self.about = name  # for the choice of risk
        self.survival: i64 = 0
        self.commission: i64 = 0
        self.promotion: i64 = 0
        self.harder_for_officers = False
        self.decoration: i64 = 0
        self.xp_bonus: i64 = 0
        self.cash_bonus: i64 = 0


@final
class Award:
    def __init__(self, name: str, margin: int, xp: int, on_mishap: int) -> None:
        self.name = name
        self.margin: i64 = margin
        self.xp: i64 = xp
        self.on_mishap: i64 = on_mishap


@final
class Mishap(Option):
    def __init__(self, name: str, outcome: str, ended: str) -> None:
        super().__init__(name)
        self.outcome = outcome
        self.ended = ended  # a key of ENDINGS; empty if the career goes on
        self.ends_history = False
        self.loses_cash_bonus = False
        self.loses_earlier_bonuses = False
        self.loses_benefits = False
        self.physical: i64 = 0
        self.shifts: list[Shift] = []
        self.prison: i64 = 0
        self.enemy = ""


@final
class Payout:
    """A career's mustering-out tables, and how they are rolled on."""

    def __init__(self, cash: Table[Entry], benefits: Table[Entry]) -> None:
        self.cash = cash
        self.benefits = benefits
        self.both = [cash, benefits]
        self.rolls_a_term: i64 = 0
        self.mishap_terms_count = False
        self.most_cash_rolls: i64 = 0
        self.rank_rolls: list[RankBonus] = []
        self.benefit_bonus: list[RankBonus] = []
        self.pensioner_cash_bonus: i64 = 0
        self.pension_terms: i64 = 0
        self.pension_a_term: i64 = 0


@final
class RankBonus:
    """An amount that holds from a grade upward, until a higher grade's replaces it."""

    def __init__(self, grade: int, amount: int) -> None:
        self.grade: i64 = grade
        self.amount: i64 = amount


def bonus_at(bonuses: list[RankBonus], grade: i64) -> i64:
    amount: i64 = 0
    for bonus in bonuses:
        if grade < bonus.grade:
            break
        amount = bonus.amount
    return amount


@final
class Career(Option):
    def __init__(
        self,
        name: str,
        requirement: Requirement,
        assignments: Table[Assignment],
        mishaps: Table[Mishap],
        payout: Payout,
    ) -> None:
        super().__init__(name)
        self.bit: i64 = 0
        self.stand_ins: list[str] = []  # which of its tables are project-made
        self.requirement = requirement
        self.first_only = False
        self.needs_degree = False
        self.commissions_graduates = False  # and nobody else
        self.assignments: Final = assignments
        self.mishaps = mishaps
        self.payout: Final = payout
        self.awards: list[Award] = []  # by rising margin
        self.reenlistment: i64 = 0
        self.survival_dms: list[Dm] = []
        self.commission_dms: list[Dm] = []
        self.promotion_dms: list[Dm] = []
        self.decoration_dms: list[Dm] = []
        self.xp_bonus_dms: list[Dm] = []
        self.cash_bonus_dms: list[Dm] = []
        self.reenlistment_dms: list[Dm] = []
        self.enlisted: list[str] = []
        self.officers: list[str] = []
        self.basic_training = False
        self.armed = False  # one of the services that give the Purple Heart
        self.senior_terms: i64 = 0
        self.senior_title = ""
        self.schools: i64 = 0  # the bits of the schools that serve it

    def two_tiers(self) -> bool:
        return bool(self.enlisted) and bool(self.officers)

    def first_grade(self) -> i64:
        return 1 if self.enlisted else OFFICER + 1 if self.officers else 0

    def nearest_grade(self, grade: i64) -> i64:
        """A grade, brought down to the top of this career's ladder."""
        if grade > OFFICER and self.officers:
            return min(grade, OFFICER + i64(len(self.officers)))
        return min(grade, i64(len(self.enlisted)))

    def title(self, grade: i64) -> str:
        if grade > OFFICER:
            return self.officers[grade - OFFICER - 1]
        return self.enlisted[grade - 1] if grade else ""

    def offers(self) -> Offers:
        """For each term."""
        offers = blend(self.payout.both, True)
        rows = self.assignments.rows
        safe = 1 - sum([int(row.survival) for row in rows]) / 400
        offers[self.name] = 1.0
        offers["xp"] = (4000 + 1500 * len(self.officers[:1]) + 500 * len(self.awards[:1])) * safe
        offers["level"] = offers["xp"] / 6000
        if self.officers:
            offers["rank"] = sum([21 - (int(row.promotion) or 21) for row in rows]) / 400
        if self.awards:
            offers["medal"] = 0.3
        return offers
