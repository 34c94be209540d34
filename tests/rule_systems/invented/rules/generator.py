"""A life: one career, until death, a strike or the player ends it."""

from typing import Final, cast

from lifepath.engine.entries import LEAVE_STAY, Option, Table, skill
from lifepath.engine.generator import Generator, Menus
from lifepath.engine.traveller import ADULT, DEAD, TERM, Service
from lifepath.rule_systems.common.rules.aging import Aging
from lifepath.rule_systems.common.rules.career import Career
from lifepath.rule_systems.common.rules.menus import shared_menus
from lifepath.rule_systems.common.rules.muster import Muster
from lifepath.rule_systems.common.rules.training import Training, throw_characteristics

DOWSING: Final = skill("Dowsing")
STRIKE: Final = 11
STRUCK_RICH: Final = "struck-rich"


class Invented(Generator):
    def __init__(
        self, aging: Aging, every: list[Career], asked: list[Career], upp: list[int]
    ) -> None:
        super().__init__(aging.life)
        self.aging = aging
        self.training = Training(self.life)
        self.muster = Muster(self.life, self.training)
        self.every = every
        self.open = asked or every
        self.upp = upp

    def live(self) -> None:
        life, pc = self.life, self.pc
        throw_characteristics(life, self.upp)
        pc.age = ADULT
        if life.terms_asked == 0:
            return
        career = life.pick("career", self.open, life.whim(len(self.open)))
        life.career = career.name
        service = pc.join(career.name)
        while service.ended == "serving":
            service.ended = self._term(career, service)
        if pc.alive():
            self.muster.roll_all(career.payout, service.terms, False)

    def _term(self, career: Career, service: Service) -> str:
        """The ending that the term brings, or "serving"."""
        life, pc = self.life, self.pc
        pc.begin_term(service)
        if not career.survival.attempt(life, "survival"):
            pc.fate = DEAD
            return "died"
        promotion = career.promotion if service.rank < len(career.ranks) else None
        if promotion is not None and promotion.attempt(life, "promotion"):
            service.title = career.ranks[service.rank]
            service.rank += 1
            life.tell("rank", service.title, service.rank)
        self.training.train(career.tables, 0)
        service.years += TERM
        if not self.aging.pass_years(TERM):
            return "died"
        life.dm("Dowsing", max(pc.level(DOWSING), 0))
        if life.throw("strike", STRIKE):
            return STRUCK_RICH
        return "serving" if life.stays("reenlist") else "left"

    def careers(self) -> dict[str, Option]:
        return {career.name: career for career in self.every}

    def menus(self) -> Menus:
        tables = [table for each in self.every for table in each.tables + each.payout.both]
        menus: Menus = {"career": [*self.every], "reenlist": LEAVE_STAY}
        return menus | shared_menus(tables, [])

    def tables(self) -> list[Table[Option]]:
        tables = [table for each in self.every for table in each.tables + each.payout.both]
        return cast(list[Table[Option]], tables)
