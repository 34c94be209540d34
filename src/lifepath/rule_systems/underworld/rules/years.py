"""One stay in the Rogue, PI or Police service, a year at a time."""

from typing import Final

from mypy_extensions import i64

from lifepath.engine.entries import LEAVE_STAY, NO_YES, SKILL, STAT, Entry, Option, fact
from lifepath.engine.generator import Menus
from lifepath.engine.life import Life
from lifepath.engine.traveller import ADULT, END, INT, PRISON, SOC, TERM, UNSKILLED, Service
from lifepath.rule_systems.common.rules.aging import FIRST_AGING, Aging
from lifepath.rule_systems.common.rules.muster import Muster
from lifepath.rule_systems.common.rules.training import Training
from lifepath.rule_systems.underworld.rules.career import Assignment, UnderworldTables, YearlyCareer
from lifepath.rule_systems.underworld.rules.court import (
    FEES,
    JAILED,
    LIFE_OR_DEATH,
    RELEASES,
    UNKNOWN_LAW,
    Court,
    change_standing,
)
from lifepath.rule_systems.underworld.rules.specials import (
    CARRY_ON,
    DISCIPLINE_NEXT,
    DISMISSED,
    IMPRISONED,
    Specials,
    name_hook,
)

FORCED_CHANGE: Final = 10
HARDY: Final = 8
RISKY: Final = 6  # the sensible player leaves an assignment that needs this to survive
DISCIPLINED: Final = fact("disciplined")
DOWN_OR_OUT: Final = [Option("muster out"), Option("turn Rogue", "", {"Rogue": 1.0, "terms": 1.0})]
STAY_OR_MOVE: Final = [Option("stay"), Option("move")]


class Years:
    """Call `enlists`, then `serve(career, join(career))`. Nothing needs resetting between lives.

    `court.law` is the law level at trials, and may be set for each life.
    """

    def __init__(
        self,
        life: Life,
        tables: UnderworldTables,
        training: Training,
        aging: Aging,
        muster: Muster,
        law: i64 = UNKNOWN_LAW,
    ) -> None:
        self.life: Final = life
        self.pc: Final = life.pc
        self.tables = tables
        self.training: Final = training
        self.aging = aging
        self.muster: Final = muster
        self.court = Court(life, tables, training, aging, law)
        self.specials: Final = Specials(life, tables.specials, training, muster, self.court)
        self.assignment: Assignment | None = None  # None until the next is thrown for
        self._previous: Assignment | None = None
        self._recruit = False
        self._promoted = False
        self._down = False
        self._service_weapon: Entry | None = None

    def menus(self) -> Menus:
        """Its questions, besides `reenlist` and those of training, aging and mustering out."""
        tables, shared = self.tables, self.tables.specials
        return {
            "change": STAY_OR_MOVE,
            "down_or_out": DOWN_OR_OUT,
            "corruption": [*shared.corruption],
            "legal_fees": FEES,
            "trade_patron": NO_YES,
            "abandon": NO_YES,
            "resume": NO_YES,
            "life_or_death": LIFE_OR_DEATH,
            "release": RELEASES,
            "service_weapon": [*tables.service_weapon.members],
            "elite_weapon": [*tables.elite_weapon.members],
            "wound": tables.injuries,
            "wound_loss": [*tables.losses],
            "patron": shared.patrons,
            "enemy": shared.enemies,
        }

    # Joining

    def is_convict(self) -> bool:
        """Whether jail has closed every service but the Rogues."""
        return self.pc.count(JAILED) > 0

    def has_record(self) -> bool:
        """Whether a stored character has been in any system's prison, or a campaign's."""
        return self.is_convict() or self.pc.count(PRISON) > 0

    def read_record(self) -> None:
        if self.has_record():
            self.pc.add(JAILED, 0 if self.is_convict() else 1)
            self.life.event("chapter")
            self.life.tell("convict")

    def enlists(self, career: YearlyCareer, penalty: i64 = 0, reason: str = "") -> bool:
        self.life.career = career.name
        if self.pc.age < ADULT:
            self.pc.age = ADULT
        self.life.dm(reason, penalty)
        return career.enlistment.attempt(self.life, "enlistment")

    def join(self, career: YearlyCareer) -> Service:
        self._begin(career, True)
        service = self.pc.join(career.name)
        self.award(career, 0)
        if career.ranks:
            service.rank = 1
            service.title = career.ranks[0]
            self.award(career, 1)
        return service

    def _begin(self, career: YearlyCareer, recruit: bool) -> None:
        self.life.career = career.name
        self.assignment = self._previous = self._service_weapon = None
        self._recruit = recruit
        self._promoted = self._down = self.specials.busy = False
        self.court.years = 0

    def resume(self, career: YearlyCareer, service: Service, left: i64) -> None:
        """The rest of a stored character's service. `left` is as `take_up_job` gives it."""
        self._begin(career, service.years == 0)
        self._promoted = True  # a sheet does not say whether this term has had its promotion
        if left < 0 or (self._serves(career, service, left) and self.reenlists(career, service)):
            self.serve(career, service)
        else:
            self._leave(career, service)

    def serve(self, career: YearlyCareer, service: Service) -> None:
        """Every year of a service just joined, its mustering out, and any prison that ends it.

        One who is Down Or Out may go straight on to serve as a Rogue.
        """
        while self.term(career, service) and self.reenlists(career, service):
            pass
        self._leave(career, service)

    def _leave(self, career: YearlyCareer, service: Service) -> None:
        life, pc = self.life, self.pc
        life.assignment = ""
        if not pc.alive():
            return
        advised: i64 = 1 if self.wants_more() else 0
        turns_rogue = self._down and life.choose("down_or_out", DOWN_OR_OUT, advised) == 1
        self.muster_out(career, service)
        if self.court.years:
            life.career = ""
            self.court.serve_sentence()
        elif turns_rogue:
            rogue = self.tables.rogue
            life.career = rogue.name
            life.event("enlistment")
            life.tell("turned")
            self.serve(rogue, self.join(rogue))

    def award(self, career: YearlyCareer, rank: i64) -> bool:
        """A rank's automatic skills, each a floor and not an addition. Whether any was new."""
        life, pc = self.life, self.pc
        gained = False
        for automatic in career.automatic:
            if automatic.rank != rank:
                continue
            entry = automatic.entry
            if entry.members:
                entry = self._pick("cascade", entry)
            if entry.kind != SKILL:
                life.event("automatic")
                self._gain(entry)
            elif pc.level(entry) < automatic.level:
                life.event("automatic")
                self.training.learn(entry, automatic.level - max(pc.level(entry), i64(0)))
                gained = True
        return gained

    # The years

    def term(self, career: YearlyCareer, service: Service) -> bool:
        """Four years. False if they ended the career."""
        self._promoted = False
        return self._serves(career, service, TERM)

    def _serves(self, career: YearlyCareer, service: Service, years: i64) -> bool:
        for _turn in range(years):
            if not self.year(career, service):
                return False
        return True

    def year(self, career: YearlyCareer, service: Service) -> bool:
        """One calendar year, and a Rogue's time in prison after it. False if the career ended."""
        life, pc, court = self.life, self.pc, self.court
        assignment = self.post(career, service)
        if assignment is None:
            return False
        if service.years % TERM == 0:
            pc.begin_term(service)
        life.at_work(1, assignment.name)
        service.years += 1
        doubled, self.specials.busy = self.specials.busy, False
        serving = self.resolve(career, service, assignment)
        if doubled and serving and not court.years:
            life.event("busy_year")
            assignment = self.post(career, service)
            serving = assignment is not None and self.resolve(career, service, assignment)
        life.assignment = ""
        if not pc.alive():
            service.ended = "written-off"
            pc.age += 1
            return False
        if not self.aging.pass_years(1):
            service.ended = "died"
            return False
        if not (serving and court.years):
            return serving
        self.assignment = self._previous = None
        self.specials.busy = False
        if not court.serve_sentence():
            service.ended = "jailed"
            return False
        return self._resumes(service)

    def post(self, career: YearlyCareer, service: Service) -> Assignment | None:
        """The assignment that stands, or else a new one. None is Down Or Out."""
        life, previous, assignment = self.life, self._previous, self.assignment
        if assignment is None:
            self.assignment = assignment = life.roll_on("assignment", career.assignments)
            if life.logging:
                life.tell("again" if assignment is previous else "posted")
                life.last_logged().assignment = assignment.name
        elif assignment.probation or assignment is not previous:
            life.assignment = assignment.name
            life.event("assignment")
            life.tell("probation" if assignment.probation else "restored")
        life.assignment = assignment.name
        self._previous = assignment
        if assignment.down_or_out:
            self._down = True
            service.ended = "discharged"
            return None
        if assignment.probation:
            self.pc.add(DISCIPLINED, 1)
        if service.rank == 1 and assignment.title:
            service.title = assignment.title
        return assignment

    def resolve(self, career: YearlyCareer, service: Service, assignment: Assignment) -> bool:
        """Survival, Skill, Special, Promotion and Change. False if they ended the career."""
        life = self.life
        if not self.survives(assignment):
            self._invalid_out(service)
            return False
        learns = not self._recruit and life.throw("skill", assignment.skill)
        self._recruit = False
        # A rank's automatic skill displaces the year's own, so that waits on the promotion.
        if learns and not career.ranks:
            self.train(assignment)
            learns = False
        fallout: i64 = CARRY_ON
        if life.throw("special", assignment.special):
            fallout = self.specials.roll(career, assignment.probation)
            if not self.pc.alive():
                return False
        may_rise = service.rank < len(career.ranks) and not (self._promoted or assignment.probation)
        if may_rise and fallout != IMPRISONED and self.promoted(career, service, assignment):
            taught = self.award(career, service.rank)
            if taught and learns:
                life.event("training")
                life.tell("forfeited")
                learns = False
        if learns:
            self.train(assignment)
        return self._goes_on(career, service, assignment, fallout)

    def survives(self, assignment: Assignment) -> bool:
        life = self.life
        life.dm("INT and END 8+", self.survival_dm())
        survived = life.throw("survival", assignment.survival)
        life.tell("safe" if survived else "maimed")
        return survived

    def train(self, assignment: Assignment) -> None:
        life, tables = self.life, assignment.tables_for(self.pc)
        advised = life.whim(2 * len(tables))
        table = life.pick("skill_table", tables, advised if advised < len(tables) else i64(0))
        self._gain(life.roll_on("training", table))

    def promoted(self, career: YearlyCareer, service: Service, assignment: Assignment) -> bool:
        life = self.life
        life.dm("senior rank", career.promotion_dms[service.rank - 1])
        life.dm("disciplined", -self.pc.count(DISCIPLINED))
        if not life.throw("promotion", assignment.promotion):
            return False
        self._promoted = True
        service.title = career.ranks[service.rank]
        service.rank += 1
        life.tell("rank", service.title, service.rank)
        return True

    def changes(self, assignment: Assignment) -> bool:
        life = self.life
        made = life.throw("change", assignment.change)
        if life.total >= FORCED_CHANGE:
            life.tell("forced")
            return True
        if not made:
            return False
        risky = assignment.survival - self.survival_dm() >= RISKY
        moves = life.choose("change", assignment.stay_or_move, i64(risky), assignment.name)
        life.tell("moved" if moves else "declined")
        return moves == 1

    def _goes_on(
        self, career: YearlyCareer, service: Service, assignment: Assignment, fallout: i64
    ) -> bool:
        """Settle what the next year holds. False if it holds no more service."""
        if fallout == IMPRISONED:
            if career.criminal:
                return self.court.years > 0 or self._resumes(service)
            service.ended = "jailed"
            self.life.event("discharge")
            return False
        if fallout == DISMISSED:
            service.ended = "dismissed"
            return False
        if fallout == DISCIPLINE_NEXT and career.discipline is not None:
            self.assignment = career.discipline
        elif assignment.probation:
            self.assignment = career.after_discipline
        elif self.changes(assignment):
            self.assignment = None
        return True

    def _resumes(self, service: Service) -> bool:
        """Whether a Rogue out of jail takes up an unfinished term."""
        life = self.life
        if service.years % TERM == 0:
            return True
        resumes = life.agrees("resume", self.pc.age < FIRST_AGING or life.terms_asked >= 0)
        life.event("release")
        life.tell("resumed" if resumes else "reformed")
        if not resumes:
            service.ended = "left"
        return resumes

    def _invalid_out(self, service: Service) -> None:
        life = self.life
        service.ended = "injured"
        injury = name_hook(life, "wound", self.tables.injuries)
        self.pc.note("injury", injury)
        life.event("wound")
        life.tell("lasting", injury)
        loss = life.pick("wound_loss", self.tables.losses, 0)
        if loss.kind == STAT:
            self.training.adjust(loss.slot, loss.amount)

    def survival_dm(self) -> i64:
        return i64(self.pc.stats[INT] >= HARDY and self.pc.stats[END] >= HARDY)

    def _gain(self, entry: Entry) -> None:
        if entry is self.tables.service_weapon:
            entry = self._service_weapon or self._pick("service_weapon", entry)
            self._service_weapon = entry
        elif entry is self.tables.elite_weapon:
            entry = self._pick("elite_weapon", entry)
        if entry.kind == STAT and entry.slot == SOC:
            change_standing(self.training, entry.amount)
        else:
            self.training.gain(entry)

    def _pick(self, question: str, entry: Entry) -> Entry:
        """One member of a cascade. The sensible pick is a usual one, the best known if any is."""
        advised: i64 = entry.usual[self.life.whim(len(entry.usual))]
        best: i64 = UNSKILLED
        for place in entry.usual:
            member = entry.members[place]
            if member.kind == SKILL and self.pc.level(member) > best:
                advised, best = place, self.pc.level(member)
        return self.training.resolve(self.life.pick(question, entry.members, advised, entry.name))

    # Leaving

    def wants_more(self) -> bool:
        """The sensible player plans by age, since a term here may be over in a year."""
        life = self.life
        if life.terms_asked >= 0:
            return life.wants_another_term()
        return self.pc.age < ADULT + TERM * life.terms_planned

    def reenlists(self, career: YearlyCareer, service: Service) -> bool:
        """Leaving is free, so only one who means to stay throws."""
        life = self.life
        stays = self.wants_more()
        if life.terms_asked < 0:
            stays = life.choose("reenlist", LEAVE_STAY, i64(stays), career.name) == 1
        if not stays:
            service.ended = "left"
            life.event("reenlistment")
            life.tell("quit")
            return False
        if life.throw("reenlistment", career.reenlistment):
            life.tell("stayed")
            return True
        service.ended = "discharged"
        life.tell("refused")
        return False

    def muster_out(self, career: YearlyCareer, service: Service) -> None:
        senior = service.rank >= 5
        extra: i64 = 2 if senior else 1 if service.rank >= 3 else 0
        self.muster.roll_all(career.payout, service.terms + extra, senior)
