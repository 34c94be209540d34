"""Changing a character after its life, so that the life itself can still be verified."""

import msgspec

from lifepath.engine.data.character import Amendment, Change, Character
from lifepath.engine.names import noble_title
from lifepath.errors import ReplayError
from lifepath.faces.making import face_of
from lifepath.rule_systems.system import system_of

AMENDABLE = (
    "gender",
    "age",
    "alive",
    "fate",
    "characteristics",
    "skills",
    "cash",
    "debt",
    "pension",
    "benefits",
    "title",
    "homeworld",
    "facts",
    "particulars",
    "extra",
    "face",
)


def _plain(value: object) -> object:
    """As it will be once saved and opened."""
    return msgspec.json.decode(msgspec.json.encode(value))


def amend(character: Character, changed: Character, amendment: Amendment) -> Character:
    """`character` with the sheet of `changed`, and the amendment listing what differs."""
    titled = system_of(character).noble_titles
    character = msgspec.structs.replace(character, face=face_of(character))  # so that it stays
    changed = msgspec.structs.replace(
        changed,
        face=changed.face or character.face,
        alive=changed.fate == "alive",
        title=noble_title(changed.characteristics, changed.gender) if titled else "",
    )
    changes = [
        Change(field, _plain(before), _plain(after))
        for field in AMENDABLE
        if (before := getattr(character, field)) != (after := getattr(changed, field))
    ]
    return msgspec.structs.replace(
        character,
        amendments=[*character.amendments, msgspec.structs.replace(amendment, changes=changes)],
        **{change.field: getattr(changed, change.field) for change in changes},
    )


def as_generated(character: Character) -> Character:
    """The character with every amendment taken back, latest first."""
    for amendment in reversed(character.amendments):
        for change in amendment.changes:
            if change.field not in AMENDABLE:
                raise ReplayError(f"An amendment changes {change.field!r}, which none can.")
            now = getattr(character, change.field)
            if _plain(now) != _plain(change.after):
                raise ReplayError(
                    f"The field {change.field} is {now!r}, but the amendment of "
                    f"{amendment.date} left it as {change.after!r}."
                )
            character = msgspec.structs.replace(character, **{change.field: change.before})
    return msgspec.structs.replace(character, amendments=[])
