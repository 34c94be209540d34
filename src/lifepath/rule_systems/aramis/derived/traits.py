"""Which traits of the derivation a world has."""

from lifepath.rule_systems.aramis import schema
from lifepath.tables.books import Place
from lifepath.tables.loader import Loader
from lifepath.worlds.codes import DIGITS, digit_range
from lifepath.worlds.sector import World


class Condition:
    """One `when` of a trait. An unknown digit lies in no range."""

    def __init__(self, loader: Loader, place: Place, when: schema.When) -> None:
        self.when = when
        given = {name: getattr(when, name) for name in DIGITS}
        self.ranges = {name: digit_range(str(text)) for name, text in given.items() if text != ""}
        for name, values in self.ranges.items():
            if not values:
                loader.fault(
                    place, f'{name} {given[name]!r} is no range. Write 7, "7+" or "0-3, A-C".'
                )

    def holds(self, world: World, digits: dict[str, int | None], codes: set[str]) -> bool:
        when, bases = self.when, set(world.base_codes)
        return (
            all(digits[name] in values for name, values in self.ranges.items())
            and (not when.starport or world.uwp[0] in when.starport.upper())
            and (not when.codes or not codes.isdisjoint(map(str.capitalize, when.codes)))
            and (not when.bases or not bases.isdisjoint(when.bases.upper()))
            and bases.isdisjoint(when.no_bases.upper())
        )


class Traits:
    def __init__(self, loader: Loader, table: dict[str, schema.Trait]) -> None:
        self.rows = [
            (trait, [Condition(loader, ("aramis", "traits", name, "when"), w) for w in trait.when])
            for name, trait in sorted(table.items(), key=lambda row: -row[1].priority)
        ]

    def of(self, world: World) -> list[schema.Trait]:
        digits, codes = world.digits, set(world.trade_codes)
        return [
            trait
            for trait, ways in self.rows
            if any(way.holds(world, digits, codes) for way in ways)
        ]
