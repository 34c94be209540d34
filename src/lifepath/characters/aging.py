"""Years added to a stored character, with the aging throws that its system declares."""

from collections.abc import Sequence

from lifepath.characters.edits import copy_of
from lifepath.engine.data.character import Character
from lifepath.engine.data.record import Event
from lifepath.engine.life import Life
from lifepath.engine.snapshot import restore, sheet_of
from lifepath.errors import LifepathError
from lifepath.rule_systems.system import system_of
from lifepath.tables.books import Pack
from lifepath.tables.loader import loader_for
from lifepath.tables.words import narrator


def grown_older(
    character: Character, years: int, seed: int, packs: Sequence[Pack]
) -> tuple[Character, list[Event]]:
    """A copy that is older, or that died on the way, and the throws that were made."""
    system = system_of(character)
    if system.aging is None:
        raise LifepathError(
            f"{character.name} is a {system.name} character, who makes no aging throws: "
            "amend the age.",
            "who",
        )
    life = Life(list(system.characteristics))
    life.logging = True
    life.begin(seed, 0)
    restore(life.pc, character)
    system.aging.pass_years(loader_for(packs), life, years)
    narrator(system.aging.books).narrate(life.events, seed)
    after, older = sheet_of(life.pc, character.system, "", character.gender), copy_of(character)
    older.age, older.fate = after.age, after.fate
    older.characteristics, older.facts = after.characteristics, after.facts
    return older, life.events


def toll(before: Character, after: Character) -> str:
    """What the years did, as a sentence."""
    if after.fate != "alive":
        return f"Died of old age, at {after.age}."
    losses = [
        f"; {name} {score} to {after.characteristics[name]}"
        for name, score in before.characteristics.items()
        if score != after.characteristics[name]
    ]
    return f"Now {after.age}{''.join(losses)}."
