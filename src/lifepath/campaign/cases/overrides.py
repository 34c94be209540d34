"""The referee's word, over the law's."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from lifepath.campaign import annals, roster
from lifepath.campaign.cases import course, weeks
from lifepath.campaign.cases.dossier import Dossier
from lifepath.campaign.cases.report import Happening, Report, report
from lifepath.campaign.cases.storage import (
    THE_PARTY,
    Matter,
    Precinct,
    defence,
    executed_today,
    keep_precinct,
    matters,
    precinct,
)
from lifepath.campaign.roster import Who
from lifepath.campaign.searching import searchable
from lifepath.campaign.store import LARGEST_ID
from lifepath.campaign.undo_log import Transaction
from lifepath.engine.data.character import Character
from lifepath.engine.data.history import (
    Commutation,
    Escape,
    LeftMonastery,
    Pardon,
    Payment,
    Recapture,
    Warrant,
)
from lifepath.errors import LifepathError, MissingError
from lifepath.justice.effects import person_of
from lifepath.justice.load import Laws
from lifepath.limits import MOST_ATTENTION
from lifepath.rendering.crime.plight import plight
from lifepath.tables.loader import loader_for
from lifepath.text.dates import spoken, written
from lifepath.worlds.sector import place_in

MOST_PASSED_OVER = 6  # who are named in a report


class _BesideThePointError(LifepathError):
    """The person has no such case. In a group, they are passed over."""


class Override:
    """The referee's word on one character's cases, or of one case."""

    def __init__(self, tx: Transaction, who: Who | None, case: int | None) -> None:
        self.tx = tx
        self.case = case
        self.told: list[Happening] = []
        member = None if who in (None, "") else roster.find(tx, who or 0)
        if case is not None:
            found = matters(tx, "id = ?", max(0, min(case, LARGEST_ID)))
            if not found or (member and member.id != found[0].member):
                raise MissingError(f"{member or 'The campaign'} has no case {case}.", "case")
            number, self.name = found[0].member, found[0].name
            if number != THE_PARTY:
                self.name = roster.find(tx, number).name
        elif member is None:
            raise LifepathError("Name a character, or give the number of a case.", "who")
        else:
            number, self.name = member.id, member.name
        live = matters(tx, "member = ? AND open = 1", number)
        live += executed_today(tx, "member = ?", number)
        self.dossier = Dossier(tx, number, self.told, live)

    def finish(self) -> list[Happening]:
        course.settle(self.dossier)
        self.dossier.save()
        return self.told

    def _choose(self, test: Callable[[Matter], object], lacking: str) -> list[Matter]:
        chosen = [each for each in self.dossier.all if self.case in (None, each.id) and test(each)]
        if not chosen:
            where = "" if self.case is None else f" in case {self.case}"
            raise _BesideThePointError(f"{self.name} {lacking}{where}.", "who")
        return chosen

    def _one(self, test: Callable[[Matter], object], lacking: str) -> Matter:
        chosen = self._choose(test, lacking)
        if len(chosen) > 1:
            listed = "".join(f"\n  {each.id}: {plight(each)}" for each in chosen)
            raise LifepathError(
                f"There are several cases:{listed}\n", "case", "say which, with {case}"
            )
        return chosen[0]

    def _on_one_world(self, test: Callable[[Matter], object], lacking: str) -> Matter:
        """A case that would take them back into custody. They can be in only one place."""
        dossier, chosen = self.dossier, self._choose(test, lacking)
        matter = chosen[0] if len({each.world for each in chosen}) == 1 else self._one(test, "")
        position = dossier.position
        if held := position.held_away_from(matter.world):
            raise LifepathError(
                f"{self.name} is {plight(held)}, and cannot be on {matter.place} too. "
                "Advance the clock, or end that case first.",
                "who",
            )
        if position.away_until is not None:
            until = written(position.away_until)
            raise LifepathError(f"{self.name} is away until {until}. Advance the clock.", "who")
        dossier.take_stage()
        return matter

    def _reprieve(self, matter: Matter) -> Character | None:
        """Forgive the case's debt and stay its execution. Gives the sheet so."""
        sheet = course.forgive(self.dossier, matter)
        if sheet is not None and matter.executed is not None:
            sheet.fate = "alive"
        matter.executed = None
        return course.count_arrest(matter, sheet)

    def pardon(self) -> None:
        for matter in self._choose(lambda _: True, "has nothing to be pardoned for"):
            sheet = self._reprieve(matter)
            matter.close(self.dossier.day, "pardoned")
            text = f"Pardoned for {matter.title} on {matter.place}."
            self.dossier.write(self.name, Pardon(text=text, secret=matter.secret), sheet)

    def commute(self, days: int) -> None:
        matter = self._one(lambda m: m.sentence, "has no sentence to commute")
        assert matter.sentence is not None
        what = "banishment" if matter.state == "banished" else "sentence"
        left = f"{spoken(days)} more" if days else "time served"
        text = f"The {what} for {matter.title} on {matter.place} was commuted to {left}."
        sheet = self._reprieve(matter) if matter.sentence.death or not days else None
        matter.commute(self.dossier.day, days)
        self.dossier.write(self.name, Commutation(text=text), sheet)
        self.dossier.tell_plight(matter)

    def jailbreak(self, crime: str, laws: Laws) -> None:
        """The term stops running, and a warrant goes out."""
        dossier = self.dossier
        fled = self._choose(lambda m: m.confines or m.released, "is not in custody")
        if dossier.member != THE_PARTY:
            worlds = {held.world} if (held := dossier.position.held) else {m.world for m in fled}
            fled = [m for m in dossier.cases if m.world in worlds and (m.confines or m.released)]
        dossier.take_stage()
        for world, place in {each.world: each.place for each in fled}.items():
            for matter in fled:
                if matter.world == world:
                    matter.flee(dossier.day)
            warrant = course.charge(dossier, self.name, world, crime, laws)
            dossier.write(self.name, Escape(text=f"Escaped from custody on {place}."))
            dossier.tell_plight(warrant)

    def recapture(self) -> None:
        dossier = self.dossier
        fled = self._on_one_world(lambda m: m.state == "fugitive" or m.escaped, "is not a fugitive")
        taken = dossier.on(fled.world, "fugitive", "wanted")
        if dossier.member == THE_PARTY:
            taken = [each for each in taken if each is fled or each.state == "wanted"]
        taken = [each for each in taken if not each.secret]
        for matter in taken:
            matter.take_back(dossier.day)
        dossier.write(self.name, Recapture(text=f"Recaptured, and returned to {fled.place}."))
        for matter in taken:
            dossier.tell_plight(matter)

    def leave_monastery(self) -> None:
        dossier = self.dossier
        vowed = self._on_one_world(lambda m: m.state == "suspended", "has taken no vows")
        revived = [vowed] if dossier.member == THE_PARTY else dossier.on(vowed.world, "suspended")
        for matter in revived:
            matter.take_back(dossier.day)
        text = f"Left the monastery on {vowed.place}, and the sentence revived."
        dossier.write(self.name, LeftMonastery(text=text))
        for matter in revived:
            dossier.tell_plight(matter)

    def defend(self, changes: dict[str, int], answers: Mapping[str, str]) -> None:
        """Change the standing answers, and what the defence will bring to the trial."""
        matter = self._one(lambda m: m.detention, "is not waiting on a bureaucracy")
        assert matter.detention is not None
        from lifepath.justice.specs import check_lawyer

        if answers:
            weeks.stand(self.dossier, matter, answers)
        if answers and not changes:
            return
        sheet, laws = self.dossier.sheet, loader_for(matter.packs).load(Laws)
        accused = person_of(sheet) if sheet else matter.detention.accused
        check_lawyer(laws, changes.get("lawyer"), [accused])
        brief = replace(matter.detention.brief, **changes)
        matter.detention = replace(matter.detention, brief=brief)
        self.dossier.tell(
            f"{self.name} will come to trial on {matter.place} with "
            f"{defence(matter, False) or 'no lawyer and no evidence'}."
        )

    def pay(self, amount: int | None, payer: Who | None, friend: str) -> None:
        """A debt to a court is paid before any other."""
        dossier, tx = self.dossier, self.tx
        fines = [
            (each, each.sentence)
            for each in dossier.cases
            if self.case in (None, each.id) and each.sentence and each.sentence.debt
        ]
        owed = sum(sentence.debt for _, sentence in fines)
        if dossier.sheet is not None and self.case is None:
            owed = dossier.sheet.debt
        amount = owed if amount is None else amount
        if not owed:
            raise _BesideThePointError(f"{self.name} owes nothing.", "amount")
        if not 0 < amount <= owed:
            raise LifepathError(f"{self.name} owes Cr{owed:,}, so pay from Cr1 to that.", "amount")
        if payer not in (None, ""):
            friend = self._take(roster.find(tx, payer or 0).id, amount)
        sheet = dossier.sheet and replace(dossier.sheet, debt=max(dossier.sheet.debt - amount, 0))
        left = amount
        for _, sentence in fines:
            paid = min(left, sentence.debt)
            left, sentence.debt = left - paid, sentence.debt - paid
        dossier.write(self.name, Payment(text=f"{friend} paid Cr{amount:,} of the debt."), sheet)
        for matter, _ in fines:
            course.check_collar(dossier, matter)

    def _take(self, number: int, amount: int) -> str:
        own = number == self.dossier.member
        payer = self.dossier if own else Dossier(self.tx, number, self.told)
        sheet = payer.sheet
        assert sheet is not None
        if not sheet.alive:
            raise LifepathError(f"{sheet.name} is {sheet.fate}, and can pay nothing.", "payer")
        if sheet.cash < amount:
            raise LifepathError(
                f"{sheet.name} has Cr{sheet.cash:,}, not Cr{amount:,}.",
                "amount",
                "pay a part, with {amount}",
            )
        text = f"Paid Cr{amount:,} towards the debt of {self.name}."
        payer.enter(Payment(text=text), replace(sheet, cash=sheet.cash - amount))
        if not own:
            payer.save()
        return sheet.name


def overrule(
    tx: Transaction, who: Sequence[Who], case: int | None, act: Callable[[Override], None]
) -> Report:
    """For one person or case, or for each of several people to whom it applies."""
    members = roster.find_all(tx, who)
    if len(members) > 1 and case is not None:
        raise LifepathError("A case is one person's. Leave out the case, or the others.", "case")
    told: list[Happening] = []
    passed_over: list[LifepathError] = []
    for number in [each.id for each in members] if members else (None,):
        override = Override(tx, number, case)
        try:
            act(override)
        except _BesideThePointError as error:
            passed_over.append(error)
        else:
            told += override.finish()
    reasons = [each.cause for each in passed_over[:MOST_PASSED_OVER]]
    if more := len(passed_over) - len(reasons):
        reasons.append(f"So it is with {more:,} more.")
    if len(passed_over) == max(len(members), 1):
        raise LifepathError(" ".join(reasons), passed_over[0].field)
    done = report(tx, told)
    done.happenings += [Happening(tx.today, tx.date(), reason) for reason in reasons]
    return done


def set_wanted(tx: Transaction, world: str, who: Sequence[Who], crime: str, laws: Laws) -> Report:
    """With no names, the warrant is for any party that comes to the world."""
    told: list[Happening] = []
    members = roster.find_all(tx, who)
    members = [each for each in members if each.fate == "alive"] or members
    for number, name in [(m.id, m.name) for m in members] or [(THE_PARTY, "The party")]:
        dossier = Dossier(tx, number, told)
        if dossier.sheet is not None and not dossier.sheet.alive:
            raise LifepathError(
                f"{name} is {dossier.sheet.fate}, and beyond the law's reach.", "who"
            )
        secret = number != THE_PARTY
        matter = course.charge(dossier, name, world, crime, laws, secret=secret)
        matter.accuse(crime, laws)
        text = f"Wanted on {matter.place} for {matter.title}."
        dossier.enter(Warrant(text=text, secret=True))
        dossier.tell_plight(matter)
        dossier.save()
    return report(tx, told)


def withdraw(tx: Transaction, warrant: Matter, told: list[Happening]) -> None:
    dossier = Dossier(tx, warrant.member, told, [warrant])
    sheet = course.count_arrest(warrant, dossier.sheet)
    warrant.close(tx.today, "warrant withdrawn")
    entry = Warrant(text=f"No longer wanted on {warrant.place}.", secret=warrant.secret)
    dossier.write(warrant.name, entry, sheet)
    dossier.save()


def clear_wanted(tx: Transaction, world: str, who: Sequence[Who]) -> Report:
    """With no names, every warrant of the world."""
    told: list[Happening] = []
    numbers = {member.id for member in roster.find_all(tx, who)}
    warrants = matters(tx, "world = ? AND +open", searchable(world))
    warrants = [each for each in warrants if each.state == "wanted"]
    for matter in warrants:
        if not numbers or matter.member in numbers:
            withdraw(tx, matter, told)
    if not told:
        general = any(each.member == THE_PARTY for each in warrants)
        hint = " The warrant is for the whole party: leave the names out." if general else ""
        nobody = "Nobody so named" if who else "Nobody"
        raise LifepathError(f"{nobody} is wanted on {world}.{hint}", "who")
    return report(tx, told)


def clear_state(tx: Transaction, record: Precinct) -> Report:
    if not record.government:
        raise LifepathError(f"No local state is remembered on {record.world}.", "world")
    keep_precinct(tx, replace(record, government=""))
    text = f"The local state on {record.world} is forgotten."
    return report(tx, [Happening(tx.today, tx.date(), text)])


def set_attention(tx: Transaction, world: str, attention: int) -> Report:
    if not 0 <= attention <= MOST_ATTENTION:
        raise LifepathError(f"Attention runs from 0 to {MOST_ATTENTION:,}.", "attention")
    record = precinct(tx, world)
    annals.note_attention(tx, place_in(world), record.attention_on(tx.today), attention)
    record.set_attention(attention, tx.today)
    keep_precinct(tx, record)
    text = f"Police attention on {world} is {attention}."
    return report(tx, [Happening(tx.today, tx.date(), text)])
