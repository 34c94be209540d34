"""Building the justice tables from their files, with every name checked."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import get_args

from lifepath.engine.entries import Option, Table
from lifepath.engine.uwp import EHEX
from lifepath.justice import schema
from lifepath.rule_systems.common.vocabulary import Vocabulary
from lifepath.tables.books import Place
from lifepath.tables.loader import Loader, spread
from lifepath.text.naming import find, fold, suggest

LINES: tuple[schema.Line, ...] = get_args(schema.Line)
STATES = "0123456789A"  # the governments that 2D-2 can give

_Row = schema.Presence | schema.Reaction | schema.Verdict | schema.Waiting


def _table(loader: Loader, section: str, title: str, rows: Sequence[_Row]) -> Table[Option]:
    edges = [edge for row in rows for edge in (row.min, row.max) if edge is not None]
    low, high = min([2, *edges]), max([12, *edges])
    spread_out = spread(loader, ("justice", section), rows, low, high)
    return Table(title, [Option(row.result) for row in spread_out], dice=2, low=low)


class Laws:
    """Load them with `loader.load(Laws)`."""

    def __init__(self, loader: Loader) -> None:
        self._loader = loader
        self.weapons = loader.load(Vocabulary).weapons
        self.book = book = loader.read("justice", schema.Sections)
        self.presence = _table(loader, "presence", "Law encounters", book.presence)
        self.reaction = _table(loader, "reaction", "Police reaction", book.reaction)
        self.verdict = _table(loader, "verdict", "Verdicts", book.verdict)
        self.waiting = _table(loader, "waiting", "Detention", book.waiting)
        self.crimes, self.courts = book.crimes, book.courts
        self.governments = {code.upper(): each for code, each in book.governments.items()}
        self.kits = sorted(book.kit.values(), key=lambda kit: kit.tech)

        self._crime_names: dict[str, str] = {}
        for name, crime in book.crimes.items():
            crime.title = crime.title or name.replace("-", " ")
            self._crime_names |= dict.fromkeys((crime.title, *crime.aliases), name)
            if "," in name:
                loader.fault(("justice", "crimes", name), "has a comma in its name. Remove it.")
        self._crime_names |= {name: name for name in book.crimes}
        self.patrons = {
            fold(each): (like, patron.row - 1)
            for patron in book.patrons.values()
            for like in patron.like
            for each in (like, like.removeprefix("a "))
        } | {
            fold(each): (name, patron.row - 1)
            for name, patron in book.patrons.items()
            for each in (*patron.aliases, name)
        }

        if self.kits[0].tech:
            loader.fault(
                ("justice", "kit"), "has nothing for tech level 0. Add a kit with tech = 0."
            )
        for name, punishment in book.punishments.items():
            self._check_punishment(("justice", "punishments", name), punishment)
            if punishment.kind == "choice":
                loader.fault(("justice", "punishments", name), "cannot itself be a choice.")
        for name, court in book.courts.items():
            self._check_court(("justice", "courts", name), court)
        for code, government in book.governments.items():
            self._check_government(("justice", "governments", code), government)
        if all(self.governments[code].divided for code in STATES):
            loader.fault(("justice", "governments"), "0 to A are all divided. Give one a court.")

    def knowing(self, crimes: Mapping[str, schema.Crime]) -> "Laws":
        """These laws, with crimes that a warrant names and the tables no longer list."""
        laws = copy(self)
        laws.crimes = self.crimes | {n: c for n, c in crimes.items() if n not in self.crimes}
        laws._crime_names = {name: name for name in crimes} | self._crime_names
        return laws

    def crime_named(self, name: str) -> str:
        if fold(name) not in map(fold, self._crime_names):
            return find(name, {each: each for each in self.crimes}, "crime", "crime")
        return find(name, self._crime_names, "crime", "crime")

    def worst(self, crimes: Iterable[str]) -> str:
        """The charge that several come to: the first of those with the lowest DM."""
        return min(filter(None, crimes), key=lambda name: self.crimes[name].dm, default="")

    def kit_at(self, tech: int) -> schema.Kit:
        return [kit for kit in self.kits if kit.tech <= tech][-1]

    def banned(self, weapons: Iterable[str], law: int) -> list[str]:
        bans = {name: self.weapons[name].banned_at for name in weapons if name in self.weapons}
        return [name for name in weapons if (ban := bans.get(name)) is not None and ban <= law]

    def _known(self, place: Place, name: str, known: Iterable[str], kind: str) -> str:
        """A name as its own entry spells it, or "" after noting the fault."""
        spelt = {fold(each): each for each in known}
        if fold(name) not in spelt:
            self._loader.fault(place, f"{name!r} is no {kind}. {suggest(name, spelt.values())}")
        return spelt.get(fold(name), "")

    def _check_punishment(self, place: Place, each: schema.Punishment) -> None:
        fault = self._loader.fault
        named = self.book.punishments
        each.choices = [self._known(place, name, named, "punishment") for name in each.choices]
        if (each.kind == "choice") != bool(each.choices):
            fault(place, 'kind = "choice" and a list of choices go together.')
        if each.kind in ("prison", "labour", "fine") and not each.dice:
            fault(place, f"a punishment of kind {each.kind} needs dice.")
        if each.multiplied and each.dice != 2:
            fault(place, "multiplied takes dice = 2.")

    def _check_court(self, place: Place, court: schema.Court) -> None:
        fault = self._loader.fault
        trying = [name for name, c in self.courts.items() if not (c.waits_for or c.with_patron)]
        if court.waits_for:
            court.waits_for = self._known(place, court.waits_for, trying, "court that tries cases")
        elif court.with_patron:
            court.with_patron = self._known(
                place, court.with_patron, trying, "court that tries cases"
            )
            if court.summary is None:
                fault(place, "needs a summary punishment for those who have no patron.")
        else:
            for verdict, sentences in (("harsh", court.harsh), ("lenient", court.lenient)):
                if "any" not in sentences and (gaps := [x for x in LINES if x not in sentences]):
                    fault(place, f"has no {verdict} sentence for {gaps[0]}. Add {verdict}.any.")
        if court.waits_for and court.with_patron:
            fault(place, "has both waits_for and with_patron. Keep one.")
        for each in (*court.harsh.values(), *court.lenient.values(), court.summary):
            if each is not None:
                self._check_punishment(place, each)

    def _check_government(self, place: Place, government: schema.Government) -> None:
        fault = self._loader.fault
        if len(place[2]) != 1 or place[2].upper() not in EHEX:
            fault(place, "is not a government digit. Name it with one of 0-9 or A-Z.")
        government.courts = [self._known(place, c, self.courts, "court") for c in government.courts]
        if bool(government.courts) + bool(government.ruled_as) + government.divided != 1:
            fault(place, "needs exactly one of courts, ruled_as and divided.")
        if len(government.courts) not in (0, 1, 6):
            fault(place, "needs one court, or six for a die to pick from.")
        if government.ruled_as:
            free = [code for code, each in self.governments.items() if each.courts]
            government.ruled_as = self._known(
                place, government.ruled_as, free, "government with courts"
            )
