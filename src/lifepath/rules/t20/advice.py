"""The sensible player's choice of what to do next. None of this is a rule of the game."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from lifepath.engine.entries import Option
from lifepath.rules.t20.career import ABILITY, Career
from lifepath.rules.t20.person import Person
from lifepath.rules.t20.school import BACHELOR, IN_SERVICE, School
from lifepath.rules.t20.scores import EDU, INT, modifier
from lifepath.rules.t20.study import Study
from lifepath.rules.t20.work import Work

YOUNG_RECRUIT: Final = 26
LEARNED: Final = 16
LATE_STUDY: Final = 20  # at most this percent go back to school after a career
_TRIES: Final = 20


@final
class Adviser:
    def __init__(self, study: Study, work: Work) -> None:
        self.study = study
        self.work = work
        self.person = study.person
        self.life = study.life
        self.tables = study.tables
        self.places = vec[i64]([0] * 64)

    def next_step(self, schools: i64, careers: i64) -> Option | None:
        """One of the open schools and careers, which are given as bits."""
        person, life, tables = self.person, self.life, self.tables
        draw = life.whim(100)
        if schools and (not careers or not person.pc.careers or draw < LATE_STUDY):
            for turn in range(self._list(schools, len(tables.schools))):
                school = tables.schools[self.places[turn]]
                draw -= _appeal(self.study, school)
                if draw < 0 or not careers:
                    return school
        if person.bound is not None:
            return person.bound.career
        for post in person.posts:
            if self.work.welcomes(post) and post.career.bit & careers and life.whim(6):
                return post.career
        count = self._list(careers, len(tables.careers))
        career: Career | None = None
        for _ in range(i64(_TRIES) if count else i64(0)):
            draw = life.whim(8 * count)
            career = tables.careers[self.places[draw >> 3]]
            if draw & 7 < _fit(person, career):
                break
        return career

    def _list(self, bits: i64, size: i64) -> i64:
        """Put the places of a set's members in `places`, with no branch, and count them."""
        places = self.places
        count: i64 = 0
        for place in range(size):
            places[count] = place
            count += bits >> place & 1
        return count


def _appeal(study: Study, school: School) -> i64:
    """The percent chance of applying."""
    person, pc = study.person, study.pc
    fresh = not person.notes
    if study.admitted & school.bit:
        return 60
    if school.institute is not None:
        return 40 if person.tested_psi and person.years_left() > 20 else 1
    if school.degree == BACHELOR:
        bright = pc.stats[EDU] + modifier(pc.stats[INT]) >= 13
        return 0 if person.graduate else (32 if bright else 12) if fresh else 8
    if school.degree:
        return 10 if pc.careers else 30
    if school.invited or school.stage == IN_SERVICE:
        return 5 if pc.careers else 20
    if fresh:
        return 6
    return 2 if school.binding and pc.age < YOUNG_RECRUIT else 0


def _fit(person: Person, career: Career) -> i64:
    """How well a career suits, in eighths."""
    pc = person.pc
    if career.basic_training and (pc.careers or pc.age > YOUNG_RECRUIT):
        return 0
    if pc.age > YOUNG_RECRUIT and career.name == "Athlete":
        return 0
    fit: i64 = 5 if career.basic_training else 3
    for dm in career.survival_dms:
        if dm.kind == ABILITY:
            fit += modifier(pc.stats[dm.stat])
    if person.graduate:
        if not career.two_tiers():
            return 0 if career.first_only else 1
        for least in career.requirement.each:
            if least.stat == EDU:
                return 8
        if pc.stats[EDU] >= LEARNED:
            fit = min(fit, i64(2))
    return max(fit, i64(1))
