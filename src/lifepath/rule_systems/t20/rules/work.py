"""The employment path: joining a career, a term in it, and the check to stay on."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from lifepath.engine.entries import Option
from lifepath.engine.traveller import CONVICTIONS, PRISON, TERM, TRIALS, Service
from lifepath.rule_systems.t20.rules.career import (
    OFFICER,
    Assignment,
    Career,
    Dm,
    Mishap,
)
from lifepath.rule_systems.t20.rules.modifiers import Modifiers
from lifepath.rule_systems.t20.rules.notes import TermNote
from lifepath.rule_systems.t20.rules.person import Person, Post
from lifepath.rule_systems.t20.rules.school import ONE_TERM
from lifepath.rule_systems.t20.rules.scores import PHYSICAL, highest
from lifepath.text.quantities import counted

MOST_RISK: Final = 10
OLD_RECRUIT: Final = 38

# The sensible player's temperaments.
CAREFUL: Final = 0
BOLD: Final = 1
TEMPERAMENTS: Final = 4  # the other two are neither


def _risk(daring: int) -> Option:
    return Option(
        f"daring {daring}" if daring > 0 else f"caution {-daring}" if daring else "normal"
    )


def _advised_risk(temperament: int, need: int) -> int:
    """`need` is the face that survives with no caution."""
    bearable = 2 if temperament == CAREFUL else 4
    if need > bearable + 1:  # a single point is not worth the telling
        return max(bearable - need, -4)
    return min(3 - need, 4) if temperament == BOLD and need < 2 else 0


RISKS: Final = [_risk(daring) for daring in range(-MOST_RISK, MOST_RISK + 1)]
_NEEDS: Final[i64] = 10  # from -1 to 8; the advice is the same beyond them
_ADVISED: Final = vec[i64](
    [_advised_risk(each, need) for each in range(TEMPERAMENTS) for need in range(-1, 9)]
)


@final
class Work:
    def __init__(self, person: Person) -> None:
        self.person: Final = person
        self.life: Final = person.life
        self.pc: Final = person.pc
        self.tables = person.tables
        self.add: Final = Modifiers(person, person.life)
        self.note: TermNote | None = None  # of the term in hand
        self.temperament: i64 = 0

    # Joining

    def open_careers(self) -> i64:
        """The careers that would take the character now, as bits."""
        person, tables = self.person, self.tables
        careers = tables.career_gates.met(self.pc)
        if not person.graduate:
            careers &= ~tables.for_graduates
        if self.pc.careers:
            careers &= ~tables.first_only | person.first_career
        for post in person.posts:
            if post.barred:
                careers &= ~post.career.bit
            elif self.welcomes(post):
                careers |= post.career.bit
        return careers

    def welcomes(self, post: Post) -> bool:
        """Whether a school's offer of a place still stands."""
        return post.welcome and (post.offer_lasts or not self.pc.careers)

    def honors_count(self, post: Post) -> bool:
        """Whether an honors degree would bring a commission on joining."""
        return self.person.honors_commission and post.career.two_tiers() and not post.no_commission

    def refuse(self, career: Career) -> None:
        """Say why a career that was asked for is closed."""
        life, post = self.life, self.person.known_post(career)
        self.person.consulted.append(career)
        life.career = career.name
        life.event("enlistment")
        if post is not None and post.barred:
            life.tell("barred")
        elif not self.person.qualifies(career):
            life.tell("closed", career.requirement.printed)
        elif career.needs_degree and not self.person.graduate:
            life.tell("closed", "a degree")
        else:
            life.tell("too_late")

    def join(self, post: Post) -> Service:
        life, person, career = self.life, self.person, post.career
        life.career = career.name
        life.event("enlistment")
        life.tell("owed" if post.owed else "returned" if post.terms else "joined")
        if career.armed and not post.terms:
            self._warn(career)
        if post.offer_grade and self.welcomes(post):
            self._take_offer(post)
        post.welcome = False
        if self.honors_count(post):
            person.honors_commission = False
            if post.grade < OFFICER:
                post.grade = OFFICER + 1
                life.tell("honors")
        person.bound = None
        person.first_career = person.first_career or career.bit
        service = self.pc.join(career.name)
        self._set_grade(post, service, max(career.nearest_grade(post.grade), career.first_grade()))
        if post.grade > 1:
            life.tell("rank", service.title)
        return service

    def _warn(self, career: Career) -> None:
        """The chapter leaves unlikely recruits to the referee."""
        if self.pc.age >= OLD_RECRUIT:
            self.pc.note("referee", f"an unlikely {career.name} recruit at {{}}", self.pc.age)
            self.life.tell("old", "", self.pc.age)
            return
        for post in self.person.posts:
            if post.terms and post.career.armed:
                self.pc.note("referee", f"an unlikely move, {post.career.name} to {career.name}")
                self.life.tell("unlikely", post.career.name)
                return

    def _take_offer(self, post: Post) -> None:
        life = self.life
        grade = post.career.nearest_grade(post.offer_grade)
        if grade <= post.grade:
            post.bonuses = [bonus for bonus in post.bonuses if not bonus.commission]
            return
        if post.offer_terms:
            advised = life.terms_asked < 0 or post.offer_terms <= life.terms_asked
            terms = counted(post.offer_terms, "term")
            if not life.agrees("take_rank", advised, f"{post.career.title(grade)} for {terms}"):
                return
            post.owe(post.offer_terms)
            life.tell("signed", post.career.name, post.owed)
        post.grade = grade

    def _set_grade(self, post: Post, service: Service, grade: i64) -> str:
        """Gives the grade's title."""
        career = post.career
        post.grade = grade
        service.rank = grade - OFFICER if grade > OFFICER else i64(0)
        title = career.title(grade)
        senior = 0 < career.senior_terms <= post.terms
        service.title = career.senior_title if senior else title
        return title

    # A term

    def term(self, post: Post, service: Service) -> bool:
        """One term, up to its aging. False if it ended the career."""
        life, tables, career = self.life, self.tables, post.career
        life.career = career.name
        self.pc.begin_term(service)
        if post.owed:
            post.owed -= 1
        recruit = career.basic_training and not post.trained
        if recruit:
            life.event("basic_training")
            life.tell("done", "", tables.training_xp)
        duty = self._assign(career)
        life.at_work(TERM, duty.name)
        note = self.note = TermNote(self.pc.terms, career.name, duty)
        if recruit:
            note.trained = True
            note.training_xp = tables.training_xp
        post.trained = True
        post.promoted = False

        daring = self._choose_risk(post, duty)
        survived = self._survives(post, note, daring)
        if survived:
            self._commission(post, service, note, daring)
            self._promotion(post, service, note)
        self._decoration(post, note, daring, survived)
        if not survived:
            self._mishap(post, service, note)
        elif not recruit:
            self._xp_bonus(post, note, daring)
        if self.pc.alive():
            self._cash_bonus(post, note)
        return self._end_term(post, service, note)

    def _assign(self, career: Career) -> Assignment:
        life = self.life
        duty = life.roll_on("assignment", career.assignments)
        life.assignment = duty.name
        if life.logging:
            life.last_logged().assignment = duty.name
            life.tell(duty.outcome, duty.name)
        return duty

    def _check(self, step: str, dc: i64, dms: list[Dm], post: Post, daring: i64 = 0) -> bool:
        self.add.listed(dms, post, daring)
        return self.life.throw(step, dc, 1, 20)

    def _choose_risk(self, post: Post, duty: Assignment) -> i64:
        """Points of daring, or of caution if below 0."""
        if not duty.survival:
            return 0
        life = self.life
        need = duty.survival
        for dm in post.career.survival_dms:
            need -= self.add.amount(dm, post)
        advised = _ADVISED[self.temperament * _NEEDS + max(min(need + 1, _NEEDS - 1), i64(0))]
        daring = life.choose("risk", RISKS, MOST_RISK + advised, duty.about) - MOST_RISK
        if daring:
            life.event("risk")
            life.tell("daring" if daring > 0 else "caution", "", daring)
        return daring

    def _survives(self, post: Post, note: TermNote, daring: i64) -> bool:
        life, career, dc = self.life, post.career, note.assignment.survival
        if dc:
            self.add.survival(post, daring)
            if not life.throw("survival", dc, 1, 20):
                return False
            if life.total == dc:
                note.wounded = True
                note.wound_xp = self.tables.wound_xp
                note.purple_heart = career.armed
                life.tell("wounded" if career.armed else "hurt")
                if career.armed:
                    self.pc.note("medal", "Purple Heart")
        note.survival_xp = self.tables.survival_xp
        return True

    def seeks_commission(self, post: Post) -> bool:
        career = post.career
        lettered = self.person.graduate or not career.commissions_graduates
        return post.grade < OFFICER and career.two_tiers() and lettered

    def _commission(self, post: Post, service: Service, note: TermNote, daring: i64) -> None:
        life, dc = self.life, note.assignment.commission
        if not dc or not self.seeks_commission(post):
            return
        if post.no_commission:
            life.event("commission")
            life.tell("barred")
            return
        self.add.commission(post, note.trained, daring)
        if life.throw("commission", dc, 1, 20):
            note.commission = self._set_grade(post, service, OFFICER + 1)
            note.commission_xp = self.tables.commission_xp
            life.tell("rank", note.commission)

    def _promotion(self, post: Post, service: Service, note: TermNote) -> None:
        life, career, duty = self.life, post.career, note.assignment
        if not duty.promotion or career.nearest_grade(post.grade + 1) <= post.grade:
            return
        if post.no_promotion:
            life.event("promotion")
            life.tell("barred")
            return
        if duty.harder_for_officers and post.grade > OFFICER:
            life.dm("officer", -self.tables.officer_promotion)
        life.dm("terms served", post.terms >> 1)
        for bonus in post.bonuses:
            life.dm(bonus.label, bonus.amount)
        if self._check("promotion", duty.promotion, career.promotion_dms, post):
            note.promotion = self._set_grade(post, service, post.grade + 1)
            post.promoted = True
            note.promotion_xp = self.tables.promotion_xp
            life.tell("rank", note.promotion)

    def _decoration(self, post: Post, note: TermNote, daring: i64, survived: bool) -> None:
        life, career, dc = self.life, post.career, note.assignment.decoration
        if not dc or not self._check("decoration", dc, career.decoration_dms, post, daring):
            return
        won = career.awards[0]
        for award in career.awards:
            if life.total - dc >= award.margin:
                won = award
        note.award = won
        note.award_xp = won.xp if survived else i64(0)
        self.pc.note("medal", won.name)
        life.tell("medal" if won.on_mishap else "award", won.name)

    def _mishap(self, post: Post, service: Service, note: TermNote) -> None:
        life, pc, person = self.life, self.pc, self.person
        if note.award is not None:
            life.dm(note.award.name, note.award.on_mishap)
        mishap = life.roll_on("mishap", post.career.mishaps)
        note.mishap = mishap
        life.tell(mishap.outcome, mishap.name)
        if mishap.physical:
            hurt = life.pick("injury", PHYSICAL, highest(pc, PHYSICAL))
            person.shift(hurt.stat, mishap.physical)
        for each in mishap.shifts:
            person.shift(each.stat, each.points)
        person.check_health()
        if mishap.enemy:
            pc.note("enemy", mishap.enemy)
            life.tell("enemy", mishap.enemy)
        if mishap.loses_earlier_bonuses and post.cash_bonuses:
            pc.cash -= post.cash_bonuses
            life.tell("repaid", "", post.cash_bonuses)
            post.cash_bonuses = 0
        if mishap.loses_benefits:
            post.forfeited = True
        if mishap.ends_history:
            person.over = True
        if mishap.ended:
            post.barred = True
            service.ended = mishap.ended if pc.alive() else "died"

    def _xp_bonus(self, post: Post, note: TermNote, daring: i64) -> None:
        life, dc = self.life, note.assignment.xp_bonus
        if dc and self._check("xp_bonus", dc, post.career.xp_bonus_dms, post, daring):
            note.bonus_xp = life.roll("xp_roll", 1, self.tables.bonus_sides) * self.tables.bonus_xp
            life.tell("xp", "", note.bonus_xp)

    def _cash_bonus(self, post: Post, note: TermNote) -> None:
        life, career, dc = self.life, post.career, note.assignment.cash_bonus
        if not dc or not self._check("cash_bonus", dc, career.cash_bonus_dms, post):
            return
        if note.mishap is not None and note.mishap.loses_cash_bonus:
            life.tell("forfeited")
            return
        credits = life.roll_on("cash_roll", career.payout.cash).amount
        note.cash = credits >> 1 if note.trained else credits
        post.cash_bonuses += note.cash
        self.pc.earn(note.cash)
        life.tell("halved" if note.trained else "cash" if credits else "nothing", "", note.cash)

    def _end_term(self, post: Post, service: Service, note: TermNote) -> bool:
        life, person, career, mishap = self.life, self.person, post.career, note.mishap
        person.notes.append(note)
        post.terms += 1
        if mishap is None or career.payout.mishap_terms_count:
            post.paid_terms += 1
        post.no_commission = False
        post.no_promotion = False
        if post.bonuses:
            post.bonuses = [bonus for bonus in post.bonuses if bonus.lasts != ONE_TERM]
        if post.terms == career.senior_terms:
            service.title = career.senior_title
            life.event("promotion")
            life.tell("senior", career.senior_title)
        if self.pc.alive():
            person.gain(note.total())
        life.assignment = ""
        service.years += TERM
        person.pass_years(TERM)
        if mishap is not None and mishap.prison and self.pc.alive():
            self._imprison(mishap)
        return not (post.barred or person.over)

    def _imprison(self, mishap: Mishap) -> None:
        self.pc.add(TRIALS, 1)
        self.pc.add(CONVICTIONS, 1)
        self.pc.add(PRISON, mishap.prison)
        self.life.event("prison")
        self.life.tell("served", "", mishap.prison)
        self.person.pass_years(mishap.prison)

    # Staying on

    def may_stay(self, post: Post, service: Service) -> bool:
        """The reenlistment check. Where another term is compelled, it is then owed."""
        life, career = self.life, post.career
        made = self._check("reenlistment", career.reenlistment, career.reenlistment_dms, post)
        if life.natural == 20:
            post.owe(1)
            life.tell("held")
        elif post.owed:
            life.tell("owed", "", post.owed)
        elif not made:
            post.barred = True
            service.ended = "discharged"
            life.tell("refused")
            return False
        elif self.person.years_left() <= 0:
            service.ended = "retired"
            life.tell("limit")
            return False
        return True
