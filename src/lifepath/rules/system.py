"""How a rule system presents itself to the rest of the program."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, cast

from msgspec import Struct

from lifepath.engine.entries import Table
from lifepath.engine.generator import Generator
from lifepath.engine.saved import Options
from lifepath.naming import find
from lifepath.rules import CHAPTERS, SYSTEMS
from lifepath.rules.shelf import Shelf


class Switch(Struct, frozen=True):
    """An optional rule. Its first value is the default."""

    name: str
    values: tuple[str, ...]
    help: str


class Page(Struct):
    """A table as `lifepath rules`, the docs and the web page show it."""

    title: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""
    group: str = ""  # the career, school or world that it belongs to


class System(Struct, kw_only=True, frozen=True):
    name: str
    title: str
    summary: str
    credit: str
    version: int  # raise it when the same record would give another character
    books: tuple[str, ...]  # the folders whose tables and words it uses, its own last
    # Makes the generator. The options' `rules` hold a value for every switch.
    build: Callable[[Shelf, Options], Generator]
    pages: Callable[[Shelf], list[Page]]
    switches: tuple[Switch, ...] = ()
    takes: tuple[str, ...] = ("upp", "world")  # which of upp, world, abilities, race, level
    one_career: bool = False  # a life holds no more than one
    own_worlds: bool = False  # --world names a world of its own setting, not a UWP
    # The values that one of those may have, where they are a fixed list: {"world": [...]}.
    choices: Callable[[Shelf], dict[str, list[str]]] | None = None
    facts: dict[str, str] = {}  # what its lives count, with a description of each
    particulars: dict[str, str] = {}  # the kinds of thing that its lives note
    sheet_only: tuple[str, ...] = ()  # those that only `annotate` adds, which no search can see


def system_named(name: str, *, chapters: bool = False) -> System:
    names = SYSTEMS + CHAPTERS if chapters else SYSTEMS
    folder = find(name, {each: each for each in names}, "system", "system")
    return cast(System, import_module(f"lifepath.rules.{folder}.system").SYSTEM)


def side_by_side(title: str, tables: Sequence[Table[Any]], group: str = "") -> Page:
    """Tables thrown with the same dice, as the columns of one page."""
    first = tables[0]
    rows = [
        [str(first.low + row), *(t.rows[row].name if row < len(t.rows) else "" for t in tables)]
        for row in range(max(len(table.rows) for table in tables))
    ]
    dice = f"{first.dice}D" if first.sides == 6 else f"{first.dice}d{first.sides}"
    return Page(title, [dice, *(table.name for table in tables)], rows, group=group)
