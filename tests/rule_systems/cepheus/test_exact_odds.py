"""Qualification and first-term survival, against arithmetic that shares nothing with the rules."""

from fractions import Fraction
from itertools import product

import pytest

from lifepath.api.options import rulebook
from lifepath.engine.plugs import Source

THROWS = {
    "Aerospace Defense": ("END 5+", "DEX 5+"),
    "Agent": ("SOC 6+", "INT 6+"),
    "Athlete": ("END 8+", "DEX 5+"),
    "Barbarian": ("END 5+", "STR 6+"),
    "Belter": ("INT 4+", "DEX 7+"),
    "Bureaucrat": ("SOC 6+", "EDU 4+"),
    "Colonist": ("END 5+", "END 6+"),
    "Diplomat": ("SOC 6+", "EDU 5+"),
    "Drifter": ("DEX 5+", "END 5+"),
    "Entertainer": ("SOC 8+", "INT 4+"),
    "Hunter": ("END 5+", "STR 8+"),
    "Marine": ("INT 6+", "END 6+"),
    "Maritime Defense": ("END 5+", "END 5+"),
    "Mercenary": ("INT 4+", "END 6+"),
    "Merchant": ("INT 4+", "INT 5+"),
    "Navy": ("INT 6+", "INT 5+"),
    "Noble": ("SOC 8+", "SOC 4+"),
    "Physician": ("EDU 6+", "INT 4+"),
    "Pirate": ("DEX 5+", "DEX 6+"),
    "Rogue": ("DEX 5+", "DEX 4+"),
    "Scientist": ("EDU 6+", "EDU 5+"),
    "Scout": ("INT 6+", "END 7+"),
    "Surface Defense": ("END 5+", "EDU 5+"),
    "Technician": ("EDU 6+", "DEX 4+"),
}
ORDER = ["STR", "DEX", "END", "INT", "EDU", "SOC"]
DMS = dict(zip("123456789ABCDEF", [-2, -2, -1, -1, -1, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3], strict=True))
# Each characteristic takes every modifier, and no two are alike in one profile.
PROFILES = [("258BEF" * 2)[start : start + 6] for start in range(6)]


def by_counting(throw, upp, least=2):
    name, target = throw.removesuffix("+").split()
    totals = [a + b for a, b in product(range(1, 7), repeat=2)]
    dm = DMS[upp[ORDER.index(name)]]
    return Fraction(sum(total >= least and total + dm >= int(target) for total in totals), 36)


@pytest.mark.parametrize("career", THROWS)
def test_qualifying_and_surviving_a_term_have_their_exact_chances(career):
    for upp in PROFILES:
        book = rulebook("cepheus", career=career, upp=upp, terms=1, rules={"background": "off"})
        refused, lost = short_lives(book)
        qualify, survive = (
            by_counting(THROWS[career][0], upp),
            by_counting(THROWS[career][1], upp, 3),
        )
        assert (1 - refused, lost) == (qualify, qualify * (1 - survive)), upp


def short_lives(book):
    """The chances of being refused, and of dying in the career asked for.

    Every pair of totals is played out, with the seed's dice for all that follows.
    """
    refused = lost = Fraction()
    for totals in product(range(2, 13), repeat=2):
        book.generator.life.source = FirstThrows(totals)
        character = book.play(0, 0, story=False)
        weight = Fraction((6 - abs(totals[0] - 7)) * (6 - abs(totals[1] - 7)), 36 * 36)
        if book.generator.life.source.refused:
            refused += weight
        elif not character.alive and character.age == 20:
            lost += weight
    return refused, lost


class FirstThrows(Source):
    def __init__(self, totals):
        super().__init__()
        self.refused = False
        self.totals = dict(zip(("enlistment", "survival"), totals, strict=True))

    def faces(self, throw, drawn):
        total = self.totals.pop(throw.step, None)
        if throw.step == "enlistment":
            self.refused = not throw.passes(total + throw.dm)
        return drawn if total is None else (total // 2, total - total // 2)
