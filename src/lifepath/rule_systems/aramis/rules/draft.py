"""The draft, which is the only way to a new homeworld."""

from typing import Final, final

from mypy_extensions import i64

from lifepath.engine.entries import Table
from lifepath.engine.life import Life
from lifepath.engine.traveller import SOC
from lifepath.rule_systems.aramis.rules.hazards import DISABLED
from lifepath.rule_systems.aramis.rules.learning import Learning
from lifepath.rule_systems.aramis.rules.setting import Opening, Posting, row_at

LIABLE: Final = 5  # the highest SOC that can be called up


@final
class Draft:
    def __init__(self, life: Life, table: Table[Posting] | None, learning: Learning) -> None:
        self.life: Final = life
        self.pc: Final = life.pc
        self.table = table
        self.learning: Final = learning
        self.after_careers = True
        self.either: list[Posting] = []  # the row rolled, and the one that +1 would give
        self.used = False  # since the last career

    def takes_volunteers(self) -> bool:
        return (
            self.table is not None
            and self.learning.world.has_kiosk
            and not (self.used or self.pc.count(DISABLED))
            and (self.after_careers or not self.pc.careers)
        )

    def takes(self, posting: Posting) -> bool:
        """A service does not take back one who has left it."""
        for service in self.pc.careers:
            if service.name == posting.name:
                return False
        return posting.opening is not None

    def leads_to(self, career: str) -> bool:
        return self.table is not None and any(row.name == career for row in self.table.rows)

    def calls_up(self) -> bool:
        soc = self.pc.stats[SOC]
        return self.table is not None and soc <= LIABLE and not self.life.check("call_up", soc, 1)

    def volunteer(self) -> Opening | None:
        self.life.career = ""
        self.life.event("volunteer")
        return self.submit()

    def submit(self) -> Opening | None:
        """The service that takes the character, who moves to its station. None is a rejection."""
        life, table = self.life, self.table
        if table is None:
            return None
        self.used = True
        favored = life.check("draft_standing", self.pc.stats[SOC])
        posting = life.roll_on("draft", table)
        total: i64 = life.total
        better = row_at(table, total + 1)
        if favored and better.name != posting.name:
            self.either = [posting, better]
            about = f"{better.name} in place of {posting.name}"
            if life.agrees("draft_plus_one", not self.takes(posting), about):
                life.tell("nudged")
                posting = life.read(table, total + 1)
                life.event("posting")
        if not self.takes(posting):
            life.tell("rejected" if posting.opening is None else "served")
            return None
        life.career = posting.name
        life.tell("drafted")
        if life.logging:
            life.last_logged().career = posting.name
        if posting.stations is not None:
            station = life.roll_on("station", posting.stations)
            life.tell("home" if station is self.learning.world else "moved", station.name)
            self.learning.move_to(station)
        return posting.opening
