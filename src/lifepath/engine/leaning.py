"""The sensible player's leaning toward what the homeworld has."""

from typing import final

from librt.random import Random
from mypy_extensions import i64

from lifepath.engine.entries import Option
from lifepath.engine.traveller import Traveller


@final
class Leaning:
    """Swaps an answer that the world lacks for the nearest of its kind. It never sees the dice.

    Each kind gives, by name, how far the world falls short of a thing: 0 if it has it.
    The `last_resorts` may be swapped for, but stand when they are advised.
    """

    def __init__(self, world: str, kinds: list[dict[str, int]], last_resorts: list[str]) -> None:
        self._world = world
        self._lacked: dict[str, dict[str, int]] = {}
        for kind in kinds:
            for name, shortfall in kind.items():
                if shortfall and name not in last_resorts:
                    self._lacked[name] = kind
        self._draws = Random(0)

    def begin(self, key: i64) -> None:
        self._draws = Random(key)

    def choose(self, pc: Traveller, options: list[Option], advised: i64) -> i64:
        name = options[advised].name
        kind = self._lacked.get(name)
        moved = pc.homeworld != self._world and pc.homeworld != pc.birthworld
        if kind is None or moved or _knows(pc, name):
            return advised
        least = min([kind[each.name] for each in options if each.name in kind])
        if least == kind[name]:
            return advised
        nearest = [place for place, each in enumerate(options) if kind.get(each.name, -1) == least]
        for place in nearest:
            if _has_skill(pc, options[place].name):
                return place
        return nearest[self._draws.randrange(len(nearest))]


def _has_skill(pc: Traveller, name: str) -> bool:
    return any(held.name == name for held in pc.skills)


def _knows(pc: Traveller, name: str) -> bool:
    """What the dice have already given is there for this character, wherever they come from."""
    return _has_skill(pc, name) or any(service.name == name for service in pc.careers)
