"""The page's own words for names, pending events and the remedies of errors."""

import re
import time
from functools import partial

from lifepath.api.catalogue import System, is_d20
from lifepath.api.sheets import Character, Event
from lifepath.api.text import spoken
from lifepath.errors import LifepathError

# The forms' labels for the options that a remedy may name. The page has no others.
_LABELS = {
    "abilities": "Abilities",
    "age": "Serving at age",
    "amount": "Amount",
    "as_typed": "Keep unknown skills",
    "assignment": "Assignment",
    "career": "Career to try",
    "charge": "Charge",
    "crime": "Charge",
    "gender": "Gender",
    "government": "Government",
    "keep_dead": "Keep the dead too",
    "law_level": "Law level",
    "level": "Start at level",
    "name": "Name",
    "race": "Race",
    "sector": "Sector file",
    "soc": "Social Standing",
    "subsector": "Subsector",
    "tech_level": "Tech level",
    "terms": "Terms to serve",
    "upp": "Characteristics",
    "weight": "Draw",
    "world": "Homeworld",
}
_LAW_LABELS = _LABELS | {"sector": "Sector", "world": "World"}
# By step: what a throw has won, while the choice that it brings is still open.
_WON = {"reenlistment": "Was offered another term", "change": "Was offered a change of assignment"}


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


def so_far(summary: str) -> str:
    """A character's summary, without the zeros of a life that has only begun."""
    return summary.replace(", age 0,", ",").removesuffix(", 0 terms")


def titled(names: list[str]) -> dict[str, str]:
    return {name: spoken(name.removesuffix(".toml").replace("-", " ")) for name in names}


def upp(character: Character) -> str:
    """A d20 character has a level instead. A life that has only begun has scores to throw."""
    if is_d20(character):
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
    return label and f"“{label}”" + f" {value}" * (value not in ("", "True"))


def plainly(message: object, section: str = "") -> str:
    if isinstance(message, LifepathError):
        return message.worded(partial(_as_label, _LAW_LABELS if section == "law" else _LABELS))
    return str(message)
