"""Reading the cells that T20's races, careers and schools share."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from lifepath.rule_systems.t20.rules.career import OFFICER
from lifepath.rule_systems.t20.rules.scores import ABILITIES, Shift
from lifepath.rule_systems.t20.schema import AbilityName
from lifepath.tables.books import Place
from lifepath.tables.loader import Loader
from lifepath.text.naming import fold, suggest

T = TypeVar("T")

ABILITY_NAMES = "|".join(ABILITIES)


def shifts(points: Mapping[AbilityName, int]) -> list[Shift]:
    return [Shift(ABILITIES.index(name), amount) for name, amount in points.items()]


def read_grade(loader: Loader, place: Place, text: str) -> int:
    """The grade written "E3" or "O2"; 0 for a blank."""
    if not text:
        return 0
    match = re.fullmatch(r"([EO0])([1-9]\d?)", text.strip().upper())
    if match is None:
        loader.fault(place, f'{text!r} is not a rank. Write it as "E3" or "O2".')
        return 0
    return int(match[2]) + (0 if match[1] == "E" else OFFICER)


def look_up(loader: Loader, place: Place, names: Iterable[str], known: Mapping[str, T]) -> list[T]:
    """What each name stands for, in any letter case. An unknown name is a fault."""
    found = []
    for name in names:
        key = name if name in known else next((k for k in known if fold(k) == fold(name)), None)
        if key is None:
            loader.fault(place, f"{name!r} is not known here. {suggest(name, known)}")
        else:
            found.append(known[key])
    return found


def check_names(loader: Loader, place: Place, names: Iterable[str]) -> None:
    """Names that users type in lists need a letter, and can have no comma."""
    for name in names:
        if "," in name or not fold(name):
            loader.fault(place, f"{name!r} cannot be a name. Use letters, and no comma.")
