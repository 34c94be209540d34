"""A world's trade codes and law, and the skills that growing up there offers."""

import re

from lifepath.engine.entries import Entry
from lifepath.engine.uwp import Uwp
from lifepath.rule_systems.cepheus.load import BOOK, read_book, vocabulary
from lifepath.rule_systems.cepheus.schema import WorldKind
from lifepath.tables.loader import Loader
from lifepath.worlds.codes import digits

DIGITS = ("size", "atmosphere", "hydrographics", "population", "government", "law", "tech")
_SPAN = re.compile(r"(\d{1,2})(?:-(\d{1,2})|(\+))?")

Kinds = list[tuple[dict[str, set[int]], Entry]]  # the values that each digit may have, and a skill


def conditions(kind: WorldKind) -> dict[str, str]:
    return {digit: text for digit in DIGITS if (text := getattr(kind, digit))}


def world_kinds(loader: Loader) -> Kinds:
    kinds: Kinds = []
    for name, kind in loader.load(read_book).homeworlds.items():
        place, allowed = (BOOK, "homeworlds", name), dict[str, set[int]]()
        for digit, text in conditions(kind).items():
            spans = [_SPAN.fullmatch(part) for part in text.replace(" ", "").split(",")]
            if not all(spans):
                loader.fault((*place, digit), 'is not digits. Write "4-9", "5, 6, 8" or "10+".')
            ranges = (range(int(m[1]), 34 if m[3] else int(m[2] or m[1]) + 1) for m in spans if m)
            allowed[digit] = {value for each in ranges for value in each}
        kinds.append((allowed, loader.load(vocabulary).training(kind.skill, place)))
    return kinds


def homeworld_skills(loader: Loader, world: Uwp | None) -> list[Entry]:
    """With no world, those of every kind."""
    kinds = loader.load(world_kinds)
    if world:
        has = digits(world.code)
        kinds = [kind for kind in kinds if all(has[d] in each for d, each in kind[0].items())]
    return list(dict.fromkeys(skill for _, skill in kinds))
