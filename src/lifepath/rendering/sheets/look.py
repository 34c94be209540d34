"""The options of an export."""

from typing import TypedDict


class Look(TypedDict, total=False):
    """How a PDF is laid out, what a handout shows, and what a poster says."""

    paper: str
    cards: bool
    notes: bool
    for_players: bool
    charge: str
    wanted_on: str
    reward: int | None
