"""A system, a set of options and any house rules, checked and ready to play."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property

import msgspec

from lifepath.engine.data.character import Character, Face
from lifepath.engine.data.record import DEFAULTS, LIFE_OPTIONS, Options, Record
from lifepath.engine.entries import Option
from lifepath.engine.feminine import give_feminine_ranks
from lifepath.engine.generator import Generator
from lifepath.engine.life import INDEXES, SEEDS
from lifepath.engine.names import gender_named
from lifepath.engine.snapshot import snapshot
from lifepath.engine.uwp import Uwp, split_world
from lifepath.errors import LifepathError
from lifepath.rule_systems.parts import Ranks
from lifepath.rule_systems.system import System, system_named
from lifepath.tables.books import Book, Pack
from lifepath.tables.loader import loader_for
from lifepath.tables.words import Narrator, narrator
from lifepath.text.naming import find, lookup


def choose_switches(system: System, given: Mapping[str, str]) -> dict[str, str]:
    """A value for every switch and old reading: the one given, or else its default."""
    known = system.offer.rules()
    chosen = {name: values[0] for name, values in known.items()}
    offered = {switch.name: switch.name for switch in system.offer.switches}
    every = {name: name for name in known}  # an old reading may be named, but is never suggested
    for asked, value in given.items():
        name = lookup(asked, every) or find(asked, offered, f"{system.name} switch", "rules")
        values = {each: each for each in known[name]}
        chosen[name] = find(value, values, f"{name} value", "rules")
    return chosen


def apply_answers(generator: Generator, answers: Mapping[str, str]) -> None:
    """Set standing answers. Each may list several options; the first on offer is taken."""
    menus = generator.menus() if answers else {}
    for asked, listed in answers.items():
        question = find(asked, {name: name for name in menus}, "question", "answers")
        names = {option.name: option.name for option in menus[question]}
        generator.life.standing[question] = [
            find(name.strip(), names, f"{question} option", "answers")
            for name in ([listed] if listed in names else listed.split(","))
        ]


def check_seed(seed: int, index: int = 0) -> None:
    if not 0 <= seed < SEEDS:
        raise LifepathError(f"A seed runs from 0 to {SEEDS - 1:,}, not {seed}.", "seed")
    if not 0 <= index < INDEXES:
        raise LifepathError(f"An index runs from 0 to {INDEXES - 1:,}, not {index}.", "index")


def checked(system: System, options: Options) -> Options:
    read = {}
    for field, option in LIFE_OPTIONS.items():
        if (value := getattr(options, field)) == getattr(DEFAULTS, field):
            continue
        if option.some_systems and field not in system.offer.takes:
            instead = [f"use {{{each}}}" for each in system.offer.takes]
            raise LifepathError(f"{system.name} takes no {field}.", field, *instead)
        read[field] = option.read(field, value)
    read |= {
        "system": system.name,
        "serving": options.serving or options.age is not None or bool(options.assignment),
        "name": options.name.strip(),
        "gender": gender_named(options.gender),
    }
    return msgspec.structs.replace(options, **read)


class Rulebook:
    """Plays one life at a time, so each thread needs its own. It can be sent to a worker."""

    past: Character | None = None  # whom its lives go on from

    def __init__(self, options: Options, packs: Sequence[Pack] = ()) -> None:
        self.system = system_named(options.system)
        self.options = options = checked(self.system, options)
        self.loader = loader_for(packs)
        self.switches = choose_switches(self.system, options.rules)
        self.generator = self.system.build(
            self.loader, msgspec.structs.replace(options, rules=self.switches)
        )
        self._prepare()
        life = self.generator.life
        life.random_player = options.policy == "random"
        life.terms_asked = -1 if options.terms is None else options.terms
        apply_answers(self.generator, options.answers)
        if not life.random_player and self.home():
            from lifepath.rule_systems.local.lacks import leaning_on

            # A system with worlds of its own opens and closes their careers itself.
            careers = not self.system.own_worlds
            life.leaning = leaning_on(options.world, self.loader, careers=careers)
        if options.serving:
            from lifepath.rule_systems.duty.request import meeting_for

            life.meeting = meeting_for(self.system, self.generator, self.loader, options)

    def _prepare(self) -> None:
        """Whatever the generator must know before the options are put to it."""

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Rulebook, (self.options, self.loader.given)

    @cached_property
    def narrator(self) -> Narrator:
        return self.narrator_of(self.system.told_by(self.options))

    def narrator_of(self, books: tuple[Book, ...]) -> Narrator:
        """With only those of their phrases that fit the world."""
        from lifepath.faces.surroundings import lacking_on

        lacking = lacking_on(self.options.world)
        return narrator(books, lacking) if lacking else narrator(books)

    def home(self) -> Uwp | None:
        """The profile of the world given, unless that is only a name in the system's setting."""
        with suppress(LifepathError):
            return split_world(self.options.world)[1] if self.options.world else None
        return None

    def remarks(self) -> list[str]:
        """What to tell whoever asked for these lives, about their world."""
        if (home := self.home()) and home.population == 0:
            return [
                f"{self.options.world} is empty: its population digit is 0. It is used because "
                "you named it, and a random draw would skip it."
            ]
        return []

    def for_life(self, seed: int, index: int) -> "Rulebook":
        """The rulebook that plays this life: itself, unless each life has a world of its own."""
        return self

    def services(self) -> dict[str, Option]:
        """The careers by name and alias, without any schools."""
        schools = self.generator.schools()
        return {n: each for n, each in self.generator.careers().items() if each not in schools}

    def ranks(self) -> Ranks:
        return self.system.careers.ranks(self.loader, self.switches)

    def play(self, seed: int, index: int, *, story: bool = True) -> Character:
        """Life number `index` of a seed. Without the story it has no events and no record."""
        self.generator.life.logging = story
        self.generator.run(seed, index)
        return self.character()

    def character(self, undos: int = 0, *, story: bool = True) -> Character:
        """The life just played, or paused."""
        life, options = self.generator.life, self.options
        character = snapshot(self.generator, options.system, options.name, options.gender)
        forms = self.generator.feminine_ranks
        if forms and (self.past or character).gender == "female":
            give_feminine_ranks(character, life.events if life.logging else [], forms)
        if nobility := self.system.scores.nobility:
            character.title = nobility.title_of(character)
        if self.loader.packs:
            from lifepath.rule_systems.meanings import keep_house_meanings

            keep_house_meanings(character, self.loader)
        if story and life.logging:
            self._tell(character, undos)
        return character

    @cached_property
    def _rules_version(self) -> str:
        return self.system.rules_version(self.loader, self.options)

    @cached_property
    def _face_of(self) -> Callable[[Character], Face]:
        """Imported once, and only for a life with its story."""
        from lifepath.faces.making import face_of

        return face_of

    def _tell(self, character: Character, undos: int) -> None:
        life = self.generator.life
        character.face = self._face_of(character)
        self.narrator.narrate(life.events, life.seed + life.index)
        character.events = life.events
        character.record = Record(
            rules=self._rules_version,
            options=self.options,
            inputs=life.inputs,
            packs={pack.name: pack.digest for pack in self.loader.packs},
            undos=undos,
            typed_dice=life.typed,
        )
