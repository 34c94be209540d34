"""Replaying a saved character, to confirm that it follows from its dice."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, Literal

import msgspec

from lifepath.characters.amendments import as_generated
from lifepath.engine.data.character import Amendment, Character
from lifepath.engine.data.record import Event, Record
from lifepath.engine.replay import Paused, Replay
from lifepath.errors import LifepathError, ReplayError
from lifepath.rule_systems import SYSTEMS
from lifepath.rule_systems.rulebook import Rulebook
from lifepath.rule_systems.system import system_named
from lifepath.tables.books import Pack
from lifepath.tables.editions import format_1_edition, ways_to_load
from lifepath.text.quantities import counted

Status = Literal["verified", "altered", "other-rules", "no-record"]

_UNCHECKED = ("name", "role", "face", "notes", "events", "amendments", "record")
_WORDING = ("text", "ruling", "table_id")
_ABSENT = object()


class Verdict(msgspec.Struct):
    """What a replay found. `notes` has what a referee would want to know besides."""

    name: str
    status: Status
    message: str
    undos: int = 0
    typed_dice: int = 0
    notes: list[str] = []
    amendments: list[str] = []

    @property
    def ok(self) -> bool:
        return self.status == "verified"


def verdict_on(character: Character, packs: Sequence[Pack]) -> Verdict:
    """Replay the life. Of the packs given, those that its record names are used."""
    record, amendments = character.record, [*map(_amended, character.amendments)]
    if record is None or character.seed is None or character.index is None:
        message = "It has no record of its dice, so there is nothing to replay."
        return Verdict(character.name, "no-record", message, amendments=amendments)
    notes = _notes(record)
    status, message = _judge(character, record, packs, notes)
    return Verdict(
        character.name, status, message, record.undos, record.typed_dice, notes, amendments
    )


def replayed_events(character: Character, packs: Sequence[Pack]) -> list[Event]:
    """The events as a replay gives them, or none unless it verifies."""
    record = character.record
    if record is None or not verdict_on(character, packs).ok:
        return []
    by_digest = {pack.digest: pack for pack in packs}
    return _replay(character, record, [by_digest[d] for d in record.packs.values()]).events


def _amended(amendment: Amendment) -> str:
    """Its text, which anyone may have edited, and then what it changed."""
    checked = [change for change in amendment.changes if change.field not in _UNCHECKED]
    changes = [text for c in checked for text in _changes(c.field, c.before, c.after)]
    return f"{amendment.date}: {amendment.text}" + f" [{'; '.join(changes)}]" * bool(changes)


def _changes(place: str, before: Any, after: Any) -> list[str]:
    if isinstance(before, dict) and isinstance(after, dict):
        pairs = [(key, before.get(key), after.get(key)) for key in before | after]
        return [text for pair in pairs for text in _changes(*pair)]
    return [f"{place} {_shown(before)} to {_shown(after)}"] * (before != after)


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return f"({', '.join(map(_shown, value))})"
    return f"{value:,}" if type(value) is int else "none" if value in (None, "") else str(value)


def _notes(record: Record) -> list[str]:
    options = record.options
    chosen = {
        "Starting scores chosen, not thrown": options.upp or options.abilities,
        "Started at level": str(options.level or ""),
        "Searched for": ", ".join(options.want),
        "Switches": ", ".join(f"{name}={value}" for name, value in options.rules.items()),
        "House rules": ", ".join(record.packs),
    }
    return [f"{label}: {text}." for label, text in chosen.items() if text]


def _judge(
    character: Character, record: Record, given: Sequence[Pack], notes: list[str]
) -> tuple[Status, str]:
    name = record.options.system.casefold()
    if name not in SYSTEMS:
        return "other-rules", f"This Lifepath has no system called {name[:40]!r}."
    by_digest = {pack.digest: pack for pack in given}
    for pack, digest in record.packs.items():
        if digest not in by_digest:
            if any(each.name.casefold() == pack.casefold() for each in given):
                return "other-rules", f"The pack {pack} has changed since. Give it as it was."
            return "other-rules", f"It was made with the pack {pack}. Give that pack too."
    try:
        replayed = _replay(character, record, [by_digest[d] for d in record.packs.values()])
        fault = _first_difference(as_generated(character), replayed)
    except LifepathError as error:
        fault = str(error)
    now = system_named(name).rules_version()
    if now != record.rules.casefold():
        versions = f"It was made under rules {record.rules}, and these are {now}."
        if fault:
            return "other-rules", f"{versions} {fault}"
        notes.append(f"{versions} Both give this life.")
    if fault:
        return "altered", fault
    throws = sum(not isinstance(each.value, str) for each in record.inputs)
    choices = counted(len(record.inputs) - throws, "choice")
    return "verified", f"It follows from its {counted(throws, 'throw')} and {choices}."


def _rules_of(record: Record, packs: list[Pack]) -> Rulebook:
    """A life of the first release is replayed under its tables and readings."""
    system = system_named(record.options.system)
    if record.rules != system.rules_version():
        edition = format_1_edition(system.books)
        if record.rules == f"{system.name}-1-{edition.digest}":
            _, packs = next(ways_to_load(edition, system.books, packs))
            return Rulebook(system.as_of(1, record.options), packs)
    return Rulebook(record.options, packs)


def _replay(character: Character, record: Record, packs: list[Pack]) -> Character:
    book = _rules_of(record, packs)
    replay = book.generator.life.source = Replay(record.inputs, True, True)
    replay.check_seed = True
    try:
        replayed = book.play(character.seed or 0, character.index or 0)
    except Paused:
        raise ReplayError("The record stops before the end of the life.") from None
    if replay.used < len(record.inputs):
        raise ReplayError("The record goes on after the end of the life.")
    if replayed.record and replayed.record.typed_dice != record.typed_dice:
        raise ReplayError(
            f"The record counts {counted(record.typed_dice, 'typed throw')}, "
            f"but holds {replayed.record.typed_dice}."
        )
    return replayed


def _first_difference(stored: Character, replayed: Character) -> str:
    for number, (ours, theirs) in enumerate(zip_longest(stored.events, replayed.events), 1):
        if ours is None:
            return f"Event {number} ({theirs.step}, age {theirs.age}) is missing from the file."
        if theirs is None:
            return f"Event {number} ({ours.step}, age {ours.age}) comes after the end of the life."
        if ours != theirs and (fault := _fields_differ(ours, theirs, _WORDING)):
            return f"In event {number} ({theirs.step}, age {theirs.age}), {fault}."
    fault = _fields_differ(stored, replayed, _UNCHECKED)
    return fault and f"On the sheet, {fault}."


def _fields_differ(ours: Event | Character, theirs: Any, skipped: tuple[str, ...]) -> str:
    for field in ours.__struct_fields__:
        if field not in skipped:
            pair = getattr(ours, field), getattr(theirs, field)
            if pair[0] != pair[1] and (fault := _differs(field, *msgspec.to_builtins(pair))):
                return fault
    return ""


def _differs(place: str, ours: Any, theirs: Any) -> str:
    """Where two JSON values first differ, letter case aside."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        names = {key.casefold(): key for key in (*ours, *theirs)}
        ours, theirs = ({k.casefold(): v for k, v in each.items()} for each in (ours, theirs))
        inner = [
            (f"{name} in {place}", ours.get(key, _ABSENT), theirs.get(key, _ABSENT))
            for key, name in names.items()
        ]
    elif isinstance(ours, list | tuple) and isinstance(theirs, list | tuple):
        if all(type(each) is int for each in (*ours, *theirs)):
            return "" if list(ours) == list(theirs) else _fault(place, ours, theirs)
        pairs = enumerate(zip_longest(ours, theirs, fillvalue=_ABSENT), 1)
        inner = [(f"entry {number} of {place}", *pair) for number, pair in pairs]
    elif isinstance(ours, str) and isinstance(theirs, str):
        return "" if ours.casefold() == theirs.casefold() else _fault(place, ours, theirs)
    else:
        return "" if ours == theirs else _fault(place, ours, theirs)
    return next(filter(None, (_differs(*each) for each in inner)), "")


def _fault(place: str, ours: Any, theirs: Any) -> str:
    found, due = (
        "none" if each is _ABSENT or each is None else msgspec.json.encode(each).decode()[:100]
        for each in (ours, theirs)
    )
    return f"the file has {found} for {place}, but the replay gives {due}"
