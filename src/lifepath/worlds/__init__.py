"""Worlds, typed in as a UWP or read from a Traveller Map sector file."""

from lifepath.worlds.reading import SIZE_LIMIT, parse_sector, read_sector, resolve_world
from lifepath.worlds.sector import Problem, Sector, World

__all__ = [
    "SIZE_LIMIT",
    "Problem",
    "Sector",
    "World",
    "parse_sector",
    "read_sector",
    "resolve_world",
]
