"""The T20 character sheet, as text."""

from lifepath.engine.saved import Character


def d20_sheet(character: Character) -> str:
    raise NotImplementedError
