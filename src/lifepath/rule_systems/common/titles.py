"""The standing that brings a title."""

from lifepath.engine.data.character import Character
from lifepath.engine.names import noble_title

FAME = "fame"  # the fact that counts the SOC won by getting into the news


def standing(character: Character) -> int:
    """Fame opens doors, but ennobles nobody."""
    return character.characteristics.get("SOC", 0) - character.facts.get(FAME, 0)


def title(character: Character) -> str:
    return noble_title(standing(character), character.gender)
