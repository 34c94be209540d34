"""Starting out, levels and aging."""

from fractions import Fraction

import pytest

from lifepath.api.options import rulebook
from lifepath.errors import LifepathError

STAY = {"reenlist": "stay"}
LEVELS = [0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78, 91, 105, 120, 136, 153, 171, 190]
TERMS = {
    "Human": 7,
    "Mixed Vilani": 8,
    "Vilani": 10,
    "Aslan": 13,
    "Vargr": 7,
    "Luriani": 7,
    "Sydite": 6,
    "Ursa": 5,
    "Virushi": 7,
}
MAYFLY = """
[t20.races.Mayfly]
max_terms = 20
adult = 18
middle_age = 22
old = 26
venerable = 30
max_age = "34+2d6"
"""


def mayfly(life, terms, rolls=None, **scores):
    scores = {"STR": 16, "DEX": 16, "CON": 16} | scores
    return life("Traveller", rolls, scores=scores, pack=MAYFLY, race="Mayfly", terms=terms)


def physical(lived):
    return [lived.characteristics[name] for name in ("STR", "DEX", "CON")]


def test_history_is_optional(life):
    novice, veteran = life(terms=0), life(level=8)
    assert (novice.level, novice.xp, novice.age, novice.careers) == (1, 0, 18, [])
    assert (veteran.level, veteran.xp, veteran.age, veteran.notes) == (8, 28000, 18, [])


def test_study_and_work_alternate(life):
    lived = life("Merchant,Bachelor's,Rogue,Master's", terms=2)
    assert [note[0] for note in lived.notes] == [
        "Term 1 - Merchant",
        "Study - Bachelor's",
        "Term 2 - Rogue",
        "Study - Master's",
    ]


def test_a_natural_1_or_20_is_not_special(life):
    dunce = life("Bachelor's", scores={"EDU": 1, "INT": 10}, answers={"career": ["Traveller"]})
    assert [(e.dice, e.success) for e in dunce.at("admission")] == [((20,), False)]
    assert life("Traveller", {"survival": [1]}, scores={"CON": 18}).xp == 4000


def test_a_high_edu_is_no_degree_and_no_bar(life):
    assert not life(terms=0, scores={"EDU": 18}).noted("degree")
    assert len(life("Bachelor's", scores={"EDU": 18}).noted("degree")) == 1


def test_unlikely_moves_are_flagged_not_blocked(life):
    moved = life("Navy,Army")
    assert [career.name for career in moved.careers] == ["Navy", "Army"]
    assert moved.noted("referee") == ["an unlikely move, Navy to Army"]
    for terms, flags in ((4, []), (5, ["an unlikely Marines recruit at 38"])):
        late = life("Traveller,Marines", answers={"reenlist": ["stay"] * (terms - 1)})
        assert (late.careers[-1].name, late.noted("referee")) == ("Marines", flags)


@pytest.mark.parametrize("race", TERMS)
def test_each_race_has_its_limit_of_terms(life, race):
    assert life("Traveller", always=STAY, race=race).terms == TERMS[race]


def test_a_dropout_and_a_graduate_have_the_same_six_terms_left(life):
    ways = [{}, {"scores": {"EDU": 12}}, {"rolls": {"graduation": [1]}}]
    lives = [life("Bachelor's,Traveller", always=STAY, **way) for way in ways]
    assert [(lived.terms, lived.age) for lived in lives] == [(6, 46), (6, 45), (6, 44)]


def test_short_courses_share_a_term(life):
    assert life("Bachelor's,Master's,Doctorate,Traveller", always=STAY).terms == 5


def test_the_switch_counts_study_by_its_years(life):
    rules = {"study_counts": "years"}
    short = life("Bachelor's,Traveller", always=STAY, scores={"EDU": 12}, rules=rules)
    assert (short.terms, short.age) == (7, 49)


def test_owed_service_runs_past_the_limit(life):
    lived = life(
        "Traveller,OTC,Navy", {"otc": [20]}, {"reenlist": ["stay"] * 5, "short_course": ["no"]}
    )
    assert (lived.careers[-1].name, lived.age) == ("Navy", 50)


def test_the_referee_may_put_schools_out_of_reach(life):
    lived = life("Bachelor's", answers={"career": ["Rogue"]}, rules={"schools": "off"})
    assert lived.told("admission.out_of_reach")
    assert "Technical College" not in lived.offered("career")[0]


@pytest.mark.parametrize("level", range(1, 21))
def test_each_level_has_its_printed_xp_feats_and_ability_points(life, level):
    lived = life(level=level)
    assert lived.xp == LEVELS[level - 1] * 1000 == lived.facts.get("xp", 0)
    assert lived.facts["level"] == lived.level == level
    assert lived.facts["unspent_feats"] == sum(level >= n for n in (1, 3, 6, 9, 12, 15, 18))
    assert lived.characteristics["WIS"] == 11 + level // 4


@pytest.mark.parametrize(("xp", "level"), [(5999, 3), (6000, 4), (500_000, 20)])
def test_a_level_comes_at_its_threshold_and_stops_at_20(life, xp, level):
    lived = life("Traveller", pack=f"[t20.employment]\nsurvival_xp = {xp}")
    assert (lived.xp, lived.level) == (xp, level)


def test_an_ability_point_helps_the_very_next_term(life):
    lived = life("Traveller", always={"ability": "CON"}, terms=3)
    assert [event.dm for event in lived.at("survival")] == [0, 0, 1]


def test_soc_is_never_raised_past_15(life):
    lived = life(level=8, scores={"SOC": 14}, answers={"ability": ["SOC"]})
    assert lived.characteristics["SOC"] == 15
    assert "SOC" not in lived.offered("ability")[1]
    for soc, after in ((14, 15), (15, 15), (17, 17)):
        paid = life("Navy", {"muster_benefit": [5]}, {"muster": ["Benefits"]}, scores={"SOC": soc})
        assert paid.characteristics["SOC"] == after


@pytest.mark.parametrize(("terms", "lost", "gained"), [(1, 1, 1), (2, 3, 2), (3, 6, 3)])
def test_aging_is_fixed_and_cumulative(life, terms, lost, gained):
    lived = mayfly(life, terms)
    assert physical(lived) == [16 - lost] * 3
    assert lived.characteristics["EDU"] == 11 + gained
    assert lived.characteristics["WIS"] == 11 + gained + lived.level // 4


def test_each_step_applies_once(life):
    assert physical(life("Traveller", terms=5)) == [11] * 3
    assert physical(life("Traveller", terms=6)) == physical(life("Traveller", terms=7)) == [10] * 3


@pytest.mark.parametrize(
    ("scores", "fate", "ended"),
    [
        ({"STR": 3}, "alive", "disabled"),
        ({"DEX": 3}, "alive", "disabled"),
        ({"STR": 3, "DEX": 3}, "dead", "died"),
        ({"STR": 2}, "dead", "died"),
        ({"DEX": 2}, "dead", "died"),
        ({"CON": 3}, "dead", "died"),
    ],
)
def test_aging_makes_an_invalid_or_kills(life, scores, fate, ended):
    lived = mayfly(life, 4, **scores)
    assert (lived.fate, lived.careers[0].ended, lived.terms) == (fate, ended, 2)
    assert bool(lived.noted("condition")) == (fate == "alive") == bool(lived.at("muster_cash"))


@pytest.mark.parametrize(("dice", "age"), [(4, 38), (5, 42)])
def test_the_maximum_age_ends_the_history(life, dice, age):
    lived = mayfly(life, 10, {"max_age": [dice]})
    assert (lived.age, lived.alive) == (age, True)


def test_endless_natural_20s_still_end(life):
    scores = dict.fromkeys(("STR", "DEX", "CON"), 18)
    assert life("Traveller", always={"reenlistment": 20, "max_age": 20}, scores=scores).age == 102


def test_abilities_are_the_best_three_of_four_dice_placed_freely(life):
    rolls = {"ability": [(1, 6, 6, 6), (2, 2, 2, 2), 10, 11, 12, 13, 14, 15]}
    kept = life(rolls=rolls, abilities="", terms=0)
    assert list(kept.initial.values()) == [18, 6, 10, 11, 12, 13, 14, 15]
    order = ["SOC", "EDU", "CHA", "WIS", "INT", "CON", "DEX"]
    placed = life("", rolls, {"arrange": ["assign"], "assign": order}, abilities="", terms=0)
    assert list(placed.initial.values()) == [6, 10, 11, 12, 13, 14, 15, 18]


def test_a_path_gets_the_scores_that_it_needs():
    book = rulebook("t20", career="Navy")
    entered = [book.play(1, i, story=False).careers[0].name == "Navy" for i in range(200)]
    assert Fraction(sum(entered), 200) > 0.98


def test_a_race_modifies_the_scores_given(life):
    ursa = life(race="ursa", terms=0, scores={"SOC": 3})
    assert list(ursa.characteristics.values()) == [15, 9, 13, 9, 11, 11, 11, 1]
    assert (ursa.race, ursa.level, ursa.xp, ursa.initial["STR"]) == ("Ursa", 2, 1000, 11)


@pytest.mark.parametrize(
    "text",
    ["STR=12,INT=15", " str 12, Intelligence: 15 ", "int15 str12", "12 9 9 15 9 9 9 9"],
)
def test_abilities_may_be_written_in_several_ways(text):
    initial = rulebook("t20", abilities=text, terms=0).play(1, 0).initial
    assert (initial["STR"], initial["INT"]) == (12, 15)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        ({"abilities": "STR=0"}, "STR runs from 1 to 30"),
        ({"abilities": "STR=-3"}, "Cannot read"),
        ({"abilities": "STR=12.5"}, "Cannot read"),
        ({"abilities": "STR=1234"}, "Cannot read"),
        ({"abilities": "777777"}, "Cannot read"),
        ({"abilities": "12,13"}, "Cannot read"),
        ({"abilities": "END=12"}, "Unknown ability"),
        ({"abilities": "STR=9,str=12"}, "twice"),
        ({"race": "Vagr"}, "Did you mean Vargr"),
        ({"career": "Naval Acadamy"}, "Did you mean Naval Academy"),
        ({"level": 21}, "1 to 20"),
        ({"level": 0}, "1 to 20"),
        ({"level": 1, "race": "Ursa"}, "level 2 or above"),
        ({"level": 3, "career": "Navy"}, "no history"),
    ],
)
def test_bad_options_name_their_cause(ask, message):
    with pytest.raises(LifepathError, match=message):
        rulebook("t20", **ask)
