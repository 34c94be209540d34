"""The parts of a `System`. Each has the usual answers, so a system gives only where it differs."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Literal, Protocol

from msgspec import Struct

from lifepath.engine.data.character import Character
from lifepath.engine.data.record import Listing, Options
from lifepath.engine.data.state import Longevity, State
from lifepath.engine.entries import Entry
from lifepath.engine.generator import Generator
from lifepath.engine.life import Life
from lifepath.engine.names import noble_title
from lifepath.rule_systems import DEFAULT_SYSTEM
from lifepath.tables.books import Book
from lifepath.tables.loader import Loader
from lifepath.tables.pages import Page

if TYPE_CHECKING:
    from lifepath.worlds.sector import Sector, World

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

Ranks = dict[str, list[tuple[int, str]]]  # by career, every title with the rank that it goes with


class NobleTitles(Struct, frozen=True):
    """The titles that a high SOC brings."""

    least: int = 11
    title_of: Callable[[Character], str] = lambda who: noble_title(
        who.characteristics.get("SOC", 0), who.gender
    )


def _on_2d6(character: Character) -> tuple[int, Mapping[str, int]]:
    from lifepath.rule_systems.mongoose.mapping import in_court

    return character.characteristics.get("SOC", 7), in_court(character)


class Scores(Struct, kw_only=True, frozen=True):
    """Its characteristics, and what follows from them."""

    names: Mapping[str, str] = MappingProxyType(SIX_CHARACTERISTICS)  # each with its full name
    limits: tuple[int, int] | None = (1, 15)  # of a living character's, where they are fixed
    upp: bool = True  # they are written as a UPP
    modifier: Callable[[int], int] | None = None  # of a score, where sheets show one
    nobility: NobleTitles | None = NobleTitles()
    # The SOC and skill levels with which a character meets the law, whose throws are on 2D.
    on_2d6: Callable[[Character], tuple[int, Mapping[str, int]]] = _on_2d6

    def title_of(self, character: Character) -> str:
        return self.nobility.title_of(character) if self.nobility else ""


class Twodsix(Struct, frozen=True):
    """What differs between the rulesets of twodsix, the Foundry VTT system."""

    skills: Mapping[str, str]  # those that its item pack calls by another name
    walk: Callable[[Character], float]  # metres
    jack_step: int  # how far each level of Jack-of-all-Trades lifts Untrained toward 0


class Sheet(Struct, kw_only=True, frozen=True):
    """What its finished characters hold, and how they are written."""

    dice: Literal["2d6", "d20"] = "2d6"  # on which they are played
    stat_block: Literal["traditional", "universal", "d20"] = "traditional"
    levels: bool = False  # they have a level, experience and feats
    skill_ranks: bool = False  # their skills are counted in ranks, and not in levels
    twodsix: Twodsix | None = None  # without it, the Classic ruleset
    race_traits: Callable[[Loader], Mapping[str, str]] = lambda loader: {}
    state: type[State] = State  # what it keeps in `extra`, which only it reads. It answers these:
    # The tech level of each gain in a skill.
    tech_levels: Callable[[Character, str], list[int]] = lambda character, skill: []
    # The title and lines noted for each term or course.
    term_notes: Callable[[Character], list[list[str]]] = lambda character: []
    years_of_study: Callable[[Character], int] = lambda character: 0


class Careers(Struct, kw_only=True, frozen=True):
    ranks: Callable[[Loader, Mapping[str, str]], Ranks] = lambda loader, switches: {}
    endings: Mapping[str, str] = MappingProxyType(ENDINGS)  # each in words
    postings: bool = True  # an assignment is a post held, and not just how risky a term was
    only_one: bool = False  # a life holds no more than one
    # As `System.build`, on the `Life` of another system, for one who musters out on the way there.
    build_on: Callable[[Loader, Options, Life], Generator] | None = None


class Glossary(Struct):
    """The skills, cascades and benefits that a system knows, under every spelling of each."""

    skills: dict[str, Entry] = {}
    benefits: dict[str, Entry] = {}
    ships: list[str] = []


class Terminology(Struct, kw_only=True, frozen=True):
    """Its names for skills and benefits, and their translation to and from the common ones."""

    vocabulary: Callable[[Loader], Glossary] = lambda loader: Glossary()
    of: str = DEFAULT_SYSTEM  # the system whose names a 2D6 one uses
    # The common name of each benefit that it calls something else.
    common_benefits: Callable[[Loader], Mapping[str, str]] = lambda loader: {}
    # Its name for a common skill, and the reverse.
    skill_in: Callable[[Loader, str], str] = lambda loader, name: name
    skill_out: Callable[[Loader, str], str] = lambda loader, name: name
    # The same, from and to the words of a named system, where the common skill would blur it.
    direct_in: Callable[[Loader, str, str], str] = lambda loader, words, name: ""
    direct_out: Callable[[Loader, str, str], str] = lambda loader, words, name: ""
    # Stores on a sheet what packs say that its skills count as.
    keep_house_rules: Callable[[Character, Loader], None] = lambda character, loader: None
    # The skills that a level in this one brings at level 0.
    siblings: Callable[[Loader, str], list[str]] = lambda loader, name: []


class Lessons(Struct, frozen=True):
    """What a year teaches, if anything, given the years before it, and the books that tell it."""

    books: tuple[Book, ...]
    throw: Callable[[Loader, Life, int], Entry | None]


class LaterYears(Struct, frozen=True):
    """How a finished character grows older, and the books whose words tell of it."""

    books: tuple[Book, ...]
    pass_years: Callable[[Loader, Life, int], object]
    # What a year in prison teaches. A campaign may borrow it for another system's prisoner.
    jail_skills: Lessons | None = None
    # How they gain a skill or a point, where that is not the common way.
    teach: Callable[[Loader, Life, Entry], None] | None = None
    # What it gave the person, which holds under any other system: slower aging, and a yearly sum.
    longevity: Callable[[Loader, Character], Longevity] = lambda loader, character: Longevity()
    income: Callable[[Character], int] = lambda character: 0


class Tally(Struct, kw_only=True, frozen=True):
    """What its lives count and note, with a description of each."""

    facts: dict[str, str] = {}
    particulars: dict[str, str] = {}
    sheet_only: tuple[str, ...] = ()  # particulars that only `annotate` adds, unseen by a search
    guilty: tuple[tuple[str, str], ...] = ()  # the step and outcome of each event that convicts


class Risk(Struct, frozen=True):
    """Short of death: a career that ends in one of these ways, or a fact that rises."""

    name: str  # as in "12% invalided out"
    endings: tuple[str, ...] = ()
    fact: str = ""


class Stakes(Struct, kw_only=True, frozen=True):
    """What advice weighs."""

    deadly: bool = True  # whether death is common enough to show
    risks: tuple[Risk, ...] = ()
    # By the word shown: "skills", "cash", "pension", "rank", or the name of a fact.
    gains: Mapping[str, str] = MappingProxyType({"skill levels": "skills", "cash": "cash"})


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


class OwnWorlds(Struct, frozen=True):
    """A setting of its own, so that its `world` may be the bare name of one there."""

    homeworlds: Callable[[Loader], Homeworlds]
    subsector_pack: Callable[[Loader, "Sector", str], str]  # the text of one


class HouseRules(Struct, kw_only=True, frozen=True):
    """Its help for whoever writes a pack."""

    # The sections of its own book that a pack usually starts from, and what an entry of each is.
    models: Mapping[str, str] = MappingProxyType({})
    warnings: Callable[[Loader], list[str]] = lambda loader: []  # of what a pack may not mean


class Switch(Struct, frozen=True):
    """An optional rule. Its first value is the default."""

    name: str
    values: tuple[str, ...]
    help: str


class OldReading(Struct, frozen=True):
    """A rule that was once read otherwise. Stored lives need it, and users are not offered it."""

    name: str
    now: str
    before: str
    until: int  # the last version of the system that read it as `before`


class Offer(Struct, kw_only=True, frozen=True):
    """What may be asked of it."""

    switches: tuple[Switch, ...] = ()
    old_readings: tuple[OldReading, ...] = ()
    takes: tuple[str, ...] = ("upp", "world")  # which it accepts, of the options that some lack
    # The values that one of those may have, where they are a fixed list: {"world": [...]}.
    choices: Callable[[Loader], dict[str, list[str]]] = lambda loader: {}

    def rules(self) -> dict[str, tuple[str, ...]]:
        """The values of every switch and old reading, with the default first."""
        offered = {each.name: each.values for each in self.switches}
        return offered | {each.name: (each.now, each.before) for each in self.old_readings}
