"""Where a campaign can start: the invented sector, and a good first world in any."""

from functools import cache
from pathlib import Path

from lifepath.worlds.reading import parse_sector
from lifepath.worlds.routes import within
from lifepath.worlds.sector import Sector, World

_INVENTED = Path(__file__).with_name("kestrel-sound.sec")
_PORTS = "ABCDEX?"  # the best first
_MOST_COMPARED = 200  # in a file of many sectors


@cache
def invented_sector() -> Sector:
    """Two subsectors of project-made worlds, all of which a jump-2 ship can reach."""
    return parse_sector(_INVENTED.read_bytes(), _INVENTED.name)


def _drawbacks(world: World) -> tuple[bool, bool, int]:
    port = world.uwp[0] if world.uwp[0] in _PORTS else _PORTS[-1]
    return "?" in world.uwp or not world.profile.population, bool(world.alert), _PORTS.index(port)


def hub(sector: Sector, jump: int) -> World:
    """Of the best starports on safe and peopled worlds, the one with the most worlds in reach."""
    least = min(map(_drawbacks, sector.worlds))
    best = [world for world in sector.worlds if _drawbacks(world) == least]
    return max(best[:_MOST_COMPARED], key=lambda world: len(within(sector, world, jump)))
