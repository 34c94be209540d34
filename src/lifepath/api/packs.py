"""House rules: starting a pack from built-in tables, and checking one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from lifepath.api.catalogue import systems
from lifepath.api.hopeless import HopelessThrows
from lifepath.api.pack_trials import Alteration, TrialRun, alterations, serving_trial, trial_runs
from lifepath.api.worlds import opened_sector
from lifepath.books import BOOKS
from lifepath.engine.data.record import Options
from lifepath.errors import LifepathError, TableError
from lifepath.files import MEGABYTE, read_bytes
from lifepath.limits import LONGEST_NAME
from lifepath.missions import MISSIONS
from lifepath.missions.load import situations
from lifepath.roles import ROLES
from lifepath.roles.catalogue import catalogue
from lifepath.rule_systems import SYSTEMS
from lifepath.rule_systems.meanings import check_house_meanings
from lifepath.rule_systems.rulebook import Rulebook
from lifepath.rule_systems.system import DUTY, every_table
from lifepath.tables.books import Pack
from lifepath.tables.copying import contents, copy_of, locate
from lifepath.tables.loader import Loader, loader_for
from lifepath.tables.packs import LARGEST, pack_of
from lifepath.tables.syntax import parse_tables, typed_text
from lifepath.text.naming import plain
from lifepath.worlds.sector import Sector


class PackReport(Struct):
    """The packs are fit to use if there are no faults."""

    faults: list[str] = []
    alterations: list[Alteration] = []
    trials: list[TrialRun] = []
    warnings: list[str] = []  # of what works, but may not be meant


def read_pack(path: str | Path) -> Pack:
    """The house rules in a TOML file."""
    return parse_pack(read_bytes(path, LARGEST), Path(path).name)


def parse_pack(data: bytes, name: str = "pack.toml") -> Pack:
    """A pack from a file's bytes. Messages and records call it `name`."""
    name = plain(name)[:LONGEST_NAME]
    if len(data) > LARGEST:
        raise LifepathError(f"{name} is over the limit of {LARGEST // MEGABYTE} MB.", "packs")
    text = typed_text(data, name)
    return pack_of(BOOKS, name, parse_tables(text, name), text)


def copyable() -> dict[str, dict[str, list[str]]]:
    """What `new_pack` can copy: each book's sections, with the names in them."""
    return {name: contents(book) for name, book in BOOKS.items()}


def new_pack(
    *what: str, new_name: str = "", sector: Sector | str | Path | None = None, subsector: str = ""
) -> str:
    """The text of a pack that copies a built-in: ("Navy"), ("t20", "races"), ("aramis").

    With a sector and a subsector, it is a setting of those worlds for the system named.
    """
    place = locate(BOOKS, list(what))
    if not (sector or subsector):
        return copy_of(BOOKS, place, new_name)
    writers = {each.name: each.own_worlds.subsector_pack for each in systems() if each.own_worlds}
    if new_name or len(place) > 1 or place[0] not in writers:
        raise LifepathError(
            f"A subsector makes a whole setting: name {' or '.join(writers)} and nothing else.",
            "sector",
        )
    if not (opened := opened_sector(sector)):
        raise LifepathError("A subsector needs its sector file.", "sector", "give it as {sector}")
    if not subsector:
        raise LifepathError(
            "A setting is one subsector.", "subsector", "give its letter or name as {subsector}"
        )
    return writers[place[0]](loader_for(()), opened, subsector)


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
    books = [book for book in BOOKS.values() if any(book.name in pack.tables for pack in packs)]
    touched = [system for system in systems(chapters=True) if {*system.books} & {*books}]
    for book in books:
        with _noting(report):
            Loader(packs).read(book.name, book.schema)
    if DUTY in books:
        with _noting(report):
            report.trials.append(serving_trial(packs))
    if ROLES in books and not report.faults:
        with _noting(report):
            Loader(packs).load(catalogue)
    if MISSIONS in books and not report.faults:
        with _noting(report):
            Loader(packs).load(situations)
    for system in touched:
        with _noting(report):
            system.pages(Loader(packs))
            if system.name in SYSTEMS:
                Rulebook(Options(system=system.name), packs)
    if not report.faults:
        with _noting(report):
            Loader(packs).load(check_house_meanings)
            for table in every_table():
                table.words.vocabulary(loader_for(packs))
    if not report.faults:
        report.alterations = [each for pack in packs for each in alterations(pack)]
        hopeless = HopelessThrows()
        for system in touched:
            report.warnings += system.house_rules.warnings(loader_for(packs))
            try:
                report.trials += trial_runs(system, packs, report.alterations, hopeless)
            except Exception as error:  # finding this before a game does is what the run is for
                report.faults.append(
                    f"{', '.join(pack.name for pack in packs)}: the trial run of {system.name} "
                    f"stopped ({error!r}). Take back your changes one at a time to find the cause."
                )
        report.warnings += hopeless.warnings()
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
