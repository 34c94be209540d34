"""AR-P1 to AR-P9, by running the rules once for every way that their dice can fall."""

from fractions import Fraction

from aramis_lives import chances
from lifepath.engine.traveller import STR
from lifepath.rule_systems.aramis.rules.childhood import VILANI


def test_ar_p1_ar_p2_birth():
    def birth(generator):
        generator.childhood.birth()
        return generator.pc.birthworld, generator.nobility.size > 0

    odds = chances(birth)
    assert sum(p for (world, _), p in odds.items() if world == "Aramis") == Fraction(19, 54)
    assert sum(p for (_, landed), p in odds.items() if landed) == Fraction(215, 3888)


def test_ar_p3_vilani_blood_on_natoko():
    def blood(generator):
        generator.childhood.blood()
        return generator.pc.count(VILANI) >= 2

    assert chances(blood, world="Natoko", upp="777777")[True] == Fraction(1, 12)


def test_ar_p4_geneered():
    def blood(generator):
        generator.childhood.blood()
        return generator.childhood.geneered > 0

    assert 1 - chances(blood, horizon=3)[False] == Fraction(77, 5184)


def test_ar_p5_a_geneered_score():
    def score(generator):
        generator.childhood.geneered = 1 << STR
        generator.childhood.throw_score(STR)
        return generator.pc.stats[STR] >= 10

    assert chances(score)[True] == Fraction(77, 216)


def test_ar_p6_no_background_skills():
    def background(generator):
        generator.childhood.geneered = 0
        generator.childhood.throw_score(4)
        generator.childhood.background()
        return len(generator.pc.skills)

    assert chances(background, horizon=2) == {0: Fraction(721, 1296)}


def test_ar_p7_called_up_and_taken():
    def draft(generator):
        return generator.draft.calls_up() and generator.draft.submit() is not None

    assert chances(draft, scores="777775", answers={"draft_plus_one": "no"})[True] == Fraction(1, 9)


def test_ar_p8_disabled_by_a_first_injury():
    assert chances(lambda generator: generator.serving.hazards.injure())[True] == Fraction(2, 27)


def test_ar_p9_option_4_gives_nothing():
    def basic(generator):
        scout = generator.setting.trades["Scout"].career
        return generator.serving.basic_skills(scout, generator.pc.join("Scout"))

    assert chances(basic, answers={"skill_option": "4"})[0] == Fraction(28561, 104976)
