"""Building T20's tables from their files, with every name checked."""

import re
from itertools import pairwise

from lifepath.engine.names import Names
from lifepath.rule_systems.t20 import schema
from lifepath.rule_systems.t20.load.careers import mishap_table, read_career
from lifepath.rule_systems.t20.load.cells import check_names, look_up, shifts
from lifepath.rule_systems.t20.load.schools import SchoolReader
from lifepath.rule_systems.t20.rules.career import Career
from lifepath.rule_systems.t20.rules.school import (
    BACHELOR,
    BEFORE_CAREER,
    DOCTOR,
    IN_SERVICE,
    MASTER,
)
from lifepath.rule_systems.t20.rules.scores import AgeGroup, Gates, Level, Race
from lifepath.rule_systems.t20.rules.tables import Tables
from lifepath.tables.loader import Loader
from lifepath.text.naming import fold

OTC = "OTC"
MOST_ENTRIES = 60  # careers, and schools: each has one bit of a 64-bit set


def t20_book(loader: Loader) -> schema.Sections:
    return loader.read("t20", schema.Sections)


def _race(loader: Loader, book: schema.Sections, name: str) -> Race:
    place, data = ("t20", "races", name), book.races[name]
    groups = [
        AgeGroup(group, getattr(data, group), shifts(getattr(book.aging, group)))
        for group in ("middle_age", "old", "venerable")
    ]
    race = Race(name, shifts(data.abilities), groups)
    race.stand_in = data.stand_in
    race.xp = data.starting_xp
    race.adult = data.adult
    race.max_terms = data.max_terms or book.term_limits.get(name, 0)
    if not race.max_terms:
        loader.fault(place, "is not in the chapter's table of terms, so it needs max_terms.")
    lifespan = r"([1-9]\d{0,2}|1000)(?:\+([1-9]|1\d|20)d([2-9]|[1-9]\d|100))?"
    match = re.fullmatch(lifespan, str(data.max_age).replace(" ", "").lower())
    if match is None:
        loader.fault((*place, "max_age"), f'{data.max_age!r} is not an age. Write it as "80+2d10".')
        return race
    race.lifespan, race.lifespan_dice, race.lifespan_sides = map(int, match.groups("0"))
    if not data.adult < data.middle_age < data.old < data.venerable <= race.lifespan:
        loader.fault(place, "needs rising ages: adult, middle_age, old, venerable, max_age.")
    return race


def _employment(
    loader: Loader, tables: Tables, data: schema.Employment, careers: dict[str, Career]
) -> None:
    place = ("t20", "employment")
    tables.survival_xp = data.survival_xp
    tables.training_xp = data.basic_training_xp
    tables.training_commission = data.basic_training_commission
    tables.wound_xp = data.wound_xp
    tables.commission_xp = data.commission_xp
    tables.promotion_xp = data.promotion_xp
    tables.officer_promotion = data.officer_promotion_dc
    tables.bonus_sides = data.xp_bonus_die
    tables.bonus_xp = data.xp_bonus_a_pip
    tables.soc_cap = data.soc_cap
    for career in look_up(loader, (*place, "basic_training"), data.basic_training, careers):
        career.basic_training = True
    for career in look_up(loader, (*place, "purple_heart"), data.purple_heart, careers):
        career.armed = True
    for name, senior in data.senior.items():
        for career in look_up(loader, (*place, "senior"), [name], careers):
            career.senior_terms, career.senior_title = senior.terms, senior.title


def _name_steps(loader: Loader, book: schema.Sections, tables: Tables) -> None:
    """Careers and schools share one set of names, since a path may hold either."""
    taken = {fold(OTC): OTC}
    for section, steps in (("schools", tables.schools), ("careers", tables.careers)):
        for step in steps:
            place = ("t20", section, step.name)
            names = [step.name, *getattr(book, section)[step.name].aliases]
            check_names(loader, place, names)
            for name in names:
                if taken.setdefault(fold(name), step.name) != step.name:
                    loader.fault(
                        place, f"{name!r} already means {taken[fold(name)]}. Use that name."
                    )
                tables.by_name[name] = step


def _make_sets(tables: Tables) -> None:
    careers, schools = tables.careers, tables.schools
    for place, career in enumerate(careers):
        career.bit = 1 << place
    tables.career_gates = Gates([each.requirement for each in careers])
    tables.first_only = sum(each.bit for each in careers if each.first_only)
    tables.for_graduates = sum(each.bit for each in careers if each.needs_degree)
    tables.school_gates = Gates([each.requirement for each in schools])
    tables.invited = sum(each.bit for each in schools if each.invited)
    tables.before_career = sum(each.bit for each in schools if each.stage == BEFORE_CAREER)
    tables.in_service = sum(each.bit for each in schools if each.stage == IN_SERVICE)
    tables.for_one_service = sum(each.bit for each in schools if each.services)
    tables.test_the_service = sum(each.bit for each in schools if each.service_requirements)
    tables.bachelors, tables.masters, tables.doctorates = (
        sum(each.bit for each in schools if each.degree == degree)
        for degree in (BACHELOR, MASTER, DOCTOR)
    )


def t20_tables(loader: Loader) -> Tables:
    """Load them with `loader.load(t20_tables)`."""
    book, tables = loader.load(t20_book), Tables()
    for section, entries in (("careers", book.careers), ("schools", book.schools)):
        if len(entries) > MOST_ENTRIES:
            loader.fault(("t20", section), f"has over {MOST_ENTRIES} {section}. Remove some.")
    loader.stop_on_faults()
    check_names(loader, ("t20", "races"), book.races)
    tables.races = [_race(loader, book, name) for name in book.races]
    for name, race in book.races.items():
        if own := race.names:
            tables.names[name] = Names(own.female, own.male, own.family)
    tables.levels = [Level(row.xp, row.feat, row.ability) for row in book.levels]
    if book.levels[0].xp or any(low.xp >= high.xp for low, high in pairwise(book.levels)):
        loader.fault(("t20", "levels"), "must start at 0 XP, and rise with every level.")

    mishaps = {
        name: mishap_table(loader, ("t20", "mishaps", name), data, name)
        for name, data in book.mishaps.items()
    }
    careers = {name: read_career(loader, book, name, mishaps) for name in book.careers}
    tables.careers = list(careers.values())
    _employment(loader, tables, book.employment, careers)

    reader = SchoolReader(loader, book, careers)
    tables.schools = [reader.school(name) for name in book.schools]
    tables.colleges = [school for school in tables.schools if school.stage == IN_SERVICE]
    tables.fields = reader.fields()
    tables.corps = reader.corps()
    tables.otc_xp = book.otc.xp
    tables.otc_terms = book.otc.terms
    tables.otc_defers_for = reader.set_of(("t20", "otc", "defers_for"), book.otc.defers_for)
    tables.otc_then_for = reader.set_of(("t20", "otc", "then_for"), book.otc.then_for)
    _name_steps(loader, book, tables)
    _make_sets(tables)
    return tables
