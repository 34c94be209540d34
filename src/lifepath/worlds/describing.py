"""A world's row in plain words. Its government and law are worded by the law's own tables."""

from functools import cache
from pathlib import Path
from typing import Any

from lifepath.engine.uwp import digit_value
from lifepath.shipped import read_toml
from lifepath.text.english import capital, listed
from lifepath.worlds.sector import World

UNKNOWN = "Not known"
_KM_A_SIZE = 1_600
_NOT_WATER = (10, 11, 12)  # under these atmospheres, the seas are of something else


@cache
def _meanings() -> dict[str, Any]:
    return read_toml(Path(__file__).with_name("meanings.toml"))


def _line(part: str, digit: int | None, beyond: str) -> str:
    lines: list[str] = _meanings()[part]
    return UNKNOWN if digit is None else lines[digit] if digit < len(lines) else beyond


def _size(size: int | None) -> str:
    if not size:
        return UNKNOWN if size is None else "An asteroid belt, or a very small world"
    gravity = "low" if size < 7 else "about normal" if size < 10 else "high"
    return f"About {size * _KM_A_SIZE:,} km across, with {gravity} gravity"


def _water(tenths: int | None, air: int | None) -> str:
    if not tenths:
        return UNKNOWN if tenths is None else "None to speak of"
    share = "nearly all" if tenths >= 10 else f"about {tenths * 10}%"
    if air in _NOT_WATER:
        return f"Seas that may not be water cover {share} of the surface"
    return f"{'Ice covers' if air in (0, 1) else 'Seas cover'} {share} of the surface"


def nature(world: World) -> dict[str, str]:
    """What a ship finds there."""
    digits, port = world.digits, _meanings()["starports"].get(world.uwp[0])
    return {
        "Starport": f"Class {world.uwp[0]}: {port}" if port else UNKNOWN,
        "Size": _size(digits["size"]),
        "Air": _line("air", digits["atmosphere"], UNKNOWN),
        "Water": _water(digits["hydrographics"], digits["atmosphere"]),
        "People": _line("people", digits["population"], "Trillions"),
    }


def economy(world: World) -> dict[str, str]:
    """Its tech and trade, and what only a sector file can tell."""
    words, tech = _meanings(), world.digits["tech"]
    level = _line("tech", tech, "things that the Imperium cannot make")
    trade = [f"{words['trade'][c]} ({c})" if c in words["trade"] else c for c in world.trade_codes]
    lines = {
        "Tech": level if tech is None else f"Level {tech}. At best, it has {level}",
        "Trade codes": capital(", ".join(trade)) or "None",
    }
    if world.hex:
        letters = filter(str.isalpha, world.base_codes)
        bases = [words["bases"].get(each, f"a base of type {each}") for each in letters]
        lines["Bases"] = capital(listed(list(dict.fromkeys(bases)))) or "None"
        lines["Zone"] = words["zones"].get(world.alert, "Green: there is no warning")
    if (giants := digit_value(world.pbg[2:3] or "?")) is not None:
        lines["Gas giants"] = f"{giants}, at which a ship can refuel" if giants else "None"
    return lines
