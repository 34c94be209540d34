"""What a pack's worlds promise and cannot teach."""

from lifepath.engine.entries import Entry, Table
from lifepath.rule_systems.aramis.load.setting import aramis_setting
from lifepath.rule_systems.aramis.load.worlds import bars_of
from lifepath.rule_systems.aramis.rules.learning import BEYOND_THE_WORLD
from lifepath.rule_systems.aramis.rules.setting import World
from lifepath.tables.loader import Loader


def _reached(first: list[Table[Entry]], named: dict[str, Table[Entry]]) -> list[Table[Entry]]:
    tables = list(dict.fromkeys(first))
    for table in tables:
        further = (named[row.table.name] for row in table.rows if row.table)
        tables += [each for each in dict.fromkeys(further) if each not in tables]
    return tables


def _tables(world: World) -> dict[str, list[Table[Entry]]]:
    fifths = {name: each.table for name, each in world.fifth_named.items()}
    return {
        "background": _reached(world.background_tables, {t.name: t for t in world.sub_tables}),
        "fifth": _reached([each.table for each in world.fifth.rows], fifths),
    }


def untaught_skills(loader: Loader) -> list[str]:
    setting, found = loader.load(aramis_setting), []
    for world in setting.worlds:
        place, barred = ("aramis", "worlds", world.name), list(world.barred)
        for key, tables in _tables(world).items() if loader.is_house_rule(place) else ():
            for table in tables:
                for cell in dict.fromkeys(table.rows):
                    if all(bars & BEYOND_THE_WORLD for bars in bars_of(cell, barred)):
                        first = setting.charts.first_tech.get(cell.name)
                        message = (
                            f"{table.name} has {cell.name}, which {world.name} cannot teach"
                            f"{f' below TL {first}' if first else ''}. Change the row, or raise "
                            "the world's tech chart."
                        )
                        found.append(loader.placed((*place, key), message))
    return found
