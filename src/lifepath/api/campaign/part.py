"""What the parts of a campaign share."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from lifepath.campaign import (
    roster,
)
from lifepath.campaign.roster import Member, Who
from lifepath.campaign.store import (
    Store,
)
from lifepath.campaign.undo_log import (
    View,
)
from lifepath.engine.data.character import Character
from lifepath.errors import LifepathError
from lifepath.limits import LARGEST_PARTY

T = TypeVar("T", bound=Who | Character)


class Part:
    """One job of a campaign. Each call is one transaction on its file."""

    def __init__(self, store: Store) -> None:
        self._store = store


def party_of(view: View, who: Who | Iterable[Who]) -> list[Member]:
    names = several(who)
    members = roster.find_all(view, names[: LARGEST_PARTY + 1])
    if max(len(names), len(members)) > LARGEST_PARTY:
        raise LifepathError(f"A party has at most {LARGEST_PARTY} members.", "who")
    if len(members) < sum(len(roster.meant_by(view, name)) for name in names):
        raise LifepathError("Someone is in the party twice. Name each once.", "who")
    return members


def several(who: Who | Iterable[T]) -> list[Who | T]:
    return [who] if isinstance(who, int | str | Member) else list(who)


def names_of(members: Sequence[Member]) -> str:
    if len(members) > 6:
        return f"{len(members):,} characters"
    return ", ".join(map(str, members))
