"""The notice that every printed page carries."""

from collections.abc import Iterable

from lifepath.engine.data.character import Character
from lifepath.rule_systems.system import systems_lived

CREDIT = (
    "The Traveller game in all forms is owned by Mongoose Publishing. "
    "Copyright 1977 - 2024 Mongoose Publishing."
)


def credit_for(characters: Iterable[Character]) -> str:
    """With what the licences of their systems ask for."""
    notices = (system.notice for each in characters for system in systems_lived(each))
    return " ".join(dict.fromkeys([CREDIT, *filter(None, notices)]))
