"""House rules: starting a pack from built-in tables, and checking one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import Struct

from lifepath.api.rules import systems
from lifepath.engine.saved import Options
from lifepath.errors import LifepathError, TableError
from lifepath.naming import fold
from lifepath.packs import BOOKS, parse_pack, read_pack
from lifepath.packs.copying import contents, copy_of, locate
from lifepath.packs.reading import schema_of
from lifepath.rules import SYSTEMS
from lifepath.rules.rulebook import Rulebook
from lifepath.rules.shelf import Pack, Shelf
from lifepath.rules.system import System

__all__ = ["Pack", "PackReport", "check_packs", "copyable", "new_pack", "parse_pack", "read_pack"]

SEED = 1
LIVES = 100  # with the pack in force
LIVES_EACH = 200  # for each career, world or race that it names, while there are few
MOST_LIVES = 2_000
CASES = 200


class Alteration(Struct):
    book: str
    section: str
    name: str  # empty where the section is one table
    replaces: bool


class Trial(Struct):
    """A short run under the random player. `alive` is None for the law, which makes no lives."""

    system: str
    subject: str  # the career, world or race that was asked for; empty for none
    runs: int
    alive: int | None


class PackReport(Struct):
    """The packs are fit to use if there are no faults."""

    faults: list[str] = []
    alterations: list[Alteration] = []
    trials: list[Trial] = []


def copyable() -> dict[str, dict[str, list[str]]]:
    """What `new_pack` can copy: each book's sections, with the names in them."""
    return {book: contents(book) for book in BOOKS}


def new_pack(*what: str, new_name: str = "") -> str:
    """The text of a pack that copies a built-in: ("Navy"), ("t20", "races"), ("aramis")."""
    return copy_of(locate(list(what)), new_name)


def check_packs(*given: str | Path | Pack | tuple[str, bytes]) -> PackReport:
    """Check packs that are to be used together. An upload is given as (name, bytes)."""
    report, packs = PackReport(), []
    for each in given:
        with _noting(report):
            if isinstance(each, tuple):
                each = parse_pack(each[1], each[0])
            packs.append(each if isinstance(each, Pack) else read_pack(each))
    if report.faults:
        return report
    books = [book for book in BOOKS if any(book in pack.tables for pack in packs)]
    touched = [system for system in systems(chapters=True) if {*system.books} & {*books}]
    for book in books:
        with _noting(report):
            Shelf(packs).read(book, schema_of(book))
    for system in touched:
        with _noting(report):
            system.pages(Shelf(packs))
            if system.name in SYSTEMS:
                Rulebook(Options(system=system.name), packs)
    if not report.faults:
        report.alterations = [each for pack in packs for each in _alterations(pack)]
        for system in touched:
            try:
                report.trials += _trials(system, packs, report.alterations)
            except Exception as error:  # finding this before a game does is what the run is for
                report.faults.append(
                    f"{', '.join(pack.name for pack in packs)}: the trial run of {system.name} "
                    f"stopped ({error!r}). Take back your changes one at a time to find the cause."
                )
    report.faults = sorted(dict.fromkeys(report.faults), key=_position)
    return report


@contextmanager
def _noting(report: PackReport) -> Iterator[None]:
    try:
        yield
    except LifepathError as error:
        report.faults += error.faults if isinstance(error, TableError) else [str(error)]


def _position(fault: str) -> tuple[str, int]:
    source, _, line = fault.partition(": ")[0].rpartition(", line ")
    return (source, int(line)) if source and line.isdecimal() else ("\U0010ffff", 0)


def _alterations(pack: Pack) -> Iterator[Alteration]:
    for book, sections in pack.tables.items():
        built_in = contents(book)
        for section, content in sections.items():
            names = {fold(name) for name in built_in.get(section, ())}
            if names:
                yield from (Alteration(book, section, n, fold(n) in names) for n in content)
            else:
                yield Alteration(book, section, "", True)


def _trials(system: System, packs: list[Pack], altered: list[Alteration]) -> list[Trial]:
    names = list(dict.fromkeys(each.name for each in altered if each.book in system.books))
    if system.name not in SYSTEMS:
        return [Trial(system.name, "", _law_cases(packs, names), None)]
    book = Rulebook(Options(system=system.name), packs)
    choices = system.choices(book.shelf) if system.choices else {}
    careers = book.generator.careers()
    asks: list[tuple[str, dict[str, Any]]] = [(n, {"careers": (n,)}) for n in names if n in careers]
    asks += [(n, {field: n}) for field, known in choices.items() for n in names if n in known]
    each = max(min(LIVES_EACH, MOST_LIVES // max(len(asks), 1)), 2)
    trials = []
    for subject, ask in [*asks, ("", {})]:
        runs = each if subject else LIVES
        book = Rulebook(Options(system=system.name, policy="random", **ask), packs)
        alive = sum(book.play(SEED, index, story=index < 10).alive for index in range(runs))
        trials.append(Trial(system.name, subject, runs, alive))
    return trials


def _law_cases(packs: Sequence[Pack], names: list[str]) -> int:
    from lifepath.api import law
    from lifepath.engine.uwp import EHEX

    crimes = list(law.laws(packs).book.crimes)
    crimes = [name for name in names if name in crimes] or crimes
    for case in range(CASES // 2):
        world = f"C7777{EHEX[case % 16]}{EHEX[case % 11]}-9"
        law.trial(world, crimes[case % len(crimes)], seed=case, packs=packs)
        law.encounter(world, seed=case, packs=packs, run_on=True)
    return CASES
