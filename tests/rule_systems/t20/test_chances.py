"""Exact chances, against arithmetic done from the chapter's DCs."""

from fractions import Fraction
from itertools import product
from math import prod

import pytest

from lifepath.analysis.odds.exact import distribution
from lifepath.api.options import rulebook

# Modifiers: STR -1, DEX +1, CON +2, INT +3, WIS +4, CHA +5, EDU +2, SOC +0.
ABILITIES = "STR=8,DEX=13,CON=14,INT=16,WIS=18,CHA=20,EDU=15,SOC=10"
DEX, CON, INT, WIS, CHA, EDU, SOC = 1, 2, 3, 4, 5, 2, 0

# Admission, success and honors, each check as (DC, modifier).
SCHOOLS = {
    "Bachelor's": ((22 - 15, INT), (22 - 15, INT), [(28 - 15, INT)]),
    "Master's": ((26 - 15, INT), (26 - 15, INT), [(32 - 15, INT)]),
    "Doctorate": ((26 - 15, INT), (26 - 15, INT), [(32 - 15, INT)]),
    "COACC Academy": ((14, DEX), (26 - 15, INT), [(16, DEX), (30 - 15, INT)]),
    "Command College": ((26 - 15, INT), (20, CHA), None),
    "Flight School": ((16, DEX), (30 - 15, INT), [(18, DEX), (36 - 15, INT)]),
    "Medical School": ((16, EDU), (32 - 15, INT), [(19, EDU)]),
    "Merchant Academy": ((14, INT), (26 - 15, INT), [(16, CHA), (30 - 15, INT)]),
    "Military Academy": ((15, CON), (24 - 15, INT), [(16, CON), (30 - 15, INT)]),
    "Naval Academy": ((16, SOC), (26 - 15, INT), [(16, SOC), (32 - 15, INT)]),
    "Performing Arts Academy": ((10, CHA), (20 - 15, INT), [(20, CHA)]),
    "Reservist Training": ((16, 0), (8, INT), [(20, WIS)]),
    "Sporting Academy": ((18, CON), (12, CON), [(18, CON), (16, CHA)]),
    "Staff College": ((26 - 15, INT), (18, INT), None),
    "Technical College": ((14, INT), (20 - 15, INT), [(26 - 15, INT)]),
}


def chance(dc, modifier):
    return Fraction(sum(face + modifier >= dc for face in range(1, 21)), 20)


def outcomes(name, horizon=50):
    """The chances of (failed, graduated, honors) and the like, from the real procedure."""
    generator = rulebook("t20", abilities=ABILITIES, race="Human", terms=0).generator
    school, study = generator.careers()[name], generator.study

    def attend():
        generator.live()
        for degree in range(1, school.degree):
            study.university.confer(degree, generator.book.fields[0], False)
        if not study.attend(school):
            return "refused"
        note = generator.person.notes[-1]
        return "honors" if note.honors else note.result.replace("passed", "graduated")

    return distribution(generator.life, attend, horizon)


@pytest.mark.parametrize("name", [name for name in SCHOOLS if name != "Reservist Training"])
def test_each_school_has_its_exact_chances(name):
    admission, success, honors = SCHOOLS[name]
    enters, passes = chance(*admission), chance(*success)
    shines = prod(chance(*check) for check in honors) if honors else 0
    expected = {
        "refused": 1 - enters,
        "failed": enters * (1 - passes),
        "graduated": enters * passes * (1 - shines),
        "honors": enters * passes * shines,
    }
    assert outcomes(name) == {outcome: p for outcome, p in expected.items() if p}


def test_the_reserves_checks_turn_at_their_dcs(life):
    """Its five throws make too many paths to walk, so each is tried on both sides of its DC."""
    admission, success, [honors] = SCHOOLS["Reservist Training"]
    checks = {
        "admission": admission,
        "graduation": success,
        "honors": honors,
        "drill": (15, CON),
        "call_up": (16, 0),
    }
    for step, (dc, modifier) in checks.items():
        passing = [
            life("Reservist,Traveller", {step: [face]}, abilities=ABILITIES).at(step)[0].success
            for face in range(1, 21)
        ]
        assert Fraction(sum(passing), 20) == chance(dc, modifier), step


def test_the_psionics_institutes_chances():
    finds, usable = chance(15, CHA), Fraction(1, 2)
    scores = [sum(dice) for dice in product(range(1, 7), repeat=3)]
    accepted = sum(chance(15, (psi - 10) // 2) for psi in scores) / 216
    assert outcomes("Psionics Institute") == {
        "found no teacher": 1 - finds,
        "found a school that could not teach": finds * usable,
        "tested, and turned away": finds * usable * (1 - accepted),
        "graduated": finds * usable * accepted,
    }
