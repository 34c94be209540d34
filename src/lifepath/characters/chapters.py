"""Going on with a character: a further chapter of one life, stored as an amendment."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import takewhile
from operator import attrgetter
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from lifepath.characters.amendments import lived_on, taken_back
from lifepath.characters.arrival import (
    arrival,
    careers_served,
    cash_rolls,
    jailed_since_working,
    job_of,
    latest_events,
    mortgage,
    off_the_job,
    without_kit,
)
from lifepath.characters.checking import check_character
from lifepath.engine.data import history
from lifepath.engine.data.character import Character
from lifepath.engine.data.position import position_of
from lifepath.engine.data.record import Options, Record
from lifepath.engine.data.state import filled_in
from lifepath.engine.entries import Entry
from lifepath.engine.generator import Generator
from lifepath.engine.later import Later
from lifepath.engine.overlay import Overlay
from lifepath.engine.reliving import Leg, Reliving
from lifepath.engine.replay import Paused, Replay
from lifepath.engine.sequel import Sequel, tell_of_chapter
from lifepath.engine.snapshot import restore, sheet_of
from lifepath.engine.traveller import ADULT, TERM, Traveller
from lifepath.engine.uwp import split_world
from lifepath.errors import LifepathError
from lifepath.faces.making import face_of
from lifepath.rule_systems import SYSTEMS
from lifepath.rule_systems.rulebook import Rulebook, check_seed, choose_switches
from lifepath.rule_systems.system import GOING_ON, System, system_named, system_of
from lifepath.tables.books import Book, Pack, tables_digest
from lifepath.tables.loader import Loader, loader_for
from lifepath.tables.words import Narrator
from lifepath.text.naming import lookup

VERSION = 2  # of the rules for going on. Raise it when a record would give another chapter.
MOST_RELIVED = 20  # chapters in a row; the next goes on from the sheet

_FIXED = ("name", "gender", "upp", "abilities", "race", "level")  # options that make a new person
_happened = attrgetter("step", "age", "dice", "dice_total", "dm", "target", "outcome", "amount")
_beyond_amending = attrgetter("careers", "homeworld", "race", "xp")


class ChapterRecord(Record, kw_only=True, omit_defaults=True):
    """What a chapter's amendment keeps for replay."""

    seed: int
    index: int
    relived: bool = False  # it rests on a replay of the chapter before it


def record_of(chapter: history.Amendment) -> ChapterRecord:
    try:
        return msgspec.convert(chapter.record, ChapterRecord)
    except msgspec.ValidationError as error:
        raise LifepathError(f"A chapter's record is damaged: {error}.") from None


def latest_record(character: Character) -> tuple[Character | None, Record | None, int, int]:
    """Of a life in play: the sheet that it went on from, if any, and its record, seed and index."""
    if not character.amendments:
        return None, character.record, character.seed or 0, character.index or 0
    record = record_of(character.amendments[-1])
    return taken_back(character), record, record.seed, record.index


def at_home(options: Options, packs: Sequence[Pack], past: Character) -> Options:
    """The options of a chapter that names no world, and so is lived on the stored homeworld."""
    system, loader, name = system_named(options.system), loader_for(packs), past.homeworld or ""
    if "world" not in system.offer.takes:
        return options
    records = [past.record, *(record_of(each) for each in past.chapters if each.record)]
    for record in filter(None, reversed(records)):
        lived = record.options
        if lived.system in SYSTEMS and (own := system_named(lived.system).own_worlds):
            label, rows = own.homeworlds(loader).home(lived, name)
            if label and not system.own_worlds:
                return replace(options, world=label)
            if label and system.own_worlds and name not in system.offer.choices(loader)["world"]:
                return replace(options, world=label, sector_rows=rows)
    with suppress(LifepathError):  # a typed sheet may give only a name
        if not system.own_worlds and split_world(name):
            return replace(options, world=name)
    return options


def rulebook_for(options: Options, packs: Sequence[Pack], past: Character | None) -> Rulebook:
    return Rulebook(options, packs) if past is None else Chapter(options, packs, past)


def _leaving(options: Options, past: Character | None) -> System | None:
    """The other system in which the character has a job to muster out of."""
    if past is None or job_of(past) is None or system_of(past) is system_named(options.system):
        return None
    return system_of(past)


def books_for(options: Options, past: Character | None) -> tuple[Book, ...]:
    """Those whose tables and words make a life or a chapter, the system's own last."""
    own, former = system_named(options.system).told_by(options), _leaving(options, past)
    return (*(book for book in former.books if book not in own), *own) if former else own


def rules_for(options: Options, past: Character | None, loader: Loader | None = None) -> str:
    """Changes when the procedure or the tables of a life or a chapter do."""
    system, former = system_named(options.system), _leaving(options, past)
    if past is None:
        return system.rules_version(loader, options)
    edition = loader and loader.edition
    digest = edition.digest if edition else tables_digest(books_for(options, past))
    leaving = f"+{former.name}-{former.version}" if former else ""
    return f"{system.name}-{system.version}-{digest}{leaving}+chapter-{VERSION}"


class Rehearsal(msgspec.Struct):
    """A character's latest chapter, or its first life, played again from the record."""

    book: Rulebook  # its generator stands where that chapter ended
    sheet: Character
    tape: list[int]


def _rehearsal(past: Character, packs: Sequence[Pack]) -> Rehearsal | None:
    """None unless the record, under these rules and packs, still gives the stored events."""
    relived = takewhile(lambda each: each.record.get("relived"), reversed(past.chapters))
    if len(list(relived)) >= MOST_RELIVED:
        return None
    with suppress(LifepathError, Paused):
        before, record, seed, index = None, past.record, past.seed or 0, past.index or 0
        if past.chapters:
            ended = past
            while not isinstance(ended.amendments[-1], history.Chapter):
                ended = taken_back(ended)
            before, record, seed, index = latest_record(ended)
        if record is None or record.options.system != past.system:
            return None
        check_seed(seed, index)
        book = rulebook_for(record.options, packs, before)
        replay = book.generator.life.source = Replay(record.inputs, True, True)
        tape = replay.tape = []
        sheet = book.play(seed, index)
        if [*map(_happened, latest_events(sheet))] == [*map(_happened, latest_events(past))]:
            return Rehearsal(book, sheet, tape)
    return None


def _refuse_without_packs(past: Character, packs: Sequence[Pack]) -> None:
    """A job that was held under house rules would go on under others, and nobody would know."""
    last = past.chapters[-1] if past.chapters else None
    record = past.record if last is None else record_of(last) if last.record else None
    given = {pack.name.casefold() for pack in packs}
    if missing := [
        name for name in (record.packs if record else ()) if name.casefold() not in given
    ]:
        raise LifepathError(
            f"{past.name} is serving under the pack {missing[0]}.",
            "packs",
            "give that pack too",
            "muster out first, with {terms=0}",
        )


class Chapter(Rulebook):
    """A rulebook whose every life begins from one stored sheet, and is added to it.

    One who stays in the job is relived from the record, if that can be done, and so never stops.
    Anyone else goes on from the sheet and the system's state, mustering out first of any job.
    """

    past: Character
    generator: Later

    def __init__(self, options: Options, packs: Sequence[Pack], past: Character) -> None:
        check_character(past)
        system, origin = system_named(options.system), system_of(past)
        _refuse_misfit(past, system, options)
        self.past = past
        self._job = job = job_of(past)
        self._jailed = job is not None and jailed_since_working(past)
        self._may_stay = bool(job) and origin is system and options.terms != 0 and not self._jailed
        if self._may_stay:
            _refuse_without_packs(past, packs)
        partial = origin.sheet.state.is_partial(past)
        self._earlier = earlier = _rehearsal(past, packs) if self._may_stay or partial else None
        self._sheet = off_the_job(past) if self._jailed or not job else without_kit(past)
        if earlier:
            self._sheet = filled_in(self._sheet, earlier.sheet, [origin.sheet.state.added])
            if self._may_stay:
                options = replace(options, rules=earlier.book.options.rules | options.rules)
        self._cash_rolls, self._guessed = cash_rolls(past)
        self._mortgage = mortgage(past)
        super().__init__(options, packs)
        if options.terms is not None:
            unbegun = job is not None and job.terms > 0 and job.terms * TERM - job.years >= TERM
            self.generator.life.terms_asked += past.terms - 1 if unbegun else past.terms

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return Chapter, (self.options, self.loader.given, self.past)

    @property
    def relived(self) -> bool:
        return self._earlier is not None

    @cached_property
    def narrator(self) -> Narrator:
        return self.narrator_of((GOING_ON, *books_for(self.options, self.past)))

    @cached_property
    def _rules_version(self) -> str:
        return rules_for(self.options, self.past, self.loader)

    # Deciding how it begins

    def _prepare(self) -> None:
        own: Generator = self.generator
        self._arrival = arrival(self._sheet, self.system, self.loader)
        self._income = self._arrival.income
        self._served = careers_served(self.past, own.careers(), self)
        self._stays = self._may_stay and self._asks_for_job(own)
        self._reliving = self._relive(own.sequel) if self._stays else None
        if why := self._refusal(own):
            name = self.past.name
            raise LifepathError(f"{name} cannot go on in {self.system.name}: {why}.", "past")
        if self._reliving:
            self.generator = Later(self._reliving.generator, self._reliving.live, self._collect)
            self.generator.sheet = self._arrival.sheet
        else:
            self.generator = Later(own, self._live, self._collect)
            self.generator.former = self._former(own)
        life = self.generator.life
        life.source = life.meeting = life.leaning = None
        life.standing, life.logging, life.later = {}, False, True

    def _asks_for_job(self, own: Generator) -> bool:
        """Any other career that is asked for ends it. A school can wait for the end of a term."""
        asked = [lookup(name, own.careers()) for name in self.options.careers]
        if not asked or asked[0] in own.schools():
            return True
        return any(each and self._job and each.name == self._job.name for each in asked)

    def _relive(self, aims: Sequel | None) -> Reliving | None:
        """None where the rules or the world are to change, which a life in play cannot do."""
        earlier, past = self._earlier, self.past
        if earlier is None or not earlier.book.generator.pc.met:
            return None
        book, home = earlier.book, at_home(Options(system=past.system), self.loader.given, past)
        if (
            book.switches != self.switches
            or self.options.world not in ("", home.world, past.homeworld)
            or _beyond_amending(earlier.sheet) != _beyond_amending(past)
        ):
            return None
        since = Overlay(without_kit(earlier.sheet), self._sheet, self._entries(self.system))
        rules = book.generator
        leg = Leg(rules.life, earlier.tape, None, since)
        if not isinstance(book, Chapter):
            reliving = Reliving(rules, rules.live, [leg], self._resume)
        elif (before := book._reliving) is None:
            reliving = Reliving(book.generator.own, book._live, [leg], self._resume)
        else:
            reliving = Reliving(before.generator, before.opening, [*before.legs, leg], self._resume)
            reliving.first_aims = before.first_aims
        if isinstance(book, Chapter):
            leg.closing = book._collect
        if self.options.careers and self.options.careers != book.options.careers:
            leg.next_aims = aims
        if len(reliving.legs) == 1:
            first = replace(book.options, rules=book.switches)
            reliving.first_aims = self.system.build(self.loader, first).sequel
        return reliving

    def _refusal(self, own: Generator) -> str:
        if own.sequel is None:
            return "" if self._reliving else "it has no rule for taking anybody in"
        if self._job and system_of(self.past) is self.system and self.options.terms == 0:
            return ""
        self._load(own.pc, self._arrival.sheet, self.system)
        own.sequel.recall(self._arrival.sheet)
        if (job := own.pc.job()) and not (self._stays and own.sequel.knows(job)):
            job.ended = "left"
        return own.sequel.refusal()

    def _former(self, own: Generator) -> Generator | None:
        """The rules of the job that the character leaves for this system, on the same `Life`."""
        former = _leaving(self.options, self.past)
        if former is None or former.careers.build_on is None or self._jailed:
            return None
        records = [self.past.record, *(record_of(e) for e in self.past.chapters if e.record)]
        last, known = records[-1], former.offer.rules()
        given = last.options.rules if last and last.options.system == former.name else {}
        rules = {name: value for name, value in given.items() if value in known.get(name, ())}
        options = Options(system=former.name, rules=choose_switches(former, rules))
        options = at_home(options, self.loader.given, self.past)
        return former.careers.build_on(self.loader, options, own.life)

    def _entries(self, system: System) -> dict[str, Entry]:
        """The benefits that a system knows, so that a repeat is known for one."""
        if system.name not in self._known:
            words = system.words.vocabulary(self.loader)
            named = words.skills | words.benefits
            self._known[system.name] = {n: each for n, each in named.items() if each.name == n}
        return self._known[system.name]

    @cached_property
    def _known(self) -> dict[str, dict[str, Entry]]:
        return {}

    # Each life

    def _load(self, pc: Traveller, sheet: Character, system: System) -> None:
        restore(pc, sheet)
        pc.cash_rolls, pc.former = self._cash_rolls, self._served
        known = self._entries(system)
        for place, held in enumerate(pc.benefits):
            pc.benefits[place] = known.get(held.name, held)
        if ship := pc.noted("ship"):
            ship.amount = self._mortgage

    def _say(self, outcome: str, what: str = "", amount: int = 0) -> None:
        tell_of_chapter(self.generator.life, "", outcome, what, amount)

    def _open(self) -> None:
        life, pc = self.generator.life, self.generator.pc
        if life.meeting is None:
            life.terms_planned = max(pc.terms, (pc.age - ADULT) // TERM) + life.terms_planned // 2
        if not life.logging:
            return
        self._say("began", self.system.title)
        if self._sheet.particulars.get("kit") != self.past.particulars.get("kit"):
            self._say("handed_in")
        if savings := self.past.cash - self._sheet.cash:
            self._say("set_aside", "", savings)

    def _resume(self) -> None:
        """At the meeting of a life that is being relived."""
        self._open()
        tell_of_chapter(self.generator.life, self.generator.pc.careers[-1].name, "resumed")

    def _live(self) -> None:
        """From the sheet."""
        later, come = self.generator, self._arrival
        life, pc, sequel = later.life, later.pc, later.own.sequel
        assert sequel is not None
        life.reached = self.past.age
        if later.former:
            self._hand_to(later.former, self._sheet, system_of(self.past))
            self._open()
            self._tell_guess()
            come = arrival(self._muster_out(later.former), self.system, self.loader)
            rolls, ship = pc.cash_rolls, pc.noted("ship")
            self._hand_to(later.own, come.sheet, self.system)
            pc.cash_rolls = rolls
            if ship and (same := pc.noted("ship")):
                same.amount = ship.amount
        else:
            self._hand_to(later.own, come.sheet, self.system)
            self._open()
        self._income = come.income
        self._settle()
        for text in come.renamed:
            self._say("renamed", text)
        if come.siblings:
            self._say("siblings", ", ".join(f"{name}-0" for name in come.siblings))
        if not later.former:
            self._tell_guess()
        sequel.recall(come.sheet)
        job, native = pc.job(), system_of(self.past) is self.system
        if job is None:
            sequel.seek_work()
        elif self._jailed or not (native and sequel.knows(job)):
            job.ended = "jailed" if self._jailed else "left"
            tell_of_chapter(life, job.name, "jailed" if self._jailed else "quit")
            sequel.seek_work()
        elif self._stays:
            sequel.serve_on(job)
        else:
            sequel.leave_job(job)
            if self.options.terms != 0:
                sequel.seek_work()

    def _hand_to(self, rules: Generator, sheet: Character, system: System) -> None:
        self.generator.ruling, self.generator.sheet = rules, sheet
        self._load(rules.pc, sheet, system)

    def _tell_guess(self) -> None:
        if self._guessed:
            outcome = "guessed" if self._cash_rolls else "no_cash_rolls"
            self._say(outcome, "", self._cash_rolls)

    def _muster_out(self, former: Generator) -> Character:
        """By the system that is being left. Gives the sheet, still in that system's words."""
        life, pc, origin = former.life, former.pc, system_of(self.past)
        job = pc.job()
        assert job is not None and former.sequel is not None
        former.sequel.recall(self._sheet)
        if not former.sequel.knows(job):
            return self._sheet
        former.sequel.leave_job(job)
        life.bend(None)
        left = sheet_of(pc, self.past.system, self.past.name, self.past.gender)
        self.generator.annotate(left)
        self._keep_particulars(left, origin)
        return replace(left, amendments=self.past.amendments)

    def _settle(self) -> None:
        pc = self.generator.pc
        world = "" if self.system.own_worlds else self.options.world
        if world and pc.homeworld not in (world, split_world(world)[0] or world):
            pc.birthworld, pc.homeworld = pc.birthworld or pc.homeworld, world
            self._say("settled", world)

    def _collect(self) -> None:
        """The income that another system gave, for the years of this chapter."""
        pc = self.generator.pc
        if self._income and pc.alive() and pc.age > self.past.age:
            credits = self._income * (pc.age - self.past.age)
            pc.earn(credits)
            self._say("income", "", credits)

    # The sheet

    def _keep_particulars(self, now: Character, system: System) -> None:
        """What only `annotate` writes is added to what earlier chapters wrote."""
        for kind, held in sheet_of(self.generator.pc, "", "", "").particulars.items():
            if kind not in system.tally.sheet_only:
                now.particulars[kind] = held + [t for t in now.particulars[kind] if t not in held]

    def character(self, undos: int = 0, *, story: bool = True) -> Character:
        """The whole person, with the chapter just played or paused."""
        past, later = self.past, self.generator
        now = super().character(undos, story=story)
        record = {}
        if now.record:
            life, fields = later.life, asdict(now.record)
            kept = ChapterRecord(seed=life.seed, index=life.index, relived=self.relived, **fields)
            record = msgspec.json.decode(msgspec.json.encode(kept))
        self._keep_particulars(now, self.system if later.ruling is later.own else system_of(past))
        if self._job:  # the rules may not yet have passed the years of the term in hand
            line = now.careers[len(past.careers) - 1]
            now.age, line.years = max(now.age, past.age), max(line.years, self._job.years)
        now = replace(now, gender=past.gender, ancestry=now.ancestry or past.ancestry, face=None)
        text = f"Went on in {self.system.title}."
        entry = history.Chapter(text=text, events=now.events, record=record)
        return lived_on(replace(past, face=face_of(past)), now, entry)


def _refuse_misfit(past: Character, system: System, options: Options) -> None:
    origin, who = system_of(past), f"{past.name} cannot go on in {system.name}"
    if not past.alive:
        raise LifepathError(f"{past.name} is {past.fate}, and cannot go on.", "past")
    if held := position_of(past).held:
        raise LifepathError(
            f"{past.name} is held on {held.place}, and cannot go on until free. "
            "Add the sheet to a campaign, and advance its clock or end the case.",
            "past",
        )
    if (
        origin.sheet.dice != system.sheet.dice
        or past.characteristics.keys() != system.scores.names.keys()
    ):
        raise LifepathError(
            f"{who}: a {origin.name} sheet has other characteristics and skills. "
            f"Go on in {origin.name}.",
            "past",
        )
    for name, score in past.characteristics.items():
        if system.scores.limits and score > system.scores.limits[1]:
            raise LifepathError(
                f"{who}: {name} is {score}, and its rules stop at {system.scores.limits[1]}.",
                "past",
            )
    for field in _FIXED:
        if getattr(options, field):
            raise LifepathError(
                f"{past.name} is the same person in every chapter.", field, f"leave out {{{field}}}"
            )
    if options.age is not None and options.age < past.age:
        raise LifepathError(f"{past.name} is {past.age} already. Give a later age.", "age")
