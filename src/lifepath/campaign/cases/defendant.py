"""One character's sheet and open cases, as an action moves them from state to state."""

import zlib
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from lifepath.campaign import roster, sheets
from lifepath.campaign.cases.storage import THE_PARTY, Matter, State, Waiting, keep, matters, plight
from lifepath.campaign.undo_log import Transaction, encoded
from lifepath.characters.aging import AgingRecord, grown_older
from lifepath.characters.amendments import amend
from lifepath.engine.data.character import Amendment, Character, Notice
from lifepath.engine.data.record import Event
from lifepath.engine.traveller import UNTRIED
from lifepath.justice.data import WEEK, Case, LawResult
from lifepath.justice.effects import apply
from lifepath.tables.books import Pack


class Happening(msgspec.Struct):
    """One thing that an action brought about, with any dice behind it."""

    day: int
    date: str
    text: str
    events: list[Event] = []


class Report(msgspec.Struct, omit_defaults=True):
    """What an action did. `fresh` is false where it had been done already.

    Where the clock has stopped, `waiting` is what for, and `until` the date that was asked for.
    """

    date: str
    happenings: list[Happening]
    fresh: bool = msgspec.field(default_factory=lambda: True)  # so that JSON always has it
    waiting: list[Waiting] = []
    until: str = ""

    @property
    def lines(self) -> list[str]:
        return [each.text for each in self.happenings]


def report(tx: Transaction, told: list[Happening]) -> Report:
    """End an action, whose happenings are its whole story."""
    tx.text = " ".join(each.text for each in told[:10])
    return Report(tx.date(), told)


def seed_of(*parts: object) -> int:
    """A seed that follows from its parts, so that undoing a throw is no way to throw again."""
    return zlib.crc32(repr(parts).encode())


class Defendant:
    """Call `save` last. Those who are not on the roster have cases, but no sheet."""

    def __init__(
        self, tx: Transaction, member: int, told: list[Happening], cases: list[Matter] | None = None
    ) -> None:
        self.tx = tx
        self.member = member
        self.told = told
        self.day = tx.today
        self.all = matters(tx, "member = ? AND open = 1", member) if cases is None else cases
        self._stored = {matter.id: encoded(matter) for matter in self.all}
        self._sheet: Character | None = None
        self._original: Character | None = None

    @property
    def cases(self) -> list[Matter]:
        return [matter for matter in self.all if matter.state != "closed"]

    def on(self, world: str, *states: State) -> list[Matter]:
        return [each for each in self.all if each.world == world and each.state in states]

    @property
    def sheet(self) -> Character | None:
        """The present sheet, whose only amendments are those that are not yet saved."""
        if self._sheet is None and self.member != THE_PARTY:
            self._sheet = self._original = sheets.present(self.tx, self.member)
        return self._sheet

    @property
    def amended(self) -> bool:
        return self._sheet is not self._original

    def save(self) -> None:
        for matter in self.all:
            if self._stored.get(matter.id) != encoded(matter):
                keep(self.tx, matter)
        if self._sheet is not None and self.amended:
            roster.change(self.tx, self.member, self._sheet)
            self._sheet = replace(self._sheet, amendments=[])

    # The story

    def tell(self, text: str, events: Sequence[Event] = ()) -> None:
        self.told.append(Happening(self.day, self.tx.date(self.day), text, list(events)))

    def tell_plight(self, matter: Matter) -> None:
        """Say where a case has come to, and date it."""
        matter.since = self.day
        if matter.state != "closed":
            self.tell(f"{matter.name} is {plight(self.tx, matter)}.")

    def write(
        self,
        name: str,
        kind: str,
        text: str,
        changed: Character | None = None,
        events: Sequence[Event] = (),
        notice: Notice | None = None,
    ) -> None:
        """Tell of something, and put it in the character's history."""
        self.tell(f"{name}: {text}", events)
        self.enter(kind, text, changed, events, notice)

    def enter(
        self,
        kind: str,
        text: str,
        changed: Character | None = None,
        events: Sequence[Event] = (),
        notice: Notice | None = None,
    ) -> None:
        if sheet := self.sheet:
            entry = Amendment(
                date=self.tx.date(self.day),
                kind=kind,
                text=text,
                events=list(events),
                notice=notice,
            )
            self._sheet = amend(sheet, changed or sheet, entry)

    def grow_older(self, kind: str, text: str, passed: AgingRecord, packs: Sequence[Pack]) -> None:
        if sheet := self.sheet:
            older, entry = grown_older(sheet, passed, packs)
            entry.date, entry.kind = self.tx.date(self.day), kind
            entry.text = f"{text} {entry.text}"
            self.tell(f"{sheet.name}: {entry.text}", entry.events)
            self._sheet = amend(sheet, older, entry)
            self.settle()

    def suffer(self, result: LawResult, place: int) -> None:
        """Put a result's immediate effects on the sheet."""
        if sheet := self.sheet:
            after = self._sheet = apply(sheet, result, place, self.tx.date(self.day))
            if short := after.debt - sheet.debt - result.effects[place].debt:
                self.tell(f"{sheet.name} spent Cr{short:,} more than the sheet had, and owes it.")

    def count_arrest(self, matter: Matter, sheet: Character | None) -> Character | None:
        """An arrest that ends before any court sees it is still a prior. Gives the sheet so."""
        if matter.prior or not (matter.state == "arrested" or matter.escaped):
            return sheet
        matter.prior = True
        return sheet and replace(
            sheet, facts=sheet.facts | {UNTRIED: sheet.facts.get(UNTRIED, 0) + 1}
        )

    def forgive(self, matter: Matter, credits: int) -> Character | None:
        """Strike credits from a case's debt. Gives the sheet with as much less to pay."""
        if matter.sentence is not None:
            matter.sentence.debt = max(matter.sentence.debt - credits, 0)
        return self.sheet and replace(self.sheet, debt=max(self.sheet.debt - credits, 0))

    # From state to state

    def hear(self, matter: Matter, case: Case) -> None:
        """Follow a court's word: a further wait, a sentence, or freedom."""
        matter.verdict, matter.detention, matter.sentence = case.verdict, case.detention, None
        matter.week_seed = None
        matter.edition = matter.edition if case.detention else None
        if case.detention is not None:
            matter.state, matter.due, matter.verdict = "detained", self.day + WEEK, ""
        elif case.sentence is None:
            self.close(
                matter, "left to the referee" if case.verdict == "referred" else case.verdict
            )
        else:
            matter.sentence = replace(case.sentence)
            matter.state, matter.due, matter.left = "suspended", None, case.sentence.days
            if not case.sentence.suspended:
                self.resume(matter)

    def resume(self, matter: Matter) -> None:
        """Start a sentence, or take up a case that was suspended or fled."""
        if matter.detention is not None:
            matter.detention = replace(matter.detention, released=False)
            matter.state, matter.due = "detained", self.day + WEEK
        elif matter.sentence is not None:
            matter.sentence.suspended = False
            matter.state, matter.due = "serving", self.day + matter.left
            if matter.left:
                matter.left = 0
            elif matter.sentence.death:
                self.execute(matter)
            else:
                self.let_go(matter, f"sentenced to {matter.sentence.text}")

    def let_go(self, matter: Matter, ending: str) -> None:
        """Custody is over, and any banishment begins."""
        sentence = matter.sentence
        if sentence is not None and (sentence.banished_days or sentence.banished_for_good):
            matter.state, matter.packs = "banished", []
            matter.due = None if sentence.banished_for_good else self.day + sentence.banished_days
        else:
            self.close(matter, ending)

    def execute(self, matter: Matter) -> None:
        text = f"Executed on {matter.place} for {matter.title}."
        self.write(matter.name, "execution", text, self.sheet and replace(self.sheet, fate="dead"))
        self.close(matter, "executed")
        matter.executed = self.day
        self.settle()

    def close(self, matter: Matter, ending: str) -> None:
        matter.state, matter.ending, matter.due = "closed", ending, None
        matter.since, matter.escaped = self.day, False
        matter.detention, matter.packs, matter.edition = None, [], None

    def settle(self) -> None:
        """Bring the cases into line with the sheet: death ends them all, and no debt a collar."""
        if not self.cases or (sheet := self.sheet) is None:
            return
        for matter in self.cases:
            matter.name = sheet.name
            if not sheet.alive:
                self.close(matter, f"closed: {sheet.fate}")
            elif matter.sentence is not None and matter.sentence.debt > sheet.debt:
                matter.sentence.debt = sheet.debt
                self.check_collar(matter)

    def check_collar(self, matter: Matter) -> None:
        sentence = matter.sentence
        collared = (
            matter.state in ("serving", "fugitive") and sentence and sentence.kind == "collar"
        )
        if collared and sentence is not None and not sentence.debt:
            self.write(matter.name, "release", f"The collar came off on {matter.place}.")
            self.let_go(matter, "debt paid")
            self.tell_plight(matter)
