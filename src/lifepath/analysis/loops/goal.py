"""Conditions on a finished life, in the form that a search tests."""

from typing import Final, final

from mypy_extensions import i64

from lifepath.engine.entries import Entry, Fact
from lifepath.engine.traveller import ALIVE, UNSKILLED, Service, Traveller

ANY: Final = 1 << 60

SKILL: Final = 0
STAT: Final = 1
AGE: Final = 2
TERMS: Final = 3
RANK: Final = 4
CASH: Final = 5
PENSION: Final = 6
DEBT: Final = 7
LEVELS: Final = 8
FACT: Final = 9
BENEFIT: Final = 10
PARTICULAR: Final = 11
CAREERS: Final = 12
# These count the careers served that match.
CAREER: Final = 13
TITLE: Final = 14
EMPLOYER: Final = 15
ENDED: Final = 16
DRAFTED: Final = 17
# These are 1 or 0.
HOMEWORLD: Final = 18
BIRTHWORLD: Final = 19
RACE: Final = 20
MET: Final = 21


@final
class Measure:
    """A number read off a life. It looks for `names`; options that offer `keys` raise it."""

    def __init__(self, kind: int, names: list[str], keys: list[str] | None = None) -> None:
        self.kind: i64 = kind
        self.names = names
        self.keys = names if keys is None else keys
        self.slot: i64 = 0
        self.skills: list[Entry] = []
        self.facts: list[Fact] = []
        self.careers: list[str] = []  # a rank counts only in these, if there are any
        self.words: list[str] = []  # in lower case; a particular's text must hold one, if any

    def read(self, pc: Traveller) -> i64:
        kind = self.kind
        if kind == SKILL:
            best: i64 = UNSKILLED
            for skill in self.skills:
                if pc.level(skill) > best:
                    best = pc.level(skill)
            return best
        if kind == STAT:
            return pc.stats[self.slot]
        if kind == AGE:
            return pc.age
        if kind == TERMS:
            return pc.terms
        if kind == RANK:
            return self._rank(pc)
        if kind == CASH:
            return pc.cash
        if kind == PENSION:
            return pc.pension
        if kind == DEBT:
            return pc.debt
        if kind == LEVELS:
            return pc.total_levels()
        if kind == FACT:
            return pc.count(self.facts[0])
        if kind == CAREERS:
            return len(pc.careers)
        if kind == MET:
            return i64(pc.met)
        if kind >= HOMEWORLD:
            name = pc.race if kind == RACE else pc.homeworld if kind == HOMEWORLD else pc.birthworld
            return i64(name in self.names)
        return self._count(pc)

    def _rank(self, pc: Traveller) -> i64:
        highest: i64 = 0
        for service in pc.careers:
            if service.rank > highest and (not self.careers or service.name in self.careers):
                highest = service.rank
        return highest

    def _count(self, pc: Traveller) -> i64:
        count: i64 = 0
        if self.kind == BENEFIT:
            for benefit in pc.benefits:
                if benefit.name in self.names:
                    count += 1
        elif self.kind == PARTICULAR:
            for particular in pc.particulars:
                if particular.kind == self.names[0] and self._mentioned(particular.text):
                    count += 1
        else:
            for service in pc.careers:
                if self._matches(service):
                    count += 1
        return count

    def _matches(self, service: Service) -> bool:
        if self.kind == CAREER:
            return service.name in self.names
        if self.kind == TITLE:
            return service.title.lower() in self.words
        if self.kind == EMPLOYER:
            return self._mentioned(service.employer)
        return service.drafted if self.kind == DRAFTED else service.ended in self.names

    def _mentioned(self, text: str) -> bool:
        for word in self.words:
            if word in text.lower():
                return True
        return not self.words


@final
class Condition:
    """A measure must lie from `low` to `high`, or with `outside` must not."""

    def __init__(self, text: str, measure: Measure, low: int, high: int, outside: bool) -> None:
        self.text = text
        self.measure: Final = measure
        self.low: i64 = low
        self.high: i64 = high
        self.outside = outside

    def holds(self, pc: Traveller) -> bool:
        value = self.measure.read(pc)
        return (self.low <= value <= self.high) != self.outside


@final
class Goal:
    """To end alive, with every condition met."""

    def __init__(self, conditions: list[Condition]) -> None:
        self.conditions = conditions

    def met(self, pc: Traveller) -> bool:
        if pc.fate != ALIVE:
            return False
        for condition in self.conditions:
            if not condition.holds(pc):
                return False
        return True
