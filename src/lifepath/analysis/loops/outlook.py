"""Counting the risks and gains in the futures of one option."""

from typing import Final, final

from mypy_extensions import i64

from lifepath.analysis.loops.goal import CASH, FACT, LEVELS, PENSION, RANK, Goal, Measure
from lifepath.engine.entries import fact
from lifepath.engine.traveller import Traveller

_MEASURED: Final = {"skills": LEVELS, "cash": CASH, "pension": PENSION, "rank": RANK}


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


@final
class Gain:
    """Sums one amount, and its squares."""

    def __init__(self, name: str) -> None:
        self.name = name
        kind = _MEASURED.get(name, FACT)
        self.measure: Final = Measure(kind, [])
        self.measure.facts = [fact(name)] if kind == FACT else []
        self.total = 0
        self.squares = 0

    def add(self, pc: Traveller) -> None:
        amount = int(self.measure.read(pc))
        self.total += amount
        self.squares += amount * amount


@final
class Outlook:
    """Misfortunes are of all lives, and gains of those that end alive."""

    def __init__(self, goal: Goal, misfortunes: list[Misfortune], gains: list[str]) -> None:
        self.goal: Final = goal
        self.misfortunes = misfortunes
        self.gains = [Gain(name) for name in dict.fromkeys(gains)]
        self.lives: i64 = 0
        self.alive = 0
        self.safe = 0  # alive, with no misfortune
        self.wanted = 0
        self.struck = [0] * len(misfortunes)

    def add(self, pc: Traveller) -> None:
        self.lives += 1
        safe = True
        for place, each in enumerate(self.misfortunes):
            if each.times(pc) > each.so_far:
                self.struck[place] += 1
                safe = False
        if pc.alive():
            self.alive += 1
            self.safe += int(safe)
            self.wanted += int(self.goal.met(pc))
            for gain in self.gains:
                gain.add(pc)
