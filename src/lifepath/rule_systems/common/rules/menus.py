"""The questions that every 2D6 system asks."""

from typing import Final

from lifepath.engine.entries import WEAPON, Entry, Option, Table
from lifepath.engine.generator import Menus
from lifepath.rule_systems.common.rules.aging import ATTENDANTS
from lifepath.rule_systems.common.rules.muster import ANOTHER_WEAPON

ADVENTURE: Final = Option("Adventure", "look no further: the character is finished")
DRAFT: Final = Option("Draft", "one die picks one of the six Book 1 services")


def shared_menus(tables: list[Table[Entry]], further: list[Entry]) -> Menus:
    """The questions of training, aging and mustering out, given the tables and other entries."""
    reached: list[Entry] = further + [row for table in tables for row in table.rows]
    members: dict[str, Option] = {}
    weapons: dict[str, Option] = {}
    seen: set[Entry] = set()
    while reached:
        entry = reached.pop()
        if entry not in seen:
            seen.add(entry)
            (weapons if entry.kind == WEAPON else members).update(
                {m.name: m for m in entry.members}
            )
            reached += entry.members if entry.table is None else entry.table.rows
    named: dict[str, Option] = {table.name: table for table in tables}
    payout = [named.pop(name) for name in ("Cash", "Benefits") if name in named]
    return {
        "skill_table": list(named.values()),
        "cascade": [members[name] for name in sorted(members)],
        "attendant": ATTENDANTS,
        "muster": payout,
        "weapon": list(weapons.values()),
        "repeat_weapon": [*weapons.values(), ANOTHER_WEAPON],
    }
