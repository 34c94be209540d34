"""Books and packs. A book is a folder of built-in tables, and a pack is one file of tables."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import msgspec

from lifepath.shipped import digest, parsed

if TYPE_CHECKING:
    from lifepath.tables.schema import BookSections

Place = tuple[str, ...]
MOST_FAULTS = 200
WORDING = ("words.toml", "bio.toml", "meanings.toml")  # a book's files that are not tables


class Pack(msgspec.Struct, frozen=True):
    """One file of tables. Its text, if it is kept, lets a fault name a line.

    A pack that is an `edition` is no house rule: it stands in for the built-in tables.
    """

    name: str
    digest: str
    tables: dict[str, Any]
    text: str = ""
    edition: bool = False


class Book(NamedTuple):
    """`name` heads its tables. Its package holds them, its `schema` and its `words.toml`."""

    name: str
    package: str

    @property
    def folder(self) -> Path:
        return Path(import_module(self.package).__path__[0])

    @property
    def schema(self) -> "type[BookSections]":
        return cast("type[BookSections]", import_module(f"{self.package}.schema").Sections)


@cache
def built_in(book: Book) -> list[Pack]:
    """A book's own files. They are shared, so never change them."""
    tomls = [path for path in book.folder.iterdir() if path.suffix == ".toml"]  # quicker than glob
    paths = sorted(path for path in tomls if path.name not in WORDING)
    texts = {path.name: path.read_text(encoding="utf-8") for path in paths}
    return [
        Pack(f"{book.name}/{name}", digest(text), parsed(text), text)
        for name, text in texts.items()
    ]


def built_in_sections(book: Book) -> dict[str, Any]:
    sections: dict[str, Any] = {}
    for pack in built_in(book):
        for name, content in pack.tables.get(book.name, {}).items():
            merged = isinstance(content, dict)
            sections[name] = sections.get(name, {}) | content if merged else content
    return sections


@cache
def tables_digest(books: tuple[Book, ...]) -> str:
    """Changes when the content of the books' tables does."""
    tables = [pack.tables for book in books for pack in built_in(book)]
    return digest(msgspec.json.encode(tables).decode())
