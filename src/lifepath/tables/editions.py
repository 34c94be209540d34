"""The built-in tables as they stood when a game or a case began, packed to be stored with it."""

import zlib
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from lifepath.files import MEGABYTE
from lifepath.tables.books import Book, Pack, built_in_sections, tables_digest
from lifepath.tables.loader import Loader
from lifepath.tables.words import Words

LARGEST = 5 * MEGABYTE  # unpacked
FORMAT_1 = Path(__file__).with_name("format_1.json.gz")


class Edition(Struct, frozen=True):
    digest: str
    packed: bytes


def _packed(digest: str, tables: dict[str, Any]) -> Edition:
    return Edition(digest, zlib.compress(msgspec.json.encode(tables)))


@cache
def current_edition(books: tuple[Book, ...]) -> Edition:
    return _packed(tables_digest(books), {book.name: built_in_sections(book) for book in books})


def edition_in(loader: Loader, books: tuple[Book, ...]) -> Edition:
    own = loader.edition
    return _packed(own.digest, own.tables) if own else current_edition(books)


class _Format1(Struct):
    digests: dict[str, str]  # by system
    tables: dict[str, Any]  # by book
    words: dict[str, Words]


@cache
def format_1() -> _Format1:
    """Format 1 stored no tables or story, so its release's are shipped. They are never edited."""
    return msgspec.json.decode(zlib.decompress(FORMAT_1.read_bytes(), 31), type=_Format1)


@cache
def format_1_edition(books: tuple[Book, ...]) -> Edition:
    then = format_1()
    tables = {book.name: then.tables[book.name] for book in books if book.name in then.tables}
    return _packed(then.digests.get(books[-1].name, ""), tables)


@lru_cache(8)
def _as_pack(edition: Edition) -> Pack | None:
    try:
        text = zlib.decompressobj().decompress(edition.packed, LARGEST)
        tables = msgspec.json.decode(text, type=dict[str, dict[str, Any]])
    except (zlib.error, msgspec.DecodeError, RecursionError):
        return None
    return Pack(f"edition {zlib.crc32(text):08x}", edition.digest, tables, edition=True)


def ways_to_load(
    edition: Edition, books: tuple[Book, ...], packs: Sequence[Pack]
) -> Iterator[tuple[Edition, list[Pack]]]:
    """What to play on with: the edition's own tables, and failing that today's."""
    if edition.digest != tables_digest(books) and (own := _as_pack(edition)):
        yield edition, [own, *packs]
    yield edition if edition.digest == tables_digest(books) else current_edition(books), [*packs]
