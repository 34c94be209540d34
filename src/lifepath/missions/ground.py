"""Where a mission can happen, and how the world there bears on it."""

from collections.abc import Iterable, Sequence
from random import Random

from lifepath.missions.plot import Bearing
from lifepath.missions.schema import Mark, Pick, Sections
from lifepath.roles.places import meets
from lifepath.worlds.routes import jumps_from, within
from lifepath.worlds.sector import Sector, World

FAVOUR = {1: 6.0, 2: 2.0, 3: 0.5}  # how much a destination is liked, by the jumps to it
SUITED = 3  # how much likelier a pick is for having needs that the world meets


def _bears(world: World, mark: Mark) -> bool:
    """A mission states what it is told, so an unknown digit meets nothing."""
    digits = world.digits
    _, belts, giants = (each in "123456789" for each in world.pbg.ljust(3)[:3])
    closed = world.alert == "red" and (mark.starport or mark.starports)  # no ship may land
    return (
        not closed
        and all(digits[name] is not None for name in (*mark.least, *mark.most))
        and meets(world.label, [mark])
        and (not mark.codes or any(code in world.trade_codes for code in mark.codes))
        and (not mark.starports or world.uwp[0] in mark.starports)
        and mark.zone in ("", world.alert)
        and (not mark.bases or any(base in mark.bases for base in world.base_codes))
        and (giants or not mark.gas_giant)
        and (belts or not mark.belt)
    )


def is_peopled(world: World) -> bool:
    return bool(world.profile.population)


class Ground:
    """The party's world, and the peopled ones within a few jumps of it."""

    def __init__(self, book: Sections, here: World, sector: Sector | None, jump: int) -> None:
        self.book, self.here = book, here
        near = within(sector, here, jump * max(FAVOUR)) if sector else []
        jumps = (
            jumps_from([each for each in near if each.alert != "red"], here, jump) if near else {}
        )
        self.jumps = {w: n for w, n in jumps.items() if n in FAVOUR and is_peopled(w)}
        self._met: dict[tuple[World, str], bool] = {}

    def has(self, world: World, needs: Iterable[str]) -> bool:
        for need in needs:
            if (world, need) not in self._met:
                self._met[world, need] = any(_bears(world, each) for each in self.book.needs[need])
            if not self._met[world, need]:
                return False
        return True

    def choices(self, world: World, picks: Sequence[str | Pick]) -> list[str]:
        """Each as often as it is likely."""
        plain = [each for each in picks if isinstance(each, str)]
        suited = [p.text for p in picks if isinstance(p, Pick) and self.has(world, p.needs)]
        return plain + suited * SUITED

    def destinations(self, where: str, dice: Random, liked: Iterable[str] = ()) -> list[World]:
        """In the order to try them. The worlds with the `liked` labels tend to come early."""
        favour = {} if where == "here" else {w: FAVOUR[n] for w, n in self.jumps.items()}
        if where != "away":
            favour[self.here] = sum(favour.values()) or 1.0
        total = sum(favour.values())
        favour |= {world: total for world in favour if world.label in liked}
        return sorted(favour, key=lambda world: -(dice.random() ** (1 / favour[world])))

    def bearings(self, world: World) -> list[Bearing]:
        """The first condition of each aspect that the world meets."""
        found: dict[str, Bearing] = {}
        unknown = {"air": world.digits["atmosphere"] is None, "law": world.profile.law is None}
        for name, condition in self.book.conditions.items():
            is_open = condition.aspect not in found and not unknown.get(condition.aspect)
            if is_open and any(_bears(world, mark) for mark in condition.met):
                found[condition.aspect] = Bearing(name, condition)
        return list(found.values())
