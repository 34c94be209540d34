"""A wanted poster."""

from collections.abc import Sequence
from textwrap import wrap

from msgspec import Struct, to_builtins

from lifepath.engine.data.character import Character
from lifepath.errors import LifepathError
from lifepath.faces.making import face_of
from lifepath.limits import MOST_CREDITS
from lifepath.rendering.crime import police_record
from lifepath.rendering.crime.trials import offences
from lifepath.rendering.sheets.look import Look
from lifepath.rendering.sheets.text.stat_block import styled_name
from lifepath.text.english import capital
from lifepath.text.naming import plain

_WIDTH = 60
_LONGEST = 200  # letters in a charge or a world


class _Poster(Struct):
    name: str
    world: str
    charge: str
    who: str
    look: str
    reward: str
    appeal: str
    note: str


def _accusation(character: Character, look: Look) -> tuple[str, str, str]:
    """The charge, the world, and where the charge came from."""
    charge, world = look.get("charge", "").strip(), look.get("wanted_on", "").strip()
    for field, text in (("charge", charge), ("wanted_on", world)):
        if len(text) > _LONGEST:
            raise LifepathError(f"A poster has room for {_LONGEST} letters there.", field)
    standing = police_record.warrants(character)
    here = [each for each in standing if each.world.casefold() == world.casefold()] or standing
    world = world or (here[-1].world if here else "")
    if charge:
        return charge, world, ""
    if here:
        return here[-1].charge, world, f"From the warrant of {here[-1].date}."
    if convictions := [each for each in offences(character) if each.convicted]:
        last = convictions[-1]
        source = f"No warrant stands. The charge is of a conviction at {last.age}"
        return last.charge, world, source + ", and is project-made" * last.project_made + "."
    raise LifepathError(
        f"{character.name} has no warrant, and no conviction in the life path, for a poster.",
        "charge",
        "give {charge}",
    )


def _poster(character: Character, look: Look) -> _Poster:
    charge, world, source = _accusation(character, look)
    reward, face = look.get("reward") or 0, face_of(character)
    if not 0 <= reward <= MOST_CREDITS:
        raise LifepathError(f"A reward is from 0 to {MOST_CREDITS:,} credits.", "reward")
    who = [character.people, character.gender, f"aged {character.age}"]
    who += [f"of {character.homeworld}"] * bool(character.homeworld)
    line = ", ".join(filter(None, who))
    return _Poster(
        styled_name(character),
        world,
        charge,
        f"{capital(line)}.",
        face.look,
        f"Cr{reward:,}" if reward else "",
        "For information leading to an arrest" if reward else "Report any sighting to the police",
        (source + " The description is project-made." * ("look" not in face.edited)).strip(),
    )


def poster_text(character: Character, look: Look) -> str:
    poster = _poster(character, look)
    blocks = [
        ["W A N T E D", poster.world and f"on {poster.world}"],
        [poster.name.upper(), f"for {poster.charge}"],
        [poster.who, poster.look],
        [poster.reward and f"REWARD {poster.reward}", poster.appeal],
    ]
    body = "\n\n".join(
        "\n".join(row.center(_WIDTH).rstrip() for text in each for row in wrap(plain(text), _WIDTH))
        for each in blocks
    )
    return "\n".join(["=" * _WIDTH, body, "=" * _WIDTH, *wrap(plain(poster.note), _WIDTH), ""])


def poster_pdf(characters: Sequence[Character], paper: str, look: Look) -> bytes:
    from lifepath.rendering.crime.printing import printed

    return printed("poster", "Wanted", [to_builtins(_poster(c, look)) for c in characters], paper)
