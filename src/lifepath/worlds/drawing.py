"""Drawing a world at random from a sector."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from statistics import median_low

from librt.random import Random

from lifepath.engine.life import WORLD_STREAM, stream_key
from lifepath.errors import LifepathError
from lifepath.text.naming import find
from lifepath.worlds.sector import Sector, World

RANDOM = "random"
WEIGHTS = ("population", "even")


def is_random(world: object) -> bool:
    return isinstance(world, str) and world.strip().casefold() == RANDOM


def people(world: World) -> int | None:
    """From the population digit, and the multiplier that begins the PBG. None if unknown."""
    digit, multiplier = world.profile.population, world.pbg[:1]
    if not digit:
        return digit
    return int(10**digit) * (int(multiplier) if multiplier and multiplier in "123456789" else 1)


class Lottery:
    """Worlds, each with its chance. One of unknown population counts as the median of the rest."""

    def __init__(self, worlds: Sequence[World], weight: str) -> None:
        self.worlds = worlds
        self.weight = weight
        counts = [people(world) if weight == WEIGHTS[0] else 1 for world in worlds]
        usual = median_low([count for count in counts if count] or [1])
        self._bounds = [*accumulate(float(count or usual) for count in counts)]

    def draw(self, seed: int, index: int, turn: int = 0) -> World:
        """The world of one life. Each further `turn` is a fresh draw."""
        draws = Random(stream_key(seed, index, WORLD_STREAM))
        for _ in range(turn):
            draws.random()
        ticket = draws.random() * self._bounds[-1]
        return self.worlds[bisect(self._bounds, ticket, hi=len(self.worlds) - 1)]


def lottery_for(
    world: object, sector: Sector | None, subsector: str | None, weight: str | None
) -> Lottery | None:
    """Among the inhabited worlds that the options leave. None unless the world is to be drawn."""
    if not is_random(world):
        for field, given in (("subsector", subsector), ("weight", weight)):
            if given:
                raise LifepathError(
                    f"A {field} is only for a world drawn at random.",
                    field,
                    "use {world=random}",
                    f"leave out {{{field}}}",
                )
        return None
    if sector is None:
        raise LifepathError(
            "A random world is drawn from a sector file.", "sector", "give one as {sector}"
        )
    weight = find(weight or WEIGHTS[0], {each: each for each in WEIGHTS}, "weight", "weight")
    worlds = [each for each in sector.select(subsector=subsector or "") if people(each) != 0]
    if not worlds:
        where = f"Subsector {sector.letter(subsector)} of " if subsector else ""
        field = "subsector" if subsector else "sector"
        raise LifepathError(f"{where}{sector.source} has no inhabited world.", field)
    return Lottery(worlds, weight)
