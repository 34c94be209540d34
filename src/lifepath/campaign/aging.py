"""Years added to a stored character, with Classic's aging throws."""

from collections.abc import Sequence

from lifepath.campaign.edits import copy_of
from lifepath.engine.life import Life
from lifepath.engine.saved import Character, Event
from lifepath.engine.snapshot import restore, sheet_of
from lifepath.engine.traveller import CHARACTERISTICS
from lifepath.rules.rulebook import shelf_for
from lifepath.rules.shelf import Pack
from lifepath.rules.words import narrator


def grown_older(
    character: Character, years: int, seed: int, packs: Sequence[Pack]
) -> tuple[Character, list[Event]]:
    """A copy that is older, or that died on the way, and the throws that were made."""
    from lifepath.rules.classic.aging import Aging
    from lifepath.rules.classic.load import classic_tables
    from lifepath.rules.classic.system import SYSTEM

    life = Life(CHARACTERISTICS)
    life.logging = True
    life.begin(seed, 0)
    restore(life.pc, character)
    Aging(life, shelf_for(packs).load(classic_tables).aging).pass_years(years)
    narrator(SYSTEM.books).narrate(life.events, seed)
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
