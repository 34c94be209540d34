"""Time passing: attention fades, the weekly throws are made, and terms run out."""

from msgspec.structs import replace

from lifepath.campaign.cases.defendant import Defendant, Happening, Report, report, seed_of
from lifepath.campaign.cases.storage import THE_PARTY, Matter, matters, precinct, precincts
from lifepath.campaign.dates import LAST_YEAR, spoken
from lifepath.campaign.roster import Member
from lifepath.campaign.undo_log import Transaction, View
from lifepath.characters.aging import grown_older, toll
from lifepath.engine.data.record import Event
from lifepath.errors import LifepathError, TableError
from lifepath.justice.data import YEAR, Detention
from lifepath.rule_systems.system import system_of
from lifepath.tables.books import Pack
from lifepath.tables.editions import format_1_edition, ways_to_load

LONGEST_ADVANCE = 100 * YEAR


def next_due(view: View) -> int:
    """The days until the next weekly throw, or the end of any term."""
    dues = [matter.due for matter in matters(view, "open = 1") if matter.due is not None]
    if not dues:
        raise LifepathError("Nothing is due. Say how much time passes.", "time")
    return min(min(dues) - view.today, LONGEST_ADVANCE)


def advance(tx: Transaction, days: int, salt: int | None) -> Report:
    """The same comes of it in one step as in many."""
    start, end = tx.today, tx.today + days
    if days < 1:
        raise LifepathError(
            f"Time runs forward only, and today is {tx.date()}. "
            "Undo takes it back, and setting the date changes the calendar alone.",
            "time",
        )
    if days > LONGEST_ADVANCE or tx.settings["epoch"] + end >= (LAST_YEAR + 1) * YEAR:
        raise LifepathError(
            f"The clock advances by {spoken(LONGEST_ADVANCE)} at most, up to the year {LAST_YEAR}.",
            "time",
        )
    told: list[Happening] = []
    by_member: dict[int, list[Matter]] = {}
    for matter in matters(tx, "open = 1"):
        by_member.setdefault(matter.member, []).append(matter)
    for member, cases in by_member.items():
        if any(each.confines or (each.due is not None and each.due <= end) for each in cases):
            _Passage(Defendant(tx, member, told, cases), salt).run(end)
    tx.set("day", end)
    for record in precincts(tx):
        before, after = record.attention_on(start), record.attention_on(end)
        if before != after:
            text = f"Police attention on {record.world} fell from {before} to {after}."
            told.append(Happening(end, tx.date(), text))
    tx.text = f"Advanced {spoken(days)}."
    return Report(tx.date(), sorted(told, key=lambda each: each.day))


def age(
    tx: Transaction, members: list[Member], years: int, salt: int | None, packs: list[Pack]
) -> Report:
    if not 1 <= years <= LONGEST_ADVANCE // YEAR:
        raise LifepathError(f"Give from 1 to {LONGEST_ADVANCE // YEAR} years.", "years")
    told: list[Happening] = []
    for member in members:
        defendant = Defendant(tx, member.id, told)
        sheet = defendant.sheet
        if sheet is None or not sheet.alive:
            raise LifepathError(f"{member} is {member.fate}.", "who")
        seed = seed_of(member.id, sheet.seed, sheet.upp, sheet.age, salt)
        after, events = grown_older(sheet, years, seed, packs)
        text = f"Grew older by {spoken(years * YEAR)}. {toll(sheet, after)}"
        defendant.write(sheet.name, "aging", text, after, events)
        defendant.settle()
        defendant.save()
    return report(tx, told)


class _Passage:
    """One character's time. Terms run side by side, so a day in custody counts once."""

    def __init__(self, defendant: Defendant, salt: int | None) -> None:
        self.defendant = defendant
        self.salt = salt
        query = "SELECT held, jailed FROM custody WHERE id = ?"
        row = defendant.tx.db.execute(query, (defendant.member,)).fetchone() or (0, 0)
        self.held: int = row[0]  # days towards the next year of age
        self.jailed: int = row[1]  # and towards the next year of prison
        self.counted = self.held, self.jailed
        self.quiet: dict[int, list[Event]] = {}  # by case, the weekly throws that changed nothing

    def run(self, end: int) -> None:
        defendant = self.defendant
        while defendant.day < end and (cases := defendant.cases):
            own = cases if defendant.member != THE_PARTY else []
            confining = [each for each in own if each.confines]
            jailed = any(each.jails for each in confining)
            stops = [end, *(each.due for each in cases if each.due is not None)]
            stops += [defendant.day + YEAR - self.held] * bool(confining)
            stops += [defendant.day + YEAR - self.jailed] * jailed
            days = min(stops) - defendant.day
            defendant.day += days
            self.held += days * bool(confining)
            self.jailed += days * jailed
            if YEAR in (self.held, self.jailed):
                self._year(confining[0])
            for matter in cases:
                if matter.due == defendant.day:
                    self._fall_due(matter)
        for matter in defendant.all:
            self._tell_quiet(matter)
        if (self.held, self.jailed) != self.counted:
            defendant.tx.put("custody", defendant.member, self.held, self.jailed)
        defendant.save()

    def _year(self, matter: Matter) -> None:
        defendant = self.defendant
        sheet = defendant.sheet
        assert sheet is not None
        (older, self.held), (served, self.jailed) = (
            divmod(self.held, YEAR),
            divmod(self.jailed, YEAR),
        )
        seed = seed_of(matter.seed, self.salt, "aging", sheet.age)
        after, events = replace(sheet, age=sheet.age + older, facts={**sheet.facts}), list[Event]()
        if system_of(sheet).aging:
            after, events = grown_older(sheet, older, seed, matter.packs)
        if served:
            after.facts["prison"] = after.facts.get("prison", 0) + served
        text = f"A year in {'prison' if served else 'custody'} on {matter.place}."
        defendant.write(sheet.name, "custody", f"{text} {toll(sheet, after)}", after, events)
        defendant.settle()

    def _fall_due(self, matter: Matter) -> None:
        defendant, sentence = self.defendant, matter.sentence
        if matter.detention is not None:
            self._week(matter, matter.detention)
        elif matter.state == "banished" or sentence is None:
            defendant.write(matter.name, "release", f"The banishment from {matter.place} ended.")
            defendant.close(matter, "banishment over")
        elif sentence.death:
            defendant.execute(matter)
        else:
            done = f"Worked off Cr{sentence.debt:,}" if sentence.debt else "Served the sentence"
            text = f"{done} for {matter.title} on {matter.place}."
            defendant.write(matter.name, "release", text, defendant.forgive(matter, sentence.debt))
            defendant.let_go(matter, "sentence served")
            defendant.tell_plight(matter)

    def _week(self, matter: Matter, before: Detention) -> None:
        from lifepath.justice.rulebook import LawRulebook, week_spec
        from lifepath.justice.system import SYSTEM

        defendant = self.defendant
        attention = precinct(defendant.tx, matter.world).attention_on(defendant.day)
        spec = week_spec(before, defendant.sheet, attention=attention)
        edition = matter.edition or format_1_edition(SYSTEM.books)
        *own, today = (packs for _, packs in ways_to_load(edition, SYSTEM.books, matter.packs))
        try:
            book = LawRulebook(spec, own[0] if own else today)
        except TableError:  # its own tables are of a shape that the rules no longer read
            book = LawRulebook(spec, today)
        result = book.run(seed_of(matter.seed, self.salt, before.weeks))
        (case,) = result.cases
        if case.detention is not None and case.detention.released == before.released:
            self.quiet.setdefault(matter.id, []).extend(result.events)
        else:
            self._tell_quiet(matter)
            held = any(each.confines for each in defendant.cases if each is not matter)
            text = " ".join([result.summary, *result.notes])
            if case.detention and case.detention.released and held and defendant.sheet:
                text = f"{matter.name} was bailed for {matter.title}, but is held on another case."
            defendant.tell(text, result.events)
            matter.since = defendant.day
        defendant.suffer(result, 0)
        defendant.hear(matter, case)
        if case.detention is None:
            defendant.tell_plight(matter)
            defendant.settle()

    def _tell_quiet(self, matter: Matter) -> None:
        if events := self.quiet.pop(matter.id, None):
            throws = sum(each.step == "detention" and bool(each.thrown) for each in events)
            text = (
                f"{throws:,} weekly throw{'s' * (throws != 1)} on {matter.place} changed nothing."
            )
            self.defendant.tell(f"{matter.name}: {text}", events)
