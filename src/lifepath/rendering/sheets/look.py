"""The options of an export."""

from typing import TypedDict

from lifepath.errors import LifepathError
from lifepath.text.naming import suggest


class Look(TypedDict, total=False):
    """How a PDF is laid out, what a handout shows, and what a poster says."""

    paper: str
    cards: bool
    notes: bool
    for_players: bool
    charge: str
    wanted_on: str
    reward: int | None


def check_look(look: Look) -> None:
    """A misspelt `for_players` must not give the referee's copy."""
    known = Look.__optional_keys__
    for name in look:
        if name not in known:
            hint = suggest(name, sorted(known))
            raise LifepathError(f"There is no option {name!r}. {hint}", name)
