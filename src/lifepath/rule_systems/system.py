"""What a rule system declares. Shared code asks this, and knows no system by name."""

from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from lifepath.engine.data.character import Character
from lifepath.engine.data.life_option import LifeOption
from lifepath.engine.data.record import LIFE_OPTIONS, Options
from lifepath.engine.generator import Generator
from lifepath.rule_systems import NAMES_ONLY, SYSTEMS
from lifepath.rule_systems.parts import (
    Careers,
    HouseRules,
    LaterYears,
    Offer,
    OwnWorlds,
    Scores,
    Sheet,
    Stakes,
    Tally,
    Terminology,
)
from lifepath.tables.books import Book, tables_digest
from lifepath.tables.loader import Loader
from lifepath.tables.pages import Page
from lifepath.text.naming import find

OPTIONAL = tuple(field for field, option in LIFE_OPTIONS.items() if option.some_systems)
_ON_SHEETS = (*SYSTEMS, *NAMES_ONLY)

DUTY = Book("duty", f"{__package__}.duty")  # the tables and words for serving characters
GOING_ON = Book("going_on", f"{__package__}.going_on")  # the words for further chapters
LOCAL = Book("local", f"{__package__}.local")  # what exists on a world


class System(Struct, kw_only=True, frozen=True):
    name: str
    title: str
    summary: str
    credit: str
    version: int  # raise it when the same record would give another character
    books: tuple[Book, ...]  # those whose tables and words it uses, its own last
    # Makes the generator. The options' `rules` hold a value for every switch.
    build: Callable[[Loader, Options], Generator]
    pages: Callable[[Loader], list[Page]]
    notice: str = ""  # what its licence asks to be said wherever it is named
    stand_ins: str = ""  # says which of its numbers are project-made, beside any odds

    scores: Scores = Scores()
    sheet: Sheet = Sheet()
    careers: Careers = Careers()
    words: Terminology = Terminology()
    tally: Tally = Tally()
    stakes: Stakes = Stakes()
    offer: Offer = Offer()
    house_rules: HouseRules = HouseRules()
    later: LaterYears | None = None  # without it, only the referee changes an age
    own_worlds: OwnWorlds | None = None

    def life_options(self) -> dict[str, LifeOption]:
        """Those that it accepts: the common ones, and then its own."""
        common = [field for field in LIFE_OPTIONS if field not in OPTIONAL]
        return {field: LIFE_OPTIONS[field] for field in (*common, *self.offer.takes)}

    def as_of(self, version: int, options: Options) -> Options:
        """The options under which a record of an earlier version gives the life that it gave."""
        then = {each.name: each.before for each in self.offer.old_readings if version <= each.until}
        return replace(options, rules=then | options.rules)

    def told_by(self, options: Options) -> tuple[Book, ...]:
        """The books whose tables and words make a life under these options."""
        return (DUTY, *self.books) if options.serving else self.books

    def rules_version(self, loader: Loader | None = None, options: Options | None = None) -> str:
        """Changes when the system's procedure or the content of its tables does."""
        edition = loader and loader.edition
        digest = edition.digest if edition else tables_digest(self.told_by(options or Options()))
        return f"{self.name}-{self.version}-{digest}"


def book_of(system: str) -> Book:
    return Book(system, f"{__package__}.{system}")


@cache
def _imported(system: str) -> System:
    module = f"{system}_sheet" if system in NAMES_ONLY else f"{system}.system"
    return cast(System, import_module(f"{__package__}.{module}").SYSTEM)


def system_named(name: str) -> System:
    return _imported(find(name, {each: each for each in SYSTEMS}, "system", "system"))


def every_system() -> Iterator[System]:
    """In order, each imported only when it is reached."""
    return map(_imported, SYSTEMS)


def every_table() -> list[System]:
    """A system for each set of names that a 2D6 sheet can be in."""
    own = [each for each in every_system() if each.words.of == each.name]
    return [*own, *map(_imported, NAMES_ONLY)]


def system_of(character: Character) -> System:
    """A system that this Lifepath lacks is stood in for by one with the same characteristics."""
    if character.system in _ON_SHEETS:
        return _imported(character.system)
    scores = {name.upper() for name in character.characteristics}
    alike = (each for each in every_system() if scores == each.scores.names.keys())
    return next(alike, _imported(SYSTEMS[0]))


def systems_lived(character: Character) -> list[System]:
    """The system of each chapter or restatement, in order, ending with the present one."""
    if not character.amendments:
        return [system_of(character)]
    changes = (change for each in character.amendments for change in each.changes)
    earlier = [each.before for each in changes if each.field == "system"]
    return [*(_imported(name) for name in earlier if name in _ON_SHEETS), system_of(character)]


def books_lived(character: Character) -> tuple[Book, ...]:
    books: tuple[Book, ...] = ()
    for each in systems_lived(character):
        books += each.books
    return tuple(dict.fromkeys(books))
