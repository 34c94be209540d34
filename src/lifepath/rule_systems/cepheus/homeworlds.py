"""A world's trade codes and law, and the skills that growing up there offers."""

from lifepath.engine.entries import Entry
from lifepath.engine.uwp import Uwp
from lifepath.rule_systems.cepheus.load import BOOK, read_book, vocabulary
from lifepath.rule_systems.cepheus.schema import WorldKind
from lifepath.tables.loader import Loader
from lifepath.worlds.codes import DIGITS, digit_range, digits

Kinds = list[tuple[dict[str, set[int]], Entry]]  # the values that each digit may have, and a skill


def conditions(kind: WorldKind) -> dict[str, str]:
    return {digit: text for digit in DIGITS if (text := getattr(kind, digit))}


def world_kinds(loader: Loader) -> Kinds:
    kinds: Kinds = []
    for name, kind in loader.load(read_book).homeworlds.items():
        place, allowed = (BOOK, "homeworlds", name), dict[str, set[int]]()
        for digit, text in conditions(kind).items():
            allowed[digit] = digit_range(text)
            if not allowed[digit]:
                loader.fault((*place, digit), 'is not digits. Write "4-9", "5, 6, 8" or "10+".')
        kinds.append((allowed, loader.load(vocabulary).training(kind.skill, place)))
    return kinds


def homeworld_skills(loader: Loader, world: Uwp | None) -> list[Entry]:
    """With no world, those of every kind."""
    kinds = loader.load(world_kinds)
    if world:
        has = digits(world.code)
        kinds = [kind for kind in kinds if all(has[d] in each for d, each in kind[0].items())]
    return list(dict.fromkeys(skill for _, skill in kinds))
