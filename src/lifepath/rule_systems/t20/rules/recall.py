"""A stored character's standing, read back from the sheet for a further chapter."""

from mypy_extensions import i64

from lifepath.engine.data.character import Character
from lifepath.engine.traveller import TERM, Service
from lifepath.rule_systems.t20.rules.career import OFFICER, Career, bonus_at
from lifepath.rule_systems.t20.rules.person import LEVEL, XP, Person, Post
from lifepath.rule_systems.t20.rules.scores import Race
from lifepath.rule_systems.t20.rules.study import Study


def race_of(person: Person) -> Race | None:
    for race in person.tables.races:
        if race.name == person.pc.race or not person.pc.race:
            return race
    return None


def recall(study: Study, past: Character) -> None:
    person, pc, tables = study.person, study.pc, study.tables
    person.race = race_of(person) or person.race
    person.xp, person.level = past.xp or 0, past.level or 1
    pc.add(XP, person.xp - pc.count(XP))
    pc.add(LEVEL, person.level - pc.count(LEVEL))
    person.age_groups = len([group for group in person.race.groups if group.age <= pc.age])
    for event in past.life_events:
        if event.step == "max_age" and event.amount:
            person.max_age = event.amount
    person.graduate = "degree" in past.particulars
    passed = past.particulars.get("school", [])
    for school in [*tables.schools, *tables.colleges]:
        if school.name in passed or school.with_honors in passed:
            study.closed |= school.bit | school.closes_on_passing
        elif school.degree and person.graduate:
            study.closed |= school.bit
    for service in pc.careers:
        career = tables.by_name.get(service.name)
        if isinstance(career, Career):
            person.first_career = person.first_career or career.bit
            post = person.post(career)
            _recall_post(post, service)
            post.pension = min(post.pension, pc.pension)


def _recall_post(post: Post, service: Service) -> None:
    career, terms = post.career, service.years // TERM
    payout = career.payout
    post.terms += terms
    post.trained = post.trained or terms > 0
    post.barred = service.ended not in ("serving", "left", "retired")
    post.grade = career.first_grade()
    if 0 < service.rank <= len(career.officers):
        post.grade = OFFICER + service.rank
    elif service.title in career.enlisted:
        post.grade = career.enlisted.index(service.title) + 1
    if service.ended == "serving":
        post.paid_terms = terms
        return
    post.rank_rolls_taken = bonus_at(payout.rank_rolls, post.grade)
    pensioned = post.terms >= payout.pension_terms and service.ended != "jailed"
    post.pension = post.terms * payout.pension_a_term if pensioned else i64(0)
