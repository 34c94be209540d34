"""A career of four-year terms, from enlistment to the pension (Book 1 and Supplement 4)."""

from typing import Final

from mypy_extensions import i64

from lifepath.engine.entries import skill
from lifepath.engine.life import Life
from lifepath.engine.traveller import ADULT, DEAD, DEX, SOC, TERM, Service, Traveller
from lifepath.rule_systems.common.rules.aging import Aging
from lifepath.rule_systems.common.rules.career import Career, ClassicTables
from lifepath.rule_systems.common.rules.muster import Muster
from lifepath.rule_systems.common.rules.training import Training

TERM_LIMIT: Final = 7
HALF_TERM: Final = 2
SENIOR_RANK: Final = 5
MEDICAL: Final = skill("Medical")


def age_dm(pc: Traveller) -> i64:
    """The Sohl Cluster's modifier to enlist, for each full four years past eighteen."""
    return -((pc.age - ADULT) // TERM) if pc.age > ADULT else i64(0)


class Terms:
    def __init__(
        self, life: Life, tables: ClassicTables, training: Training, aging: Aging, muster: Muster
    ) -> None:
        self.life: Final = life
        self.pc: Final = life.pc
        self.tables = tables
        self.training: Final = training
        self.aging = aging
        self.muster: Final = muster
        self.injury = False  # the optional rule: a failed survival throw does not kill
        self.rankless_two = False  # Supplement 4's careers without ranks get two skills a term

    # Joining

    def enlists(self, career: Career, penalty: i64 = 0, reason: str = "") -> bool:
        life, pc = self.life, self.pc
        life.career = career.name
        if pc.age < career.start_age:
            pc.age = career.start_age
        if career.requires is not None and not career.requires.holds(pc):
            life.event("enlistment")
            life.tell("closed", career.requires.label)
            return False
        if career.enlistment is None:
            life.event("enlistment")
            life.tell("automatic")
            return True
        life.dm(reason, penalty)
        return career.enlistment.attempt(life, "enlistment")

    def draft(self) -> Career:
        life = self.life
        life.career = ""
        if self.pc.age < ADULT:
            self.pc.age = ADULT
        career = life.roll_on("draft", self.tables.draft)
        life.career = career.name
        if life.logging:
            life.last_logged().career = career.name
        return career

    def join(self, career: Career, drafted: bool) -> Service:
        self.life.career = career.name
        service = self.pc.join(career.name)
        service.drafted = drafted
        self.award(career, 0)
        return service

    def serve(self, career: Career, service: Service) -> None:
        """Every term of a career just joined, and then its mustering out."""
        while self.term(career, service) and self.reenlists(career, service):
            pass
        if self.pc.alive():
            self.muster_out(career, service)

    def resume(self, career: Career, service: Service, left: i64) -> None:
        """The rest of a stored character's career. `left` is as `take_up_job` gives it."""
        if left >= 0 and not self.serve_out(service, left):
            return
        if left < 0 or self.reenlists(career, service):
            self.serve(career, service)
        else:
            self.muster_out(career, service)

    def serve_out(self, service: Service, years: i64) -> bool:
        """The last years of a term whose throws have been made."""
        self.life.at_work(years)
        return self.pass_years(service, years)

    # A term

    def term(self, career: Career, service: Service) -> bool:
        """One term up to reenlistment. False if it ended the career."""
        life = self.life
        self.pc.begin_term(service)
        life.at_work(HALF_TERM)
        if not self.survives(career, service):
            self._fall(service)
            return False
        skills = self.skills_due(career, service)
        if self.commissioned(career, service):
            skills += 1
        if self.promoted(career, service):
            skills += 1
        for _turn in range(skills):
            tables = career.tables_for(self.pc)
            self.training.train(tables, life.whim(len(tables)))
        life.at_work(TERM)
        return self.pass_years(service, TERM)

    def survives(self, career: Career, service: Service) -> bool:
        return self.survival_throw("survival", career, service)

    def survival_throw(self, step: str, career: Career, service: Service) -> bool:
        self.life.dm("terms in the belt", career.seasoning(service.terms))
        return career.survival.attempt(self.life, step)

    def pass_years(self, service: Service, years: i64) -> bool:
        """Years in service, with their aging. False if that was fatal."""
        service.years += years
        if self.aging.pass_years(years):
            return True
        service.ended = "died"
        return False

    def skills_due(self, career: Career, service: Service) -> i64:
        if career.skills_a_term > 2:
            return career.skills_a_term
        if service.terms == 1 or (self.rankless_two and career.supplement_4 and not career.ranks):
            return 2
        return career.skills_a_term

    def commissioned(self, career: Career, service: Service) -> bool:
        """Throw for a commission, if one is open. `life.total` then holds the throw."""
        if career.commission is None or service.rank or (service.drafted and service.terms == 1):
            return False
        self.modify_advancement()
        if not career.commission.attempt(self.life, "commission"):
            return False
        self.rise(career, service)
        return True

    def promoted(self, career: Career, service: Service) -> bool:
        if career.promotion is None or not 0 < service.rank < len(career.ranks):
            return False
        self.modify_advancement()
        if not career.promotion.attempt(self.life, "promotion"):
            return False
        self.rise(career, service)
        return True

    def modify_advancement(self) -> None:
        """A system's own modifiers to the commission or promotion throw about to be made."""

    def rise(self, career: Career, service: Service) -> None:
        """The next rank, with all that it brings. A Noble's rank and SOC keep step."""
        life, soc = self.life, self.pc.stats[SOC]
        service.rank += 1
        if career.rank_follows_soc and soc - 10 > service.rank:
            service.rank = min(soc - 10, i64(len(career.ranks)))
        title = career.ranks[service.rank - 1]
        if title:
            service.title = title
        life.tell("rank" if title else "untitled", title, service.rank)
        if career.rank_follows_soc and soc < 10 + service.rank:
            life.event("automatic")
            self.training.adjust(SOC, 10 + service.rank - soc)
        self.award(career, service.rank)

    def award(self, career: Career, rank: i64) -> None:
        for automatic in career.automatic:
            if automatic.rank == rank:
                self.life.event("automatic")
                self.training.gain(automatic.entry, automatic.level)

    def _fall(self, service: Service) -> None:
        if self.injury:
            self.life.tell("injured")
            service.ended = "injured"
            self.pass_years(service, HALF_TERM)
        else:
            service.ended = "died"
            service.years += HALF_TERM
            self.pc.age += HALF_TERM
            self.pc.fate = DEAD

    # Leaving

    def reenlists(self, career: Career, service: Service) -> bool:
        """The throw is made even by one who means to leave, since a 12 compels another term."""
        life = self.life
        made = life.throw("reenlistment", career.reenlistment)
        if life.natural == 12 or (career.held_on_failure and not made):
            life.tell("held")
            return True
        service.ended = "left" if made else "discharged"
        if not made:
            life.tell("refused")
        elif service.terms >= TERM_LIMIT and not career.never_retires:
            life.tell("limit")
        elif life.stays("reenlist"):
            life.tell("stayed")
            service.ended = "serving"
            return True
        else:
            life.tell("left")
        return False

    def muster_out(self, career: Career, service: Service) -> None:
        full_terms = service.years // TERM
        retired = self.retire(career, service, full_terms)
        self.muster.roll_all(
            career.payout,
            full_terms + self.rank_rolls(career, service.rank),
            service.rank >= SENIOR_RANK,
            retired and career.supplement_4,
        )
        self.leave(career, service)

    def rank_rolls(self, career: Career, rank: i64) -> i64:
        if rank >= SENIOR_RANK:
            return 2 if career.supplement_4 else 3
        return (rank + 1) // 2

    def retire(self, career: Career, service: Service, full_terms: i64) -> bool:
        """Whether leaving counts as retirement. If so, any pension begins."""
        further = full_terms - self.tables.pension_terms
        if further < 0 or career.never_retires:
            return False
        if service.ended == "left" or service.ended == "discharged":
            service.ended = "retired"
        if career.pension:
            pay = self.tables.pension + further * self.tables.pension_a_term
            self.pc.pension += pay
            self.life.event("pension")
            self.life.tell("granted", "", pay)
        return True

    def leave(self, career: Career, service: Service) -> None:
        """What is settled once the rolls are done: a Watch's worth, and a Doctor's title."""
        life, pc = self.life, self.pc
        if career.medical_titles and pc.level(MEDICAL) >= 3:
            service.title = "Surgeon" if pc.stats[DEX] >= 8 else "Doctor"
            life.event("qualification")
            life.tell("title", service.title)
        if career.supplement_4 and pc.benefits and pc.owns("Watch") and pc.noted("watch") is None:
            for row in career.payout.benefits.rows:
                if row.name == "Watch" and pc.noted("watch") is None:
                    worth = life.roll("watch", 2) * 100 if life.throw("watch", 7) else 50
                    pc.note("watch", "worth Cr{}", worth)
                    life.tell("worth", "", worth)
