"""Who is before the law, and the campaign that remembers it, if there is one."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from lifepath.api.law import Standing
from lifepath.api.law_unfinished import Filing
from lifepath.engine.saved import Character
from lifepath.errors import LifepathError
from lifepath.rules.justice.case_schema import LARGEST_PARTY
from lifepath.worlds import World, resolve_world

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign


def _identity(character: Character) -> tuple[object, ...]:
    return character.name, character.system, character.seed, character.index, character.initial


class Party:
    """With a campaign, a saved file stands for its character's sheet on the roster.

    One who is not on the roster joins it when the result is recorded.
    """

    def __init__(self, names: Sequence[str], campaign: "Campaign | None") -> None:
        self.campaign = campaign
        self.characters: list[Character] = []
        self._ids: list[int | None] = []
        self._seen: Standing | None = None
        for name in names:
            if os.path.exists(name):
                self._read(name)
            elif campaign is not None:
                self._take(campaign.character(name), campaign.member(name).id)
            else:
                raise LifepathError(
                    f"There is no file {name}. For a name on a campaign's roster, "
                    "add --remember or --campaign PATH.",
                    "character",
                )

    def _read(self, path: str) -> None:
        from lifepath.api.saved import load

        saved = load(path)
        if not 1 <= len(saved) <= LARGEST_PARTY:
            raise LifepathError(
                f"{path} holds {len(saved):,} characters. A party has 1 to {LARGEST_PARTY}.",
                "character",
            )
        for character in saved:
            self._take(*self._on_roster(character))

    def _on_roster(self, saved: Character) -> tuple[Character, int | None]:
        if self.campaign is not None:
            for member in self.campaign.roster(saved.name, limit=None).members:
                if member.name == saved.name:
                    listed = self.campaign.character(member.id)
                    if _identity(listed) == _identity(saved):
                        return listed, member.id
        return saved, None

    def _take(self, character: Character, number: int | None) -> None:
        repeated = number in self._ids if number is not None else character in self.characters
        if repeated:
            raise LifepathError(f"{character.name} is in the party twice.", "character")
        self.characters.append(character)
        self._ids.append(number)

    def world(self, world: str, sector: str | None) -> World:
        """A campaign knows the worlds that it remembers by name."""
        known = self.campaign.world(world) if self.campaign is not None and not sector else world
        return resolve_world(known, sector)

    def standing(self, world: World, trial: bool) -> Standing | None:
        if self.campaign is None:
            return None
        listed = [number for number in self._ids if number is not None]
        seen = self.campaign.standing(world.label, listed, trial=trial)
        priors = dict(zip(listed, seen.priors, strict=False))
        released = dict(zip(listed, seen.released, strict=False))
        self._seen = replace(
            seen,
            priors=tuple(0 if number is None else priors[number] for number in self._ids),
            released=tuple(number is not None and released[number] for number in self._ids),
        )
        return self._seen

    def filing(self) -> Filing | None:
        """How the campaign, if there is one, is to record the result."""
        if self.campaign is None:
            return None
        who = [c if n is None else n for c, n in zip(self.characters, self._ids, strict=True)]
        return Filing(campaign=str(self.campaign.path), who=who, seen=self._seen)
