"""The players' characters, where they are, and the sectors that they travel in."""

from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from lifepath.campaign import roster
from lifepath.campaign.roster import Member
from lifepath.campaign.undo_log import Transaction, View, encoded
from lifepath.worlds.sector import Sector, World

T = TypeVar("T")


def _read(view: View, key: str, kind: type[T]) -> T | None:
    query = "SELECT data FROM party WHERE id = ?"
    row = view.db.execute(query, (key,)).fetchone() if view.format > 1 else None
    return msgspec.json.decode(row[0], type=kind) if row else None


def members(view: View) -> list[Member]:
    """In the order named, the dead among them. Whoever has left the roster has left the party."""
    query = "SELECT 1 FROM roster WHERE id = ?"
    numbers = _read(view, "members", list[int]) or []
    return [roster.find(view, n) for n in numbers if view.db.execute(query, (n,)).fetchone()]


def location(view: View) -> World | None:
    return _read(view, "location", World)


def _earlier_sectors(view: View) -> list[Sector]:
    return _read(view, "earlier sectors", list[Sector]) or []


def sector(view: View, naming: str = "") -> Sector | None:
    """The party's own, unless only an earlier one has a world of that name."""
    own = _read(view, "sector", Sector)
    if own is None or not naming or own.has_name(naming):
        return own
    return next((each for each in _earlier_sectors(view) if each.has_name(naming)), own)


def _revises(new: Sector, old: Sector) -> bool:
    return new.source == old.source and not set(new.worlds).isdisjoint(old.worlds)


def set_members(tx: Transaction, chosen: list[Member]) -> None:
    numbers = [member.id for member in chosen]
    if numbers != [member.id for member in members(tx)]:
        tx.put("party", "members", encoded(numbers))


def hand_over(tx: Transaction, member: int, heir: int) -> None:
    set_members(tx, [roster.find(tx, heir) if m.id == member else m for m in members(tx)])


def move(tx: Transaction, world: World, within: Sector | None) -> None:
    """The sector stays as it was, unless one is given. The one that is left is kept."""
    if world != location(tx):
        tx.put("party", "location", encoded(world))
    left = sector(tx)
    if within and (within := replace(within, source=Path(within.source).name)) != left:
        if left:
            kept = [each for each in (left, *_earlier_sectors(tx)) if not _revises(within, each)]
            tx.put("party", "earlier sectors", encoded(kept))
        tx.put("party", "sector", encoded(within))
