"""The printed tables, with house rules laid over them.

Every file, built in or a user's, is TOML of the shape `[book.section.name]`. A later file
adds names to a section, or replaces them whole.
"""

from _thread import RLock
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

import msgspec

from lifepath.errors import TableError
from lifepath.tables.books import MOST_FAULTS, Book, Pack, Place, built_in
from lifepath.tables.schema import Span
from lifepath.text.naming import fold

T = TypeVar("T")


MOST_PACKS = 50


def _placed(origin: Pack | None, place: Place, message: str) -> str:
    from lifepath.tables.toml_text import dotted, line_of

    line = line_of(origin.text, place) if origin else None
    source = (origin.name if origin else place[0]) + (f", line {line}" if line else "")
    return f"{source}: {dotted(place)}: {message}"


class Loader:
    """Reads books on demand, and gathers their faults so that all are reported together."""

    def __init__(self, packs: Sequence[Pack] = ()) -> None:
        self.given = tuple(packs)
        self.packs = tuple(pack for pack in packs if not pack.edition)  # the house rules
        self.edition = next((pack for pack in packs if pack.edition), None)
        if len(self.packs) > MOST_PACKS:
            raise TableError([f"At most {MOST_PACKS} packs can be used at once. Join some."])
        digests = {pack.name: pack.digest for pack in self.packs}
        for pack in self.packs:
            if digests[pack.name] != pack.digest:  # a record tells packs apart by name
                raise TableError([f"Two different packs are called {pack.name}. Rename one."])
        self._origins: dict[Place, Pack] = {}
        self._faults: list[str] = []
        self._patched: list[Place] = []  # where a stand-in replaces a value of the wrong shape
        self._loaded: dict[Callable[[Loader], object], object] = {}
        self._loading = 0
        self._lock = RLock()

    def load(self, build: Callable[["Loader"], T]) -> T:
        """What `build` makes of these tables, built once. Raises if it found faults."""
        with self._lock:
            if build not in self._loaded:
                self._loaded[build] = self._run(build)
            return cast(T, self._loaded[build])

    def read(self, book: str, schema: type[T]) -> T:
        """A book's merged sections, checked against the schema that lies beside its files.

        A pack's keys and names come back in the book's own letter case. Within `load`, a value of
        the wrong shape is noted and replaced, so that loading can go on to find other faults.
        """
        with self._lock:
            return self._run(lambda _: self._read(book, schema), bool(self._loading))

    def fault(self, place: Place, message: str) -> None:
        """Note a fault at (book, section, name, ...). The message should give the remedy."""
        if not any(place[: len(each)] == each[: len(place)] for each in self._patched):
            self._note(self._origins.get(place[:3]) or self._origins.get(place[:2]), place, message)

    def placed(self, place: Place, message: str) -> str:
        """A message about an entry, after its file and line."""
        return _placed(self._origins.get(place[:3]), place, message)

    def is_house_rule(self, place: Place) -> bool:
        """Whether the entry at (book, section, name) comes from a pack."""
        return any(pack is self._origins.get(place[:3]) for pack in self.packs)

    def stop_on_faults(self) -> None:
        if self._faults:
            faults, self._faults, self._patched = self._faults, [], []
            raise TableError(list(dict.fromkeys(faults)))

    def _run(self, work: Callable[["Loader"], T], go_on: bool = False) -> T:
        noted = len(self._faults)
        self._loading += 1
        try:
            done = work(self)
        except Exception:
            self.stop_on_faults()  # a fault already noted is the cause
            raise
        finally:
            self._loading -= 1
        if len(self._faults) > noted and not go_on:
            self.stop_on_faults()
        return done

    def _note(self, origin: Pack | None, place: Place, message: str) -> None:
        self._faults.append(_placed(origin, place, message))
        if len(self._faults) >= MOST_FAULTS:
            self._faults.append(f"There may be more. Mend these {MOST_FAULTS} first.")
            self.stop_on_faults()

    def _read(self, book: str, schema: type[T]) -> T:
        sections: dict[str, Any] = {}
        own = built_in(Book(book, schema.__module__.rpartition(".")[0]))
        for pack in [self.edition] if self.edition and book in self.edition.tables else own:
            self._lay(sections, book, pack.tables.get(book, {}), pack)
        for pack in self.packs:
            if book in pack.tables:
                self._lay(sections, book, self._conform(pack, book, schema, sections), pack)
        try:
            return msgspec.convert(sections, schema)
        except msgspec.ValidationError as error:
            self.stop_on_faults()
            self._conform(Pack(book, "", {book: sections}), book, schema, {})
            raise TableError([f"{book}: {error}."]) from None

    def _conform(
        self, pack: Pack, book: str, schema: type[Any], earlier: dict[str, Any]
    ) -> dict[str, Any]:
        from lifepath.tables.shapes import conform

        sections, faults = conform(pack.tables[book], schema, earlier)
        for fault in faults:
            self._note(pack, (book, *fault.place), fault.message)
            self._patched += [(book, *fault.patched)] if fault.patched else []
        return sections

    def _lay(self, sections: dict[str, Any], book: str, more: dict[str, Any], origin: Pack) -> None:
        for section, content in more.items():
            self._origins[book, section] = origin
            earlier = sections.get(section, {})
            if isinstance(content, dict) and isinstance(earlier, dict):
                spellings = {fold(name): name for name in earlier}
                content = {spellings.get(fold(name), name): each for name, each in content.items()}
                self._origins |= {(book, section, name): origin for name in content}
                content = earlier | content
            sections[section] = content


_MOST_LOADERS = 8
_loaders: dict[tuple[tuple[str, str], ...], Loader] = {}


def loader_for(packs: Sequence[Pack]) -> Loader:
    """The one loader for these packs, so that tables are read once."""
    if len(_loaders) > _MOST_LOADERS:
        _loaders.clear()
    return _loaders.setdefault(tuple((pack.name, pack.digest) for pack in packs), Loader(packs))


S = TypeVar("S", bound=Span)


def spread(loader: Loader, place: Place, rows: Sequence[S], low: int, high: int) -> list[S]:
    """One row for each total from low to high. A gap or an overlap is a fault."""
    spread_out: list[S] = []
    for total in range(low, high + 1):
        covering = [
            row
            for row in rows
            if (row.min is None or row.min <= total) and (row.max is None or total <= row.max)
        ]
        if not covering:
            loader.fault(place, f"no row covers a total of {total}. Widen a row or add one.")
        elif len(covering) > 1:
            loader.fault(place, f"{len(covering)} rows cover a total of {total}. Narrow one.")
        spread_out += covering[:1]
    loader.stop_on_faults()
    return spread_out
