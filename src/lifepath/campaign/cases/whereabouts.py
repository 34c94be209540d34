"""Which of the party are not with it, and where they are.

The campaign keeps track from the party's first jump. Until then, all are wherever it is put.
"""

from msgspec import Struct

from lifepath.campaign import party, roster
from lifepath.campaign.cases import places
from lifepath.campaign.cases.storage import position_in
from lifepath.campaign.roster import Member
from lifepath.campaign.undo_log import Transaction, View
from lifepath.engine.data.position import Position
from lifepath.errors import LifepathError
from lifepath.text.dates import written
from lifepath.worlds.sector import World


class Straggler(Struct):
    """One of the party, who is on another world than the rest. `free` is free to leave it."""

    member: int
    name: str
    world: World
    free: bool

    def __str__(self) -> str:
        return f"{self.name} was left behind on {self.world.called}."


def kept_on(view: View, position: Position) -> World | None:
    """The world whose cells, police or monastery will not let someone leave."""
    return places.of_case(view, position.kept.world) if position.kept else None


def can_travel(position: Position) -> bool:
    return position.is_at_large and not position.kept


def follow_custody(tx: Transaction, member: int, position: Position) -> None:
    """Whoever a world comes to keep is on that world, wherever the party is."""
    if not (position.kept and party.has_jumped(tx) and member in roster.in_the_party(tx)):
        return
    world, here = kept_on(tx, position), party.location(tx)
    together = world and here and places.is_same(world, here) and not party.voyage(tx)
    party.set_behind(tx, member, None if together else world)


def stragglers(view: View) -> list[Straggler]:
    """The living ones."""
    if not (behind := party.behind(view)):
        return []
    living = (each for each in party.members(view) if each.fate == "alive")
    return [
        Straggler(each.id, each.name, behind[each.id], can_travel(position_in(view, each)))
        for each in living
        if each.id in behind
    ]


def apart(view: View, member: Member) -> str:
    """Why one of the party is not on the party's world, as a phrase. Empty if they are."""
    if member.fate != "alive" or member.id not in roster.in_the_party(view):
        return ""
    if world := party.behind(view).get(member.id):
        return f"left behind on {world.called}"
    if voyage := party.voyage(view):
        leg = voyage.legs[0]
        return f"in jump for {leg.world.called} until {written(leg.day)}"
    return ""


def with_place(view: View, member: Member, standing: str) -> str:
    return "; ".join(filter(None, [standing, apart(view, member)]))


def at_hand(view: View) -> list[Member]:
    """Those of the party who are on its world, and free to go out."""
    free = (each for each in party.members(view) if position_in(view, each).is_at_large)
    return [each for each in free if not apart(view, each)]


def check_present(view: View, member: Member, world: str) -> None:
    """Nobody meets the law of one world while left on another, or in jump."""
    if not (phrase := apart(view, member)):
        return
    left_on = party.behind(view).get(member.id)
    if left_on is None:
        raise LifepathError(f"{member} is {phrase}. Advance the clock.", "character")
    if not places.is_same(left_on, places.of_case(view, world)):
        raise LifepathError(
            f"{member} was {phrase}. Go back for them, or have them rejoin the party.", "character"
        )
