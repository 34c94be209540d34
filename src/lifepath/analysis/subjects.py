"""What a condition can be about, learnt from the rule system itself."""

import re
from collections.abc import Iterable
from functools import cached_property

from lifepath.analysis import goal
from lifepath.analysis.figures import services
from lifepath.analysis.goal import Measure
from lifepath.engine import entries
from lifepath.engine.entries import Entry, Option, Table, fact, skill
from lifepath.engine.saved import ENDINGS
from lifepath.engine.traveller import CHARACTERISTICS
from lifepath.errors import LifepathError
from lifepath.naming import find, fold
from lifepath.rules.rulebook import Rulebook
from lifepath.rules.vocabulary.load import Vocabulary

# Each with the key of the offers that raise it.
_NUMBERS = {
    "age": (goal.AGE, "terms"),
    "terms": (goal.TERMS, "terms"),
    "rank": (goal.RANK, "rank"),
    "cash": (goal.CASH, "cash"),
    "pension": (goal.PENSION, "terms"),
    "debt": (goal.DEBT, "debt"),
    "skills": (goal.LEVELS, "terms"),
    "careers": (goal.CAREERS, "careers"),
    "drafted": (goal.DRAFTED, "Draft"),
}
_STAT_NAMES = {
    "STR": "Strength",
    "DEX": "Dexterity",
    "END": "Endurance",
    "CON": "Constitution",
    "INT": "Intelligence",
    "WIS": "Wisdom",
    "CHA": "Charisma",
    "EDU": "Education",
    "SOC": "Social Standing",
}
_ORIGINS = {"homeworld": goal.HOMEWORLD, "birthworld": goal.BIRTHWORLD, "race": goal.RACE}
_NAMED = ("career", "benefit", "ship", "title", "rank", "employer", "ended", *_ORIGINS)


def within(options: Iterable[Option]) -> list[Entry]:
    """Every entry that these options are or lead to."""
    seen: dict[Option, None] = {}
    reached = list(options)
    while reached:
        option = reached.pop()
        if option not in seen:
            seen[option] = None
            if isinstance(option, Table):
                reached += option.rows
            elif isinstance(option, Entry):
                reached += option.members if option.table is None else [option.table]
    return [option for option in seen if isinstance(option, Entry)]


def _skills(members: Iterable[Option]) -> Measure:
    skills = [each for each in within(members) if each.kind == entries.SKILL]
    measure = Measure(goal.SKILL, sorted(each.name for each in skills))
    measure.skills = skills
    return measure


def _benefit(entry: Entry) -> Measure:
    return Measure(goal.BENEFIT, [each.name for each in entry.members or [entry]])


class Subjects:
    """`counted` finds what has a number, such as Pilot; `named` what has a name, such as career."""

    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.system = book.system
        self.careers = services(book)
        self.two_dice = book.generator.pc.names == CHARACTERISTICS
        hidden = self.system.sheet_only
        self.particulars = [kind for kind in self.system.particulars if kind not in hidden]
        self.name_kinds = [*_NAMED, *self.particulars]
        self.benefits: dict[str, Measure] = {}
        self.skills: dict[str, Measure] = {}
        self.ships: dict[str, Measure] = {}
        self._learn_from_tables()
        if "vocabulary" in self.system.books:
            self._learn_vocabulary(book.shelf.load(Vocabulary))
        else:
            self._learn_from_offers()

    def counted(self, name: str) -> Measure:
        try:
            return find(name, self._counted, f"{self.system.name} skill, benefit or fact", "want")
        except LifepathError as error:
            unknown, listed, _ = str(error).rpartition("Choose from")
            if not listed:
                raise
        facts = ", ".join([*_NUMBERS, *self.system.facts, *self.particulars])
        raise LifepathError(
            f"{unknown}Name a skill, characteristic, benefit or career, or one of: {facts}.", "want"
        )

    def knows(self, name: str) -> bool:
        return fold(name) in map(fold, self._counted)

    def named(self, kind: str, values: list[str]) -> Measure:
        """How many of these the character has."""
        if kind in ("title", "rank"):
            return self._titles(values)
        known = self._values(kind)
        if known is None:
            measure = Measure(goal.EMPLOYER if kind == "employer" else goal.PARTICULAR, [kind])
            measure.words = [value.lower() for value in values]
            measure.keys = [kind, *self._options_mentioning(measure.words)]
            return measure
        found = [find(value, known, kind, "want") for value in values]
        return Measure(found[0].kind, sorted({name for each in found for name in each.names}))

    def _values(self, kind: str) -> dict[str, Measure] | None:
        """None where any text may be asked for."""
        if kind == "career":
            return {name: Measure(goal.CAREER, [c.name]) for name, c in self.careers.items()}
        if kind == "benefit":
            return self.benefits
        if kind == "ship" and self.ships:
            return self.ships
        if kind == "ended":
            return {name: Measure(goal.ENDED, [name]) for name in ENDINGS}
        if kind not in _ORIGINS:
            return None
        choices = self.system.choices(self.book.shelf) if self.system.choices else {}
        names = choices.get(kind) or choices.get("race" if kind == "race" else "world")
        if not names:
            remedy = " Set one with --world." * (
                kind == "homeworld" and "world" in self.system.takes
            )
            raise LifepathError(f"{self.system.name} does not roll a {kind}.{remedy}", "want")
        return {name: Measure(_ORIGINS[kind], [name]) for name in names}

    def _titles(self, titles: list[str]) -> Measure:
        """A title must stand somewhere in the system's pages, which also say whose it is."""
        measure = Measure(goal.TITLE, [], ["rank"])
        measure.words = [title.lower() for title in titles]
        pages = self.system.pages(self.book.shelf)
        for word in measure.words:
            holding = [
                page.group
                for page in pages
                if any(word == cell.lower() for row in page.rows for cell in row)
                or re.search(rf"\b{re.escape(word)}\b", page.note.lower())
            ]
            if not holding:
                raise LifepathError(
                    f"Unknown title {word!r}. `lifepath rules {self.system.name}` lists the ranks.",
                    "want",
                )
            measure.keys += holding
        return measure

    def _options_mentioning(self, words: list[str]) -> set[str]:
        return {each.name for each in self._options if any(w in each.name.lower() for w in words)}

    @cached_property
    def _options(self) -> list[Option]:
        return [option for menu in self.book.generator.menus().values() for option in menu]

    @cached_property
    def _counted(self) -> dict[str, Measure]:
        """By folded name too, so that the later of two spellings wins."""
        named = {name: Measure(goal.CAREER, [c.name]) for name, c in self.careers.items()}
        named |= {kind: Measure(goal.PARTICULAR, [kind]) for kind in self.particulars}
        named |= self.benefits | self.skills
        if self.ships:
            named["ship"] = self.named("ship", list(self.ships))
        for name in self.system.facts:
            named[name] = Measure(goal.FACT, [name], list({name, name.removesuffix("s")}))
            named[name].facts = [fact(name)]
        named |= {name: Measure(kind, [name], [key]) for name, (kind, key) in _NUMBERS.items()}
        for slot, name in enumerate(self.book.generator.pc.names):
            named[name] = named[_STAT_NAMES.get(name, name)] = Measure(goal.STAT, [name])
            named[name].slot = slot
        winners = {fold(name): measure for name, measure in named.items()}
        return {name: winners[fold(name)] for name in named}

    def _learn_from_tables(self) -> None:
        for entry in within([*self._options, *self.book.generator.tables()]):
            if entry.kind in (entries.SKILL, entries.CHOICE):
                self._learn_skill(entry, [])
            elif entry.kind in (entries.ITEM, entries.UNIQUE, entries.WEAPON):
                self.benefits[entry.name] = _benefit(entry)

    def _learn_from_offers(self) -> None:
        """Whatever is offered and is nothing else must be a skill."""
        known = {each.name for each in [*self._options, *within(self._options)]}
        known |= {*_NUMBERS, *_STAT_NAMES, *self.system.facts, *self.system.particulars}
        known |= {each.name for each in within(self.book.generator.tables())}
        for name in sorted({name for each in self._options for name in each.offers()} - known):
            self._learn_skill(skill(name), [])

    def _learn_skill(self, entry: Entry, aliases: Iterable[str]) -> None:
        measure = _skills([entry])
        if measure.skills:
            self.skills |= dict.fromkeys([entry.name, *aliases], measure)

    def _learn_vocabulary(self, vocabulary: Vocabulary) -> None:
        book = vocabulary.book
        for name, aliases in book.skills.items():
            self._learn_skill(vocabulary.skills[name], aliases)
        for name, cascade in book.cascades.items():
            self._learn_skill(vocabulary.cascades[name], cascade.aliases)
        self.benefits |= {name: Measure(goal.BENEFIT, [name]) for name in vocabulary.weapons}
        for name, benefit in book.benefits.items():
            spellings = dict.fromkeys([name, *benefit.aliases], _benefit(vocabulary.benefits[name]))
            self.benefits |= spellings
            if benefit.ship:
                self.ships |= spellings
