"""Lifepath plays a Traveller character's life, and shows every die.

Each name is imported on first use, so that a command starts fast.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lifepath.api import law
    from lifepath.api.advice import Advice, advise
    from lifepath.api.campaign import Campaign, read_characters
    from lifepath.api.catalogue import systems
    from lifepath.api.odds import Comparison, Odds, chart, compare, odds
    from lifepath.api.options import Ask, rulebook
    from lifepath.api.packs import check_packs, new_pack, read_pack
    from lifepath.api.party import Party, party
    from lifepath.api.playing import LifeInPlay, play, resume
    from lifepath.api.rolling import Search, roll, roll_many
    from lifepath.api.rules import Manual, manual
    from lifepath.api.saved import load, loads, render, save, verify
    from lifepath.api.tech import tech_check, tech_odds
    from lifepath.api.worlds import Sector, World, read_sector, resolve_world
    from lifepath.engine.data.character import Character
    from lifepath.engine.data.record import Event
    from lifepath.errors import LifepathError, NotFoundError, TableError

__version__ = "0.1.0"

__all__ = [
    "Advice",
    "Ask",
    "Campaign",
    "Character",
    "Comparison",
    "Event",
    "LifeInPlay",
    "LifepathError",
    "Manual",
    "NotFoundError",
    "Odds",
    "Party",
    "Search",
    "Sector",
    "TableError",
    "World",
    "advise",
    "chart",
    "check_packs",
    "compare",
    "is_compiled",
    "law",
    "load",
    "loads",
    "manual",
    "new_pack",
    "odds",
    "party",
    "play",
    "read_characters",
    "read_pack",
    "read_sector",
    "render",
    "resolve_world",
    "resume",
    "roll",
    "roll_many",
    "rulebook",
    "save",
    "systems",
    "tech_check",
    "tech_odds",
    "verify",
]

_HOMES = {
    "api.advice": "Advice advise",
    "api.campaign": "Campaign read_characters",
    "api.odds": "Comparison Odds chart compare odds",
    "api.options": "Ask rulebook",
    "api.packs": "check_packs new_pack read_pack",
    "api.party": "Party party",
    "api.playing": "LifeInPlay play resume",
    "api.rolling": "Search roll roll_many",
    "api.catalogue": "systems",
    "api.rules": "Manual manual",
    "api.saved": "load loads render save verify",
    "api.tech": "tech_check tech_odds",
    "api.worlds": "Sector World read_sector resolve_world",
    "engine.data.character": "Character",
    "engine.data.record": "Event",
    "errors": "LifepathError NotFoundError TableError",
}


def is_compiled() -> bool:
    """Whether the rules are running as compiled code."""
    from lifepath.engine.life import stream_key

    return not hasattr(stream_key, "__code__")


def __getattr__(name: str) -> object:
    if name == "law":
        return import_module("lifepath.api.law")
    for home, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"lifepath.{home}"), name)
    raise AttributeError(f"module 'lifepath' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
