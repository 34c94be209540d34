"""Finding a career: qualification, the draft, and drifting."""

from typing import Final, final

from mypy_extensions import i64

from lifepath.engine.entries import Option
from lifepath.rule_systems.cepheus.rules.health import CRISES
from lifepath.rule_systems.cepheus.rules.tables import Career
from lifepath.rule_systems.cepheus.rules.terms import Terms

DRAFT: Final = Option("Draft")
FINISH_OR_GO_ON: Final = [
    Option("finish"),
    Option("new career", "", {"terms": 1.0, "careers": 1.0}),
]
EACH_CAREER: Final = -2
SAFEST: Final = 3  # a natural 2 always fails


@final
class Seeking:
    def __init__(self, terms: Terms, asked: list[Career]) -> None:
        self.life: Final = terms.life
        self.pc: Final = terms.pc
        self.terms: Final = terms
        self.tables: Final = terms.tables
        self.asked = asked
        self.fallbacks: list[Option] = [DRAFT, self.tables.drifter]
        self.tried: i64 = 0  # how many of those asked for

    def work(self) -> None:
        """Careers, one after another, from wherever the life stands."""
        life, pc = self.life, self.pc
        going = life.terms_asked < 0 or pc.terms < life.terms_asked
        while going and pc.terms < self.terms.limit:
            self._seek()
            going = self.seeks_more()

    def seeks_more(self) -> bool:
        self.life.career = ""
        return self.pc.alive() and self.pc.terms < self.terms.limit and self._goes_on()

    def penalty(self) -> i64:
        return EACH_CAREER * i64(len(self.pc.careers))

    def _goes_on(self) -> bool:
        life = self.life
        if life.terms_asked >= 0:
            return life.wants_another_term()
        more = self.tried < len(self.asked) if self.asked else life.wants_another_term()
        return life.choose("next_career", FINISH_OR_GO_ON, 1 if more else 0) == 1

    def _seek(self) -> None:
        life, drifter = self.life, self.tables.drifter
        if self.pc.count(CRISES):
            self.tried = len(self.asked)
            self._drift("unfit")
            return
        career = self._choose()
        life.career = career.name
        life.dm("previous careers", self.penalty())
        if career.qualification.attempt(life, "enlistment"):
            self.terms.serve(career, False)
            return
        advised = i64(career is drifter or self._would_drift())
        if self._was_drafted() or life.choose("refused", self.fallbacks, advised) == 1:
            self._drift("drifted")
            return
        career = life.roll_on("draft", self.tables.draft)
        life.career = career.name
        if life.logging:
            life.last_logged().career = career.name
        self.terms.serve(career, True)

    def _drift(self, why: str) -> None:
        self.life.career = self.tables.drifter.name
        self.life.event("drifting")
        self.life.tell(why)
        self.terms.serve(self.tables.drifter, False)

    def _was_drafted(self) -> bool:
        for service in self.pc.careers:
            if service.drafted:
                return True
        return False

    def _is_open(self, career: Career) -> bool:
        return career is self.tables.drifter or not self.pc.served_in(career.name)

    def _choose(self) -> Career:
        life, every = self.life, self.tables.careers
        while self.tried < len(self.asked):
            self.tried += 1
            if self._is_open(self.asked[self.tried - 1]):
                return self.asked[self.tried - 1]
        advised = self._likely()
        if life.advised_stands:
            return advised
        options = [each for each in every if self._is_open(each)]
        return life.pick("career", options, options.index(advised))

    def _likely(self) -> Career:
        """Of a few careers, the first that no later one clearly betters."""
        best = self._any_open()
        for _turn in range(self.tables.careers_weighed - 1):
            other = self._any_open()
            if self._cost(other) + 1 < self._cost(best):
                best = other
        return best

    def _cost(self, career: Career) -> i64:
        """The throws to qualify and to survive, weighed together."""
        return career.qualification.target - career.qualification.dm(self.pc) + self._peril(career)

    def _peril(self, career: Career) -> i64:
        needed = max(career.survival.target - career.survival.dm(self.pc), i64(SAFEST))
        return needed * self.tables.caution

    def _would_drift(self) -> bool:
        """One time in three, unless drifting is safer or deadlier than the draft by a point."""
        tables, restless = self.tables, self.life.whim(3) == 0
        saved: i64 = 0
        for service in tables.draft.rows:
            saved += self._peril(service) - self._peril(tables.drifter)
        point = tables.caution * i64(len(tables.draft.rows))
        return saved > 0 if saved != 0 and (saved >= point or saved <= -point) else restless

    def _any_open(self) -> Career:
        every = self.tables.careers
        career = every[self.life.whim(len(every))]
        return career if self._is_open(career) else self.tables.drifter
