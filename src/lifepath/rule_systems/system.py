"""What a rule system declares. Shared code asks this, and knows no system by name."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import import_module
from types import MappingProxyType
from typing import TYPE_CHECKING, Literal, Protocol, cast

from msgspec import Struct
from msgspec.structs import replace

from lifepath.engine.data.character import Character
from lifepath.engine.data.record import Listing, Options
from lifepath.engine.entries import Entry
from lifepath.engine.generator import Generator
from lifepath.engine.life import Life
from lifepath.engine.names import noble_title
from lifepath.rule_systems import DEFAULT_SYSTEM, SYSTEMS
from lifepath.tables.books import Book, tables_digest
from lifepath.tables.loader import Loader
from lifepath.tables.pages import Page
from lifepath.text.naming import find

if TYPE_CHECKING:
    from lifepath.worlds.sector import Sector, World

OPTIONAL = ("upp", "world", "abilities", "race", "level")  # the options that a system may lack
SIX_CHARACTERISTICS = {
    "STR": "Strength",
    "DEX": "Dexterity",
    "END": "Endurance",
    "INT": "Intelligence",
    "EDU": "Education",
    "SOC": "Social Standing",
}
ENDINGS = {
    "left": "left by choice",
    "retired": "retired",
    "discharged": "not kept on",
    "dismissed": "thrown out",
    "injured": "left hurt",
    "disabled": "invalided out",
    "grounded": "grounded by the surgeons",
    "jailed": "sent to prison",
    "died": "died in service",
    "written-off": "written off",
    "serving": "still serving",
}

DUTY = Book("duty", f"{__package__}.duty")  # the tables and words for serving characters
GOING_ON = Book("going_on", f"{__package__}.going_on")  # the words for further chapters
LOCAL = Book("local", f"{__package__}.local")  # what exists on a world

Ranks = dict[str, list[tuple[int, str]]]  # by career, every title with the rank that it goes with


class Switch(Struct, frozen=True):
    """An optional rule. Its first value is the default."""

    name: str
    values: tuple[str, ...]
    help: str


class Risk(Struct, frozen=True):
    """Short of death: a career that ends in one of these ways, or a fact that rises."""

    name: str  # as in "12% invalided out"
    endings: tuple[str, ...] = ()
    fact: str = ""


class Glossary(Struct):
    """The skills, cascades and benefits that a system knows, under every spelling of each."""

    skills: dict[str, Entry] = {}
    benefits: dict[str, Entry] = {}
    ships: list[str] = []


class LaterYears(Struct, frozen=True):
    """How a finished character grows older, and the books whose words tell of it."""

    books: tuple[Book, ...]
    pass_years: Callable[[Loader, Life, int], object]


class Lessons(Struct, frozen=True):
    """What a year teaches, if anything, given the years before it, and the books that tell it."""

    books: tuple[Book, ...]
    throw: Callable[[Loader, Life, int], Entry | None]


class Natives(Struct, frozen=True):
    """What a world is like, and who comes from there."""

    about: str  # follows the world's name and a comma
    careers: list[str]
    derived: bool  # project-made from its UWP, and not written by an author
    obstacle: str = ""  # why nobody does


class Homeworlds(Protocol):
    """How a system with worlds of its own takes any other."""

    def locate(self, asked: str, sector: "Sector | None") -> tuple[str, tuple[Listing, ...]]:
        """The `world` and `sector_rows` of a native's options."""

    def natives(self, world: "World") -> Natives: ...

    def careers(self) -> dict[str, str]:
        """Each that some world may open, and what it takes."""

    def offers(self, world: "World") -> set[str]:
        """The careers that its natives can reach, found without building its tables."""

    def samples(self, worlds: "list[World]") -> "list[World]":
        """A few whose tables, between them, hold all that any of these worlds does."""

    def pages(self, options: Options) -> list[Page]:
        """The tables on which these natives throw."""

    def home(self, options: Options, name: str) -> tuple[str, tuple[Listing, ...]]:
        """The label and `sector_rows` of a world that these options lead to. Empty if none."""


class Twodsix(Struct, frozen=True):
    """What differs between the rulesets of twodsix, the Foundry VTT system."""

    skills: Mapping[str, str]  # those that its item pack calls by another name
    walk: Callable[[Character], float]  # metres
    jack_step: int  # how far each level of Jack-of-all-Trades lifts Untrained toward 0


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
    # The sections of its own book that a pack usually starts from, and what an entry of each is.
    models: Mapping[str, str] = MappingProxyType({})

    # Its characters.
    sheet: Literal["2d6", "d20"] = "2d6"
    characteristics: Mapping[str, str] = MappingProxyType(SIX_CHARACTERISTICS)  # with full names
    score_range: tuple[int, int] | None = (1, 15)  # of a living character, where it is fixed
    modifier: Callable[[int], int] | None = None  # of a 2D6 score, where sheets show one
    stat_block: Literal["traditional", "universal"] = "traditional"  # of a 2D6 sheet
    twodsix: Twodsix | None = None  # without it, the Classic ruleset
    noble_titles: bool = True  # a high SOC brings one
    least_noble: int = 11
    title_of: Callable[[Character], str] = lambda who: noble_title(who.characteristics, who.gender)
    endings: Mapping[str, str] = MappingProxyType(ENDINGS)  # of a career, each in words
    vocabulary: Callable[[Loader], Glossary] = lambda loader: Glossary()
    ranks: Callable[[Loader, Mapping[str, str]], Ranks] = lambda loader, switches: {}
    aging: LaterYears | None = None  # without it, only the referee changes an age
    # What a year in prison teaches. A campaign may borrow it for another system's prisoner.
    jail_skills: Lessons | None = None
    # How a finished character gains a skill or a point, where that is not the common way.
    teach: Callable[[Loader, Life, Entry], None] | None = None
    # The SOC and skill levels with which a character meets the law, whose throws are on 2D.
    on_2d6: Callable[[Character], tuple[int, Mapping[str, int]]] = lambda character: (
        character.characteristics.get("SOC", 7),
        character.skills,
    )
    facts: dict[str, str] = {}  # what its lives count, with a description of each
    particulars: dict[str, str] = {}  # the kinds of thing that its lives note
    sheet_only: tuple[str, ...] = ()  # those that only `annotate` adds, which no search can see
    # By earlier version, the switches that give the rules as that version read them.
    readings: Mapping[int, Mapping[str, str]] = MappingProxyType({})
    guilty: tuple[tuple[str, str], ...] = ()  # the step and outcome of each event that convicts
    postings: bool = True  # an assignment is a post held, and not just how risky a term was
    one_career: bool = False  # a life holds no more than one
    police: Options | None = None  # what gives a police officer, if it has such a career

    words_of: str = DEFAULT_SYSTEM  # the system whose names for skills and benefits a 2D6 one uses
    # The common name of each benefit that it calls something else.
    common_benefits: Callable[[Loader], Mapping[str, str]] = lambda loader: {}
    # Where its skills have their own names: its name for a common one, and the reverse.
    skill_in: Callable[[Loader, str], str] = lambda loader, name: name
    skill_out: Callable[[Loader, str], str] = lambda loader, name: name

    # What advice weighs.
    deadly: bool = True  # whether death is common enough to show
    risks: tuple[Risk, ...] = ()
    # By the word shown: "skills", "cash", "pension", "rank", or the name of a fact.
    gains: Mapping[str, str] = MappingProxyType({"skill levels": "skills", "cash": "cash"})

    # Its options.
    switches: tuple[Switch, ...] = ()
    takes: tuple[str, ...] = ("upp", "world")  # which of OPTIONAL it accepts
    own_worlds: bool = False  # its `world` may also be the bare name of one of its own setting
    homeworlds: Callable[[Loader], Homeworlds] | None = None
    subsector_pack: Callable[[Loader, "Sector", str], str] | None = None  # the text of one
    warnings: Callable[[Loader], list[str]] = lambda loader: []  # of what its packs may not mean
    race_traits: Callable[[Loader], Mapping[str, str]] = lambda loader: {}  # as a sheet lists them
    # The values that one of those may have, where they are a fixed list: {"world": [...]}.
    choices: Callable[[Loader], dict[str, list[str]]] = lambda loader: {}

    def as_of(self, version: int, options: Options) -> Options:
        """The options under which a record of an earlier version gives the life that it gave."""
        return replace(options, rules={**self.readings.get(version, {}), **options.rules})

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
    return cast(System, import_module(f"{book_of(system).package}.system").SYSTEM)


def system_named(name: str) -> System:
    return _imported(find(name, {each: each for each in SYSTEMS}, "system", "system"))


def every_system() -> Iterator[System]:
    """In order, each imported only when it is reached."""
    return map(_imported, SYSTEMS)


def system_of(character: Character) -> System:
    """A system that this Lifepath lacks is stood in for by one with the same characteristics."""
    if character.system in SYSTEMS:
        return _imported(character.system)
    scores = {name.upper() for name in character.characteristics}
    alike = (each for each in every_system() if scores == each.characteristics.keys())
    return next(alike, _imported(SYSTEMS[0]))


def systems_lived(character: Character) -> list[System]:
    """The system of each chapter or restatement, in order, ending with the present one."""
    changes = (change for each in character.amendments for change in each.changes)
    earlier = [each.before for each in changes if each.field == "system"]
    return [*(_imported(name) for name in earlier if name in SYSTEMS), system_of(character)]


def books_lived(character: Character) -> tuple[Book, ...]:
    return tuple(dict.fromkeys(book for each in systems_lived(character) for book in each.books))


def is_d20(character: Character) -> bool:
    return system_of(character).sheet == "d20"
