"""Exact chances as they are handed out and compared.

A chance is text: a fraction where it is exact, and a decimal where a horizon cut a loop short.
Both are read by `fractions.Fraction`.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from msgspec import Struct

from lifepath.justice.data import Person
from lifepath.text.quantities import percent

K = TypeVar("K")
_MEASURES = {
    "no_trial": "being condemned without trial",
    "harsh": "a harsh sentence",
    "exonerated": "exoneration",
    "arrested": "an arrest",
    "stopped": "a stop",
    "paid": "paying a shakedown",
    "watched": "being watched",
    "unresolved": "never being tried",
}
Chances = dict[str, str]
Fractions = defaultdict[str, Fraction]


class Lever(Struct):
    """What one change is worth: a sentence that says so, and the chances that it would give."""

    name: str
    text: str
    outcomes: Chances
    median_weeks: int | None = None


def as_text(chance: Fraction, exact: bool = True) -> str:
    return str(chance) if exact or chance in (0, 1) else repr(float(chance))


def all_as_text(chances: Mapping[K, Fraction], exact: bool = True) -> Chances:
    return {str(key): as_text(chance, exact) for key, chance in chances.items()}


def shifts_between(before: Fractions, after: Fractions, measures: Sequence[str]) -> list[str]:
    shown = [(name, percent(before[name]), percent(after[name])) for name in measures]
    return [f"{_MEASURES[name]} from {old} to {new}" for name, old, new in shown if old != new]


def passive_note(party: Sequence[Person]) -> list[str]:
    if not any(each.player for each in party):
        return []
    return [
        "These odds assume that the players break no law, pay for nothing and take no vows, "
        "unless that has been chosen for them."
    ]


def zeroed(*names: str) -> Fractions:
    return defaultdict(Fraction, dict.fromkeys(names, Fraction()))
