"""Law encounters, questioning and arrest. Figures are typed in from the article."""

import pytest

from lifepath.api import law
from lifepath.api.law import Person, Standing

STOP = {"law": [8]}  # 14 at law level 6


def test_the_law_throw_adds_the_law_level(outing):
    assert outing({"law": [3]}, level=5).modifiers("law") == {"law level": 5}


def test_attention_adds_to_the_throw(outing):
    assert outing({"law": [5]}, level=3, attention=0).met.outcome == "none"
    assert outing({"law": [5]}, level=3, attention=1).met.outcome == "passive"


@pytest.mark.parametrize(("days", "left"), [(0, 3), (6, 3), (7, 2), (20, 1), (21, 0), (900, 0)])
def test_attention_falls_each_full_week(days, left):
    assert law.attention_after(3, days) == left


@pytest.mark.parametrize("dm", [-2, -1, 1, 2])
def test_situation_is_given_or_asked(outing, dm):
    assert outing({"law": [3]}, situation=dm).modifiers("law")["situation"] == dm
    assert outing({"law": [3]}, {"situation": [f"{dm:+}"]}).modifiers("law")["situation"] == dm


@pytest.mark.parametrize(
    ("dice", "outcome", "attention"),
    [(4, "none", 0), (5, "passive", 0), (8, "passive", 0), (9, "stopped", 1)],
)
def test_the_law_table_changes_result_at_its_printed_edges(outing, dice, outcome, attention):
    played = outing({"law": [dice], "reaction": [7] * attention}, level=4)
    assert (played.met.outcome, played.standing.attention) == (outcome, attention)


@pytest.mark.parametrize("level", [0, 9, "F"])
def test_snake_eyes_is_no_police(outing, level):
    met = outing({"law": [2]}, level=level, attention=20, wanted=True).met
    assert (met.outcome, met.officers) == ("none", 0)


@pytest.mark.parametrize("level", [0, 9, "F"])
def test_boxcars_is_reaction_2_with_no_modifiers(outing, level):
    played = outing({"law": [12], "shakedown": [1]}, level=level, situation=-2, soc=15)
    assert (played.met.reaction, played.standing.attention) == ("shakedown", 1)


@pytest.mark.parametrize("die", [1, 6])
def test_a_patrol_is_one_die(outing, die):
    assert outing({"law": [4], "patrol": [(die,)]}).met.officers == die


@pytest.mark.parametrize(
    ("tech", "weapons", "armour"),
    [
        (0, ["Club"], ""),
        (1, ["Pike"], "Jack"),
        (2, ["Halberd"], "Jack"),
        (3, ["Halberd"], "Jack"),
        (4, ["Truncheon", "Revolver"], "Cloth"),
        (5, ["Auto Pistol"], "Cloth"),
        ("F", ["Auto Pistol"], "Cloth"),
    ],
)
def test_a_patrols_weapons_and_armour_follow_the_tech_level(outing, tech, weapons, armour):
    met = outing({"law": [4]}, tech=tech).met
    assert (met.weapons, met.armour) == (weapons, armour)


def test_police_met_at_random_stop_the_party_unless_busy(outing):
    stopped = outing({"reaction": [7]}, level=0, met_at_random=True)
    assert (stopped.met.outcome, stopped.standing.attention) == ("stopped", 1)
    assert outing({}, {"police_busy": ["yes"]}, met_at_random=True).met.outcome == "passive"


@pytest.mark.parametrize(
    ("ask", "charge"),
    [({"wanted": "arson"}, "arson"), ({"contraband": "shown"}, "minor-contraband")],
)
def test_any_police_arrest_on_sight(outing, ask, charge):
    for dice in (3, 8, 12):
        played = outing({"law": [dice]}, **ask)
        assert (played.met.result, played.met.charge) == ("arrested", charge)
        assert played.standing.attention == 1
    assert outing({"law": [3]}, level=5, **ask).met.result == "none"


def test_bribery_is_law_level_or_less_and_costs_a_shakedown(outing):
    ask = {"contraband": "shown", "bribery": 2, "cash": 1000}
    taken = outing(STOP | {"bribery": [8], "bribe": [6, 1]}, **ask)
    assert (taken.met.result, taken.effects.paid) == ("talked_out", 700)
    assert taken.standing.attention == 1
    refused = outing(STOP | {"bribery": [9]}, **ask)
    assert (refused.met.charge, refused.effects.paid) == ("minor-contraband", 0)


def test_unskilled_bribery_is_at_plus_5(outing):
    choice = {"skill_at_stop": ["Bribery"]}
    played = outing({"law": [8], "bribery": [4], "bribe": [1]}, choice, level=9, wanted=True)
    assert played.met.result == "talked_out"
    assert outing({"law": [8], "bribery": [5]}, choice, level=9, wanted=True).met.arrested == [0]


def test_forgery_is_spotted_on_6_and_needs_the_skill(outing):
    assert outing(STOP | {"forgery": [7]}, wanted=True, forgery=1).met.result == "talked_out"
    assert outing(STOP | {"forgery": [8]}, wanted=True, forgery=1).met.result == "arrested"
    assert outing(STOP, level=7, wanted=True).asked["skill_at_stop"] == ["none", "Bribery"]


def test_no_talking_for_killers_or_without_cash(outing):
    assert "skill_at_stop" not in outing(STOP, wanted="piracy", forgery=5).asked
    assert "skill_at_stop" not in outing(STOP, wanted=True, bribery=5, cash=99).asked


def test_the_higher_skill_is_tried_and_the_referee_may_rule(outing):
    assert outing(STOP | {"forgery": [2]}, wanted=True, bribery=1, forgery=2).events("forgery")
    for ruling, result in [("success", "talked_out"), ("failure", "arrested")]:
        played = outing(STOP, {"skill_result": [ruling]}, wanted=True, forgery=1, judge_skills=True)
        assert played.met.result == result


def test_a_bribe_beyond_the_cash_in_hand_is_owed(outing):
    effects = outing(
        STOP | {"bribery": [2], "bribe": [5]}, wanted=True, bribery=1, cash=200
    ).effects
    assert (effects.paid, effects.debt) == (200, 300)


@pytest.mark.parametrize(
    ("dice", "reaction", "result"),
    [
        (2, "shakedown", "paid"),
        (3, "shakedown", "paid"),
        (4, "patdown", "searched"),
        (5, "patdown", "searched"),
        (6, "patdown", "searched"),
        (7, "questioned", "watched"),
        (11, "questioned", "watched"),
        (12, "waved_on", "waved_on"),
    ],
)
def test_each_reaction_throw_has_its_printed_result(outing, dice, reaction, result):
    met = outing(STOP | {"reaction": [dice], "shakedown": [1] * (dice < 4)}).met
    assert (met.reaction, met.result) == (reaction, result)


def test_not_paying_is_an_arrest_for_disorder(outing):
    rolls = STOP | {"reaction": [2], "shakedown": [4]}
    assert outing(rolls, cash=400).effects.paid == 400
    for played in (outing(rolls, cash=399), outing(rolls, {"shakedown": ["refuse"]})):
        assert (played.met.charge, played.effects.paid) == ("disorder", 0)


def test_bribery_cancels_both_search_and_demand(outing):
    rolls = STOP | {"reaction": [2], "shakedown": [4], "bribery": [2], "bribe": [1]}
    played = outing(rolls, bribery=1, contraband="hidden")
    assert (played.met.result, played.effects.paid) == ("talked_out", 100)


def test_the_demand_explodes_and_the_party_pools_its_cash(outing):
    party = [Person(name="Poor", cash=500), Person(name="Rich", cash=1500)]
    played = outing(STOP | {"reaction": [2], "shakedown": [6, 6, 6, 1]}, party=party)
    assert played.met.demand == 1900
    assert [each.paid for each in played.result.effects] == [400, 1500]


@pytest.mark.parametrize(
    ("contraband", "dice", "result"),
    [("hidden", 2, "arrested"), ("hidden", 5, "searched"), ("weapon", 5, "arrested")],
)
def test_a_patdown_finds_only_weapons(outing, contraband, dice, result):
    rolls = STOP | {"reaction": [dice], "shakedown": [1] * (dice < 4)}
    assert outing(rolls, contraband=contraband).met.result == result


def test_banned_weapons_on_a_sheet_are_contraband(outing, sheet):
    party = [sheet("Clean", benefits=["Shotgun"]), sheet("Armed", benefits=["Rifle", "Dagger"])]
    rolls = STOP | {"reaction": [5]}
    found = outing(rolls, party=party)
    assert (found.met.arrested, found.result.effects[1].seized) == ([1], ["Rifle"])
    assert outing(rolls, party=party, level=5).met.result == "searched"
    assert outing(rolls, party=party, contraband="none").met.result == "searched"
    assert outing(STOP, party=party, guns=True).met.arrested == [1]


@pytest.mark.parametrize(
    ("soc", "dm"), [(7, 0), (8, 1), (9, 1), (10, 2), (11, 2), (12, 3), (15, 3)]
)
def test_only_the_best_soc_counts(outing, soc, dm):
    party = [Person(soc=min(soc, 8)), Person(soc=soc), Person(soc=2)]
    assert outing(STOP | {"reaction": [7]}, party=party).events("reaction")[0].dm == dm


def test_wounds_add_to_the_other_modifiers(outing):
    played = outing(STOP | {"reaction": [9]}, wounded=True, guns=True, soc=8)
    assert played.modifiers("reaction") == {"wounded": -2, "guns on show": -2, "SOC 8": 1}


@pytest.mark.parametrize(
    ("ask", "dm"),
    [
        ({}, 0),
        ({"guns": 3}, -2),
        ({"guns": 4}, 4),
        ({"guns": 1, "tech": 3}, 4),
        ({"better_armed": True}, 4),
    ],
)
def test_guns_on_show_anger_police_who_are_not_outgunned(outing, ask, dm):
    assert outing(STOP | {"reaction": [7]}, **ask).events("reaction")[0].dm == dm


def test_the_arrested_are_restrained(outing):
    assert "restraints" in outing(STOP, wanted=True, tech=0).events("arrest")[0].text


@pytest.mark.parametrize("government", "012345689ABCDEF")
def test_only_democracies_and_bureaucracies_read_rights(outing, government):
    (event,) = outing(STOP, wanted=True, government=government).events("rights")
    assert (event.outcome == "read") == (government in "2489")


def test_backup_needs_radios(outing):
    resist = {"resist": ["resist"]}
    assert outing(STOP | {"backup": [(4,)]}, resist, tech=5, wanted=True).met.backup == 4
    assert outing(STOP, resist, tech=4, wanted=True).met.backup == 0


@pytest.mark.parametrize(
    ("deaths", "witnesses", "wanted"),
    [("no", "yes", "minor-contraband"), ("yes", "yes", "murder"), ("yes", "no", "")],
)
def test_escaping_before_witnesses_makes_the_party_wanted(outing, deaths, witnesses, wanted):
    choices = {"resist": "resist", "fight": "escaped", "deaths": deaths, "witnesses": witnesses}
    played = outing(STOP, {k: [v] for k, v in choices.items()}, tech=4, contraband="shown")
    assert (played.met.result, played.met.arrested) == ("escaped", [])
    assert played.standing.wanted == wanted
    later = outing({"law": [3]}, standing=played.standing)
    assert later.met.result == ("arrested" if wanted else "passive")


def test_the_released_are_rearrested_with_no_new_case(outing):
    party = [Person(name="Free"), Person(name="Watched")]
    before = Standing(released=(False, True), priors=(0, 1))
    played = outing({"law": [3]}, party=party, standing=before, run_on=True)
    assert (played.met.rearrested, played.met.arrested, played.case) == ([1], [], None)
    assert (played.standing.released, played.standing.priors) == ((False, False), (0, 1))


def test_book_3s_saving_throw_is_not_made(outing):
    thrown = [each.step for each in outing(STOP, wanted=True).result.events if each.dice]
    assert thrown == ["law", "patrol"]


def test_an_arrest_runs_on_into_one_trial_each(outing):
    party = [Person(name="One"), Person(name="Two")]
    played = outing(
        STOP | {"trial": [12, 2], "sentence": [5]}, party=party, wanted=True, run_on=True
    )
    assert [(c.name, c.verdict) for c in played.result.cases] == [
        ("One", "exonerated"),
        ("Two", "harsh"),
    ]
    assert played.standing == Standing(attention=1, priors=(1, 1), released=(False, False))


def test_attention_and_cash_carry_through_three_outings(outing, sheet):
    ada = sheet(soc=8, cash=2000)
    first = outing({"law": [7], "patrol": [3], "reaction": [2], "shakedown": [6, 6, 2]}, party=ada)
    assert (first.met.demand, first.met.weapons, first.standing.attention) == (
        1400,
        ["Auto Pistol"],
        1,
    )
    ada = law.apply(ada, first.result, 0, "001-1105")
    second = outing(
        {"law": [6], "patrol": [2], "reaction": [8]}, party=ada, standing=first.standing
    )
    assert (second.met.result, second.standing.attention) == ("watched", 2)
    third = outing({"law": [5], "patrol": [4]}, party=ada, attention=law.attention_after(2, 8))
    assert (third.met.result, third.met.officers) == ("passive", 4)
    assert (ada.cash, third.standing.attention) == (600, 1)


@pytest.mark.parametrize(("tech", "dm"), [(3, 4), (4, -2), (5, -2)])
def test_police_have_guns_from_tech_level_4(outing, tech, dm):
    assert outing(STOP | {"reaction": [7]}, tech=tech, guns=1).events("reaction")[0].dm == dm


@pytest.mark.parametrize(("choice", "arrested"), [("submit", [0]), ("resist", [0, 1])])
def test_the_whole_party_answers_for_resisting(outing, choice, arrested):
    party = [Person(name="Armed", weapons=("SMG",)), Person(name="Clean")]
    rolls = STOP | {"reaction": [5]}
    assert outing(rolls, {"resist": [choice]}, tech=4, party=party).met.arrested == arrested
