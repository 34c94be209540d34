"""The trials of a life, with a charge for each. They are read from the events, after the fact."""

from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import blake2b
from itertools import takewhile
from pathlib import Path

import msgspec
from msgspec.structs import replace

from lifepath.engine.data.character import Character
from lifepath.engine.data.record import Event
from lifepath.engine.phrases import Phrase, phrase_key
from lifepath.faces.surroundings import surroundings
from lifepath.rule_systems.system import systems_lived
from lifepath.shipped import read_toml
from lifepath.tables.schema import Strict


class Offence(msgspec.Struct, frozen=True):
    """One trial in a life path."""

    age: int
    career: str
    charge: str  # follows "for"
    convicted: bool
    sentence: str  # empty after an acquittal
    project_made: bool  # the charge is; the verdict and sentence are always the dice's


class _Part(Strict):
    words: str
    grade: int = 1
    grave_from: int | None = None

    def grade_of(self, event: Event) -> int:
        return self.grade + (self.grave_from is not None and (event.amount or 0) >= self.grave_from)


class _Charges(Strict):
    acquittals: list[str]
    sentences: dict[str, _Part]
    stated: dict[str, str]
    charges: dict[str, tuple[str, str, str, str]]


@cache
def _book() -> _Charges:
    return msgspec.convert(read_toml(Path(__file__).with_name("charges.toml")), _Charges)


def _charge(character: Character, verdict: Event, year: list[Event], grade: int) -> str:
    """Chosen without the seed or the name, so that a players' copy or a new name keeps it."""
    lists = _book().charges
    headings = [*map(phrase_key, year), verdict.assignment, verdict.career, "any"]
    written = next(lists[each] for each in headings if each and each in lists)[grade].split(" | ")
    has = surroundings(character).has
    marked = [each.removesuffix("}").partition("{?") for each in written]
    charges = [charge for charge, _, needs in marked if not needs or has[needs]]
    key = repr((sorted(character.initial.items()), verdict.age, verdict.dice)).encode()
    return charges[int.from_bytes(blake2b(key, digest_size=4).digest()) % len(charges)]


def trials_among(character: Character, events: Sequence[Event]) -> Iterator[tuple[int, Offence]]:
    """Each trial, with the place of its verdict among the events."""
    book, guilty = (
        _book(),
        {".".join(each) for system in systems_lived(character) for each in system.tally.guilty},
    )
    verdicts = guilty.union(book.acquittals)
    start = 0
    for place, verdict in enumerate(events):
        if (key := phrase_key(verdict)) not in verdicts:
            continue
        after = takewhile(lambda e: phrase_key(e) not in verdicts, events[place + 1 :])
        parts = [(e, p) for e in (verdict, *after) if (p := book.sentences.get(phrase_key(e)))]
        words = "; ".join(Phrase(part.words).fill(event, {}) for event, part in parts)
        grade = parts[0][1].grade_of(parts[0][0]) if parts else 1
        year = [each for each in events[start:place] if each.age == verdict.age]
        charge = book.stated.get(key) or _charge(character, verdict, year, grade)
        made = key not in book.stated
        yield place, Offence(verdict.age, verdict.career or "", charge, key in guilty, words, made)
        start = place + 1


def offences(character: Character) -> list[Offence]:
    """Every trial of the life path in order, acquittals too. Later ones are amendments."""
    return [offence for _, offence in trials_among(character, character.life_events)]


def charged(character: Character, events: Sequence[Event]) -> list[Event]:
    """The character's events, with each verdict naming its charge."""
    told = list(events)
    for place, offence in trials_among(character, events) if character.facts.get("trials") else ():
        if offence.project_made:
            text = f"{told[place].text} The charge was {offence.charge}."
            told[place] = replace(told[place], text=text)
    return told


def with_charges(character: Character) -> Character:
    if not character.facts.get("trials"):
        return character
    return replace(character, events=charged(character, character.events))
