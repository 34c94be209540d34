"""Each question can be answered from the screen. Chances are worked out from the printed DCs."""

import pytest

import lifepath
from lifepath.api.options import rulebook
from lifepath.cli.play.replies import option_in
from lifepath.errors import LifepathError
from lifepath.rendering.sheets.text.details import summary

# INT +2, EDU +1, SOC +3, and the rest +0.
ABILITIES = "STR=10,DEX=11,CON=11,INT=14,WIS=11,CHA=11,EDU=13,SOC=16"


def playing(*moves, **ask):
    life = lifepath.play("t20", seed=1, abilities=ABILITIES, race="Human", manual_dice=True, **ask)
    for move in moves:
        life.enter_dice(str(move)) if isinstance(move, int) else life.answer(move)
    return life


def option(life, name):
    return next(each for each in life.question.options if each.name == name)


def throws(life, name):
    return [each.text for each in option(life, name).throws]


def test_a_school_shows_this_characters_own_throws_and_what_it_gives():
    life = playing()
    assert throws(life, "Bachelor's") == [
        "admission: 9+ on 1d20+2 (70%)",
        "pass: 9+ on 1d20+2 (70%)",
        "honors: 15+ on 1d20+2 (40%)",
    ]
    assert "3 or 4 years; passing gives 3,000 XP" in option(life, "Bachelor's").meaning
    assert throws(life, "Naval Academy")[0] == "admission: 16+ on 1d20+3 (40%)"
    assert (
        "2 terms owed to Navy or Marines (1 if you fail)" in option(life, "Naval Academy").meaning
    )


def test_otc_shows_the_check_of_each_service():
    life = playing("Bachelor's", 20, "Law")
    assert throws(life, "Army") == ["enrol: 10+ on 1d20 (55%)"]
    assert throws(life, "Sailor") == ["enrol: 12+ on 1d20+1 (50%)"]


def test_caution_is_one_scale_with_the_chances_of_each_value():
    life = playing("Navy", 18)  # Hazardous, and in basic training
    assert life.question.scale
    assert throws(life, "daring 3") == [
        "no mishap: 6+ on 1d20-1 (70%)",
        "commission: 18+ on 1d20+4 (35%)",
        "decoration: 14+ on 1d20+3 (50%)",
    ]
    assert throws(life, "caution 2")[0] == "no mishap: 6+ on 1d20+4 (95%)"


def test_a_bare_number_is_not_taken_for_a_place_on_the_scale():
    question = playing("Navy", 18).question
    assert option_in("caution 1", question) == "caution 1"
    with pytest.raises(LifepathError):
        option_in("3", question)


def test_leaving_says_what_is_due_and_a_table_lists_only_what_the_die_can_reach():
    life = playing("Barbarian", 10, "normal", 19, 1)  # Routine, survived, no bonus
    life.enter_dice("10")
    assert option(life, "leave").meaning.startswith("take 1 roll for benefits")
    life.answer("leave")
    assert option(life, "Cash").meaning == (
        "one of Cr0, Cr1,000, Cr2,000, Cr5,000, Cr5,000, Cr10,000; 3 cash rolls left in this life"
    )


def test_a_point_shows_the_modifier_that_it_brings():
    life = playing(level=4)
    assert option(life, "EDU").meaning == "13 (+1) becomes 14 (+2)"


def test_every_question_has_help():
    book = rulebook("t20")
    assert not [name for name in book.generator.menus() if not book.narrator.questions[name].help]


def test_advice_tells_caution_from_daring():
    advice = playing("Navy", 18, terms=1).advice()
    careful, rash = advice.options[0], advice.options[-1]
    assert not advice.deadly
    assert careful.risks["hurt or thrown out"].high < rash.risks["hurt or thrown out"].low
    assert careful.gains["level"].low > rash.gains["level"].high


def test_a_summary_gives_the_years_of_study_that_terms_leave_out(life):
    assert "age 28, level 4, 1 term and 6 years of study" in summary(
        life("Bachelor's,Master's,Rogue").c
    )
