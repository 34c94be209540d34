"""Worlds and sector files."""

from pathlib import Path

from lifepath.errors import LifepathError
from lifepath.files import read_bytes
from lifepath.worlds.reading import SIZE_LIMIT, find_world, parse_sector
from lifepath.worlds.sector import Problem, Sector, World

__all__ = ["Problem", "Sector", "World", "parse_sector", "read_sector", "resolve_world"]


def read_sector(path: str | Path) -> Sector:
    """The worlds of a Traveller Map file, in the tab, column or legacy format, or saved as CSV."""
    try:
        return parse_sector(read_bytes(path, SIZE_LIMIT), str(path))
    except LifepathError as error:
        raise LifepathError(str(error), "sector") from None


def resolve_world(world: str | World, sector: Sector | str | Path | None = None) -> World:
    """The world meant by a UWP, by a name and a UWP, or by a name or hex in a sector file."""
    if isinstance(world, World):
        return world
    if not sector:
        return find_world(world)
    return find_world(world, sector if isinstance(sector, Sector) else read_sector(sector))
