"""T20's schools, in the form that the rules read."""

from typing import Final, final

from mypy_extensions import i64

from lifepath.engine.entries import Entry, Offers, Option
from lifepath.engine.traveller import Traveller
from lifepath.rule_systems.t20.rules.career import OFFICER, Career
from lifepath.rule_systems.t20.rules.scores import ABILITIES, Ability, Check, Requirement, Shift
from lifepath.text.quantities import counted

# When a school may be attended.
ANY_TIME: Final = 0
BEFORE_CAREER: Final = 1
IN_SERVICE: Final = 2

# How long a bonus to promotion lasts.
ONE_TERM: Final = 0
THE_STAY: Final = 1
THE_CAREER: Final = 2

BACHELOR: Final = 1
MASTER: Final = 2
DOCTOR: Final = 3


@final
class Ranks:
    """Ranks in a skill, or in one picked from several."""

    def __init__(self, skills: list[Entry], ranks: int) -> None:
        self.skills = skills
        self.ranks: i64 = ranks
        self.about = counted(ranks, "rank")


@final
class Feat(Option):
    def __init__(self, name: str, only_for: Career | None = None) -> None:
        super().__init__(name, "", {"feat": 1.0})
        self.only_for = only_for


@final
class FeatGrant:
    """A feat, or one picked from several. It may hang on a check."""

    def __init__(self, feats: list[Feat], check: Check | None) -> None:
        self.feats = feats
        self.check = check
        self.starting = False  # it counts against the career's starting feats
        self.optional = False


@final
class Bonus:
    """A school's bonus to promotion."""

    def __init__(self, label: str, amount: int, lasts: int, commission: bool) -> None:
        self.label = label
        self.amount: i64 = amount
        self.lasts: i64 = lasts
        self.commission = commission


@final
class Package:
    """What passing brings, or what honors add. Sets of schools are held as bits."""

    def __init__(self) -> None:
        self.xp: i64 = 0
        self.edu_at_least: i64 = 0
        self.shifts: list[Shift] = []
        self.raise_one: list[Ability] = []
        self.skills: list[Ranks] = []
        self.feats: list[FeatGrant] = []
        self.qualification = ""
        self.grade: i64 = 0
        self.grade_check: Check | None = None
        self.lesser_grade: i64 = 0  # where that check is failed
        self.terms: i64 = 0
        self.bonus: Bonus | None = None
        self.opens: i64 = 0
        self.admits: i64 = 0


@final
class Institute:
    """The DCs of the search for psionic training."""

    def __init__(self, find: int, usable: int, test: int) -> None:
        self.find: i64 = find
        self.usable: i64 = usable
        self.test: i64 = test


@final
class School(Option):
    def __init__(self, name: str, bit: int, requirement: Requirement) -> None:
        super().__init__(name)
        self.bit: i64 = bit
        self.leads_to: list[str] = []  # the schools and careers that it opens
        self.with_honors = f"{name} (honors)"

        self.stage: i64 = ANY_TIME
        self.invited = False  # open only once another school has opened it
        self.requirement = requirement
        self.requirements_of: Career | None = None
        self.service_requirements = False
        self.lowest_grade: i64 = 0
        self.highest_grade: i64 = 0
        self.just_promoted = False
        self.closes_on_applying: i64 = 0
        self.closes_on_entering: i64 = 0
        self.closes_on_passing: i64 = 0

        self.admission: Check | None = None
        self.success: Check | None = None
        self.helpful_skill: Entry | None = None
        self.ranks_a_point: i64 = 1
        self.honors: list[Check] = []
        self.honors_optional = False
        self.years: i64 = 0
        self.years_failed: i64 = 0
        self.quick_edu: i64 = 0  # the EDU that allows the shorter course
        self.quick_years: i64 = 0
        self.passed = Package()
        self.honored = Package()

        self.services: list[Career] = []
        self.binding = False  # its service is owed, not just offered
        self.offer_lasts = False
        self.failed_terms: i64 = 0
        self.bars_commission = False
        self.bars_promotion = False
        self.call_up: Check | None = None

        self.degree: i64 = 0
        self.institute: Institute | None = None

    def skill_bonus(self, pc: Traveller) -> i64:
        """What its helpful skill adds to the success check."""
        skill = self.helpful_skill
        return i64(0) if skill is None else max(pc.level(skill), i64(0)) // self.ranks_a_point

    def offers(self) -> Offers:
        offers: Offers = dict.fromkeys(self.leads_to, 0.2)
        offers[self.name] = 1.0
        offers["degree" if self.degree else "school"] = 1.0
        for package in (self.honored, self.passed):
            weight = 0.5 if package is self.passed else 0.1
            gains: Offers = {"xp": float(int(package.xp)), "feat": float(len(package.feats))}
            for grant in package.skills:
                for skill in grant.skills:
                    gains[skill.name] = float(int(grant.ranks))
            for shift in package.shifts:
                gains[ABILITIES[shift.stat]] = float(int(shift.points))
            if package.edu_at_least:
                gains["EDU"] = 2.0
            if package.qualification:
                gains["qualification"] = 1.0
            if package.grade > OFFICER:
                gains["rank"] = float(int(package.grade - OFFICER))
            for name, amount in gains.items():
                if amount:
                    offers[name] = offers.get(name, 0.0) + amount * weight
        if self.institute is not None:
            offers["psi"] = 1.0
        return offers


@final
class Field(Option):
    """A field of study. `letters` and `titles` are for the Bachelor's, Master's and Doctorate."""

    def __init__(self, name: str, letters: list[str], narrower: list[str], physician: bool) -> None:
        super().__init__(name, ", ".join(letters))
        self.letters = letters
        self.titles = [Option(title) for title in [name, *narrower]]
        self.physician = physician


@final
class Corps(Option):
    """One service's Officer Training Corps."""

    def __init__(self, career: Career, check: Check, grade: int) -> None:
        super().__init__(career.name, "", {career.name: 1.0, "rank": 1.0})
        self.career = career
        self.check = check
        self.grade: i64 = grade
