"""Who is before the law: names on a campaign's roster, and saved files."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from lifepath.cli.options import open_campaign
from lifepath.cli.printing import say
from lifepath.engine.data.character import Character
from lifepath.errors import LifepathError
from lifepath.limits import LARGEST_PARTY

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign
    from lifepath.worlds.sector import World


def party_named(names: Sequence[str], campaign: "Campaign | None") -> list[int | Character]:
    """Roster numbers, and the sheets of those who are not on a roster."""
    party: list[int | Character] = []
    for name in names:
        if os.path.exists(name):
            for saved in _characters_in(name):
                member = campaign and campaign.find(saved)
                _join(party, member.id if member else saved, saved.name)
        elif campaign is not None:
            for member in campaign.people.members(name):
                _join(party, member.id, member.name)
        else:
            raise LifepathError(
                f"There is no file {name}. For a name on a campaign's roster, "
                "add --remember or --campaign PATH.",
                "character",
            )
    return party


def the_party_abroad(
    kind: str, named: tuple[str, ...], path: str | None, sector: str | None, allowed: bool
) -> "tuple[World, tuple[str, ...]]":
    """The campaign's world, and those named or else its party: for a trial, the arrested."""
    campaign = open_campaign(path)
    if not (world := None if sector else campaign.location()):
        raise LifepathError(
            "Say where this happens: --world UWP, or --sector FILE with --world NAME. "
            "For the party's outings, say it once: lifepath campaign at WORLD. "
            "To begin a campaign: lifepath campaign begin --roll 4",
            "world",
        )
    if not allowed:
        raise LifepathError(
            f"The party is at {world.label}. Add --remember to hold this there and record it, "
            "or give --world.",
            "world",
        )
    if named:
        return world, named
    if kind == "trial":
        return world, _under_arrest(campaign, world)
    players, free = campaign.players(), [each.id for each in campaign.the_party.at_large()]
    if not players:
        raise LifepathError("Say who the party is: lifepath campaign party WHO...", "character")
    absent = [f"{each.name} is {each.status}." for each in players if each.id not in free]
    if not free:
        raise LifepathError(" ".join(["Nobody in the party can go out.", *absent]), "character")
    say(*[f"Left out: {line}" for line in absent], err=True)
    return world, tuple(f"#{number}" for number in free)


def _under_arrest(campaign: "Campaign", world: "World") -> tuple[str, ...]:
    held = {case.member for case in campaign.world_record(world).cases if case.state == "arrested"}
    if accused := tuple(f"#{each.id}" for each in campaign.players() if each.id in held):
        return accused
    raise LifepathError(
        f"Nobody in the party is under arrest on {world.label}. "
        "Name the accused with --character WHO --remember, or give --world.",
        "character",
    )


def _characters_in(path: str) -> list[Character]:
    from lifepath.api.saved import load

    saved = load(path)
    if not 1 <= len(saved) <= LARGEST_PARTY:
        raise LifepathError(
            f"{path} holds {len(saved):,} characters. A party has 1 to {LARGEST_PARTY}.",
            "character",
        )
    return saved


def _join(party: list[int | Character], member: int | Character, name: str) -> None:
    if member in party:
        raise LifepathError(f"{name} is in the party twice.", "character")
    party.append(member)
