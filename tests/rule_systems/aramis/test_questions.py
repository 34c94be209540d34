"""Each question can be answered from the screen alone."""

import pytest

from aramis_lives import QUIET_ANSWERS, QUIET_DICE
from lifepath.api.options import rulebook
from lifepath.engine.game import Game
from lifepath.games.prompts import open_question

VAGUE = {"Yes", "No", "None", "Own", "Roll", "1", "2", "3", "4", "+1", "-1"}


def screen(name, rolls=None, answers=None, **options):
    """The choices of the first such question, in an uneventful life."""
    book = rulebook("aramis", **{"upp": "777777", "world": "Aramis", **options})
    game = Game(book.generator, 0, 0, [], True)
    rolls, answers = QUIET_DICE | (rolls or {}), QUIET_ANSWERS | (answers or {})
    while not (game.question and game.question.name == name):
        if game.throw:
            game.enter_dice([rolls[game.throw.step]])
        else:
            asked = game.question
            game.answer(answers.get(asked.name) or asked.options[asked.suggested].name)
    return {
        each.name: each for each in open_question(game, book.narrator, lambda skills: {}).options
    }


def chances(choice):
    return [each.chance for each in choice.throws]


def test_each_skill_option_says_what_it_gives():
    choices = screen("skill_option", career="Navy")
    assert (choices["1"].title, choices["2"].title) == ("Take 2 skills", "Throw for 0 to 2 skills")
    assert chances(choices["4"]) == [10 / 36]
    assert choices["2"].meaning == "1.17 on average; 17% get none"  # 2 x 21/36, and (15/36)^2


def test_influence_shows_its_chance_and_what_it_would_change():
    asked = {"influence_offers": "close calls"}
    choice = screen("influence", {"fief": 13, "ancestry": 1}, asked, upp="77777C")["-1"]
    assert (choice.title, chances(choice)) == ("Try for success", [160 / 216])


def test_influence_declared_beforehand_shows_the_throw_with_and_without_it():
    asked, rules = {"influence_offers": "close calls"}, {"influence_timing": "before"}
    choices = screen("influence", None, asked, upp="77777C", rules=rules)  # a fief, on 3D
    assert chances(choices["no"]) == [160 / 216]
    assert chances(choices["-1"]) == [160 / 216, 181 / 216]


def test_a_table_that_names_another_says_what_is_on_it():
    choices = screen("background_table", {"background": 6, "background_check": 2})
    assert "the Vice table has Bribery, Carousing" in choices["Table 1"].meaning


def test_a_yearly_career_explains_its_own_questions():
    book = rulebook("aramis", career="Rogue", world="Aramis", rules={"underworld_careers": "on"})
    shown = set()
    for index in range(5):
        game = Game(book.generator, 3, index, [])
        while asked := open_question(game, book.narrator, lambda skills: {}):
            shown |= {each.text.split(":")[0] for one in asked.options for each in one.throws}
            game.answer(asked.suggested)
    assert "a year unhurt" in shown


def test_a_second_career_shows_its_penalty():
    choices = screen("career", {"reenlistment": 2}, career="Navy")
    assert chances(choices["Scout"])[0] == 15 / 36  # 7+, with +1 for INT 6+ and -2


def test_poltroonery_shows_both_sides_of_the_bargain():
    choices = screen("poltroonery", career="Navy")  # survive, commission, next grade, reenlist
    assert chances(choices["no"]) == [35 / 36, 6 / 36, 21 / 36, 26 / 36]
    assert chances(choices["yes"]) == [1, 1 / 36, 10 / 36, 15 / 36]


def test_a_skill_beyond_the_world_shows_its_check():
    choices = screen("cascade", career="Flyer", world="Vanejen")
    assert chances(choices["Grav Vehicle"]) == [21 / 36]
    assert not choices["Prop-driven Fixed Wing"].throws


@pytest.mark.parametrize("rules", [{}, {"underworld_careers": "on", "total_skill_cap": "on"}])
def test_no_option_is_a_bare_word_or_number(rules):
    book = rulebook("aramis", policy="random", rules=rules)
    for index in range(12):
        game = Game(book.generator, 3, index, [])
        while asked := open_question(game, book.narrator, lambda skills: {}):
            assert not VAGUE & {each.title for each in asked.options}, asked.name
            game.answer(asked.suggested)
