"""What the history says, and what a player with their own dice is told."""

import re

from aramis_lives import Life, child
from lifepath.api.options import rulebook


def test_a_three_year_term_is_not_told_as_four():
    rolls = {"admission": [12], "graduation": [2]}
    life = Life(rolls, {"school": ["College"]}, career="Navy", terms=2)
    first, second = life.events("survival")
    assert ("3 years" in first.text, second.outcome) == (True, None)


def test_a_feudal_marine_makes_no_drops_from_orbit():
    assert Life(career="Marines", world="Vanejen").events("survival")[0].outcome == "local"
    assert Life(career="Marines").events("survival")[0].outcome is None


def test_an_employer_is_told_in_the_settings_words_or_else_by_name():
    feudal = Life(career="Army", world="Vanejen")
    assert feudal.events("employer")[0].text.endswith(" one of the feudal families.")
    assert feudal.last.employer == "Feudal Family"
    assert Life(career="Doctor", world="Pysadi").events("employer")[0].what == "Imperiallines"


def test_the_prose_does_not_speak_of_rolls_or_tables():
    book = rulebook("aramis", policy="random")
    told = {event.text for index in range(150) for event in book.play(1, index).events}
    assert not [text for text in told if re.search(r"\b(roll|rolled|table)\b", text, re.I)]


def test_each_characteristic_throw_says_what_it_is_for():
    life = child({"homeworld": [1]}, always={"characteristic": 7}, upp="", world="")
    named = [each.subject for each in life.script.throws if each.subject]
    assert named == ["SOC", "STR", "DEX", "END", "INT", "EDU"]
    old = Life(career="Navy", terms=4).script.throws
    assert [each.subject for each in old if each.step == "experience"] == ["STR", "DEX", "END"]


def test_an_offer_of_influence_says_which_throw_it_is_for():
    always = {"influence_offers": "close calls", "influence": "no", "ancestry": 1, "enlisted": 2}
    life = Life(
        {"special": [4], "aging": [12, 6]}, {}, always, upp="77777B", career="Navy", terms=4
    )
    assert [each.about for each in life.script.questions if each.name == "influence"] == [
        "the Special Duty throw, where 4 gives a miss",
        "the aging throw for DEX, where 6 gives a miss",
    ]


def test_a_long_career_tells_no_special_duty_anecdote_twice():
    life = Life(always={"special": 5}, career="Navy", terms=7)
    told = [event.text for event in life.events("special")]
    assert (len(set(told[:4])), set(told[4:])) == (4, {"Had special duty again."})
