"""Whether two sheets are of one person."""

from lifepath.engine.data.character import Character


def same_person(one: Character, other: Character) -> bool:
    """They began alike: from the same record if they were rolled, or else name and scores."""
    return _origin(one) == _origin(other)


def _origin(character: Character) -> tuple[object, ...]:
    record = character.record
    made = (record.options, record.inputs) if record else character.name
    return character.seed, character.index, character.initial, made
