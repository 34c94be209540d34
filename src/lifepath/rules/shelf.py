"""The printed tables, with house rules laid over them.

Every file, built in or a user's, is TOML of the shape `[book.section.name]`. A book is a folder
of this package. A later file adds names to a section, or replaces them whole.
"""

import tomllib
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec

from lifepath.errors import TableError
from lifepath.naming import fold

T = TypeVar("T")

RULES = Path(__file__).parent
Place = tuple[str, ...]


class Pack(msgspec.Struct, frozen=True):
    """One file of tables."""

    name: str
    digest: str
    tables: dict[str, Any]


def built_in_files(book: str) -> list[Path]:
    return sorted(path for path in (RULES / book).glob("*.toml") if path.name != "words.toml")


def built_in(book: str) -> list[Pack]:
    texts = {path.name: path.read_text(encoding="utf-8") for path in built_in_files(book)}
    return [
        Pack(f"{book}/{name}", f"{zlib.crc32(text.encode()):08x}", tomllib.loads(text))
        for name, text in texts.items()
    ]


class Shelf:
    """Reads books on demand, and gathers their faults so that all are reported together."""

    def __init__(self, packs: Sequence[Pack] = ()) -> None:
        self.packs = tuple(packs)
        self._origins: dict[Place, str] = {}
        self._faults: list[str] = []
        self._loaded: dict[Callable[[Shelf], object], object] = {}

    def load(self, loader: Callable[["Shelf"], T]) -> T:
        """What a loader builds from this shelf, built once. Raises if it found faults."""
        if loader not in self._loaded:
            loaded = loader(self)
            self.stop_on_faults()
            self._loaded[loader] = loaded
        return cast(T, self._loaded[loader])

    def read(self, book: str, schema: type[T]) -> T:
        """A book's merged sections, checked against a Struct that has one field for each."""
        sections: dict[str, Any] = {}
        for pack in (*built_in(book), *self.packs):
            for section, content in pack.tables.get(book, {}).items():
                self._lay(sections, (book, section), content, pack.name)
        try:
            return msgspec.convert(sections, schema)
        except msgspec.ValidationError as error:
            self._place_faults(book, sections, schema)
            raise TableError(self._take_faults() or [f"{book}: {error}"]) from None

    def fault(self, place: Place, message: str) -> None:
        """Note a fault at (book, section, name, ...). The message should give the remedy."""
        origin = self._origins.get(place[:3]) or self._origins.get(place[:2], place[0])
        self._faults.append(f"{origin}: {'.'.join(place)}: {message}")

    def stop_on_faults(self) -> None:
        if self._faults:
            raise TableError(self._take_faults())

    def _take_faults(self) -> list[str]:
        faults, self._faults = self._faults, []
        return list(dict.fromkeys(faults))

    def _lay(self, sections: dict[str, Any], place: Place, content: object, origin: str) -> None:
        self._origins[place] = origin
        earlier = sections.get(place[1], {})
        if not (isinstance(content, dict) and isinstance(earlier, dict)):
            sections[place[1]] = content
            return
        spellings = {fold(name): name for name in earlier}
        for written, value in content.items():
            name: str = spellings.get(fold(written)) or written
            earlier[name] = value
            self._origins[(*place, name)] = origin
        sections[place[1]] = earlier

    def _place_faults(self, book: str, sections: dict[str, Any], schema: type[Any]) -> None:
        """Check each entry alone, since msgspec stops at one fault and does not name its key."""
        types = {field.name: field.type for field in msgspec.structs.fields(schema)}
        for section, content in sections.items():
            if section not in types:
                self.fault((book, section), f"no such section. Use one of {', '.join(types)}.")
                continue
            parts: dict[Place, object] = {(book, section): content}
            if isinstance(content, dict) and getattr(types[section], "__origin__", None) is dict:
                parts = {(book, section, name): {name: each} for name, each in content.items()}
            for place, part in parts.items():
                try:
                    msgspec.convert(part, types[section])
                except msgspec.ValidationError as error:
                    self.fault(place, f"{error}.".replace("$[...].", "").replace("$.", ""))
