"""The schools before a career: one to begin with, and any that it opens."""

from typing import Final, final

from mypy_extensions import i64

from lifepath.engine.entries import Entry, Option, Table, fact
from lifepath.engine.life import Life
from lifepath.engine.traveller import EDU
from lifepath.rule_systems.aramis.rules.aging import Maturing
from lifepath.rule_systems.aramis.rules.setting import NONE, Commission, School, Trade, apply_dms
from lifepath.rule_systems.common.rules.career import Automatic

DEGREES: Final = fact("degrees")
COURSEWORK: Final = 4
GOOD_ODDS: Final = 21  # in 36


@final
class Schooling:
    def __init__(
        self, life: Life, aging: Maturing, departments: list[Table[Entry]], aim: str
    ) -> None:
        self.life: Final = life
        self.pc: Final = life.pc
        self.aging = aging
        self.learning: Final = aging.rolls.learning
        self.departments = departments
        self.aim = aim  # the first career asked for, which the sensible player keeps to
        self.tried: list[School] = []
        self.passed: list[str] = []
        self.honored: list[str] = []
        self.commissions: list[Commission] = []
        self.drafted_by: Trade | None = None
        self.short_term = False

    def reset(self) -> None:
        if self.tried:
            self.tried.clear()
            if self.passed:
                self.passed, self.honored, self.commissions = [], [], []
            self.drafted_by = None
            self.short_term = False

    def attend(self) -> None:
        life = self.life
        school = self._choose("school", "") if self.learning.world.schools else None
        while school is not None:
            self.learning.nobility.influence.renew()
            life.assignment = school.name
            failed = False
            if self._admitted(school):
                failed = not self._studies(school)
            life.assignment = ""
            if failed or not self.passed:
                return
            school = self._choose("further_school", "")

    def commission(self) -> Commission | None:
        """The place that the graduate takes up. Only an optional one can be declined."""
        if not self.commissions:
            return None
        life, world = self.life, self.learning.world
        bound = self._bound()
        offers = [c for c in self.commissions if bound or world.opening(c.trade.name) is not None]
        if not offers:
            return None
        options: list[Option] = [each.trade.career for each in offers]
        advised = life.whim(len(offers))
        if not bound:
            options.append(NONE)
            if self.aim or life.whim(2):
                advised = len(offers)
        for place in range(i64(len(offers))):
            if offers[place].trade.name == self.aim:
                advised = place
        answer = life.choose("take_commission", options, advised)
        return offers[answer] if answer < len(offers) else None

    # Getting in

    def _choose(self, question: str, part_of: str) -> School | None:
        options: list[Option] = [NONE]
        for school in self.learning.world.schools:
            if school.part_of == part_of and self._qualifies(school):
                options.append(school)
        if len(options) == 1:
            return None
        chosen = self.life.pick(question, options, self._advice(options))
        if not isinstance(chosen, School):
            return None
        self.tried.append(chosen)
        return chosen

    def _qualifies(self, school: School) -> bool:
        if school.requires is not None and not school.requires.holds(self.pc):
            return False
        if not self.passed:
            return school.entry
        return school not in self.tried and (
            school.part_of != ""
            or any(name in self.passed for name in school.after)
            or any(name in self.honored for name in school.after_honors)
            or self.invited(school)
        )

    def invited(self, school: School) -> bool:
        return self._bound() and any(n in self.honored for n in school.admits_honors_officers)

    def _bound(self) -> bool:
        return len(self.commissions) > 0 and self.commissions[0].binding

    def _advice(self, options: list[Option]) -> i64:
        """Any school, in proportion to the chance of a place; else the first, at good odds."""
        life = self.life
        place = 1 + life.whim(len(options) - 1)
        if life.whim(36) < self._appeal(options[place]) * 3 // 2:
            return place
        return 1 if not self.passed and self._appeal(options[1]) >= GOOD_ODDS else 0

    def _appeal(self, school: Option) -> i64:
        if not isinstance(school, School):
            return 0
        if self.aim and school.commissions and school.commissions[0].binding:
            leads_there = any(each.trade.name == self.aim for each in school.commissions)
            if not leads_there:
                return 0
        return school.admission.ways(self.pc)

    def _admitted(self, school: School) -> bool:
        life = self.life
        if school.sponsor is not None and not school.sponsor.attempt(life, "sponsor"):
            return False
        if self.invited(school):
            life.event("admission")
            life.tell("invited")
            return True
        return school.admission.attempt(life, "admission")

    # The course

    def _studies(self, school: School) -> bool:
        life = self.life
        if school.success is not None and not school.success.attempt(life, "graduation"):
            self.drafted_by = school.dropouts
            self.short_term = school.failure_shortens_term
            self.aging.pass_years(1)
            return False
        if not self.aging.pass_years(school.years):
            return False
        self._teach(school)
        self._graduate(school)
        self._offer(school.commissions)
        course = self._choose("officer_course", school.name)
        if course is not None:
            passed = course.admission.attempt(life, "officer_course")
            life.tell("commissioned" if passed else "refused", course.name)
            if passed:
                self._teach(course)
                self._offer(course.commissions)
        return True

    def _teach(self, school: School) -> None:
        life, learning = self.life, self.learning
        if school.education_die is not None:
            apply_dms(life, school.education_die)
            gain = life.roll("education")
            learning.adjust(EDU, school.education + (gain if gain > 1 else 1))
        elif school.education:
            life.event("education")
            learning.adjust(EDU, school.education)
        self._grant(school.skills)
        for award in school.chance_skills:
            if life.throw("coursework", COURSEWORK, 1):
                learning.gain(award.entry, award.level)
            else:
                life.tell("missed", award.entry.name)
        if school.department_tries:
            table = life.pick("department", self.departments, life.whim(len(self.departments)))
            for _turn in range(school.department_tries):
                if life.throw("coursework", COURSEWORK, 1):
                    life.tell("department", table.name)
                    learning.gain(life.roll_on("course", table))
                else:
                    life.tell("missed", table.name)

    def _graduate(self, school: School) -> None:
        life, pc = self.life, self.pc
        self.passed.append(school.name)
        pc.add(DEGREES, 1)
        degree = pc.note("degree", school.name)
        if school.honors is None:
            life.event("degree")
        elif school.honors.attempt(life, "honors"):
            self.honored.append(school.name)
            degree.text = f"{school.name}, with honors"
            gain = school.honors_education_floor - pc.stats[EDU]
            if gain < school.honors_education:
                gain = school.honors_education
            if gain:
                life.event("education")
                self.learning.adjust(EDU, gain)
            self._grant(school.honors_skills)

    def _grant(self, awards: list[Automatic]) -> None:
        for award in awards:
            self.life.event("course")
            self.learning.gain(award.entry, award.level)

    def _offer(self, offers: list[Commission]) -> None:
        """One already bound to a service stays bound, but takes a later school's higher rank."""
        if not self._bound():
            self.commissions = offers or self.commissions
            return
        ranks = {offer.trade.name: offer.rank for offer in offers}
        self.commissions = [
            Commission(
                held.trade, max(held.rank, ranks.get(held.trade.name, 0)), held.employer, True
            )
            for held in self.commissions
        ]
