"""What bios are worded from: `bio/shared.toml`, under each of a system's books' `bio.toml`."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from lifepath.shipped import read_toml
from lifepath.tables.books import Book
from lifepath.tables.schema import Strict

_SHARED = Path(__file__).with_name("bio") / "shared.toml"


class Calling(Strict):
    """The colour of a career, or of an assignment in one."""

    service: str = ""  # follows "in"
    joined: list[str] = []  # follows "she"
    daily: list[str] = []  # follows "years of"
    tales: list[str] = []  # each follows "she once"
    sought: bool = True  # whether being refused by it is worth telling
    habits: list[str] = []  # whole clauses, in the present


class Moment(Strict):
    """An event that is worth telling. One of weight 10 is always told."""

    weight: int
    say: list[str]
    held: str = ""  # told only while these particulars still name it
    like: str = ""  # of moments that are alike, only the weightiest is told
    unless: str = ""  # not told if this event follows in the same year
    ends: bool = False  # it tells how the career ended


class Phrasebook(Strict):
    """`shared.toml` explains each part."""

    verbs: list[str]
    dull: list[str]
    anecdotes: list[str]
    endings: list[str]
    tails: list[str]
    quiet: list[str]
    names: dict[str, str]
    parts: dict[str, list[str]]
    say: dict[str, list[str]]
    callings: dict[str, Calling]
    moments: dict[str, Moment]


@cache
def phrasebook(books: tuple[Book, ...]) -> Phrasebook:
    """A later book adds to a list, and replaces an entry of a table."""
    merged: dict[str, Any] = {}
    paths = [_SHARED, *(book.folder / "bio.toml" for book in books)]
    for path in filter(Path.exists, paths):
        for name, part in read_toml(path).items():
            listed = isinstance(part, list)
            merged[name] = merged.get(name, []) + part if listed else merged.get(name, {}) | part
    return msgspec.convert(merged, Phrasebook)
