"""Between a life in play and a stored character."""

from typing import Final, cast, final

from mypy_extensions import i64, mypyc_attr

from lifepath.engine.data.character import FORMAT, CareerLine, Character, Fate
from lifepath.engine.data.state import Kit, longevity_of
from lifepath.engine.entries import ITEM, Entry, fact, skill
from lifepath.engine.generator import Generator
from lifepath.engine.names import make_name, noble_title
from lifepath.engine.traveller import FATES, SOC, Traveller


def snapshot(generator: Generator, system: str, name: str, gender: str) -> Character:
    """The sheet of the life just played, or paused, without its title, events and record."""
    life = generator.life
    character = sheet_of(life.pc, system, name, gender)
    character.seed = life.seed
    character.index = life.index
    generator.annotate(character)
    if life.pc.met and life.meeting is not None:
        Kit(life.meeting.kit).store(character)
    character.name, character.gender = _named(generator, name, gender, character.people)
    return character


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Sketch:
    """A life with one career at most and nothing to add, in a fraction of a snapshot's time.

    Where a `Character` has the same field, it means the same, so one function can read either.
    """

    def __init__(self, generator: Generator, system: str, name: str, gender: str) -> None:
        life, pc = generator.life, generator.pc
        name, gender = _named(generator, name, gender, pc.race)
        self.system: Final = system
        self.seed: Final = int(life.seed)
        self.index: Final = int(life.index)
        self.name: Final = name
        self.gender: Final = gender
        self.title: Final = noble_title(pc.stats[SOC], gender)
        self.age: Final = int(pc.age)
        self.alive: Final = pc.alive()
        self.fate: Final = FATES[pc.fate]
        self.cash: Final = int(pc.cash)
        self.pension: Final = int(pc.pension)
        self.debt: Final = int(pc.debt)
        self.benefits: Final = [benefit.name for benefit in pc.benefits]
        self.careers: Final = pc.careers  # until the next life
        self.pc: Final = pc


AnySheet = Sketch | Character


def _named(generator: Generator, name: str, gender: str, people: str) -> tuple[str, str]:
    """The name and gender that were given, or else made-up ones."""
    if name and gender:
        return name, gender
    made, gender = name_for(generator, gender, people)
    return name or made, gender


def name_for(generator: Generator, gender: str, people: str) -> tuple[str, str]:
    """The made-up name and gender of the life just played, were it of that people."""
    life = generator.life
    return make_name(life.seed, life.index, gender, people, generator.names.get(people))


def skills_by_name(pc: Traveller) -> list[Entry]:
    """For so few, compiled, this is much quicker than `sorted`."""
    skills: list[Entry] = []
    for held in pc.skills:
        place: i64 = len(skills)
        skills.append(held)
        while place and held.name < skills[place - 1].name:
            skills[place] = skills[place - 1]
            place -= 1
        skills[place] = held
    return skills


def sheet_of(pc: Traveller, system: str, name: str, gender: str) -> Character:
    initial: dict[str, int] = {}
    characteristics: dict[str, int] = {}
    for stat, label in enumerate(pc.names):
        initial[label] = pc.initial[stat]
        characteristics[label] = pc.stats[stat]
    character = Character(
        FORMAT,
        system,
        None,
        None,
        name,
        gender,
        pc.age,
        pc.alive(),
        cast(Fate, FATES[pc.fate]),
        initial,
        characteristics,
        {held.name: int(pc.level(held)) for held in skills_by_name(pc)},
        pc.cash,
        pc.pension,
        [benefit.name for benefit in pc.benefits],
        [
            CareerLine(s.name, s.terms, s.years, s.rank, s.title, s.drafted, s.ended, s.employer)
            for s in pc.careers
        ],
        "",
        pc.debt,
        pc.birthworld or None,
        pc.homeworld or None,
        pc.race or None,
    )
    for counted in pc.facts:
        if pc.count(counted):
            character.facts[counted.name] = pc.count(counted)
    for each in pc.particulars:
        character.particulars.setdefault(each.kind, []).append(each.shown())
    return character


def restore(pc: Traveller, character: Character) -> None:
    """Load a stored character, for a later chapter of its life."""
    pc.reset()
    for stat, label in enumerate(pc.names):
        pc.stats[stat] = character.characteristics[label]
        pc.initial[stat] = character.initial.get(label, pc.stats[stat])
    for name, level in character.skills.items():
        pc.set_level(skill(name), level)
    for name, amount in character.facts.items():
        pc.add(fact(name), amount)
    for kind, texts in character.particulars.items():
        for text in texts:
            pc.note(kind, text)
    for line in character.careers:
        service = pc.join(line.name)
        service.terms, service.years, service.rank = line.terms, line.years, line.rank
        service.title, service.employer = line.title, line.employer
        service.drafted, service.ended = line.drafted, line.ended
        pc.terms += line.terms
    pc.benefits.extend([Entry(name, ITEM) for name in character.benefits])
    pc.fate = FATES.index(character.fate)
    pc.age = character.age
    pc.aged_to = character.age
    pc.cash, pc.debt, pc.pension = character.cash, character.debt, character.pension
    pc.birthworld = character.birthworld or ""
    pc.homeworld = character.homeworld or ""
    pc.race = character.race or ""
    pc.brought = character.skills
    longevity = longevity_of(character)
    pc.aging_delay, pc.aging_dm, pc.aging_cause = longevity.delay, longevity.dm, longevity.cause
