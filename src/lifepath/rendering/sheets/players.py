"""A character as the players may see it: the history without its secret entries."""

from collections.abc import Container
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from lifepath.engine.data.character import FORMAT, WITH_HISTORY, Character
from lifepath.engine.data.history import Amendment, AnyAmendment, Change
from lifepath.engine.data.record import Event
from lifepath.engine.data.state import Kit
from lifepath.engine.phrases import phrase_key
from lifepath.faces.making import face_of
from lifepath.rendering.crime.police_record import PRIORS, priors
from lifepath.rule_systems.common.vocabulary import Vocabulary
from lifepath.shipped import read_toml
from lifepath.tables.loader import loader_for
from lifepath.tables.schema import Strict

_READ_BY_VIEWS = ("careers", "facts", "system")  # other changes may quote a secret


class _Veil(Strict):
    text: str
    always: bool = False


class _Secrets(Strict):
    """`secrets.toml` explains each part."""

    secret: list[str]
    in_view: list[str]
    events: dict[str, _Veil]


@cache
def _secrets() -> _Secrets:
    return msgspec.convert(read_toml(Path(__file__).with_name("secrets.toml")), _Secrets)


def _notes_of(entry: Amendment) -> list[Change]:
    return [change for change in entry.changes if change.field == "particulars"]


def _particulars(character: Character) -> dict[str, list[str]]:
    """As they would be had no secret entry been made, and in an order that betrays none."""
    secrets = _secrets()
    noted = {kind: list(texts) for kind, texts in character.particulars.items()}
    for entry in reversed(character.amendments):
        for change in reversed(_notes_of(entry)):
            items, at = noted.setdefault(change.key or "", []), change.at or 0
            items[at : at + len(change.after)] = map(str, change.before)
    for entry in character.amendments:
        for change in _notes_of(entry):
            if not entry.secret or change.key in secrets.in_view:
                items = noted[change.key or ""]
                unknown = [each for each in change.before if each not in items]
                coming = [each for each in change.after if each not in unknown]
                for each in change.before:
                    if each in items:
                        items.remove(each)
                items += map(str, coming)
    return {
        kind: noted[kind] for kind in sorted(noted) if noted[kind] and kind not in secrets.secret
    }


def _secret_names(character: Character) -> set[str]:
    """With and without commas, which a court leaves out."""
    notes = (
        change for entry in character.amendments if entry.secret for change in _notes_of(entry)
    )
    names = {str(name) for change in notes for name in change.after}
    return names | {name.replace(",", "") for name in names}


def _veiled(event: Event, names: Container[str | None]) -> Event:
    veils = _secrets().events
    veil = veils.get(phrase_key(event)) or veils.get(f"*.{event.outcome}")
    if veil is not None and (veil.always or event.what in names):
        return replace(event, what=None, text=veil.text)
    return event


def _public(entry: AnyAmendment, names: Container[str | None]) -> AnyAmendment:
    changes = [change for change in entry.changes if change.field in _READ_BY_VIEWS]
    changes.sort(key=lambda change: (change.field, change.key or ""))
    events = [_veiled(event, names) for event in entry.events]
    return replace(entry, changes=changes, events=events, record={})


def _hide_kit(copy: Character) -> None:
    """A cipher book would betray covert work, so only the weapon is left in view."""
    weapons = loader_for(()).load(Vocabulary).weapons
    shown = [each for each in Kit.shown_of(copy).kit if each in weapons]
    Kit(shown).store(copy)
    if shown:
        copy.particulars["kit"] = [", ".join(shown)]
    else:
        copy.particulars.pop("kit", None)


def for_players(character: Character, *, posted: bool = False) -> Character:
    """A copy without the role, motive, notes, enemies' names, the referee's edits and, unless they
    are `posted`, the referee's warrants. The figures that the referee edited stay.

    The seed and the record go too, since they would roll all the rest again.
    """
    face, names = face_of(character), _secret_names(character)
    told = [each for each in character.amendments if not each.secret or (posted and each.cases)]
    covert = character.work is not None and character.work.covert
    if covert:
        names |= {each.what or "" for each in character.life_events if each.outcome == "kit"}
    work = None if covert else character.work
    known = tuple(each for each in (work.qualities if work else ()) if each == "retired")
    facts = character.facts
    if not (told or character.events) and (untold := priors(character)):
        facts = facts | {PRIORS: untold}
    copy = replace(
        character,
        seed=None,
        index=None,
        record=None,
        role="",
        work=work and replace(work, sway="", qualities=known),
        notes="",
        face=replace(face, motive="", edited=tuple(p for p in face.edited if p != "motive")),
        facts=dict(sorted(facts.items())),
        particulars=_particulars(character),
        players_copy=True,
        format=WITH_HISTORY if told or character.birth_day is not None else FORMAT,
        events=[_veiled(event, names) for event in character.events],
        amendments=[_public(each, names) for each in told],
    )
    if covert:
        _hide_kit(copy)
    return copy
