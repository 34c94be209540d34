"""One person's sheet and cases within an action, and the one gate to their history."""

from collections.abc import Sequence

from msgspec.structs import replace

from lifepath.campaign import lifetime, roster, sheets
from lifepath.campaign.cases import whereabouts
from lifepath.campaign.cases.report import Happening
from lifepath.campaign.cases.storage import THE_PARTY, Matter, keep, last_numbers, matters
from lifepath.campaign.seeds import seed_of
from lifepath.campaign.undo_log import Transaction, encoded
from lifepath.characters.aging import AgingRecord
from lifepath.characters.amendments import amend, dated, lived_on
from lifepath.engine.data.character import Character
from lifepath.engine.data.docket import Docket, State
from lifepath.engine.data.history import AnyAmendment, CaseMoved, Warrant
from lifepath.engine.data.position import Position, position
from lifepath.engine.data.record import Event
from lifepath.justice.effects import with_cases
from lifepath.rendering.crime.plight import plight
from lifepath.tables.books import Pack
from lifepath.text.dates import YEAR, written
from lifepath.text.english import capital


class Dossier:
    """Move the cases first, and then `enter` what happened. Call `save` last.

    Each entry takes a copy of every case that has moved since the one before, so a history and the
    campaign's cases cannot differ. Those who are not on the roster have cases, but no sheet.
    """

    def __init__(
        self, tx: Transaction, member: int, told: list[Happening], cases: list[Matter] | None = None
    ) -> None:
        self.tx = tx
        self.member = member
        self.told = told
        self.day = tx.today
        self.all = matters(tx, "member = ? AND open = 1", member) if cases is None else cases
        self.all.sort(key=lambda matter: (matter.secret, abs(matter.number)))
        self._stored = {matter.id: encoded(matter) for matter in self.all}
        self._entered = {matter.number: matter.for_history() for matter in self.all}
        self._sheet: Character | None = None
        self._saved: Character | None = None

    @property
    def cases(self) -> list[Matter]:
        return [matter for matter in self.all if matter.is_open]

    def on(self, world: str, *states: State) -> list[Matter]:
        return [each for each in self.all if each.world == world and each.state in states]

    @property
    def sheet(self) -> Character | None:
        """The present sheet, whose only amendments are those that are not yet saved."""
        if self._sheet is None and self.member != THE_PARTY:
            self._sheet = self._saved = sheets.present(self.tx, self.member)
        return self._sheet

    @sheet.setter
    def sheet(self, sheet: Character) -> None:
        """For what is no amendment: a birth day, and the day that the sheet is as of."""
        self._sheet = sheet

    @property
    def position(self) -> Position:
        if (sheet := self.sheet) is None:
            return position("alive", ())
        away_until = lifetime.away_until(sheet.fate, sheet.as_of, self.day)
        return position(sheet.fate, self.all, away_until)

    def next_number(self, *, secret: bool) -> int:
        """For a new case. Known cases are counted apart, so that no gap betrays a secret one."""
        numbers = [*last_numbers(self.tx, self.member), *(each.number for each in self.all)]
        return min(numbers) - 1 if secret else max(numbers) + 1

    def save(self) -> None:
        self.enter_moved_cases()
        moved = [m for m in self.all if not m.id or self._stored[m.id] != encoded(m)]
        for matter in moved:
            keep(self.tx, matter)
            self._stored[matter.id] = encoded(matter)
        if moved and self.member != THE_PARTY:
            whereabouts.follow_custody(self.tx, self.member, position("alive", self.all))
        if self._sheet is not None and self._sheet != self._saved:
            roster.change(self.tx, self.member, self._sheet)
            self._sheet = self._saved = replace(self._sheet, amendments=[])

    # The report

    def tell(self, text: str, events: Sequence[Event] = ()) -> None:
        self.told.append(Happening(self.day, written(self.day), text, list(events)))

    def tell_plight(self, matter: Matter) -> None:
        if matter.is_open:
            self.tell(f"{matter.name} is {plight(matter, self.position)}.")

    # The history

    def write(self, name: str, entry: AnyAmendment, changed: Character | None = None) -> None:
        """Tell of something, and enter it."""
        self.tell(f"{name}: {entry.text}", entry.events)
        self.enter(entry, changed)

    def enter(self, entry: AnyAmendment, changed: Character | None = None) -> None:
        """A secret leaves no other mark: it does not even put its subject on the calendar."""
        if (sheet := self.sheet) is None:
            return
        if not entry.secret:
            sheet = lifetime.on_calendar(sheet, self.day)
        entry = with_cases(dated(entry, self.day), self._moved(entry.secret))
        self._sheet = amend(sheet, changed or sheet, entry)

    def enter_moved_cases(self) -> None:
        """Give an entry of their own to any that moved with nothing else to tell."""
        if self.member == THE_PARTY:
            return
        for secret in (False, True):
            if moved := self._unentered(secret):
                text = f"{capital('; '.join(plight(each, self.position) for each in moved))}."
                self.enter(Warrant(text=text, secret=True) if secret else CaseMoved(text=text))

    def _unentered(self, secret: bool) -> list[Docket]:
        cases = (each.for_history() for each in self.all if each.secret == secret)
        return [case for case in cases if case != self._entered.get(case.number)]

    def _moved(self, secret: bool) -> list[Docket]:
        moved = self._unentered(secret)
        self._entered |= {case.number: case for case in moved}
        return moved

    def reveal(self, matter: Matter) -> None:
        """The police act on a secret warrant, which goes on as a case that everyone knows of."""
        served = matter.for_history()
        served.close(self.day, "warrant served")
        matter.number = self.next_number(secret=False)
        if sheet := self.sheet:
            entry = Warrant(text=f"{capital(plight(served))}.", secret=True)
            self._sheet = amend(sheet, sheet, with_cases(dated(entry, self.day), [served]))

    # Their own time

    def take_stage(self, packs: Sequence[Pack] = ()) -> None:
        """They are here today, and first live any years that they spent off stage.

        By a ruling those years did not kill them: throws that would have are set aside.
        """
        if (sheet := self.sheet) is None or not sheet.alive:
            return
        sheet = lifetime.on_calendar(sheet, self.day)
        if years := lifetime.years_behind(sheet, self.day):
            passed = AgingRecord(seed=seed_of(self.member, sheet.seed, sheet.age), years=years)
            older, entry = lifetime.birthdays(sheet, passed, packs)
            if older.fate != "alive":
                older = replace(sheet, age=sheet.age + years)
                entry = replace(entry, text=f"Now {older.age}.", events=[], record={})
            entry.text = f"Lived on, off stage. {entry.text}"
            self.tell(f"{sheet.name}: {entry.text}", entry.events)
            last_birthday = lifetime.next_birthday(older) - YEAR
            entry = replace(dated(entry, sheet.as_of or 0), until=last_birthday)
            sheet = amend(sheet, older, entry)
        self._sheet = replace(sheet, as_of=max(sheet.as_of or 0, self.day))

    def live_on(self, older: Character, entry: AnyAmendment) -> None:
        """Enter a run of years, from their own today."""
        assert self.sheet is not None
        sheet = replace(lifetime.as_seen(self.sheet, self.day), away=False)
        self._sheet = lived_on(sheet, older, entry)
