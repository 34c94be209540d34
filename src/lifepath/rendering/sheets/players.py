"""A character as the players may see it."""

from msgspec.structs import replace

from lifepath.engine.data.character import CHAPTER, RESTATED, Amendment, Character
from lifepath.faces.making import face_of
from lifepath.rendering.crime.police_record import KINDS, warrants

_PUBLIC = {
    *KINDS,
    CHAPTER,
    RESTATED,
    "aging",
    "payment",
}  # the kinds of amendment; any other is the referee's
_FEUDS = ("vendetta", "enemy")  # the outcomes of events that make an enemy


def _public(amendment: Amendment) -> Amendment:
    changes = [each for each in amendment.changes if each.field in ("facts", "system")]
    events = [each for each in amendment.events if each.outcome not in _FEUDS]
    return replace(amendment, changes=changes, events=events, record={})


def _known(character: Character) -> list[Amendment]:
    """Without the referee's warrants, but with the end of any that was earned in play."""
    known: list[Amendment] = []

    def standing(*more: Amendment) -> int:
        return len(warrants(replace(character, amendments=[*known, *more])))

    for each in character.amendments:
        if each.kind != "warrant" or standing(each) < standing():
            known.append(each)
    return known


def for_players(character: Character, *, posted: bool = False) -> Character:
    """A copy without the role, motive, notes, enemies, the referee's edits and, unless they are
    `posted`, the referee's warrants.

    The seed and the record go too, since they would roll all the rest again.
    """
    face, extra = face_of(character), character.extra | {"players_copy": True}
    told = character.amendments if posted else _known(character)
    return replace(
        character,
        seed=None,
        index=None,
        record=None,
        role="",
        notes="",
        face=replace(face, motive="", edited=tuple(p for p in face.edited if p != "motive")),
        particulars={kind: v for kind, v in character.particulars.items() if kind != "enemy"},
        extra=extra,
        events=[each for each in character.events if each.outcome not in _FEUDS],
        amendments=[_public(each) for each in told if each.kind in _PUBLIC],
    )
