"""The players' characters, where they are, and the sectors that they travel in."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from lifepath.campaign import roster
from lifepath.campaign.kept_sectors import row_for
from lifepath.campaign.roster import Member
from lifepath.campaign.undo_log import Transaction, View, encoded
from lifepath.text.dates import written
from lifepath.worlds.sector import Sector, World

T = TypeVar("T")

USUAL_JUMP = 2
_JUMP = "jump"  # the setting that has the ship's range, from its first jump


class Leg(msgspec.Struct):
    """One jump, which ends at `world` on `day`."""

    world: World
    parsecs: int
    day: int


class Voyage(msgspec.Struct):
    """The party is in jump space. `origin` is the last world that it left."""

    origin: World
    legs: list[Leg]  # those still to be finished

    def __str__(self) -> str:
        first, last = self.legs[0], self.legs[-1]
        onward = "" if first is last else f", and at {last.world.called} on {written(last.day)}"
        return (
            f"The party is in jump from {self.origin.called}, and is due at "
            f"{first.world.called} on {written(first.day)}{onward}."
        )


def _read(view: View, key: str, kind: type[T]) -> T | None:
    query = "SELECT data FROM party WHERE id = ?"
    row = view.db.execute(query, (key,)).fetchone()
    return msgspec.json.decode(row[0], type=kind) if row else None


def members(view: View) -> list[Member]:
    return [roster.find(view, number) for number in roster.in_the_party(view)]


def location(view: View) -> World | None:
    """During a voyage, the last world that it left."""
    return _read(view, "location", World)


def voyage(view: View) -> Voyage | None:
    return _read(view, "voyage", Voyage)


def set_voyage(tx: Transaction, under_way: Voyage | None) -> None:
    if under_way:
        tx.put("party", "voyage", encoded(under_way))
    elif voyage(tx):
        tx.delete("party", "voyage")


def behind(view: View) -> dict[int, World]:
    """By member, the world of each who is not with the rest."""
    return _read(view, "behind", dict[int, World]) or {}


def set_behind(tx: Transaction, member: int, world: World | None) -> None:
    """With no world, they are with the party."""
    before = behind(tx)
    if before.get(member) != world:
        others = {number: each for number, each in before.items() if number != member}
        tx.put("party", "behind", encoded(others | ({member: world} if world else {})))


def has_jumped(view: View) -> bool:
    return _JUMP in view.settings


def jump_number(view: View) -> int:
    return view.settings.get(_JUMP, USUAL_JUMP)


def set_jump_number(tx: Transaction, jump: int) -> None:
    tx.set(_JUMP, jump)


def _kept(view: View) -> list[int]:
    """The rows of the party's own sector, and then of those that it has left, the latest first."""
    return _read(view, "sectors", list[int]) or []


def _sector(view: View, number: int) -> Sector:
    (data,) = view.db.execute("SELECT data FROM sectors WHERE id = ?", (number,)).fetchone()
    return msgspec.json.decode(data, type=Sector)


def sectors(view: View) -> Iterator[Sector]:
    return (_sector(view, number) for number in _kept(view))


def sector(view: View, naming: str = "") -> Sector | None:
    """The party's own, unless only an earlier one has a world of that name."""
    kept = sectors(view)
    own = next(kept, None)
    if own is None or not naming or own.has_name(naming):
        return own
    return next((each for each in kept if each.has_name(naming)), own)


def _keep(tx: Transaction, within: Sector) -> None:
    """A revised file takes the place of the sector that it revises."""
    digest, source, data = row_for(msgspec.json.encode(within))
    namesakes = dict(tx.db.execute("SELECT digest, id FROM sectors WHERE source = ?", (source,)))
    own = namesakes.get(digest) or tx.append("sectors", digest, source, data)
    if (kept := _kept(tx))[:1] == [own]:
        return
    others = (number for number in kept if number != own and number in namesakes.values())
    revised = [n for n in others if not set(within.worlds).isdisjoint(_sector(tx, n).worlds)]
    tx.put("party", "sectors", encoded([own, *(n for n in kept if n not in (own, *revised))]))


def set_members(tx: Transaction, chosen: list[Member]) -> None:
    numbers = [member.id for member in chosen]
    if numbers != roster.in_the_party(tx):
        tx.put("party", "members", encoded(numbers))
        for gone in behind(tx).keys() - numbers:
            set_behind(tx, gone, None)


def hand_over(tx: Transaction, member: int, heir: int) -> None:
    set_members(tx, [roster.find(tx, heir) if m.id == member else m for m in members(tx)])


def move(tx: Transaction, world: World, within: Sector | None) -> None:
    """The sector stays as it was, unless one is given. The one that is left is kept."""
    if world != location(tx):
        tx.put("party", "location", encoded(world))
    if within:
        _keep(tx, replace(within, source=Path(within.source).name))
