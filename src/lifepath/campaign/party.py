"""The players' characters, where they are, and the sector that they travel in."""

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


def sector(view: View) -> Sector | None:
    return _read(view, "sector", Sector)


def set_members(tx: Transaction, chosen: list[Member]) -> None:
    numbers = [member.id for member in chosen]
    if numbers != [member.id for member in members(tx)]:
        tx.put("party", "members", encoded(numbers))


def hand_over(tx: Transaction, member: int, heir: int) -> None:
    set_members(tx, [roster.find(tx, heir) if m.id == member else m for m in members(tx)])


def move(tx: Transaction, world: World, within: Sector | None) -> None:
    """The sector stays as it was, unless one is given."""
    if world != location(tx):
        tx.put("party", "location", encoded(world))
    if within and (within := replace(within, source=Path(within.source).name)) != sector(tx):
        tx.put("party", "sector", encoded(within))
