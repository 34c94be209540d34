"""The sensible player's choice of what to do next. None of this is a rule of the game."""

from typing import Final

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
_TRIES: Final = 12


def next_step(study: Study, work: Work, options: list[Option], schools: i64) -> i64:
    """The place of the step to take. The first `schools` options are schools, the rest careers."""
    person, life = study.person, study.life
    draw = life.whim(100)
    for place in range(schools):
        school = options[place]
        assert isinstance(school, School)
        draw -= _appeal(study, school)
        if draw < 0:
            return place
    careers = len(options) - schools
    if not careers:
        return 0
    for post in person.posts:
        if work.welcomes(post) and post.career in options and life.whim(6):
            return options.index(post.career)
    place = schools
    for _ in range(i64(_TRIES)):
        place = schools + life.whim(careers)
        career = options[place]
        assert isinstance(career, Career)
        if life.whim(8) < _fit(person, career):
            break
    return place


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
