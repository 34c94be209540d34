"""What the loaders of a setting share."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from lifepath.engine.entries import Option, Table
from lifepath.errors import LifepathError
from lifepath.rule_systems.aramis.rules.setting import Row, Trade
from lifepath.rule_systems.common.cells import read_dm
from lifepath.rule_systems.common.rules.career import Dm
from lifepath.rule_systems.common.vocabulary import Vocabulary
from lifepath.tables.books import Place
from lifepath.tables.loader import Loader
from lifepath.text.naming import find

T = TypeVar("T")
R = TypeVar("R", bound=Option)


def named(
    loader: Loader, place: Place, names: Sequence[str], known: Mapping[str, T], kind: str
) -> list[T]:
    """What each name stands for. An unknown one is a fault, and is left out."""
    found = []
    for name in names:
        try:
            found.append(find(name, known, kind))
        except LifepathError as error:
            loader.fault(place, str(error))
    return found


def trade_named(loader: Loader, place: Place, name: str, trades: dict[str, Trade]) -> Trade | None:
    return next(iter(named(loader, place, [name] if name else [], trades, "career")), None)


def die(name: str, rows: list[R], group: str = "") -> Table[R]:
    """A table with a face of one die for each row. One, two or three rows share out 1D."""
    each = 6 // len(rows) if len(rows) <= 3 else 1
    return Table(name, [row for row in rows for _ in range(each)], group, 1, len(rows) * each)


def numbers(values: Sequence[int], label: str = "{}") -> list[Row]:
    return [Row(label.format(value), value) for value in values]


def read_dms(loader: Loader, place: Place, dms: Mapping[str, int]) -> list[Dm]:
    return [read_dm(loader.load(Vocabulary), place, text, amount) for text, amount in dms.items()]
