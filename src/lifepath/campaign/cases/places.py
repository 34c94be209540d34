"""Which of the campaign's worlds a name, a UWP or a sector row is."""

from msgspec.structs import replace

from lifepath.campaign import party
from lifepath.campaign.cases.storage import (
    Precinct,
    keep,
    keep_precinct,
    matters,
    precinct,
    precincts,
)
from lifepath.campaign.searching import searchable
from lifepath.campaign.undo_log import Transaction, View
from lifepath.errors import LifepathError
from lifepath.text.naming import fold
from lifepath.worlds.reading import find_world
from lifepath.worlds.sector import World


def of_record(record: Precinct) -> World:
    return record.row or find_world(record.world)


def of_case(view: View, label: str) -> World:
    """The world of a case. An early file may give only its name."""
    try:
        return of_record(precinct(view, label))
    except LifepathError:
        return World("", label, "???????-?")


def _name(world: World) -> str:
    return fold(searchable(world.name or world.hex))


def _slips(one: World, other: World) -> int:
    return sum(ours != theirs for ours, theirs in zip(one.uwp, other.uwp, strict=True))


def _may_be(given: World, known: World) -> bool:
    if given.hex and known.hex:
        where = given.hex == known.hex
        return where and (given.uwp == known.uwp or _name(given) == _name(known))
    if _name(given) and _name(known):
        return _name(given) == _name(known) and _slips(given, known) <= 1
    return _slips(given, known) <= (not _name(given))


def is_same(one: World, other: World) -> bool:
    """Whether they are one world, though typed, corrected or read from a file."""
    if one.name and other.name:
        return _may_be(one, other)
    return one.label == other.label


def _ask(asked: str, found: list[Precinct], way: str) -> LifepathError:
    listed = " or ".join(record.world for record in found)
    return LifepathError(f"{asked!r} could be {listed}. {way}", "world")


def recall(view: View, world: str | World) -> tuple[World, Precinct]:
    """The world, with what its row once said, and its record, which may be a blank one.

    A remembered world is known by its name alone, its UWP alone, or both with one digit corrected.
    Any other is looked for where the party is, and in the campaign's sectors.
    """
    records = precincts(view)
    if isinstance(world, str):
        key = fold(searchable(world))
        named = [record for record in records if _name(of_record(record)) == key != ""]
        if len(named) > 1:
            raise _ask(world, named, "Give its UWP too.")
        if named:
            return of_record(named[0]), named[0]
        here = party.location(view)
        if here and _name(here) == key != "":
            world = here
        else:
            world = find_world(world, party.sector(view, world))
    found = [each for each in records if searchable(each.world) == searchable(world.label)]
    found = found or [each for each in records if _may_be(world, of_record(each))]
    found = [each for each in found if of_record(each).uwp == world.uwp] or found
    if not found:
        return world, Precinct(world.label)
    known = of_record(found[0])
    if len(found) > 1 or (not _name(world) and known.uwp != world.uwp):
        raise _ask(world.label, found, "Give that name and UWP, or a name for a new world.")
    if not world.hex:
        world = replace(known, name=known.name or ("" if known.hex else world.name), uwp=world.uwp)
    return world, found[0]


def remember(tx: Transaction, world: str | World) -> Precinct:
    """A world's record, stored. Its cases follow it to a corrected name or UWP."""
    place, record = recall(tx, world)
    if record.world != place.label:
        tx.delete("worlds", searchable(record.world))
        for matter in matters(tx, "world = ?", searchable(record.world)):
            keep(tx, replace(matter, world=place.label))
    record.world, record.row = place.label, place if place.hex else None
    keep_precinct(tx, record)
    return record
