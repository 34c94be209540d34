"""Skill rolls, on a career's tables or once a term on the homeworld's Fifth Tables."""

from typing import Final, cast, final

from mypy_extensions import i64

from lifepath.engine.entries import CHOICE, Entry, Option, Table
from lifepath.engine.life import Life
from lifepath.engine.traveller import CHARACTERISTICS, SOC
from lifepath.rule_systems.aramis.rules.learning import Learning
from lifepath.rule_systems.aramis.rules.setting import (
    FIFTH,
    FIFTH_NUDGE,
    FIFTH_PICK,
    SPECIAL,
    FifthTable,
    Trade,
    apply_dms,
    row_at,
)
from lifepath.rule_systems.common.rules.career import Dm


@final
class SkillRolls:
    def __init__(self, life: Life, learning: Learning) -> None:
        self.life: Final = life
        self.pc: Final = life.pc
        self.learning: Final = learning
        self.trade: Trade | None = None  # whose tables the present term uses
        self.fifth_open = False
        self.either: list[FifthTable] = []  # the table rolled, and the one that +1 would give

    def begin_term(self, trade: Trade) -> None:
        self.trade = trade
        self.fifth_open = True

    def roll(self) -> None:
        life, pc, trade = self.life, self.pc, self.trade
        if trade is None:
            return
        if not self.fifth_open:
            tables = trade.career.tables_for(pc)
            self.learning.train(tables, life.whim(len(tables)))
            return
        options = trade.tables_and_fifth(pc)
        last: i64 = len(options) - 1
        chosen = life.pick("skill_table", options, last if pc.stats[SOC] >= 8 else life.whim(last))
        if chosen is FIFTH:
            self.try_fifth()
        else:
            self.learning.gain(life.roll_on("training", cast(Table[Entry], chosen)))

    def try_fifth(self) -> None:
        life, soc = self.life, self.pc.stats[SOC]
        self.fifth_open = False
        if life.check("fifth_check", soc):
            self._roll_on(self._find_table(soc - life.total))

    def _find_table(self, margin: i64) -> FifthTable:
        life, world = self.life, self.learning.world
        if margin >= FIFTH_PICK:
            picked: Option = life.pick("fifth_pick", world.fifth_picks, self._liked_pick())
            if isinstance(picked, FifthTable):
                return picked
        table = life.roll_on("fifth_table", world.fifth)
        self.learning.tell_of("found", table.name)
        if margin < FIFTH_NUDGE:
            return table
        total = life.total
        other = row_at(world.fifth, total + 1)
        if other is table:
            return table
        self.either = [table, other]
        about = f"{other.name} in place of {table.name}" if life.logging else ""
        if not life.agrees("fifth_plus_one", not self._meets(table.requires), about):
            return table
        self.learning.tell_of("plus_one", other.name)
        return life.read(world.fifth, total + 1)

    def _liked_pick(self) -> i64:
        """Any table that is sure to admit the character; failing that, the die."""
        picks = self.learning.world.fifth_picks
        count: i64 = len(picks)
        start = self.life.whim(count - 1) + 1
        for step in range(count):
            table = picks[(start + step) % count]
            if isinstance(table, FifthTable) and table.check < 0 and self._meets(table.requires):
                return (start + step) % count
        return 0

    def _meets(self, requirement: Dm | None) -> bool:
        return requirement is None or requirement.holds(self.pc)

    def _admits(self, table: FifthTable) -> bool:
        life = self.life
        if table.requires is not None and not table.requires.holds(self.pc):
            life.event("fifth_gate")
            life.tell("closed", table.requires.label)
            return False
        if table.check < 0:
            return True
        passed = life.check("fifth_gate", self.pc.stats[table.check])
        life.tell("passed" if passed else "failed", CHARACTERISTICS[table.check])
        return passed

    def _roll_on(self, table: FifthTable) -> None:
        life, learning = self.life, self.learning
        waived = False
        while waived or self._admits(table):
            apply_dms(life, table.dms)
            entry = life.roll_on("fifth", table.table)
            while entry.kind == CHOICE:
                entry = learning.pick("cascade", entry)
            if entry is SPECIAL:
                table = life.pick("fifth_special", learning.world.fifth_special, 0)
                learning.tell_of("special", table.name)
                waived = True
            elif entry.table is not None:
                table = learning.world.fifth_named[entry.table.name]
                learning.tell_of("table", table.name)
            else:
                learning.gain(entry)
                return
