"""Counting what becomes of lives. Every count is a whole number, so spans add up in any order."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from lifepath.analysis.loops.goal import Goal
from lifepath.engine.entries import Fact, skill_names
from lifepath.engine.traveller import ALIVE, FATES, Traveller

Counts = dict[tuple[str, str | int], int]  # by what is counted, and its value

CASH_BANDS: Final = [0, 1, 10_000, 20_000, 50_000, 100_000, 200_000]  # the least in each
NO_CAREER: Final = "no career"
HARMS: Final = {  # the endings of a career that are each kind of harm
    "died": "dead",
    "written-off": "written_off",
    "injured": "invalided",
    "disabled": "invalided",
    "grounded": "invalided",
}


@final
class _Histogram:
    def __init__(self, name: str) -> None:
        self.name = name
        self.counts = vec[i64]()

    def add(self, value: i64) -> None:
        if value >= len(self.counts):
            self._reach(value)
        self.counts[value] += 1

    def _reach(self, value: i64) -> None:
        while value >= len(self.counts):
            self.counts = append(self.counts, 0)


@final
class _Count:
    def __init__(self, name: str) -> None:
        self.name: Final = name
        self.lives: i64 = 0
        self.latest: i64 = -1  # so that a life counts once
        self.harm: _Count | None = None  # for an ending

    def mark(self, life: i64) -> None:
        if self.latest != life:
            self.latest = life
            self.lives += 1


@final
class _Counts:
    """By name. A run of one name, as when a career is asked for, needs no look-up."""

    def __init__(self) -> None:
        self.named: Final[dict[str, _Count]] = {}
        self._last = _Count("")

    def of(self, name: str) -> _Count:
        if name is not self._last.name:
            count = self.named.get(name)
            self._last = self.named.setdefault(name, _Count(name)) if count is None else count
        return self._last


@final
class Tally:
    """Fates, careers and endings are of all lives. The rest is of those that end alive,
    and with `serving` only of those who were met in the job.

    Harms are those done in `career`.
    """

    def __init__(
        self, goal: Goal, facts: list[Fact], career: str = "", serving: bool = False
    ) -> None:
        self.serving = serving
        self.career = career
        self.harms: Final = _Counts()
        self.goal: Final = goal
        self.lives: i64 = 0
        self.wanted: i64 = 0
        self.fates: Final = _Histogram("fate")
        self.careers = _Counts()
        self.endings: Final = _Counts()
        for ending, harm in HARMS.items():
            self.endings.of(ending).harm = self.harms.of(harm)
        self.age = _Histogram("age")
        self.terms = _Histogram("terms")
        self.rank = _Histogram("rank")
        self.levels = _Histogram("skills")
        self.bands: Final = vec[i64](CASH_BANDS[1:])
        self.cash_bands: Final = _Histogram("cash")
        self.cash = 0
        self.cash_squares = 0
        self.facts = facts
        self.counted = [_Histogram(fact.name) for fact in facts]
        self.skilled: Final = _Histogram("skill")  # by slot

    def add(self, pc: Traveller) -> None:
        self.lives += 1
        self.fates.add(pc.fate)
        ended = NO_CAREER
        for service in pc.careers:
            self.careers.of(service.name).mark(self.lives)
            ended = service.ended
            if service.name == self.career:
                harm = self.endings.of(ended).harm
                if harm is not None:
                    harm.mark(self.lives)
        self.endings.of(ended).mark(self.lives)
        if pc.fate == ALIVE and (pc.met or not self.serving):
            self._add_survivor(pc)

    def _add_survivor(self, pc: Traveller) -> None:
        if self.goal.met(pc):
            self.wanted += 1
        self.age.add(pc.age)
        self.terms.add(pc.terms)
        self.rank.add(pc.highest_rank())
        levels: i64 = 0
        for skill in pc.skills:
            level = pc.levels[skill.slot]
            if level > 0:
                levels += level
                self.skilled.add(skill.slot)
        self.levels.add(levels)
        band: i64 = 0
        for least in self.bands:
            band += i64(pc.cash >= least)
        self.cash_bands.add(band)
        cash = int(pc.cash)  # unbounded, since the squares can pass 64 bits
        self.cash += cash
        self.cash_squares += cash * cash
        for place in range(i64(len(self.facts))):
            self.counted[place].add(pc.count(self.facts[place]))

    def counts(self) -> Counts:
        """By name, since slots differ from one process to the next."""
        counts: Counts = {
            ("sum", "lives"): self.lives,
            ("sum", "wanted"): self.wanted,
            ("sum", "cash"): self.cash,
            ("sum", "cash squares"): self.cash_squares,
        }
        for fate in range(len(self.fates.counts)):
            counts["fate", FATES[fate]] = self.fates.counts[fate]
        marked = {"career": self.careers, "ending": self.endings, "harm": self.harms}
        for kind, kept in marked.items():
            for name, count in kept.named.items():
                if count.lives:
                    counts[kind, name] = count.lives
        for slot, name in enumerate(skill_names()):
            if slot < len(self.skilled.counts) and self.skilled.counts[slot]:
                counts["skill", name] = self.skilled.counts[slot]
        for each in [self.age, self.terms, self.rank, self.levels, self.cash_bands, *self.counted]:
            for value in range(len(each.counts)):
                if each.counts[value]:
                    counts[each.name, value] = each.counts[value]
        return counts
