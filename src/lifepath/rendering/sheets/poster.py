"""A wanted poster."""

from collections.abc import Sequence
from textwrap import wrap
from typing import NamedTuple

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from lifepath.engine.data.character import Character
from lifepath.engine.data.docket import Docket
from lifepath.engine.data.history import Brush, Escape
from lifepath.engine.data.position import Position, position_of
from lifepath.errors import LifepathError
from lifepath.faces.making import face_of
from lifepath.limits import MOST_CREDITS
from lifepath.rendering.crime.plight import fled_sentence, standing
from lifepath.rendering.crime.trials import trials_among
from lifepath.rendering.project_made import notice
from lifepath.rendering.sheets.look import Look
from lifepath.rendering.sheets.text.stat_block import styled_name
from lifepath.rendering.volumes import volumes
from lifepath.text.dates import spoken, written
from lifepath.text.english import capital
from lifepath.text.naming import plain

_WIDTH = 60
_LONGEST = 200  # letters in a charge or a world


class _Poster(Struct):
    name: str
    world: str
    charge: str
    convict: str
    who: str
    look: str
    reward: str
    appeal: str
    note: str


class _Accusation(NamedTuple):
    charge: str
    world: str
    source: str = ""
    case: Docket | None = None  # the open one that it rests on
    project_made: bool = False


def _sought_for(position: Position, world: str) -> Docket | None:
    """A sentence that was fled, or else the latest warrant: that world's, if it has one."""
    sought = [each for each in position.cases if each.state in ("wanted", "fugitive")]
    here = [
        each for each in sought if world.casefold() in map(str.casefold, (each.place, each.world))
    ]
    narrowed = replace(position, cases=here) if here else position
    fled = [] if position.held else [c for c in narrowed.cases if c.state == "fugitive"]
    gravest = fled_sentence(narrowed) if fled else None
    return gravest or next(reversed([*fled, *narrowed.warrants]), None)


def _last_conviction(character: Character) -> _Accusation | None:
    tried = dict(trials_among(character, character.life_events))
    for volume in reversed(volumes(character)):
        entry = volume.entry
        if isinstance(entry, Brush) and entry.finding == "convicted" and entry.cases:
            case = entry.cases[0]
            source = f"The charge is of a conviction on {case.place}, dated {entry.date}."
            return _Accusation(case.title, "", source)
        for at in reversed(volume.places):
            if (offence := tried.get(at)) and offence.convicted:
                source = f"The charge is of a conviction at {offence.age}."
                return _Accusation(offence.charge, "", source, project_made=offence.project_made)
    return None


def _accusation(character: Character, position: Position, look: Look) -> _Accusation:
    charge, world = look.get("charge", "").strip(), look.get("wanted_on", "").strip()
    for field, text in (("charge", charge), ("wanted_on", world)):
        if len(text) > _LONGEST:
            raise LifepathError(f"A poster has room for {_LONGEST} letters there.", field)
    case = _sought_for(position, world)
    world = world or (case.place if case else "")
    if charge:
        return _Accusation(charge, world)
    if case:
        dated = case.state == "wanted" and case.since is not None
        source = f"From the warrant of {written(case.since or 0)}." if dated else ""
        escapes = (each for each in character.amendments if isinstance(each, Escape))
        if case.state == "wanted" and any(case in each.cases for each in escapes):
            return _Accusation(f"{case.title}, after an escape", world, source, case)
        return _Accusation(case.title, world, source, case)
    if last := _last_conviction(character):
        return last._replace(world=world, source=f"No warrant stands. {last.source}")
    raise LifepathError(
        f"{character.name} has no warrant, and no conviction with a charge, for a poster.",
        "charge",
        "give {charge}",
    )


def _convict(case: Docket | None) -> str:
    if case is None or case.sentence is None:
        return ""
    if case.sentence.death:
        return "Convicted, and under sentence of death. Escaped from custody."
    return f"Convicted, and escaped from custody with {spoken(case.left)} still to serve."


def _poster(character: Character, look: Look) -> _Poster:
    position = position_of(character)
    charge, world, source, case, made_up = _accusation(character, position, look)
    reward, face = look.get("reward") or 0, face_of(character)
    if not 0 <= reward <= MOST_CREDITS:
        raise LifepathError(f"A reward is from 0 to {MOST_CREDITS:,} credits.", "reward")
    who = [character.people, character.gender, f"aged {character.age}"]
    if character.homeworld:
        who.append(f"of {character.homeworld}")
    notes = [source]
    known = [each for each in position.cases if each is case or not each.secret]
    if words := standing(replace(position, cases=known)):  # it posts no other secret warrant
        notes.append(f"Standing: {words}.")
    made = {"the description": "look" not in face.edited, "the charge": made_up}
    notes.append(notice(part for part, is_made in made.items() if is_made))
    return _Poster(
        styled_name(character),
        world,
        charge,
        _convict(case),
        f"{capital(', '.join(filter(None, who)))}.",
        face.look,
        f"Cr{reward:,}" if reward else "",
        "For information leading to an arrest" if reward else "Report any sighting to the police",
        " ".join(filter(None, notes)),
    )


def poster_text(character: Character, look: Look) -> str:
    poster = _poster(character, look)
    blocks = [
        ["W A N T E D", poster.world and f"on {poster.world}"],
        [poster.name.upper(), f"for {poster.charge}", poster.convict],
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
