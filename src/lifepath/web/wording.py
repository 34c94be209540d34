"""The page's own words for names, pending events and the remedies of errors."""

import re
import time
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from lifepath.engine.data.character import Character
from lifepath.engine.data.record import LIFE_OPTIONS, Event
from lifepath.errors import LifepathError
from lifepath.rule_systems.system import System, system_of
from lifepath.text.english import listed, spoken
from lifepath.text.quantities import percent

if TYPE_CHECKING:
    from lifepath.justice.odds.trial import TrialOdds

# The forms' labels for the options that a remedy may name. The page has no others.
_LABELS = {
    option.keyword or field: option.label
    for field, option in LIFE_OPTIONS.items()
    if option.kind in ("names", "number", "text")
} | {
    "amount": "Amount",
    "as_typed": "Keep unknown skills",
    "charge": "Charge",
    "crime": "Charge",
    "government": "Government",
    "kind": "Kind",
    "failed": "Failed",
    "salvage": "Took the salvage",
    "keep_dead": "Keep the dead too",
    "law_level": "Law level",
    "sector": "Sector file",
    "soc": "Social Standing",
    "subsector": "Subsector",
    "tech_level": "Tech level",
    "time": "Time taken",
    "weight": "Draw",
}
_LAW_LABELS = _LABELS | {"sector": "Sector", "world": "World"}
_SECTIONS_LABELS = {
    "law": _LAW_LABELS,
    "player": {"name": "Character’s name", "gender": "Gender", "world": "Homeworld"},
}
# By step: what a throw has won, while the choice that it brings is still open.
_WON = {"reenlistment": "Was offered another term", "change": "Was offered a change of assignment"}

_SCORES = {
    "STR": "Strength.",
    "DEX": "Dexterity: agility and aim.",
    "END": "Endurance: stamina and health.",
    "CON": "Constitution: stamina and health.",
    "INT": "Intelligence.",
    "WIS": "Wisdom: judgement and willpower.",
    "CHA": "Charisma: force of personality.",
    "EDU": "Education.",
    "SOC": "Social Standing: the class that you belong to.",
}
# For someone who has never played.
GLOSSARY = {
    "8+ on 2D+1 (58%)": "Throw two six-sided dice and add 1. A total of 8 or more succeeds, which "
    "happens 58 times in 100. 1d20 is one twenty-sided die.",
    "Term": "A stretch of a career, usually four years. Each brings skills, risks and age.",
    "Muster out": "Leave a career, and roll for the money and goods that you take away.",
    "Pilot-2": "A skill and its level. Higher is better, and level 0 is the bare basics.",
    "Cr": "Credits: money.",
    "Default": "What Lifepath picks if you leave it the choice. Any other is allowed.",
    "By the end": "How the whole life tends to turn out after that choice. Surviving every term "
    "is less likely than surviving one.",
}


def score_meanings(character: Character) -> list[tuple[str, str]]:
    """The scores' names in full, and the other figures that a sheet gives with them."""
    lines = [(name, _SCORES[name]) for name in character.characteristics if name in _SCORES]
    if not system_of(character).scores.upp:
        return [*lines, ("+1, −1", "What the score adds to a check. A score of 10 is average.")]
    lines.append(("UPP", "The scores in order, with A for 10, B for 11 and so on. 7 is average."))
    if system_of(character).scores.modifier:
        lines.append(("DM", "What the score adds to a throw."))
    return lines


def about(prompt: str) -> str:
    """A question out of play, where the manual has an X for its subject."""
    return re.sub(r"\bX\b", "…", prompt)


def pending(event: Event) -> str:
    """An event whose outcome waits on the open question."""
    if event.success and event.step in _WON:
        return f"{_WON[event.step]}."
    if event.table:
        return f"The throw on the {event.table} table gave a choice."
    if event.success is not None:
        return f"{spoken(event.step)}: the throw {'succeeded' if event.success else 'failed'}."
    return "Came to a choice."


def stakes(odds: "TrialOdds") -> str:
    """A charge, its likeliest sentences, any risk of death, and the chance of going free."""
    ranked = sorted(odds.sentences, key=lambda each: Fraction(each.chance), reverse=True)
    ends = [(each.text, each.chance) for each in ranked[:2]]
    if not any(each.kind == "death" for each in ranked[:2]):
        ends.append(("death", odds.death))
    ends += [("never tried", odds.outcomes.get("unresolved", "0"))]
    ends += [("going free", odds.outcomes["exonerated"])]
    shown = [f"{text} ({percent(chance)})" for text, chance in ends if Fraction(chance)]
    return f"for {odds.title}: {listed(shown, 'or') or 'the referee decides'}."


def so_far(summary: str) -> str:
    """A character's summary, without the zeros of a life that has only begun."""
    return summary.replace(", age 0,", ",").removesuffix(", 0 terms")


def titled(names: list[str]) -> dict[str, str]:
    return {name: spoken(name.removesuffix(".toml").replace("-", " ")) for name in names}


def upp(character: Character) -> str:
    """A d20 character has a level instead. A life that has only begun has scores to throw."""
    if system_of(character).sheet.levels:
        return f"Level {character.level}"
    return character.upp if character.age else character.upp.replace("0", "–")


def tab(system: System) -> str:
    """A system's title, and the name that it goes by if the title lacks that."""
    named = system.name in system.title.lower()
    return system.title if named else f"{spoken(system.name)}: {system.title}"


def when(seconds: float) -> str:
    moment = time.localtime(seconds)
    return f"{moment.tm_mday} {time.strftime('%b %Y, %H:%M', moment)}"


def _as_label(labels: dict[str, str], option: str, value: str) -> str | None:
    label = labels.get(option)
    return label and (f"“{label}”" if value in ("", "True") else f"“{label}” {value}")


def plainly(message: object, section: str = "") -> str:
    if isinstance(message, LifepathError):
        return message.worded(partial(_as_label, _SECTIONS_LABELS.get(section, _LABELS)))
    return str(message)
