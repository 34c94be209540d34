"""Made-up names."""

import pytest

import lifepath
from lifepath.engine.names import built_in_names, make_name, written_names


@pytest.mark.parametrize("people", ["", "Imperial", "Mixed Vilani", *written_names()])
def test_under_one_group_of_twenty_in_five_shares_a_surname(people):
    groups = [
        {make_name(seed, index, "", people)[0].split()[1] for index in range(20)}
        for seed in range(500)
    ]
    assert sum(len(surnames) < 20 for surnames in groups) < 100


@pytest.mark.parametrize(
    "race", ["Vilani", "Aslan", "Vargr", "Luriani", "Sydite", "Ursa", "Virushi"]
)
def test_a_name_suits_the_race(race):
    given, family = lifepath.roll("t20", seed=2, race=race, gender="female").name.split()
    names = built_in_names(race.lower())
    assert given in names.female and family in names.family


def test_a_name_suits_the_ancestry():
    lives = [lifepath.roll("aramis", seed=2, index=index) for index in range(60)]
    for people in ("Solomani", "Vilani"):
        surnames = {c.name.split()[1] for c in lives if c.extra.get("ancestry") == people}
        assert surnames and surnames <= set(built_in_names(people.lower()).family)


def test_a_packs_race_may_have_its_own_names(tmp_path):
    pack = tmp_path / "newts.toml"
    pack.write_text(
        "[t20.races.Newt]\nadult = 18\nmiddle_age = 40\nold = 60\n"
        'venerable = 80\nmax_age = 90\nmax_terms = 7\nnames = { female = ["Ka"], male = ["Ko"] }\n'
    )
    assert lifepath.roll("t20", seed=1, race="Newt", gender="male", packs=[pack]).name == "Ko"


def test_a_name_made_up_before_the_race_was_chosen_follows_it(tmp_path):
    life = lifepath.play("t20", seed=2)
    while life.question.name != "race":
        life.answer(life.question.options[0].name)
    life = lifepath.resume(life.dumps())
    life.answer("Vargr")
    assert life.character().name.split()[1] in built_in_names("vargr").family
