"""What bios are worded from: `bio/shared.toml`, under each of a system's books' `bio.toml`."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from lifepath.shipped import read_toml
from lifepath.tables.books import Book
from lifepath.tables.schema import Strict
from lifepath.tables.words import words_of

_SHARED = Path(__file__).with_name("bio") / "shared.toml"


class Calling(Strict):
    """The colour of a career, or of an assignment in one."""

    service: str = ""  # follows "in"
    spent: str = ""  # follows "four years", where "in" and the service would not do
    joined: list[str] = []  # follows "she"
    tales: list[str] = []  # each follows "she once"
    sought: bool = True  # whether being refused by it is worth telling
    pensioned: bool = True  # whether a pension from it would be believed
    habits: list[str] = []  # whole clauses, in the present
    why: list[str] = []  # follows "she joined"
    family: list[str] = []  # follows "born to", where not just anyone's child would join
    worker: str = ""  # follows "went to work for Tukera as"
    post: list[str] = []  # follows "she", of someone who is in it today
    staff: list[str] = []  # the same, where that would not fit someone with an employer
    since: list[str] = []  # follows "works as", of someone who has left
    senior: list[str] = []  # the same, of one who left with a high rank
    creed: list[str] = []  # last lines, one of which is told of all who served


class Moment(Strict):
    """An event that is worth telling. One of weight 8 or more is a turning point."""

    weight: int
    say: list[str]
    first: bool = False  # of several, the first is told and not the latest
    held: str = ""  # told only while these particulars still name it
    like: str = ""  # of moments that are alike, only the weightiest is told
    unless: str = ""  # not told if this event follows in the same year
    ends: bool = False  # it tells how the career ended
    jails: bool = False  # it ends with them in prison
    after: str = ""  # told only after a moment that is `like` this
    lead: list[str] = []  # first lines, which stand in for it
    aside: list[str] = []  # undated, for someone with a role
    trade: bool = False  # it belongs to the career, and is not told of someone with a role


class Phrasebook(Strict):
    """`shared.toml` explains each part."""

    anecdotes: list[str]
    endings: list[str]
    quiet: list[str]
    ranks: list[str]
    lacks: dict[str, list[str]]
    names: dict[str, str]
    parts: dict[str, list[str]]
    say: dict[str, list[str]]
    callings: dict[str, Calling]
    moments: dict[str, Moment]


class Deeds(Strict):
    """What a bio may say of one book's events. `deeds.toml` explains each part."""

    quoted: list[str] = []
    deeds: dict[str, list[str]] = {}


@cache
def _deeds() -> dict[str, Deeds]:
    return msgspec.convert(read_toml(_SHARED.with_name("deeds.toml")), dict[str, Deeds])


@cache
def deeds_for(books: tuple[Book, ...], key: str) -> Deeds:
    """A book that rewords an event drops what earlier books say of it."""
    found = Deeds()
    for book in books:
        if key in words_of(book).phrases:
            found = Deeds()
        own = _deeds().get(book.name, Deeds())
        found = Deeds(found.quoted + own.quoted, found.deeds | own.deeds)
    return found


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


@cache
def notable_events(books: tuple[Book, ...]) -> frozenset[str]:
    """The keys of those that may be moments."""
    return frozenset(heading.partition("=")[0] for heading in phrasebook(books).moments)
