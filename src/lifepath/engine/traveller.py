"""The character while its life is being played."""

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from lifepath.engine.entries import Entry, Fact, fact

STR: Final = 0
DEX: Final = 1
END: Final = 2
INT: Final = 3
EDU: Final = 4
SOC: Final = 5
CHARACTERISTICS: Final = ["STR", "DEX", "END", "INT", "EDU", "SOC"]

ALIVE: Final = 0
DEAD: Final = 1
WRITTEN_OFF: Final = 2
FATES: Final = ["alive", "dead", "written-off"]

UNSKILLED: Final = -1
ADULT: Final = 18
TERM: Final = 4

# The criminal record, which every system keeps alike so that any court can read it.
TRIALS: Final = fact("trials")
CONVICTIONS: Final = fact("convictions")
PRISON: Final = fact("prison")


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Service:
    """One stay in one career. `terms` counts those begun; `ended` is a key of ENDINGS."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.terms: i64 = 0
        self.years: i64 = 0
        self.rank: i64 = 0
        self.title = ""
        self.employer = ""
        self.drafted = False
        self.ended = "serving"


@final
@mypyc_attr(acyclic=True)
class Particular:
    """A named thing on the sheet. "{}" in its text stands for the amount."""

    def __init__(self, kind: str, text: str, amount: i64) -> None:
        self.kind = kind
        self.text = text
        self.amount = amount

    def shown(self) -> str:
        return self.text.replace("{}", f"{self.amount:,}") if "{}" in self.text else self.text


@final
class Traveller:
    """One object serves every life of a job; `reset` starts the next."""

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self.stats: Final = vec[i64]([0] * len(names))
        self.initial: Final = vec[i64]([0] * len(names))
        self.levels = vec[i64]()
        self.counts = vec[i64]()
        self.skills = vec[Entry]()  # unlike a list, it keeps its room when emptied
        self.facts: list[Fact] = []
        self.benefits: list[Entry] = []
        self.particulars: list[Particular] = []
        self.careers: list[Service] = []
        self.fate: i64 = ALIVE
        self.met = False  # in the job, as a meeting asked
        self.age: i64 = 0
        self.aged_to: i64 = 0  # the age of the last aging throws
        self.terms: i64 = 0
        self.cash: i64 = 0
        self.debt: i64 = 0
        self.pension: i64 = 0
        self.cash_rolls: i64 = 0
        self.birthworld = ""
        self.homeworld = ""
        self.race = ""
        # What a stored character brings to a later chapter.
        self.brought: dict[str, int] = {}  # skill levels, which no cap takes away
        self.former: list[str] = []  # this system's names for careers served under other names
        self.aging_delay: i64 = 0  # see `Longevity`
        self.aging_dm: i64 = 0
        self.aging_cause = ""

    def reset(self) -> None:
        """Forget the last life. The worlds, the race and what was brought stand until set."""
        stats, initial, levels, skills = self.stats, self.initial, self.levels, self.skills
        for stat in range(i64(len(stats))):
            stats[stat] = 0
            initial[stat] = 0
        while len(skills) > 0:
            skills, held = pop(skills)
            levels[held.slot] = UNSKILLED
        self.skills = skills
        if self.benefits:
            self.benefits.clear()
        self.careers.clear()
        if self.facts:
            for counted in self.facts:
                self.counts[counted.slot] = 0
            self.facts.clear()
        if self.particulars:
            self.particulars.clear()
        self.fate = ALIVE
        self.met = False
        self.age = 0
        self.aged_to = 0
        self.terms = 0
        self.cash = 0
        self.debt = 0
        self.pension = 0
        self.cash_rolls = 0

    def alive(self) -> bool:
        return self.fate == ALIVE

    def born_with(self, stat: i64, score: i64) -> None:
        self.stats[stat] = score
        self.initial[stat] = score

    def level(self, skill: Entry) -> i64:
        """The level held, or UNSKILLED."""
        return self.levels[skill.slot] if skill.slot < len(self.levels) else i64(UNSKILLED)

    def best_held(self, entry: Entry) -> i64:
        """The place of the first member that is held at the highest level, or else -1."""
        levels = self.levels
        best: i64 = -1
        best_level: i64 = UNSKILLED
        place: i64 = 0
        for slot in entry.skill_slots():
            level = levels[slot] if slot < len(levels) else i64(UNSKILLED)
            best += (place - best) * i64(level > best_level)  # a branch would be mispredicted
            best_level = max(level, best_level)
            place += 1
        return best

    def set_level(self, skill: Entry, level: i64) -> None:
        if self.level(skill) == UNSKILLED:
            while skill.slot >= len(self.levels):
                self.levels = append(self.levels, UNSKILLED)
            self.skills = append(self.skills, skill)
        self.levels[skill.slot] = level

    def forget(self, skill: Entry) -> None:
        if self.level(skill) != UNSKILLED:
            self.levels[skill.slot] = UNSKILLED
            self.skills = vec[Entry]([held for held in self.skills if held is not skill])

    def can_lose(self, skill: Entry) -> bool:
        """Whether a cap may take a level of it."""
        return self.level(skill) > (self.brought.get(skill.name, 0) if self.brought else 0)

    def total_levels(self) -> i64:
        total: i64 = 0
        for held in self.skills:
            total += self.levels[held.slot]
        return total

    def count(self, fact: Fact) -> i64:
        return self.counts[fact.slot] if fact.slot < len(self.counts) else i64(0)

    def add(self, fact: Fact, amount: i64) -> None:
        while fact.slot >= len(self.counts):
            self.counts = append(self.counts, 0)
        if self.counts[fact.slot] == 0:
            self.facts.append(fact)
        self.counts[fact.slot] += amount

    def owns(self, name: str) -> i64:
        """How many of a benefit are held."""
        held: i64 = 0
        for benefit in self.benefits:
            if benefit.name == name:
                held += 1
        return held

    def note(self, kind: str, text: str, amount: i64 = 0) -> Particular:
        particular = Particular(kind, text, amount)
        self.particulars.append(particular)
        return particular

    def noted(self, kind: str) -> Particular | None:
        """The latest particular of a kind."""
        for particular in reversed(self.particulars):
            if particular.kind == kind:
                return particular
        return None

    def earn(self, credits: i64) -> None:
        """Money settles a debt first."""
        repaid = credits if credits < self.debt else self.debt
        self.debt -= repaid
        self.cash += credits - repaid

    def pay(self, credits: i64) -> None:
        """What cash cannot cover becomes a debt."""
        paid = credits if credits < self.cash else self.cash
        self.cash -= paid
        self.debt += credits - paid

    def join(self, career: str) -> Service:
        service = Service(career)
        self.careers.append(service)
        return service

    def job(self) -> Service | None:
        """The career in hand."""
        return self.careers[-1] if self.careers and self.careers[-1].ended == "serving" else None

    def served_in(self, career: str) -> bool:
        for service in self.careers:
            if service.name == career:
                return True
        return len(self.former) > 0 and career in self.former

    def begin_term(self, service: Service) -> None:
        self.terms += 1
        service.terms += 1

    def highest_rank(self) -> i64:
        highest: i64 = 0
        for service in self.careers:
            if service.rank > highest:
                highest = service.rank
        return highest


UNTRIED: Final = "untried"  # the fact that counts arrests which have not come to trial
