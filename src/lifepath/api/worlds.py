"""Worlds and sector files."""

from lifepath.worlds import Problem, Sector, World, parse_sector, read_sector, resolve_world

__all__ = ["Problem", "Sector", "World", "parse_sector", "read_sector", "resolve_world"]
