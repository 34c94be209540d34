"""The referee's word, over the law's."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from lifepath.campaign import roster
from lifepath.campaign.cases import weeks
from lifepath.campaign.cases.defendant import Defendant, Happening, Report, report
from lifepath.campaign.cases.recording import charge
from lifepath.campaign.cases.storage import (
    THE_PARTY,
    Matter,
    Precinct,
    defence,
    executed_today,
    keep_precinct,
    matters,
    plight,
    precinct,
)
from lifepath.campaign.dates import spoken
from lifepath.campaign.roster import Who
from lifepath.campaign.searching import searchable
from lifepath.campaign.store import LARGEST_ID
from lifepath.campaign.undo_log import Transaction
from lifepath.engine.data.character import Notice
from lifepath.errors import LifepathError, MissingError
from lifepath.justice.effects import person_of
from lifepath.justice.load import Laws
from lifepath.limits import MOST_ATTENTION
from lifepath.tables.loader import loader_for


class Ruling:
    """An override of one character's cases, or of one case."""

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
        self.defendant = Defendant(tx, number, self.told, live)

    def finish(self) -> Report:
        self.defendant.settle()
        self.defendant.save()
        return report(self.tx, self.told)

    def _choose(self, test: Callable[[Matter], object], lacking: str) -> list[Matter]:
        chosen = [
            each for each in self.defendant.all if self.case in (None, each.id) and test(each)
        ]
        if not chosen:
            where = "" if self.case is None else f" in case {self.case}"
            raise LifepathError(f"{self.name} {lacking}{where}.", "who")
        return chosen

    def _one(self, test: Callable[[Matter], object], lacking: str) -> Matter:
        chosen = self._choose(test, lacking)
        if len(chosen) > 1:
            listed = "".join(f"\n  {each.id}: {plight(self.tx, each)}" for each in chosen)
            raise LifepathError(
                f"There are several cases:{listed}\n", "case", "say which, with {case}"
            )
        return chosen[0]

    def _reprieve(self, matter: Matter, kind: str, text: str) -> None:
        """Write a ruling that forgives the case's debt and stays its execution."""
        sheet = self.defendant.forgive(matter, matter.sentence.debt if matter.sentence else 0)
        if sheet is not None and matter.executed is not None:
            sheet.fate = "alive"
        matter.executed = None
        sheet = self.defendant.count_arrest(matter, sheet)
        notice = Notice(matter.world) if kind == "pardon" else None
        self.defendant.write(self.name, kind, text, sheet, notice=notice)

    def pardon(self) -> None:
        for matter in self._choose(lambda _: True, "has nothing to be pardoned for"):
            self._reprieve(matter, "pardon", f"Pardoned for {matter.title} on {matter.place}.")
            self.defendant.close(matter, "pardoned")

    def commute(self, days: int) -> None:
        """The sentence, or a banishment that has begun, now has so many days to run."""
        matter = self._one(lambda m: m.sentence, "has no sentence to commute")
        defendant, sentence = self.defendant, matter.sentence
        assert sentence is not None
        what = "banishment" if matter.state == "banished" else "sentence"
        left = f"{spoken(days)} more" if days else "time served"
        text = f"The {what} for {matter.title} on {matter.place} was commuted to {left}."
        if sentence.death or not days:
            self._reprieve(matter, "commutation", text)
        else:
            defendant.write(self.name, "commutation", text)
        if sentence.death:
            sentence.kind, sentence.death = "prison", False
        if matter.state == "banished" and not days:
            defendant.close(matter, "commuted")
        elif not days:
            defendant.let_go(matter, "commuted")
        elif matter.state in ("suspended", "fugitive"):
            matter.left = days
        else:
            matter.state = "banished" if matter.state == "banished" else "serving"
            matter.due = defendant.day + days
        defendant.tell_plight(matter)

    def jailbreak(self, crime: str, laws: Laws) -> None:
        """The term stops running, and a warrant goes out."""
        defendant = self.defendant
        fled = self._choose(lambda m: m.confines or m.released, "is not in custody")
        if defendant.member != THE_PARTY:
            fled = [each for each in defendant.cases if each.confines or each.released]
        for matter in fled:
            matter.left = 0 if matter.due is None else matter.due - defendant.day
            matter.escaped, matter.since = matter.state == "arrested", defendant.day
            matter.state, matter.due = "wanted" if matter.escaped else "fugitive", None
        for world, place in {each.world: each.place for each in fled}.items():
            warrant = charge(defendant, self.name, world, crime, laws)
            notice = Notice(world, f"{warrant.title}, after an escape from custody")
            text = f"Escaped from custody on {place}."
            defendant.write(self.name, "jailbreak", text, notice=notice)
            defendant.tell_plight(warrant)

    def recapture(self) -> None:
        defendant = self.defendant
        fled = self._choose(lambda m: m.state == "fugitive" or m.escaped, "is not a fugitive")
        for world, place in {each.world: each.place for each in fled}.items():
            text = f"Recaptured, and returned to {place}."
            defendant.write(self.name, "recapture", text, notice=Notice(world))
            for matter in defendant.on(world, "fugitive"):
                if matter in fled or defendant.member != THE_PARTY:
                    defendant.resume(matter)
                    defendant.tell_plight(matter)
            for warrant in defendant.on(world, "wanted"):
                warrant.state, warrant.escaped = "arrested", False
                defendant.tell_plight(warrant)

    def leave_monastery(self) -> None:
        for matter in self._choose(lambda m: m.state == "suspended", "has taken no vows"):
            if matter.state == "suspended":
                text = f"Left the monastery on {matter.place}, and the sentence revived."
                self.defendant.write(self.name, "monastery", text, notice=Notice(matter.world))
                self.defendant.resume(matter)
                self.defendant.tell_plight(matter)

    def defend(self, changes: dict[str, int], answers: Mapping[str, str]) -> None:
        """Change the standing answers, and what the defence will bring to the trial."""
        matter = self._one(lambda m: m.detention, "is not waiting on a bureaucracy")
        assert matter.detention is not None
        from lifepath.justice.specs import check_lawyer

        if answers:
            weeks.stand(self.defendant, matter, answers)
        if answers and not changes:
            return
        sheet, laws = self.defendant.sheet, loader_for(matter.packs).load(Laws)
        accused = person_of(sheet) if sheet else matter.detention.accused
        check_lawyer(laws, changes.get("lawyer"), [accused])
        brief = replace(matter.detention.brief, **changes)
        matter.detention = replace(matter.detention, brief=brief)
        self.defendant.tell(
            f"{self.name} will come to trial on {matter.place} with "
            f"{defence(matter, False) or 'no lawyer and no evidence'}."
        )

    def pay(self, amount: int | None, payer: Who | None, friend: str) -> None:
        """A debt to a court is paid before any other."""
        defendant, tx = self.defendant, self.tx
        fines = [
            (each, each.sentence)
            for each in defendant.cases
            if self.case in (None, each.id) and each.sentence and each.sentence.debt
        ]
        owed = sum(sentence.debt for _, sentence in fines)
        if defendant.sheet is not None and self.case is None:
            owed = defendant.sheet.debt
        amount = owed if amount is None else amount
        if not 0 < amount <= owed:
            owes = f"Cr{owed:,}, so pay from Cr1 to that" if owed else "nothing"
            raise LifepathError(f"{self.name} owes {owes}.", "amount")
        if payer not in (None, ""):
            friend = self._take(roster.find(tx, payer or 0).id, amount)
        sheet = defendant.sheet and replace(
            defendant.sheet, debt=max(defendant.sheet.debt - amount, 0)
        )
        defendant.write(self.name, "payment", f"{friend} paid Cr{amount:,} of the debt.", sheet)
        for matter, sentence in fines:
            paid = min(amount, sentence.debt)
            amount, sentence.debt = amount - paid, sentence.debt - paid
            defendant.check_collar(matter)

    def _take(self, number: int, amount: int) -> str:
        own = number == self.defendant.member
        payer = self.defendant if own else Defendant(self.tx, number, self.told)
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
        payer.enter("payment", text, replace(sheet, cash=sheet.cash - amount))
        if not own:
            payer.save()
        return sheet.name


def set_wanted(tx: Transaction, world: str, who: Sequence[Who], crime: str, laws: Laws) -> Report:
    """With no names, the warrant is for any party that comes to the world."""
    told: list[Happening] = []
    members = roster.find_all(tx, who)
    for number, name in [(m.id, m.name) for m in members] or [(THE_PARTY, "The party")]:
        defendant = Defendant(tx, number, told)
        if defendant.sheet is not None and not defendant.sheet.alive:
            raise LifepathError(
                f"{name} is {defendant.sheet.fate}, and beyond the law's reach.", "who"
            )
        matter = charge(defendant, name, world, crime, laws)
        matter.accuse(crime, laws)
        text = f"Wanted on {matter.place} for {matter.title}."
        defendant.enter("warrant", text, notice=Notice(matter.world, matter.title))
        defendant.tell_plight(matter)
        defendant.save()
    return report(tx, told)


def clear_wanted(tx: Transaction, world: str, who: Sequence[Who]) -> Report:
    """With no names, every warrant of the world."""
    told: list[Happening] = []
    numbers = {member.id for member in roster.find_all(tx, who)}
    warrants = matters(tx, "world = ? AND +open", searchable(world))
    warrants = [each for each in warrants if each.state == "wanted"]
    for matter in warrants:
        if not numbers or matter.member in numbers:
            defendant = Defendant(tx, matter.member, told, [matter])
            sheet = defendant.count_arrest(matter, defendant.sheet)
            text = f"No longer wanted on {matter.place}."
            defendant.write(matter.name, "warrant", text, sheet, notice=Notice(matter.world))
            defendant.close(matter, "warrant withdrawn")
            defendant.save()
    if not told:
        general = any(each.member == THE_PARTY for each in warrants)
        hint = " The warrant is for the whole party: leave the names out." * general
        raise LifepathError(f"Nobody {'so named ' * bool(who)}is wanted on {world}.{hint}", "who")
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
    record.set_attention(attention, tx.today)
    keep_precinct(tx, record)
    text = f"Police attention on {world} is {attention}."
    return report(tx, [Happening(tx.today, tx.date(), text)])
