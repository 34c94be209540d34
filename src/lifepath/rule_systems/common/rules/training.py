"""Gaining skills and characteristics. A system overrides a method where its rule differs."""

from typing import Final

from mypy_extensions import i64

from lifepath.engine.entries import CHOICE, SKILL, STAT, TABLE, Entry, Table
from lifepath.engine.life import Life
from lifepath.engine.traveller import UNSKILLED

CEILING: Final = 15


def throw_characteristics(life: Life, given: list[int]) -> None:
    """Two dice for each characteristic, unless the player gave them."""
    for stat in range(i64(len(life.pc.stats))):
        if given:
            life.event("characteristic")
        elif life.logging:
            life.concerning(life.pc.names[stat])
        score: i64 = i64(given[stat]) if given else life.roll("characteristic", 2)
        life.pc.born_with(stat, score)
        if life.logging:
            life.tell("score", life.pc.names[stat], score)


class Training:
    def __init__(self, life: Life) -> None:
        self.life: Final = life
        self.pc: Final = life.pc
        self.floor: i64 = 1  # the lowest that a table can take a characteristic

    def train(self, tables: list[Table[Entry]], advised: i64) -> None:
        """One skill roll: the player picks a table, then throws on it."""
        self.gain(self.life.roll_on("training", self.life.pick("skill_table", tables, advised)))

    def gain(self, entry: Entry, levels: i64 = 1) -> None:
        """Whatever a table's cell gives. With `levels` 0, a skill is merely held."""
        if entry.kind == CHOICE or entry.kind == TABLE:
            entry = self.resolve(entry)
        if entry.kind == SKILL:
            self.learn(entry, levels)
        elif entry.kind == STAT:
            self.adjust(entry.slot, entry.amount)
        else:
            self.life.tell("nothing")

    def resolve(self, entry: Entry) -> Entry:
        """Follow cascades and further tables down to one result."""
        while True:
            if entry.kind == CHOICE:
                entry = self.pick("cascade", entry)
            elif entry.table is not None:
                self.life.tell("table", entry.table.name)
                entry = self.life.roll_on("training", entry.table)
            else:
                return entry

    def pick(self, question: str, entry: Entry) -> Entry:
        """One member of a cascade or of a weapon benefit."""
        return self.life.pick(question, entry.members, self.favourite(entry), entry.name)

    def favourite(self, entry: Entry) -> i64:
        """The sensible pick: the best member held, else one of the usual ones."""
        best = self.pc.best_held(entry)
        return best if best >= 0 else i64(entry.usual[self.life.whim(len(entry.usual))])

    def learn(self, skill: Entry, levels: i64) -> None:
        """Add levels to one specific skill. Every skill gain ends here."""
        held = self.pc.level(skill)
        level = levels if held == UNSKILLED else held + levels
        self.pc.set_level(skill, level)
        if self.life.logging:
            self.life.tell("skill" if held == UNSKILLED else "better", skill.name, level)

    def ceiling(self, stat: i64) -> i64:
        return CEILING

    def adjust(self, stat: i64, amount: i64) -> None:
        """Change a characteristic, within its limits."""
        old = self.pc.stats[stat]
        new = old + amount
        if amount > 0 and new > self.ceiling(stat):
            new = max(self.ceiling(stat), old)
        elif amount < 0 and new < self.floor:
            new = self.floor if old > self.floor else old
        self.pc.stats[stat] = new
        if self.life.logging:
            outcome = "raised" if new > old else "lowered" if new < old else "at_limit"
            self.life.tell(outcome, self.pc.names[stat], new)
