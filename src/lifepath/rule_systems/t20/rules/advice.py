"""The sensible player's choice of what to do next. None of this is a rule of the game."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from lifepath.engine.entries import Option
from lifepath.rule_systems.t20.rules.career import ABILITY, OFFICER, Career
from lifepath.rule_systems.t20.rules.scores import EDU, INT, modifier
from lifepath.rule_systems.t20.rules.study import Study
from lifepath.rule_systems.t20.rules.work import Work

YOUNG_RECRUIT: Final = 26
LEARNED: Final = 16
LATE_STUDY: Final = 20  # at most this percent go back to school after a career
_TRIES: Final = 20


def _survival_ability(career: Career) -> int:
    stats = [int(dm.stat) for dm in career.survival_dms if dm.kind == ABILITY]
    return stats[0] if stats else -1


@final
class Adviser:
    """Sets of schools and of careers are held as bits."""

    def __init__(self, study: Study, work: Work) -> None:
        self.study: Final = study
        self.work: Final = work
        self.person: Final = study.person
        self.pc: Final = study.pc
        self.life: Final = study.life
        self.tables = study.tables
        self.places = vec[i64]([0] * 64)
        schools, careers = study.tables.schools, study.tables.careers
        self.psionic: i64 = sum([int(each.bit) for each in schools if each.institute is not None])
        self.binding: i64 = sum([int(each.bit) for each in schools if each.binding])
        self.services: i64 = sum([int(each.bit) for each in careers if each.basic_training])
        self.sports: i64 = sum([int(each.bit) for each in careers if each.name == "Athlete"])
        self.crime: i64 = sum([int(each.bit) for each in careers if each.name == "Rogue"])
        self.lettered: i64 = sum([int(each.bit) for each in careers if each.commissions_graduates])
        self.ranked: i64 = sum([int(each.bit) for each in careers if each.two_tiers()])
        self.learned: i64 = sum(
            [int(c.bit) for c in careers if EDU in [int(s.stat) for s in c.requirement.each]]
        )
        self.survival_abilities = vec[i64]([_survival_ability(each) for each in careers])

    def next_step(self, schools: i64, careers: i64) -> Option | None:
        """One of the open schools and careers."""
        person, life, tables = self.person, self.life, self.tables
        draw = life.whim(100)
        if schools and (not careers or not self.pc.careers or draw < LATE_STUDY):
            for turn in range(self._list(schools, len(tables.schools))):
                place = self.places[turn]
                draw -= self._appeal(1 << place)
                if draw < 0 or not careers:
                    return tables.schools[place]
        if person.bound is not None:
            return person.bound.career
        for post in person.posts:
            if self.work.welcomes(post) and post.career.bit & careers and life.whim(6):
                return post.career
        if not careers:
            return None
        count = self._list(careers & ~self._unlikely() or careers, len(tables.careers))
        place = 0
        for _try in range(i64(_TRIES)):
            draw = life.whim(8 * count)
            place = self.places[draw >> 3]
            if draw & 7 < self._fit(place):
                break
        return tables.careers[place]

    def _list(self, bits: i64, size: i64) -> i64:
        """Put the places of a set's members in `places`, with no branch, and count them."""
        places = self.places
        count: i64 = 0
        for place in range(size):
            places[count] = place
            count += bits >> place & 1
        return count

    def _appeal(self, school: i64) -> i64:
        """The percent chance of applying."""
        person, pc, tables = self.person, self.pc, self.tables
        fresh = not person.notes
        if school & self.study.admitted:
            return 60
        if school & self.psionic:
            return 40 if person.tested_psi and person.years_left() > 20 else 1
        if school & tables.bachelors:
            bright = pc.stats[EDU] + modifier(pc.stats[INT]) >= 13
            return 0 if person.graduate else (32 if bright else 12) if fresh else 8
        if school & (tables.masters | tables.doctorates):
            return 10 if pc.careers else 30
        if school & (tables.invited | tables.in_service):
            return 5 if pc.careers else 20
        if fresh:
            return 6
        return 2 if school & self.binding and pc.age < YOUNG_RECRUIT else 0

    def _unlikely(self) -> i64:
        """The careers that come too late, or that do not suit the character's standing."""
        careers: i64 = 0
        if self.pc.age > YOUNG_RECRUIT:
            careers = self.services | self.sports
        elif self.pc.careers:
            careers = self.services
        if self.person.graduate:
            careers |= self.tables.first_only & ~self.ranked
        else:
            careers |= self.lettered
        for post in self.person.posts:
            if post.grade > OFFICER and not post.career.bit & self.crime:
                careers |= self.crime
        return careers

    def _fit(self, place: i64) -> i64:
        """How well a career suits, in eighths."""
        stats, stat = self.pc.stats, self.survival_abilities[place]
        fit = 3 + 2 * (self.services >> place & 1)
        if stat >= 0:
            fit += modifier(stats[stat])
        if self.person.graduate:
            if not self.ranked >> place & 1:
                return 1
            if self.learned >> place & 1:
                return 8
            if stats[EDU] >= LEARNED:
                fit = min(fit, i64(2))
        return max(fit, i64(1))
