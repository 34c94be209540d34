"""Rolling finished characters."""

from typing import Unpack

from lifepath.api.options import Ask, rulebook, seed_or_new
from lifepath.engine.saved import Character


def roll(
    system: str = "classic", *, seed: int | None = None, index: int = 0, **ask: Unpack[Ask]
) -> Character:
    """One life, as it fell."""
    return rulebook(system, **ask).play(seed_or_new(seed, index), index)
