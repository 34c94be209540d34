"""Where two lives may have crossed. Calendar years come from ages and birth days."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import groupby, product
from pathlib import Path
from random import Random
from typing import NamedTuple

from lifepath.engine.data.character import Character
from lifepath.engine.traveller import ADULT
from lifepath.shipped import read_toml
from lifepath.text.dates import YEAR
from lifepath.text.naming import fold

IN_PASSING = "crossed paths with"  # the slightest kind of meeting


class Overlap(NamedTuple):
    kind: str  # of link
    year: int
    text: str


class Stint(NamedTuple):
    """Calendar years in a service or school, up to but not including `end`."""

    name: str
    start: int
    end: int
    school: bool = False


class Chronology:
    """One life, laid on the calendar."""

    def __init__(self, character: Character, year: int) -> None:
        self.name, born = character.name, character.birth_day
        self.born = year - character.age if born is None else born // YEAR
        self.birthworld = character.birthworld or character.homeworld or ""
        self.worlds = [each for each in (character.birthworld, character.homeworld) if each]
        self.stints = [
            each._replace(start=self.born + each.start, end=min(self.born + each.end, year))
            for each in _stints(character)
            if each.start < min(each.end, character.age)
        ]
        self.postings = {
            (self.born + each.age, fold(each.career), each.assignment)
            for each in character.life_events
            if each.career and each.assignment
        }


def _stints(character: Character) -> Iterator[Stint]:
    """By age. Careers that the story does not tell of follow on from the last that it does."""
    untold, end = [line for line in character.careers if line.years], ADULT
    services = {line.name for line in character.careers}
    for name, run in groupby(
        (e for e in character.life_events if e.career), lambda e: e.career or ""
    ):
        ages = [event.age for event in run]
        start, last = min(ages), max(ages)
        due = start + untold[0].years if untold and untold[0].name == name else 0
        if due and (last > start or due >= character.age):  # or else it only refused them
            last = max(last, start + untold.pop(0).years)
        if last > start:
            yield Stint(name, start, end := last, name not in services)
    for line in untold:
        yield Stint(line.name, end, end := end + line.years)


def _shared(a: Stint, b: Stint) -> range:
    return range(max(a.start, b.start), min(a.end, b.end))


def _during(years: range) -> str:
    return f"in {years.start}" if len(years) == 1 else f"from {years.start} to {years.stop}"


def _in_service(one: Chronology, other: Chronology) -> Iterator[Overlap]:
    both = f"{one.name} and {other.name}"
    same = [(a, b) for a, b in product(one.stints, other.stints) if fold(a.name) == fold(b.name)]
    same.sort(key=lambda pair: -len(_shared(*pair)))
    for a, b in same:
        if (years := _shared(a, b)) and a.school:
            text = f"{both} were both students ({a.name}) {_during(years)}."
            yield Overlap("studied with", years.start, text)
        elif years:
            text = f"{both} were both in the {a.name} career {_during(years)}"
            posts = (p for p in one.postings & other.postings if p[1] == fold(a.name))
            if post := min((p for p in posts if p[0] in years), default=None):
                text += f", and had the same assignment in {post[0]}: {post[2]}"
            yield Overlap("served with", years.start, text + ".")
    if same and not _shared(*same[0]):
        a, b = same[0]
        (left, first), (came, second) = sorted(
            [(a, one.name), (b, other.name)], key=lambda each: each[0].start
        )
        text = (
            f"{first} left the {a.name} {'course' if a.school else 'career'} in {left.end} and "
            f"{second} began it in {came.start}, so they may know the same people."
        )
        yield Overlap("has old comrades in common with", came.start, text)


def _at_home(one: Chronology, other: Chronology) -> Iterator[Overlap]:
    both, later = f"{one.name} and {other.name}", max(one.born, other.born)
    young = range(later, min(one.born, other.born) + ADULT)
    for world in one.worlds:
        if fold(world) in map(fold, other.worlds):
            if young and fold(world) == fold(one.birthworld) == fold(other.birthworld):
                text = f"{both} were both children on {world} {_during(young)}."
                yield Overlap("grew up with", later, text)
            else:
                yield Overlap("shares a world with", later, f"{both} have both lived on {world}.")
            return


@cache
def _meetings() -> tuple[list[str], dict[str, list[str]]]:
    """The chance meetings that suit anyone, and those of each career."""
    read = read_toml(Path(__file__).with_name("crossings.toml"))
    headed = read["careers"].items()
    return read["anyone"], {fold(n): lines for names, lines in headed for n in names.split(",")}


def _in_passing(one: Chronology, other: Chronology, told: Counter[str]) -> Iterator[Overlap]:
    """A meeting that either's work suggests, unless the party has had all of those."""
    pairs = product(one.stints, other.stints)
    for a, b in sorted(pairs, key=lambda pair: -len(_shared(*pair)))[:1]:
        if years := _shared(a, b):
            anyone, by_career = _meetings()
            ways = [(line, one, other) for line in by_career.get(fold(a.name), ())]
            ways += [(line, other, one) for line in by_career.get(fold(b.name), ())]
            Random(f"{one.name} {other.name}").shuffle(ways)
            ways += [(line, one, other) for line in anyone]
            line, first, second = min(ways, key=lambda way: told[way[0]])
            told[line] += 1
            when = _during(years) if len(years) == 1 else f"at some time {_during(years)}"
            text = f"{line.format(one=first.name, other=second.name)}, {when}."
            yield Overlap(IN_PASSING, years.start, text)


def overlaps(one: Chronology, other: Chronology, told: Counter[str]) -> list[Overlap]:
    """The best of each kind. The same years alone count only where there is nothing better.

    `told` counts the chance meetings that other pairs were given.
    """
    found: dict[str, Overlap] = {}
    shared = [*_in_service(one, other), *_at_home(one, other)]
    for each in shared or _in_passing(one, other, told):
        found.setdefault(each.kind, each)
    return list(found.values())
