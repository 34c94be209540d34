"""What the law has done to a character since the life path, as the amendments tell it."""

import re
from typing import NamedTuple

from lifepath.engine.data.character import Amendment, Character

# The kinds of amendment that are on the public record, as a rap sheet heads them.
KINDS = {
    "law": "Police",
    "warrant": "Warrant",
    "custody": "Custody",
    "release": "Release",
    "pardon": "Pardon",
    "commutation": "Commuted",
    "jailbreak": "Escape",
    "recapture": "Recaptured",
    "monastery": "Sentence",
    "execution": "Executed",
}
_PLACE = r"(.+?)(?: \S{7}-\S)?"
_WANTED = re.compile(rf"Wanted on {_PLACE} for (.+)\.")
_ESCAPED = re.compile(rf"Escaped from custody on {_PLACE}\.")
_ARRESTED = "Arrested on "


class Warrant(NamedTuple):
    world: str
    charge: str
    date: str


def counts(amendment: Amendment, fact: str) -> bool:
    """Whether it changed this count."""
    return any(
        each.before.get(fact) != each.after.get(fact)
        for each in amendment.changes
        if each.field == "facts" and isinstance(each.before, dict) and isinstance(each.after, dict)
    )


def heading(amendment: Amendment) -> str:
    if _WANTED.fullmatch(amendment.text):
        return "Warrant"
    if amendment.kind == "law":
        for fact, word in (("convictions", "Convicted"), ("trials", "Tried")):
            if counts(amendment, fact):
                return word
        if amendment.text.startswith(_ARRESTED) or counts(amendment, "untried"):
            return "Arrest"
    return KINDS[amendment.kind]


def entries(character: Character) -> list[Amendment]:
    return [each for each in character.amendments if each.kind in KINDS]


def warrants(character: Character) -> list[Warrant]:
    """Those that still stand, oldest first. A world's ends when its law next has its way."""
    standing: dict[str, Warrant] = {}
    for each in entries(character) if character.alive else ():
        if found := _WANTED.fullmatch(each.text):
            standing[found[1]] = Warrant(found[1], found[2], each.date)
        elif found := _ESCAPED.fullmatch(each.text):
            standing[found[1]] = Warrant(found[1], "escape from custody", each.date)
        elif heading(each) not in ("Police", "Custody", "Commuted", "Release"):
            for world in list(standing):
                if re.search(
                    rf"(?:^|\b(?:on|to|from) ){re.escape(world)}(?:[.,]| \S{{7}}-| for )", each.text
                ):
                    del standing[world]
    return list(standing.values())
