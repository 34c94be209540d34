"""Exact odds, by running the rules once for every way that their dice can fall."""

from fractions import Fraction

from aramis_lives import chances
from lifepath.engine.traveller import STR
from lifepath.rule_systems.aramis.rules.childhood import VILANI


def test_birthworld_and_fief_come_at_their_exact_chances():
    def birth(generator):
        generator.childhood.birth()
        return generator.pc.birthworld, generator.nobility.size > 0

    odds = chances(birth)
    assert sum(p for (world, _), p in odds.items() if world == "Aramis") == Fraction(19, 54)
    assert sum(p for (_, landed), p in odds.items() if landed) == Fraction(215, 3888)


def test_one_natokan_in_twelve_has_vilani_blood():
    def blood(generator):
        generator.childhood.blood()
        return generator.pc.count(VILANI) >= 2

    assert chances(blood, world="Natoko", upp="777777")[True] == Fraction(1, 12)


def test_the_chance_of_being_geneered_is_77_in_5184():
    def blood(generator):
        generator.childhood.blood()
        return generator.childhood.geneered > 0

    assert 1 - chances(blood, horizon=3)[False] == Fraction(77, 5184)


def test_a_geneered_score_is_ten_or_more_77_times_in_216():
    def score(generator):
        generator.childhood.geneered = 1 << STR
        generator.childhood.throw_score(STR)
        return generator.pc.stats[STR] >= 10

    assert chances(score)[True] == Fraction(77, 216)


def test_the_chance_of_no_background_skills_is_exact():
    def background(generator):
        generator.childhood.geneered = 0
        generator.childhood.throw_score(4)
        generator.childhood.background()
        return len(generator.pc.skills)

    assert chances(background, horizon=2) == {0: Fraction(721, 1296)}


def test_one_commoner_in_nine_of_soc_5_is_called_up_and_taken():
    def draft(generator):
        return generator.draft.calls_up() and generator.draft.submit() is not None

    assert chances(draft, scores="777775", answers={"draft_plus_one": "no"})[True] == Fraction(1, 9)


def test_the_chance_that_a_first_injury_disables_is_exact():
    assert chances(lambda generator: generator.serving.hazards.injure())[True] == Fraction(2, 27)


def test_the_chance_that_skill_option_4_gives_nothing_is_exact():
    def basic(generator):
        scout = generator.setting.trades["Scout"].career
        return generator.serving.basic_skills(scout, generator.pc.join("Scout"))

    assert chances(basic, answers={"skill_option": "4"})[0] == Fraction(28561, 104976)
