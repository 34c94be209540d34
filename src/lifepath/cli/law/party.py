"""Who is before the law: names on a campaign's roster, and saved files."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from lifepath.api.sheets import Character
from lifepath.api.text import LARGEST_PARTY
from lifepath.errors import LifepathError

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign


def party_named(names: Sequence[str], campaign: "Campaign | None") -> list[int | Character]:
    """Roster numbers, and the sheets of those who are not on a roster."""
    party: list[int | Character] = []
    for name in names:
        if os.path.exists(name):
            for saved in _characters_in(name):
                member = campaign and campaign.find(saved)
                _join(party, member.id if member else saved, saved.name)
        elif campaign is not None:
            for member in campaign.members(name):
                _join(party, member.id, member.name)
        else:
            raise LifepathError(
                f"There is no file {name}. For a name on a campaign's roster, "
                "add --remember or --campaign PATH.",
                "character",
            )
    return party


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
