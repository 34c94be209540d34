"""Counting the risks and gains in the futures of one option."""

from typing import final

from mypy_extensions import i64

from lifepath.analysis.loops.goal import Goal
from lifepath.engine.entries import fact
from lifepath.engine.traveller import Traveller


@final
class Misfortune:
    """Counts the lives in which it happens again, beyond what `pc` has met so far."""

    def __init__(self, endings: tuple[str, ...], counted: str, pc: Traveller) -> None:
        self.endings = endings
        self.fact = fact(counted) if counted else None
        self.so_far = self.times(pc)

    def times(self, pc: Traveller) -> i64:
        times: i64 = i64(0) if self.fact is None else pc.count(self.fact)
        for service in pc.careers:
            if service.ended in self.endings:
                times += 1
        return times


def _amount(pc: Traveller, gain: str) -> i64:
    if gain == "skills":
        return pc.total_levels()
    if gain == "cash":
        return pc.cash
    if gain == "pension":
        return pc.pension
    return pc.highest_rank() if gain == "rank" else pc.count(fact(gain))


@final
class Outlook:
    """Misfortunes are of all lives, and gains of those that end alive."""

    def __init__(self, goal: Goal, misfortunes: list[Misfortune], gains: list[str]) -> None:
        self.goal = goal
        self.misfortunes = misfortunes
        self.alive = 0
        self.safe = 0  # alive, with no misfortune
        self.wanted = 0
        self.struck = [0] * len(misfortunes)
        self.sums = dict.fromkeys(gains, 0)
        self.squares = dict.fromkeys(gains, 0)

    def add(self, pc: Traveller) -> None:
        safe = True
        for place, each in enumerate(self.misfortunes):
            if each.times(pc) > each.so_far:
                self.struck[place] += 1
                safe = False
        if pc.alive():
            self.alive += 1
            self.safe += int(safe)
            self.wanted += int(self.goal.met(pc))
            for gain in self.sums:
                amount = int(_amount(pc, gain))
                self.sums[gain] += amount
                self.squares[gain] += amount * amount
