"""Time passing: attention fades, the weekly throws are made, and terms run out."""

from lifepath.campaign.aging import grown_older, toll
from lifepath.campaign.cases import THE_PARTY, Matter, matters, precinct, precincts
from lifepath.campaign.dates import LAST_YEAR, spoken
from lifepath.campaign.dossier import Dossier, Happening, Report, report, seed_of
from lifepath.campaign.ledger import Ledger, View
from lifepath.campaign.roster import Member
from lifepath.engine.saved import Event
from lifepath.errors import LifepathError
from lifepath.rules.justice.case_schema import YEAR, Detention
from lifepath.rules.shelf import Pack

LONGEST_ADVANCE = 100 * YEAR


def next_due(view: View) -> int:
    """The days until the next weekly throw, or the end of any term."""
    dues = [matter.due for matter in matters(view, "open = 1") if matter.due is not None]
    if not dues:
        raise LifepathError("Nothing is due. Say how much time passes.", "time")
    return min(min(dues) - view.today, LONGEST_ADVANCE)


def advance(ledger: Ledger, days: int, salt: int | None) -> Report:
    """The same comes of it in one step as in many."""
    start, end = ledger.today, ledger.today + days
    if days < 1:
        raise LifepathError(
            f"Time runs forward only, and today is {ledger.date()}. "
            "Undo takes it back, and setting the date changes the calendar alone.",
            "time",
        )
    if days > LONGEST_ADVANCE or ledger.settings["epoch"] + end >= (LAST_YEAR + 1) * YEAR:
        raise LifepathError(
            f"The clock advances by {spoken(LONGEST_ADVANCE)} at most, up to the year {LAST_YEAR}.",
            "time",
        )
    told: list[Happening] = []
    by_member: dict[int, list[Matter]] = {}
    for matter in matters(ledger, "open = 1"):
        by_member.setdefault(matter.member, []).append(matter)
    for member, cases in by_member.items():
        if any(each.confines or (each.due is not None and each.due <= end) for each in cases):
            _Passage(Dossier(ledger, member, told, cases), salt).run(end)
    ledger.set("day", end)
    for record in precincts(ledger):
        before, after = record.attention_on(start), record.attention_on(end)
        if before != after:
            text = f"Police attention on {record.world} fell from {before} to {after}."
            told.append(Happening(end, ledger.date(), text))
    ledger.text = f"Advanced {spoken(days)}."
    return Report(ledger.date(), sorted(told, key=lambda each: each.day))


def age(
    ledger: Ledger, members: list[Member], years: int, salt: int | None, packs: list[Pack]
) -> Report:
    if not 1 <= years <= LONGEST_ADVANCE // YEAR:
        raise LifepathError(f"Give from 1 to {LONGEST_ADVANCE // YEAR} years.", "years")
    told: list[Happening] = []
    for member in members:
        dossier = Dossier(ledger, member.id, told)
        sheet = dossier.sheet
        if sheet is None or not sheet.alive or sheet.level is not None:
            why = "a T20 character: amend the age" if member.fate == "alive" else member.fate
            raise LifepathError(f"{member} is {why}.", "who")
        seed = seed_of(member.id, sheet.seed, sheet.upp, sheet.age, salt)
        after, events = grown_older(sheet, years, seed, packs)
        text = f"Grew older by {spoken(years * YEAR)}. {toll(sheet, after)}"
        dossier.write(sheet.name, "aging", text, after, events)
        dossier.settle()
        dossier.save()
    return report(ledger, told)


class _Passage:
    """One character's time. Terms run side by side, so a day in custody counts once."""

    def __init__(self, dossier: Dossier, salt: int | None) -> None:
        self.dossier = dossier
        self.salt = salt
        query = "SELECT held, jailed FROM custody WHERE id = ?"
        row = dossier.ledger.db.execute(query, (dossier.member,)).fetchone() or (0, 0)
        self.held: int = row[0]  # days towards the next year of age
        self.jailed: int = row[1]  # and towards the next year of prison
        self.counted = self.held, self.jailed
        self.quiet: dict[int, list[Event]] = {}  # by case, the weekly throws that changed nothing

    def run(self, end: int) -> None:
        dossier = self.dossier
        while dossier.day < end and (cases := dossier.cases):
            own = cases if dossier.member != THE_PARTY else []
            confining = [each for each in own if each.confines]
            jailed = any(each.jails for each in confining)
            stops = [end, *(each.due for each in cases if each.due is not None)]
            stops += [dossier.day + YEAR - self.held] * bool(confining)
            stops += [dossier.day + YEAR - self.jailed] * jailed
            days = min(stops) - dossier.day
            dossier.day += days
            self.held += days * bool(confining)
            self.jailed += days * jailed
            if YEAR in (self.held, self.jailed):
                self._year(confining[0])
            for matter in cases:
                if matter.due == dossier.day:
                    self._fall_due(matter)
        for matter in dossier.all:
            self._tell_quiet(matter)
        if (self.held, self.jailed) != self.counted:
            dossier.ledger.put("custody", dossier.member, self.held, self.jailed)
        dossier.save()

    def _year(self, matter: Matter) -> None:
        dossier = self.dossier
        sheet = dossier.sheet
        assert sheet is not None
        (older, self.held), (served, self.jailed) = (
            divmod(self.held, YEAR),
            divmod(self.jailed, YEAR),
        )
        seed = seed_of(matter.seed, self.salt, "aging", sheet.age)
        after, events = grown_older(sheet, older, seed, matter.packs)
        if served:
            after.facts["prison"] = after.facts.get("prison", 0) + served
        text = f"A year in {'prison' if served else 'custody'} on {matter.place}."
        dossier.write(sheet.name, "custody", f"{text} {toll(sheet, after)}", after, events)
        dossier.settle()

    def _fall_due(self, matter: Matter) -> None:
        dossier, sentence = self.dossier, matter.sentence
        if matter.detention is not None:
            self._week(matter, matter.detention)
        elif matter.state == "banished" or sentence is None:
            dossier.write(matter.name, "release", f"The banishment from {matter.place} ended.")
            dossier.close(matter, "banishment over")
        elif sentence.death:
            dossier.execute(matter)
        else:
            done = f"Worked off Cr{sentence.debt:,}" if sentence.debt else "Served the sentence"
            text = f"{done} for {matter.title} on {matter.place}."
            dossier.write(matter.name, "release", text, dossier.forgive(matter, sentence.debt))
            dossier.let_go(matter, "sentence served")
            dossier.tell_plight(matter)

    def _week(self, matter: Matter, before: Detention) -> None:
        from lifepath.rules.justice.docket import Docket, week_spec

        dossier = self.dossier
        attention = precinct(dossier.ledger, matter.world).attention_on(dossier.day)
        spec = week_spec(before, dossier.sheet, attention=attention)
        result = Docket(spec, matter.packs).run(seed_of(matter.seed, self.salt, before.weeks))
        (case,) = result.cases
        if case.detention is not None and case.detention.released == before.released:
            self.quiet.setdefault(matter.id, []).extend(result.events)
        else:
            self._tell_quiet(matter)
            dossier.tell(result.summary, result.events)
        dossier.suffer(result, 0)
        dossier.hear(matter, case)
        if case.detention is None:
            dossier.tell_plight(matter)
            dossier.settle()

    def _tell_quiet(self, matter: Matter) -> None:
        if events := self.quiet.pop(matter.id, None):
            throws = sum(each.step == "detention" and bool(each.dice) for each in events)
            text = (
                f"{throws:,} weekly throw{'s' * (throws != 1)} on {matter.place} changed nothing."
            )
            self.dossier.tell(f"{matter.name}: {text}", events)
