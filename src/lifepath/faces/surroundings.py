"""What a face, a charge or a bio knows of someone's world."""

from functools import lru_cache
from typing import Final, final

from lifepath.engine.data.character import Character
from lifepath.engine.uwp import digit_value, split_world
from lifepath.errors import LifepathError

_ANYWHERE: Final = {"machines": True, "computers": True, "open_air": True}


@final
class Surroundings:
    def __init__(self, name: str, has: dict[str, bool], marks: list[str]) -> None:
        self.name = name  # empty for a bare UWP
        self.has = has  # the conditions that wordings may ask for
        self.marks = marks  # what a visitor would notice


def _between(digit: str, low: int, high: int) -> bool:
    value = digit_value(digit)
    return value is not None and low <= value <= high


@lru_cache(256)
def _of_label(label: str, tables: str) -> Surroundings:
    try:
        name, profile = split_world(label)
    except LifepathError:  # a bare name
        return Surroundings(label, _of_label(tables, "").has if tables else _ANYWHERE, [])
    size, air, water, people, _, law, _, tech = list(profile.code[1:])
    has = {
        "machines": not _between(tech, 0, 4),
        "computers": not _between(tech, 0, 6),
        "open_air": air not in "01ABC",
    }
    tests = [
        ("belt", size == "0"),
        ("vacuum", size != "0" and air in "01"),
        ("poison", air in "ABC"),
        ("tainted", air in "2479"),
        ("desert", water == "0" and _between(air, 2, 9)),
        ("ocean", water == "A" and _between(air, 2, 9)),
        ("few", _between(people, 1, 3)),
        ("crowded", _between(people, 9, 15)),
        ("lawless", law == "0" and _between(people, 1, 15)),
        ("strict", _between(law, 9, 33)),
        ("primitive", _between(tech, 0, 3)),
        ("advanced", _between(tech, 13, 33)),
    ]
    marks = [mark for mark, holds in tests if holds]
    return Surroundings("" if name == profile.code else name, has, marks)


def lacking_on(label: str) -> tuple[str, ...]:
    """The conditions that fail on a world."""
    return tuple([name for name, holds in _of_label(label, "").has.items() if not holds])


def surroundings(character: Character) -> Surroundings:
    """By the UWP of the homeworld's label or of its tables. An unknown world has everything."""
    native = character.birthworld == character.homeworld
    tables = character.particulars.get("world tables") if native else None
    return _of_label(character.homeworld or "", tables[0] if tables else "")
