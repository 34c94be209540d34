"""The page's own words for names, pending events and the remedies of errors."""

import re

from lifepath.api.sheets import Event
from lifepath.errors import LifepathError

# The forms' labels for the options that a remedy may name. The page has no others.
_LABELS = {
    "amount": "Amount",
    "as_typed": "Keep unknown skills",
    "career": "Career to try",
    "crime": "Charge",
    "gender": "Gender",
    "government": "Government",
    "keep_dead": "Keep the dead too",
    "law_level": "Law level",
    "name": "Name",
    "sector": "Sector file",
    "tech_level": "Tech level",
    "terms": "Terms to serve",
    "upp": "UPP",
    "world": "World",
    "soc": "SOC",
}
# By step: what a throw has won, while the choice that it brings is still open.
_WON = {"reenlistment": "Was offered another term", "change": "Was offered a change of assignment"}


def spoken(name: object) -> str:
    words = str(name).replace("_", " ")
    return words[:1].upper() + words[1:]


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


def _as_label(option: str, value: str) -> str | None:
    label = _LABELS.get(option)
    return label and f"“{label}”" + f" {value}" * (value not in ("", "True"))


def plainly(message: object) -> str:
    if isinstance(message, LifepathError):
        return message.worded(_as_label)
    return str(message)
