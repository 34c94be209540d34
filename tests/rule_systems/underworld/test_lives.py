"""Three model-worked lives from the article's tables, and chances worked by arithmetic."""

from fractions import Fraction

import pytest

from lifepath.analysis.odds.exact import distribution
from lifepath.api.options import rulebook
from lifepath.engine.plugs import Source
from lifepath.engine.traveller import END, INT, SOC, TRIALS
from lifepath.rule_systems.underworld.rules.court import CLEARED
from lifepath.rule_systems.underworld.rules.specials import DISCIPLINE_NEXT
from scripted import live

STARTING = {"Streetwise": 1, "Auto Pistol": 1, "Wheeled Vehicle": 0}
PICKS = ["Auto Pistol", "Wheeled Vehicle"]


def test_a_rogue_with_a_patron_follows_the_example_worked_by_hand():
    rolls = {
        "enlistment": [3],
        "assignment": [7, 9],
        "survival": [5, 8, 2, 7],
        "skill": [8, 5, 9],
        "training": [4, 6],
        "special": [9, 10, 8, 11],
        "special_event": [4, 6, 1, 2],
        "big_score": [3],
        "trial": [2, 4],
        "sentence": [5],
        "change": [4, 10, 3],
        "muster_cash": [5],
    }
    answers = {
        "cascade": PICKS,
        "skill_table": ["Robbery & Burglary", "Rogue Life"],
        "patron": ["a judge"],
        "legal_fees": ["Cr10000", "Cr0"],
        "trade_patron": ["no", "yes"],
        "resume": ["yes"],
        "criminal_record": ["barred"],
        "reenlist": ["leave"],
        "muster": ["Cash"],
    }
    rogue = live("underworld", rolls, answers, career="Rogue", upp="778867")
    assert (rogue.age, rogue.upp, rogue.cash) == (22, "778863", 60000)
    assert rogue.skills == STARTING | {"Streetwise": 2}
    assert (rogue.facts["trials"], rogue.particulars) == (2, {})


def test_a_bent_cop_follows_the_example_worked_by_hand():
    rolls = {
        "enlistment": [5],
        "assignment": [3],
        "survival": [6, 9, 5, 7, 6, 4],
        "skill": [7, 6, 4, 10],
        "training": [3],
        "special": [4, 7, 8, 3, 6],
        "special_event": [1, 5],
        "corruption": [4],
        "suspicion": [4],
        "promotion": [8, 11],
        "change": [5, 7, 2],
        "reenlistment": [5],
        "muster_cash": [6],
        "muster_benefit": [5, 4],
    }
    answers = {
        "cascade": PICKS,
        "corruption": ["Join The Party"],
        "skill_table": ["Detective"],
        "reenlist": ["stay"],
        "wound": ["a lasting injury"],
        "wound_loss": ["none"],
        "muster": ["Cash", "Benefits", "Benefits"],
        "second_career": ["no"],
    }
    cop = live("underworld", rolls, answers, career="Police", upp="877987")
    assert (cop.age, cop.upp, cop.careers[0].rank) == (24, "877997", 3)
    assert (cop.cash, cop.benefits) == (35000, ["Watch"])
    assert cop.skills == STARTING | {"Leader": 1, "Interrogation": 1, "Liaison": 1}


def test_a_busy_year_and_prison_follow_the_example_worked_by_hand():
    rolls = {
        "enlistment": [6, 3],
        "assignment": [12],
        "survival": [7, 8, 10],
        "skill": [6, 2],
        "training": [6],
        "special": [6, 5, 9],
        "special_event": [4, 1],
        "hero": [5],
        "change": [4, 3],
        "trial": [4],
        "sentence": [5],
        "muster_cash": [2],
        "jail_skill": [1, 4],
    }
    answers = {
        "cascade": PICKS,
        "change": ["stay"],
        "skill_table": ["PI Advanced"],
        "abandon": ["no"],
        "muster": ["Cash"],
        "criminal_record": ["barred"],
        "second_career": ["yes"],
        "career": ["Rogue"],
    }
    pi = live("underworld", rolls, answers, career="PI", upp="688794", world="A788999-C")
    assert (pi.age, pi.upp, pi.cash, len(pi.careers)) == (25, "788792", 5000, 1)
    assert pi.skills == STARTING | {"Legal": 1, "Brawling": 1}


@pytest.fixture
def years():
    return rulebook("underworld").generator.years


def recruit(years, name, score=7):
    for stat in range(6):
        years.pc.born_with(stat, score)
    years.pc.age = 18
    career = years.tables.by_name[name]
    return career, years.join(career)


@pytest.mark.parametrize(
    ("name", "stats", "chance"),
    [("Rogue", (SOC, END), Fraction(1735, 1944)), ("PI", (END, INT), Fraction(1907, 2592))],
)
def test_enlistment_comes_at_its_exact_chance(years, name, stats, chance):
    def enlists():
        for stat in stats:
            years.pc.born_with(stat, years.life.roll("characteristic", 2))
        return years.enlists(years.tables.by_name[name])

    assert distribution(years.life, enlists)[True] == chance


def test_a_rogue_survives_the_first_year_91_times_in_108(years):
    def survives():
        return years.survives(years.post(*recruit(years, "Rogue")))

    assert distribution(years.life, survives)[True] == Fraction(91, 108)


class Stop(Exception):
    pass


def first_year_reaches(years, name, score, step):
    """The chance that the real first year comes to a throw."""
    life = years.life

    class Tap(Source):
        def faces(self, throw, drawn):
            if throw.step not in ("assignment", "survival", "special", "special_event"):
                raise Stop(throw.step)
            return self.walk.faces(throw, drawn)

    def year():
        tap = Tap()
        tap.walk, life.source = life.source, tap
        try:
            years.year(*recruit(years, name, score))
        except Stop as stop:
            return stop.args[0]
        finally:
            life.source = tap.walk

    return distribution(life, year)[step]


def test_a_trial_in_the_first_year_comes_at_its_exact_chance(years):
    assert first_year_reaches(years, "Rogue", 7, "trial") == Fraction(14125, 93312)


def test_heroism_in_the_first_year_comes_at_its_exact_chance(years):
    assert first_year_reaches(years, "PI", 8, "hero") == Fraction(319, 4374)


def test_a_first_trial_acquits_five_times_in_twelve(years):
    def trial():
        recruit(years, "Rogue")[1].years = 1
        return years.court.trial(False, False)

    assert distribution(years.life, trial)[CLEARED] == Fraction(5, 12)


def test_an_extreme_sentence_comes_at_its_exact_chance():
    years = rulebook("underworld", world="A788997-C", answers={"abandon": "no"}).generator.years

    def survives_trial():
        recruit(years, "Rogue", 3)[1].years = 9
        years.pc.add(TRIALS, 2)
        years.court.trial(False, False)
        return years.pc.alive()

    assert distribution(years.life, survives_trial)[False] == Fraction(5, 18)


def test_a_lieutenant_is_promoted_at_the_exact_chance(years):
    def promoted():
        police, service = recruit(years, "Police")
        service.rank = 3
        return years.promoted(police, service, police.assignments.rows[3 - 2])

    assert distribution(years.life, promoted)[True] == Fraction(5, 18)


def test_money_and_then_discipline_come_at_their_exact_chance():
    years = rulebook("underworld", answers={"corruption": "Join The Party"}).generator.years

    def party():
        fallout = years.specials.corruption(recruit(years, "Police")[0], False)
        return years.pc.cash > 0 and fallout == DISCIPLINE_NEXT

    assert distribution(years.life, party)[True] == Fraction(1, 3)
