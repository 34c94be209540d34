"""Distances between worlds, and routes by jump.

A file does not say where its sectors lie, so worlds of different sectors are never in reach.
"""

from heapq import heappop, heappush

from lifepath.errors import LifepathError
from lifepath.worlds.sector import SUBSECTORS, Sector, World

LONGEST_JUMP = 6

Spot = tuple[int, int]  # a column, and a row that slants so that every step is alike


def _spot(world: World) -> Spot:
    """An export may number the hexes of each subsector from 0101. Even columns lie lower."""
    column, row = divmod(int(world.hex), 100)
    if world.subsector and column <= 8 and row <= 10:
        down, across = divmod(SUBSECTORS.index(world.subsector), 4)
        column, row = column + 8 * across, row + 10 * down
    return column, row - (column + 1) // 2


def _steps(across: int, down: int) -> int:
    return max(abs(across), abs(down), abs(across + down))


def distance(one: World, other: World) -> int | None:
    """In parsecs. None unless both have a hex in one sector."""
    if not (one.hex and other.hex) or one.sector != other.sector:
        return None
    (x1, y1), (x2, y2) = _spot(one), _spot(other)
    return _steps(x2 - x1, y2 - y1)


def has_fuel(world: World) -> bool:
    """From a starport of class D or better, a gas giant, or open water."""
    return (
        world.uwp[0] in "ABCD"
        or world.pbg[2:3] not in ("", "0", "?", "X")
        or (world.uwp[3] in "123456789A" and world.uwp[2] not in "ABC")
    )


def check_jump(jump: int) -> int:
    if not 1 <= jump <= LONGEST_JUMP:
        raise LifepathError(f"A jump is of 1 to {LONGEST_JUMP} parsecs, not {jump}.", "jump")
    return jump


def within(sector: Sector, origin: World, parsecs: int) -> list[World]:
    """The other worlds no further away than this, the nearest first."""
    away = ((distance(origin, world), world) for world in sector.worlds if world != origin)
    near = [(far, world) for far, world in away if far is not None and far <= parsecs]
    return [world for _, world in sorted(near, key=lambda each: each[0])]


class _Chart:
    """The worlds that share a sector with one, arranged to find those a jump apart."""

    def __init__(self, worlds: list[World], origin: World, jump: int) -> None:
        self.worlds = [origin]
        self.worlds += [w for w in worlds if w.sector == origin.sector and w != origin]
        self._spots = [_spot(world) for world in self.worlds]
        self._at: dict[Spot, list[int]] = {}
        for number, spot in enumerate(self._spots):
            self._at.setdefault(spot, []).append(number)
        span = range(-jump, jump + 1)
        self._leaps = [(x, y, _steps(x, y)) for x in span for y in span if _steps(x, y) <= jump]

    def near(self, number: int) -> list[tuple[int, int]]:
        """Each world in one jump of this one, by its place in `worlds`, with the parsecs."""
        (x, y), at = self._spots[number], self._at
        return [(n, far) for dx, dy, far in self._leaps for n in at.get((x + dx, y + dy), ())]


def route(sector: Sector, origin: World, goal: World, jump: int) -> list[World] | None:
    """The stops after the origin, or None if there is no way.

    It passes as few red zones as it can, and then takes the fewest jumps. Among such routes it
    prefers stops with fuel, then those that are not amber zones, and then the fewest parsecs.
    """
    check_jump(jump)
    if origin == goal:
        return []
    if distance(origin, goal) is None:
        return None
    chart = _Chart(sector.worlds, origin, jump)
    worlds = chart.worlds
    # One integer holds the five counts, the weightiest in its highest bits.
    tolls = [
        (w.alert == "red") << 64 | 1 << 48 | (not has_fuel(w)) << 32 | (w.alert == "amber") << 16
        for w in worlds
    ]
    best, came_from, waiting = {0: 0}, {0: 0}, [(0, 0)]
    while waiting:
        cost, here = heappop(waiting)
        if worlds[here] == goal:
            stops = []
            while here:
                stops.append(worlds[here])
                here = came_from[here]
            return stops[::-1]
        if cost > best[here]:
            continue
        for there, parsecs in chart.near(here):
            onward = cost + tolls[there] + parsecs
            if there not in best or onward < best[there]:
                best[there], came_from[there] = onward, here
                heappush(waiting, (onward, there))
    return None


def jumps_from(worlds: list[World], origin: World, jump: int) -> dict[World, int]:
    """The fewest jumps to each of these worlds that can be reached by way of the others."""
    chart = _Chart(worlds, origin, jump)
    jumps, reached = {0: 0}, [0]
    for here in reached:
        for there, _ in chart.near(here):
            if there not in jumps:
                jumps[there] = jumps[here] + 1
                reached.append(there)
    return {chart.worlds[number]: count for number, count in jumps.items()}
