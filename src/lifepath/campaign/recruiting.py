"""Choosing a travelling party from people whose lives were rolled as they fell."""

from collections.abc import Sequence

from lifepath.campaign.party_sheet import jobs_filled
from lifepath.engine.data.character import Character
from lifepath.engine.data.position import position_of

# Project-made: who is fit to play, and the jobs that a party can least do without.
OLDEST, LOWEST_SCORE = 46, 4
_FIRST_JOBS = {"Pilot", "Medic", "Fighter"}


def _is_fit(character: Character) -> bool:
    return character.age <= OLDEST and min(character.characteristics.values()) >= LOWEST_SCORE


def _career(character: Character) -> str:
    return character.careers[-1].name if character.careers else ""


def recruit(candidates: Sequence[Character], count: int) -> list[Character]:
    """Free, fit people of different careers, who fill the most jobs between them."""
    left = [(c, jobs_filled(c)) for c in candidates if position_of(c).footing == "free"]
    chosen: list[Character] = []
    filled: set[str] = set()

    def worth(candidate: tuple[Character, set[str]]) -> tuple[bool, bool, int, int]:
        character, jobs = candidate
        new, fresh = jobs - filled, _career(character) not in map(_career, chosen)
        return _is_fit(character), fresh, len(new) + len(new & _FIRST_JOBS), len(jobs)

    while left and len(chosen) < count:
        character, jobs = left.pop(left.index(max(left, key=worth)))
        chosen.append(character)
        filled |= jobs
    return chosen
