"""Choosing a travelling party from people whose lives were rolled as they fell."""

from collections.abc import Sequence

from lifepath.campaign.party_sheet import holders_of
from lifepath.engine.data.character import Character
from lifepath.engine.data.position import position_of

# Project-made: who is fit to play, and what each skill is worth to a party that lacks it.
OLDEST, LOWEST_SCORE = 46, 4
_WORTH = {"Pilot": 3, "Medical": 2, "Gun Combat": 2, "Streetwise": 2, "Engineering": 2}
_WORTH |= dict.fromkeys(("Navigation", "Admin", "Bribery", "Computer", "Electronics"), 1)
_WORTH |= dict.fromkeys(("Mechanical", "Gunnery", "Vacc Suit", "Blade Combat", "Leader"), 1)


def _is_fit(character: Character) -> bool:
    return character.age <= OLDEST and min(character.characteristics.values()) >= LOWEST_SCORE


def _career(character: Character) -> str:
    return character.careers[-1].name if character.careers else ""


def recruit(candidates: Sequence[Character], count: int) -> list[Character]:
    """Free, fit people of different careers, who have the most useful skills between them."""
    left = {n: c for n, c in enumerate(candidates) if position_of(c).footing == "free"}
    lacking = {skill: {each.id for each in holders_of(skill, left)} for skill in _WORTH}
    chosen: list[Character] = []

    def worth(number: int) -> tuple[bool, bool, int, int]:
        character = left[number]
        fresh = _career(character) not in map(_career, chosen)
        brings = sum(_WORTH[skill] for skill, able in lacking.items() if number in able)
        return _is_fit(character), fresh, brings, sum(character.skills.values())

    while left and len(chosen) < count:
        best = max(left, key=worth)
        chosen.append(left.pop(best))
        lacking = {skill: able for skill, able in lacking.items() if best not in able}
    return chosen
