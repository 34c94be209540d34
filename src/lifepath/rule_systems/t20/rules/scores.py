"""T20's abilities, races and levels, in the form that the rules read."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from lifepath.engine.entries import Option
from lifepath.engine.traveller import Traveller

STR: Final = 0
DEX: Final = 1
CON: Final = 2
INT: Final = 3
WIS: Final = 4
CHA: Final = 5
EDU: Final = 6
SOC: Final = 7
ABILITIES: Final = ["STR", "DEX", "CON", "INT", "WIS", "CHA", "EDU", "SOC"]
_SCORES: Final = 32  # a requirement is at most 30


def modifier(score: i64) -> i64:
    return (score >> 1) - 5


@final
class Ability(Option):
    def __init__(self, stat: int) -> None:
        super().__init__(ABILITIES[stat], "", {ABILITIES[stat]: 1.0})
        self.stat: i64 = stat


EVERY_ABILITY: Final = [Ability(stat) for stat in range(8)]
PHYSICAL: Final = EVERY_ABILITY[:INT]
ALL_BUT_SOC: Final = EVERY_ABILITY[:SOC]


@final
class Shift:
    """Points added to one ability."""

    def __init__(self, stat: int, points: int) -> None:
        self.stat: i64 = stat
        self.points: i64 = points


def printed_shifts(shifts: list[Shift]) -> str:
    return ", ".join([f"{ABILITIES[each.stat]} {int(each.points):+}" for each in shifts])


@final
class Check:
    """A school's check: d20 and the best modifier among `abilities`, if it names any."""

    def __init__(self, abilities: list[Ability], dc: int, less_edu: bool) -> None:
        self.abilities = abilities
        self.dc: i64 = dc
        self.less_edu = less_edu

    def target(self, pc: Traveller) -> i64:
        return self.dc - pc.stats[EDU] if self.less_edu else self.dc

    def dm(self, pc: Traveller) -> i64:
        abilities = self.abilities
        return modifier(pc.stats[abilities[highest(pc, abilities)].stat]) if abilities else i64(0)


def highest(pc: Traveller, abilities: list[Ability]) -> i64:
    """The place in the list of the highest score."""
    best: i64 = 0
    for place in range(1, i64(len(abilities))):
        if pc.stats[abilities[place].stat] > pc.stats[abilities[best].stat]:
            best = place
    return best


@final
class Requirement:
    """Least scores: all of `each`, and one of `either` if it has any."""

    def __init__(self, each: list[Shift], either: list[Shift]) -> None:
        self.each = each
        self.either = either
        parts = [f"{ABILITIES[least.stat]} {least.points}+" for least in each]
        if either:
            parts.append(" or ".join([f"{ABILITIES[one.stat]} {one.points}+" for one in either]))
        self.printed = ", ".join(parts)


@final
class Gates:
    """Tests many requirements at once. The first is bit 0 of the answer, and so on."""

    def __init__(self, requirements: list[Requirement]) -> None:
        everyone = (1 << len(requirements)) - 1
        passed = [everyone] * (8 * _SCORES)
        satisfied = [0] * (8 * _SCORES)
        self.no_alternatives: i64 = 0
        for place, requirement in enumerate(requirements):
            for least in requirement.each:
                for score in range(int(least.points)):
                    passed[least.stat * _SCORES + score] &= ~(1 << place)
            for least in requirement.either:
                for score in range(int(least.points), _SCORES):
                    satisfied[least.stat * _SCORES + score] |= 1 << place
            if not requirement.either:
                self.no_alternatives |= 1 << place
        # For each ability and score: whom it does not bar, and whose "either" it satisfies.
        self.passed = vec[i64](passed)
        self.satisfied = vec[i64](satisfied)

    def met(self, pc: Traveller) -> i64:
        each: i64 = -1
        either = self.no_alternatives
        for stat in range(i64(8)):
            cell = stat * _SCORES + max(min(pc.stats[stat], i64(_SCORES - 1)), i64(0))
            each &= self.passed[cell]
            either |= self.satisfied[cell]
        return each & either


@final
class AgeGroup:
    def __init__(self, name: str, age: int, shifts: list[Shift]) -> None:
        self.name = name
        self.age: i64 = age
        self.shifts = shifts
        self.printed = printed_shifts(shifts)


@final
class Race(Option):
    def __init__(self, name: str, shifts: list[Shift], groups: list[AgeGroup]) -> None:
        super().__init__(name)
        self.stand_in = False
        self.shifts = shifts
        self.printed = printed_shifts(shifts)
        self.groups = groups
        self.middle_age: i64 = groups[0].age
        self.max_terms: i64 = 0
        self.xp: i64 = 0
        self.adult: i64 = 0
        self.lifespan: i64 = 0  # the maximum age, before its dice
        self.lifespan_dice: i64 = 0
        self.lifespan_sides: i64 = 0

    def meaning(self) -> str:
        return f"up to {self.max_terms} terms" + (f"; {self.printed}" if self.printed else "")


@final
class Level:
    def __init__(self, xp: int, feat: bool, ability: bool) -> None:
        self.xp: i64 = xp
        self.feats: i64 = int(feat)
        self.points: i64 = int(ability)
