"""Reading a pack, within limits, into tables that are spelt as the books spell them."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from lifepath.errors import TableError
from lifepath.files import MEGABYTE
from lifepath.tables.books import MOST_FAULTS, Book, Pack, Place, built_in_sections
from lifepath.tables.shapes import conform
from lifepath.tables.syntax import DEEPEST
from lifepath.tables.toml_text import dotted, line_of
from lifepath.text.naming import fold, plain, suggest

FORMAT = 1

LARGEST = MEGABYTE
MOST_VALUES = 100_000
MOST_ENTRIES = 1_000  # in any one list or group
LONGEST_NAME = 100
LONGEST_TEXT = 2_000
GREATEST = 10**12


def pack_of(books: Mapping[str, Book], name: str, written: dict[str, Any], text: str = "") -> Pack:
    """A pack from parsed tables. The loader checks their shape and sense when it reads them."""
    reader = _Reader(name, text)
    given = reader.books(reader.clean(written, ()), books)
    if reader.faults:
        raise TableError(reader.faults)
    tables = {name: _respelt(book, given[name]) for name, book in books.items() if name in given}
    digest = hashlib.sha256(msgspec.json.encode(tables)).hexdigest()[:16]
    return Pack(name, digest, tables, text)


def _respelt(book: Book, sections: dict[str, Any]) -> dict[str, Any]:
    """In the book's letter case, so that the digest does not depend on the pack's."""
    fitted, faults = conform(sections, book.schema, built_in_sections(book))
    return sections if faults else fitted


class _Reader:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text
        self.values = 0
        self.faults: list[str] = []

    def fault(self, place: Place, message: str) -> None:
        line = line_of(self.text, place)
        where = f"{self.name}{f', line {line}' if line else ''}: {dotted(place)}".rstrip(": ")
        self.faults.append(plain(f"{where}: {message}"))
        if len(self.faults) >= MOST_FAULTS:
            raise TableError(self.faults)

    def clean(self, value: Any, place: Place, depth: int = 0) -> Any:
        """The value with its white space tidied, if it is within the limits."""
        self.values += 1
        if self.values > MOST_VALUES:
            raise TableError([f"{self.name} has over {MOST_VALUES:,} values. Split it."])
        if isinstance(value, dict | list):
            if depth >= DEEPEST:
                raise TableError([f"{self.name} is nested over {DEEPEST} deep. Flatten it."])
            if len(value) > MOST_ENTRIES:
                self.fault(place, f"has over {MOST_ENTRIES:,} entries. Remove some.")
            if isinstance(value, list):
                return [self.clean(each, place, depth + 1) for each in value]
            for key in value:
                self._text(key, (*place, key), LONGEST_NAME)
            return {key: self.clean(each, (*place, key), depth + 1) for key, each in value.items()}
        if isinstance(value, str):
            return self._text(" ".join(value.split()), place, LONGEST_TEXT)
        if not isinstance(value, int | float):
            self.fault(place, "is a date or time, or is empty. If it is text, put it in quotes.")
        elif not abs(value) <= GREATEST:
            self.fault(place, f"is not a number up to {GREATEST:,}. Write a smaller one.")
        return value

    def _text(self, text: str, place: Place, longest: int) -> str:
        if len(text) > longest:
            self.fault(place, f"is over {longest:,} characters long. Shorten it.")
        elif plain(text) != text:
            self.fault(place, "holds a control character. Retype it.")
        return text

    def books(self, written: dict[str, Any], known: Iterable[str]) -> dict[str, Any]:
        books: dict[str, Any] = {}
        for key, content in written.items():
            book = next((each for each in known if fold(key) in (each, each + "s")), None)
            if fold(key) == "format":
                self._format(key, content)
            elif not isinstance(content, dict):
                self.fault((key,), "stands above any heading. Move it under its [heading].")
            elif book is None:
                remedy = f"A heading is [book.section.name]. {suggest(key, known)}"
                self.fault((key,), f"no such book. {remedy}")
            else:
                self._join(books.setdefault(book, {}), content, (book,))
        if not (books or self.faults):
            self.fault((), "holds no tables. Start from a copy of built-in ones.")
        return books

    def _format(self, key: str, version: object) -> None:
        if isinstance(version, int) and version > FORMAT:
            raise TableError([f"{self.name} is for a newer Lifepath (format {version}). Upgrade."])
        if str(version) != str(FORMAT):
            self.fault((key,), f"is not a known format. Write format = {FORMAT}.")

    def _join(self, into: dict[str, Any], more: dict[str, Any], place: Place) -> None:
        """Headings that differ only in letter case are one heading."""
        spellings = {key.casefold(): key for key in into}
        for written, value in more.items():
            key = spellings.setdefault(written.casefold(), written)
            if not isinstance(value, dict) and key not in into:
                into[key] = value
            elif isinstance(value, dict) and isinstance(into.setdefault(key, {}), dict):
                self._join(into[key], value, (*place, key))
            else:
                self.fault((*place, written), "is given twice. Remove one.")
