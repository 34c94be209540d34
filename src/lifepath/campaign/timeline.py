"""One character's time: birthdays, years in custody, weekly throws and the ends of terms."""

from collections.abc import Sequence

from lifepath.campaign import lifetime, party, switches
from lifepath.campaign.cases import course, weeks
from lifepath.campaign.cases.dossier import Dossier
from lifepath.campaign.cases.storage import THE_PARTY, Matter
from lifepath.campaign.seeds import seed_of
from lifepath.campaign.undo_log import Transaction
from lifepath.characters.aging import AgingRecord
from lifepath.engine.data.history import Aging, Custody, Release
from lifepath.engine.data.record import Event, Input
from lifepath.justice.answers import in_words, unasked_line
from lifepath.justice.data import LawResult
from lifepath.rule_systems.common.rules.aging import ATTENDANTS
from lifepath.tables.books import Pack
from lifepath.text.dates import WEEK, YEAR


def pass_quietly(tx: Transaction, member: int, cases: list[Matter], end: int) -> bool:
    """Whether nothing befalls someone outside the party by that day. Their days inside are counted.

    This is most prisoners in most weeks, so it reads no sheet.
    """
    if any(each.due is not None and each.due <= end for each in cases):
        return False
    if member == THE_PARTY or not any(each.confines or each.released for each in cases):
        return True
    birth_day, age, jailed = tx.db.execute(
        "SELECT birth_day, json_extract(lines.data, '$.age'), coalesce(jailed, 0) FROM roster "
        "JOIN lines USING (id) LEFT JOIN custody USING (id) WHERE id = ?",
        (member,),
    ).fetchone()
    inside = end - tx.today if any(each.jails for each in cases) else 0
    if birth_day is None or birth_day + (age + 1) * YEAR <= end or jailed + inside >= YEAR:
        return False
    if inside:
        tx.put("custody", member, jailed + inside)
    return True


class Timeline:
    """Terms run side by side, and a birthday comes in or out of custody, so a day counts once.

    `party` is the timelines of the players, if this is one of them. Call `finish` last.
    """

    def __init__(
        self,
        dossier: Dossier,
        salt: int | None,
        packs: Sequence[Pack],
        party: "list[Timeline] | None" = None,
        auto: bool = True,
    ) -> None:
        self.dossier = dossier
        self.salt = salt
        self.packs = packs
        self.party = party
        self.auto = auto
        query = "SELECT jailed FROM custody WHERE id = ?"
        (jailed,) = dossier.tx.db.execute(query, (dossier.member,)).fetchone() or (0,)
        self.jailed: int = jailed  # days towards the next year of prison
        self.counted = self.jailed
        self.quiet: dict[int, list[Event]] = {}  # by case, the weekly throws that changed nothing
        self.decided: dict[str, None] = {}  # what is told of the answers given for a player
        if self._on_stage:
            dossier.take_stage(packs)

    @property
    def confining(self) -> list[Matter]:
        own = self.dossier.cases if self.dossier.member != THE_PARTY else []
        return [each for each in own if each.confines]

    @property
    def _living_player(self) -> bool:
        return self.party is not None and bool(self.dossier.sheet and self.dossier.sheet.alive)

    @property
    def _on_stage(self) -> bool:
        """Whether the clock ages them: the players, and anyone whom a court is keeping."""
        kept = any(each.confines or each.released for each in self.dossier.cases)
        return self._living_player or (kept and self.dossier.member != THE_PARTY)

    @property
    def _in_a_cell(self) -> bool:
        return any(each.jails for each in self.confining)

    def next_stop(self, end: int) -> int:
        dossier = self.dossier
        stops = [end, *(each.due for each in dossier.cases if each.due is not None)]
        if self._on_stage and dossier.sheet:
            stops.append(lifetime.next_birthday(dossier.sheet))
        if self._in_a_cell:
            stops.append(dossier.day + YEAR - self.jailed)
        return min(stops)

    def reach(self, day: int) -> bool:
        """Go on to a day no later than `next_stop`. True if a player waits there, or has died."""
        dossier, alive = self.dossier, self._living_player
        if self._in_a_cell:
            self.jailed += day - dossier.day
        dossier.day = day
        if self._on_stage and dossier.sheet:
            if (older := lifetime.years_behind(dossier.sheet, day)) or self.jailed == YEAR:
                self._year(older)
            dossier.take_stage()
        for matter in dossier.all:
            if matter.due == day:
                self._fall_due(matter)
        dossier.enter_moved_cases()
        return alive != self._living_player or any(each.due == day for each in dossier.cases)

    def finish(self) -> None:
        dossier = self.dossier
        for matter in dossier.all:
            self._tell_quiet(matter)
        for line in self.decided:
            dossier.tell(line)
        if self.jailed != self.counted:
            dossier.tx.put("custody", dossier.member, self.jailed)
        dossier.save()

    def _year(self, older: int) -> None:
        """A birthday, a full year in prison, or both."""
        dossier, confining = self.dossier, self.confining
        sheet = dossier.sheet
        assert sheet is not None
        entry: Aging | Custody
        if confining:
            matter, passed = confining[0], self._year_inside(older, sheet.age)
            packs = [*matter.packs, *(pack for pack in self.packs if pack not in matter.packs)]
            changed, aged = lifetime.birthdays(sheet, passed, packs)
            text = "A year in prison" if passed.prison else "A year older, in custody"
            entry = Custody(place=matter.place, events=aged.events, record=aged.record)
            entry.text = f"{text} on {matter.place}. {aged.text}"
        else:
            seed = seed_of(dossier.member, sheet.seed, self.salt, "aging", sheet.age)
            passed = AgingRecord(seed=seed, years=older, answers=self._attendant())
            changed, entry = lifetime.birthdays(sheet, passed, self.packs)
            entry.text = f"A year older. {entry.text}"
        dossier.write(sheet.name, entry, changed)
        course.settle(dossier)

    def _year_inside(self, older: int, age: int) -> AgingRecord:
        served, self.jailed = divmod(self.jailed, YEAR)
        # A birthday inside and a full year inside may fall apart, and must not share their dice.
        seed = seed_of(self.confining[0].seed, self.salt, "aging" if older else "prison", age)
        passed = AgingRecord(seed=seed, years=older, prison=served)
        if served:
            cells = [each for each in self.confining if each.jails]
            before = max(each.served for each in cells)
            for each in cells:
                each.served = before + 1
            if switches.is_on(self.dossier.tx, switches.JAIL_SKILLS):
                passed.served = before
        return passed

    def _attendant(self) -> dict[str, list[str]]:
        """In an aging crisis, a free player has the best medic among the companions at hand."""
        where = party.behind(self.dossier.tx).get
        free = [
            each.dossier.sheet
            for each in self.party or ()
            if each is not self
            and each.dossier.position.is_at_large
            and where(each.dossier.member) == where(self.dossier.member)
        ]
        best = max((sheet.skills.get("Medical", 0) for sheet in free if sheet), default=0)
        return {"attendant": [ATTENDANTS[min(best, len(ATTENDANTS) - 1)].name]} if best else {}

    def _fall_due(self, matter: Matter) -> None:
        dossier, sentence = self.dossier, matter.sentence
        if matter.awaits_court and dossier.position.held_away_from(matter.world):
            matter.due = dossier.day + WEEK
        elif matter.awaits_court:
            self._sitting(matter)
        elif matter.state == "banished" or sentence is None:
            matter.close(dossier.day, "banishment over")
            dossier.write(matter.name, Release(text=f"The banishment from {matter.place} ended."))
        elif sentence.death:
            course.settle(dossier)
        else:
            done = f"Worked off Cr{sentence.debt:,}" if sentence.debt else "Served the sentence"
            sheet = course.forgive(dossier, matter)
            matter.let_go(dossier.day, "sentence served")
            entry = Release(text=f"{done} for {matter.title} on {matter.place}.")
            dossier.write(matter.name, entry, sheet)
            dossier.tell_plight(matter)

    def _sitting(self, matter: Matter) -> None:
        """A player's trial, or a week that asks anything of one, is left due, to be played."""
        dossier = self.dossier
        if matter.state == "arrested" and not self.auto:
            return
        week = weeks.week_of(dossier, matter, self.salt)
        if week is None:
            weeks.let_lapse(dossier, matter)
            return
        result = week.run()
        asked = [each for each in result.record.inputs if isinstance(each.value, str)]
        if asked and not self.auto:
            matter.week_seed = week.seed
            return
        if self.party is not None:
            self._note_answers(matter, asked, result)
        if weeks.is_quiet(matter, result):
            self.quiet.setdefault(matter.id, []).extend(result.events)
        else:
            self._tell_quiet(matter)
        weeks.follow(dossier, matter, result)

    def _note_answers(self, matter: Matter, asked: list[Input], result: LawResult) -> None:
        theirs = {each.question for each in result.unasked}
        lines = [
            f"Decided automatically for {matter.name}: {in_words(each.name, str(each.value))}."
            for each in asked
            if each.name not in theirs
        ]
        for each in result.unasked:
            how = "Undo, and advance without the automatic answers, to be asked."
            lines.append(f"{unasked_line(each)} {how}")
        self.decided |= dict.fromkeys(lines)

    def _tell_quiet(self, matter: Matter) -> None:
        if events := self.quiet.pop(matter.id, None):
            weeks.tell_quiet(self.dossier, matter, events)
