"""A sheet's lines in the order of their use at the table."""

from msgspec import Struct

from lifepath.engine.data.character import Character
from lifepath.rendering.sheets.text import details
from lifepath.rendering.sheets.text.d20 import for_play
from lifepath.rule_systems.system import system_of

# By the labels of `details.particulars`.
_KIT = ("Kit",)
_TALENTS = ("Feat", "Traits", "PSI", "Psionics")
_BASICS = ("Familiarity", "Tech level")
_ADVICE = "From the book"


class Arranged(Struct):
    skills: list[str]  # the best first
    talents: details.Labelled  # what else is thrown with
    kit: details.Labelled
    basics: details.Labelled  # level-0 skills and tech levels, which are seldom looked up
    rest: details.Labelled  # without the standing, which heads the sheet


def by_level(character: Character) -> tuple[list[str], list[str]]:
    """The main skills, best first, and those at level 0, unless there are no others."""
    held = sorted(
        zip(character.skills.values(), details.skills(character), strict=True),
        key=lambda skill: -skill[0],
    )
    main, basic = [s for level, s in held if level], [s for level, s in held if not level]
    return (main, basic) if main else (basic, [])


def arranged(character: Character) -> Arranged:
    lines, (skills, basic) = details.particulars(character), by_level(character)
    figures = for_play(character) if system_of(character).sheet.levels else []
    talents = (*_TALENTS, *(label for label, _ in figures if label != _ADVICE))
    placed = (*talents, *_KIT, *_BASICS, "Standing")

    def labelled(labels: tuple[str, ...]) -> details.Labelled:
        return [line for line in lines if line[0] in labels]

    level_0 = [("Level 0", ", ".join(basic))] if basic else []
    return Arranged(
        skills,
        labelled(talents),
        labelled(_KIT) + details.means(character),
        level_0 + labelled(_BASICS),
        [line for line in lines if line[0] not in placed],
    )
