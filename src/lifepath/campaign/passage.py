"""One character's time: birthdays, years in custody, weekly throws and the ends of terms."""

from collections.abc import Sequence

from lifepath.campaign import roster, switches
from lifepath.campaign.cases import weeks
from lifepath.campaign.cases.defendant import Defendant, seed_of
from lifepath.campaign.cases.storage import THE_PARTY, Matter
from lifepath.characters.aging import AgingRecord
from lifepath.engine.data.record import Event
from lifepath.justice.data import YEAR
from lifepath.rule_systems.common.rules.aging import ATTENDANTS
from lifepath.tables.books import Pack


class Passage:
    """Terms run side by side, and a player ages in or out of custody, so a day counts once.

    `party` is the passages of the players, if this is one of them. Call `finish` last.
    """

    def __init__(
        self,
        defendant: Defendant,
        salt: int | None,
        packs: Sequence[Pack],
        party: "list[Passage] | None" = None,
        auto: bool = True,
    ) -> None:
        self.defendant = defendant
        self.salt = salt
        self.packs = packs
        self.party = party
        self.auto = auto
        query = "SELECT held, jailed FROM custody WHERE id = ?"
        row = defendant.tx.db.execute(query, (defendant.member,)).fetchone() or (0, 0)
        self.lived: int = row[0]  # days towards the next year of age
        self.jailed: int = row[1]  # and towards the next year of prison
        self.counted = self.lived, self.jailed
        self.ages_from = roster.lived_to(defendant.tx, defendant.member)
        self.quiet: dict[int, list[Event]] = {}  # by case, the weekly throws that changed nothing
        self.decided: dict[str, None] = {}  # the answers given for a player

    @property
    def confining(self) -> list[Matter]:
        own = self.defendant.cases if self.defendant.member != THE_PARTY else []
        return [each for each in own if each.confines]

    @property
    def _living_player(self) -> bool:
        return self.party is not None and bool(self.defendant.sheet and self.defendant.sheet.alive)

    def _counting(self) -> tuple[bool, bool]:
        """Whether the days count toward age, and toward prison."""
        confining = self.confining
        ages = bool(confining) or (self._living_player and self.defendant.day >= self.ages_from)
        return ages, any(each.jails for each in confining)

    def next_stop(self, end: int) -> int:
        (ages, jailed), day = self._counting(), self.defendant.day
        stops = [end, *(each.due for each in self.defendant.cases if each.due is not None)]
        stops += [self.ages_from] * (day < self.ages_from)
        return min(stops + [day + YEAR - self.lived] * ages + [day + YEAR - self.jailed] * jailed)

    def reach(self, day: int) -> bool:
        """Go on to a day no later than `next_stop`. True if a player waits there, or has died."""
        defendant, (ages, jailed), alive = self.defendant, self._counting(), self._living_player
        self.lived += (day - defendant.day) * ages
        self.jailed += (day - defendant.day) * jailed
        defendant.day = day
        if YEAR in (self.lived, self.jailed):
            self._year()
        for matter in defendant.cases:
            if matter.due == day:
                self._fall_due(matter)
        return alive != self._living_player or any(each.due == day for each in defendant.cases)

    def finish(self) -> None:
        defendant = self.defendant
        for matter in defendant.all:
            self._tell_quiet(matter)
        if self.decided and defendant.sheet:
            answers = ", ".join(self.decided)
            defendant.tell(f"Decided automatically for {defendant.sheet.name}: {answers}.")
        if (self.lived, self.jailed) != self.counted:
            defendant.tx.put("custody", defendant.member, self.lived, self.jailed)
        defendant.save()

    def _year(self) -> None:
        defendant, confining = self.defendant, self.confining
        sheet = defendant.sheet
        assert sheet is not None
        older, self.lived = divmod(self.lived, YEAR)
        served, self.jailed = divmod(self.jailed, YEAR)
        if not confining:
            seed = seed_of(defendant.member, sheet.seed, self.salt, "aging", sheet.age)
            passed = AgingRecord(seed=seed, years=older, answers=self._attendant())
            defendant.grow_older("aging", "A year older.", passed, self.packs)
            return
        matter = confining[0]
        # A birthday inside and a full year inside may fall apart, and must not share their dice.
        seed = seed_of(matter.seed, self.salt, "aging" if older else "prison", sheet.age)
        passed = AgingRecord(seed=seed, years=older, prison=served)
        if served:
            cells = [each for each in confining if each.jails]
            before = max(each.served for each in cells)
            for each in cells:
                each.served = before + 1
            passed.served = before if switches.is_on(defendant.tx, switches.JAIL_SKILLS) else None
        text = f"A year in {'prison' if served else 'custody'} on {matter.place}."
        if self.party is not None and not served:
            text = f"A year older, in custody on {matter.place}."
        packs = [*matter.packs, *(pack for pack in self.packs if pack not in matter.packs)]
        defendant.grow_older("custody", text, passed, packs)

    def _attendant(self) -> dict[str, list[str]]:
        """In an aging crisis, a free player has the best medic among free companions."""
        free = [
            each.defendant.sheet
            for each in self.party or ()
            if each is not self and each._living_player and not each.confining
        ]
        best = max((sheet.skills.get("Medical", 0) for sheet in free if sheet), default=0)
        return {"attendant": [ATTENDANTS[min(best, len(ATTENDANTS) - 1)].name]} if best else {}

    def _fall_due(self, matter: Matter) -> None:
        defendant, sentence = self.defendant, matter.sentence
        if matter.detention is not None:
            self._week(matter)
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

    def _week(self, matter: Matter) -> None:
        """A week that asks anything of a player is left due, to be played."""
        defendant = self.defendant
        week = weeks.week_of(defendant, matter, self.salt)
        result = week.run()
        asked = [each for each in result.record.inputs if isinstance(each.value, str)]
        if asked and not self.auto:
            matter.week_seed = week.seed
            return
        if self.party is not None:
            self.decided |= {f"{each.name}={each.value}": None for each in asked}
        if weeks.is_quiet(matter, result):
            self.quiet.setdefault(matter.id, []).extend(result.events)
        else:
            self._tell_quiet(matter)
        weeks.follow(defendant, matter, result)

    def _tell_quiet(self, matter: Matter) -> None:
        if events := self.quiet.pop(matter.id, None):
            weeks.tell_quiet(self.defendant, matter, events)
