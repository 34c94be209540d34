"""Reading the throws, awards and mustering-out tables that 2D6 careers have in common."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from lifepath.engine.entries import Option
from lifepath.rule_systems.common import schema
from lifepath.rule_systems.common.rules.career import (
    Automatic,
    Dm,
    Payout,
    Target,
)
from lifepath.rule_systems.common.vocabulary import Vocabulary
from lifepath.tables.books import Place
from lifepath.tables.schema import split_level
from lifepath.text.naming import find

T = TypeVar("T", bound=Option)
_RANGE = re.compile(r"([A-Za-z]+) *(\d{1,2}) *([+-])")


def read_dm(vocabulary: Vocabulary, place: Place, text: str, amount: int = 0) -> Dm:
    """A condition written as "INT 8+" or "SOC 7-"."""
    match = _RANGE.fullmatch(text.strip())
    if match is None or match[1].upper() not in vocabulary.slots:
        vocabulary.loader.fault(
            place, f'{text!r} is not a condition. Write it as "INT 8+" or "SOC 7-".'
        )
        return Dm(text, 0, 0, 0, 0)
    stat, score = match[1].upper(), int(match[2])
    low, high = (score, 99) if match[3] == "+" else (0, score)
    return Dm(f"{stat} {score}{match[3]}", vocabulary.slots[stat], low, high, amount)


def read_target(vocabulary: Vocabulary, place: Place, throw: schema.Throw) -> Target:
    return Target(throw.target, [read_dm(vocabulary, place, *dm) for dm in throw.dms.items()])


def read_payout(
    vocabulary: Vocabulary, place: Place, cash: list[int], benefits: list[str]
) -> Payout:
    """The mustering-out tables of the career at `place`."""
    return Payout(
        vocabulary.cash_table(cash, (*place, "cash"), place[2]),
        vocabulary.benefit_table(benefits, (*place, "benefits"), place[2]),
    )


def read_automatic(vocabulary: Vocabulary, place: Place, award: schema.Automatic) -> Automatic:
    name, level = split_level(award.gain)
    return Automatic(award.rank, vocabulary.training(name, place), level)


def careers_asked(names: Iterable[str], careers: Mapping[str, T]) -> list[T]:
    """The careers that a user named, each once."""
    return list(dict.fromkeys(find(name, careers, "career", "careers") for name in names))
