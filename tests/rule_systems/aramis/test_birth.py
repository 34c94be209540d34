"""Nobles, homeworlds, ancestry and background skills."""

import pytest

from aramis_lives import Life, child

FIVE = [7] * 5


def born(soc, rolls=None, answers=None, always=None, scores=FIVE, world=""):
    rolls = {"characteristic": [soc, *scores], **(rolls or {})}
    return child(rolls, answers, always, upp="", world=world, gender="male")


def geneered(extent, dice=(), scores=FIVE, answers=None):
    rolls = {"geneering_means": [7], "geneering": [12], "geneering_extent": extent}
    return born(7, rolls | {"geneered_score": list(dice)}, answers, scores=scores, world="Aramis")


@pytest.mark.parametrize(("soc", "title"), [(10, ""), (11, "Knight"), (12, "Baron")])
def test_soc_comes_first_and_makes_nobles(soc, title):
    c = born(soc, {"homeworld": [6]}).c
    assert (c.events[0].what, c.upp[5], c.title) == ("SOC", f"{soc:X}", title)
    assert c.facts.get("noble", 0) == bool(title)


@pytest.mark.parametrize(("soc", "vanejen"), [(11, 3), (12, 2)])
def test_a_noble_is_born_on_vanejen_or_aramis_by_soc(soc, vanejen):
    homes = [born(soc, {"homeworld": [die]}).c.homeworld for die in range(1, 7)]
    assert homes == ["Vanejen"] * vanejen + ["Aramis"] * (6 - vanejen)


def test_a_nobles_homeworld_may_be_skewed():
    life = born(11, answers={"noble_homeworld": ["Vanejen"]})
    assert life.c.birthworld == "Vanejen"
    assert life.offered("noble_homeworld") == [["roll", "Vanejen", "Aramis"]]


@pytest.mark.parametrize(("world", "lines"), [("Vanejen", "SSSSVI"), ("Aramis", "SVVIII")])
def test_a_nobles_ancestry_is_thrown_on_the_homeworlds_table(world, lines):
    lives = [child({"ancestry": [die]}, upp="77777B", world=world) for die in range(1, 7)]
    assert "".join(life.c.extra["ancestry"][0] for life in lives) == lines


@pytest.mark.parametrize(("throw", "landed"), [(11, True), (12, False)])
def test_a_noble_is_landed_on_a_throw_of_soc_or_less(throw, landed):
    assert ("fief" in child({"fief": [throw]}, upp="77777B").c.particulars) == landed


def test_each_rise_in_soc_throws_again():
    rolls = {"fief": [18, 12], "skill": [7], "training": [6]}
    life = Life(rolls, upp="77777B", career="Navy")
    assert life.targets("fief") == [11, 12]
    assert life.c.facts["hexes"] == 2


def test_a_risen_commoner_is_a_noble_and_keeps_world_and_ancestry():
    rolls = {"fief": [11], "skill": [7], "training": [6]}
    c = Life(rolls, upp="77777A", career="Navy", world="Natoko").c
    assert (c.facts["noble"], c.extra["fief"]["world"], c.extra["ancestry"]) == (
        1,
        "Natoko",
        "Solomani",
    )


def test_a_fallen_noble_loses_the_standing_and_keeps_the_fief():
    rolls = {"fief": [3], "skill": [7], "training": [6]}  # Other's sixth row is -1 SOC
    c = Life(rolls, upp="77777B", career="Other").c
    assert ("noble" in c.facts, c.title, c.facts["hexes"]) == (False, "", 1)


def test_a_fief_pays_for_each_hex_each_year():
    c = Life({"fief": [3]}, upp="77777D", career="Navy", terms=2).c
    assert (c.facts["hexes"], c.extra["fief"]["income"]) == (4, 4000)
    assert c.cash == 8 * 4000 + 2 * 1000


def test_income_may_vary():
    rolls = {"fief": [3], "fief_income": [3, 10, 11, 18]}
    c = Life(rolls, {"vary_income": ["yes"]}, upp="77777D", career="Navy").c
    assert c.cash == 400 * (3 + 10 + 11 + 18) + 1000


def test_a_noble_has_a_retainer_only_by_choice():
    assert "retainer" in child(answers={"retainer": ["yes"]}).c.particulars
    assert "retainer" not in child().c.particulars


def test_one_die_gives_a_commoners_birthworld():
    homes = [born(7, {"homeworld": [die]}).c.birthworld for die in range(1, 7)]
    assert homes == ["Pysadi", "Vanejen", "Natoko", "Patinir", "Aramis", "Aramis"]


@pytest.mark.parametrize(
    ("world", "throw", "dm"),
    [("Aramis", 10, 0), ("Aramis", 11, 1), ("Aramis", 12, 2), ("Natoko", 10, 1), ("Natoko", 12, 3)],
)
def test_vilani_blood_slows_aging(world, throw, dm):
    life = Life({"vilani": [throw]}, world=world, career="Other", terms=4)
    assert life.c.extra["ancestry"] == ("Vilani" if dm else "Solomani")
    assert life.dms("aging") == life.dms("experience") == [dm] * 3


def test_a_nobles_ancestry_decides_the_throw_for_vilani_blood():
    assert not child({"ancestry": [1]}, upp="77777B").throws("vilani")
    thin = born(11, {"ancestry": [2], "vilani": [10]}, world="Aramis")
    assert (thin.c.extra["ancestry"], thin.c.extra["aging_dm"]) == ("Vilani", 0)
    assert not thin.throws("geneering_means")
    imperial = [child({"ancestry": [6], "vilani": [n]}, upp="77777B") for n in (10, 11)]
    assert [life.c.extra["ancestry"] for life in imperial] == ["Imperial", "Vilani"]


def test_geneering_needs_both_throws_and_no_vilani_blood():
    assert not born(7, {"vilani": [11]}, world="Aramis").throws("geneering_means")
    assert not born(7, {"geneering_means": [8]}, world="Aramis").throws("geneering")
    missed = born(7, {"geneering_means": [7], "geneering": [11]}, world="Aramis")
    assert "geneered" not in missed.c.facts


@pytest.mark.parametrize(
    ("extent", "count"),
    [([1], 1), ([4], 3), ([5], 5), ([6], 1)]
    + [([2, die], n) for die, n in enumerate([1, 1, 1, 2, 2, 3], 1)]
    + [([3, die], n) for die, n in enumerate([1, 1, 2, 3, 4, 5], 1)],
)
def test_the_extent_die_says_how_many_scores_are_geneered(extent, count):
    dice = [] if extent == [6] else [1, 2][: min(count, 5 - count)]
    life = geneered(extent, dice)
    assert life.c.facts["geneered"] == count
    assert sum(len(event.dice) == 3 for event in life.throws("characteristic")) == count
    assert bool(life.offered("arrange")) == (extent == [5])


def test_five_geneered_scores_are_arranged_and_one_is_chosen():
    assert geneered([5], scores=[4, 12, 6, 10, 8]).c.upp == "468CA7"
    order = {"arrange": ["STR", "DEX", "END", "INT"]}
    assert geneered([5], scores=[4, 12, 6, 10, 8], answers=order).c.upp == "CA8647"
    assert geneered([6]).c.extra["geneered"] == ["INT"]


def test_dice_pick_which_scores_are_geneered():
    assert geneered([1], [6, 5]).c.extra["geneered"] == ["EDU"]
    assert geneered([2, 4], [1, 1, 6, 3]).c.extra["geneered"] == ["STR", "END"]
    assert geneered([4], [1, 4]).c.extra["geneered"] == ["DEX", "END", "EDU"]
    assert geneered([3, 5], [2]).c.extra["geneered"] == ["STR", "END", "INT", "EDU"]


def test_a_geneered_score_is_the_best_two_of_three_dice():
    assert geneered([1], [1], [(1, 6, 4), (1, 6), 7, 7, 7]).c.upp == "A77777"


def background(world, table, dice, picks=(), throw=6, **options):
    rolls = {"background": [throw], "background_skill": dice}
    rolls |= {"background_check": [12] * (7 - throw), "background_table": [table] * (7 - throw)}
    return child(rolls, {"cascade": list(picks)}, world=world, **options)


@pytest.mark.parametrize(("throw", "rolls"), [(4, 3), (6, 1), (7, 0), (8, 0)])
def test_background_rolls_begin_at_level_0(throw, rolls):
    c = background("Pysadi", 1, [1] * rolls, throw=throw).c
    assert c.skills == ({"Linguistics": rolls - 1} if rolls else {})


def test_the_table_is_rolled_unless_a_check_is_made():
    assert [*background("Vanejen", 3, [1]).c.skills] == ["Brawling"]
    assert [*background("Vanejen", 4, [1]).c.skills] == ["Admin"]
    rolls = {"background": [6], "background_check": [7], "background_skill": [1]}
    answers = {"background_check": ["EDU"], "background_table": ["Table 2"]}
    life = child(rolls, answers, world="Vanejen", upp="777776")
    assert (life.targets("background_check"), life.c.skills) == ([7], {"Admin": 0})


def test_background_rolls_follow_slashes_sub_tables_and_cascades():
    assert background("Pysadi", 1, [2], ["Admin"]).c.skills == {"Admin": 0}
    assert background("Natoko", 1, [1, 6]).c.skills == {"Leader": 0}
    for world, die, members in [
        ("Pysadi", 2, ["Spear", "Halberd", "Cudgel", "Pike"]),
        ("Vanejen", 1, ["Short Bow", "Long Bow"]),
        ("Vanejen", 4, ["Sporting Crossbow", "Military Crossbow", "Repeating Crossbow"]),
        ("Vanejen", 5, ["Foil", "Cutlass", "Sword", "Broadsword"]),
    ]:
        assert background(world, 1, [5, die]).offered("cascade") == [members]


def test_background_skills_take_their_tech_levels_from_the_chart():
    assert background("Pysadi", 4, [5]).tech == {"Mechanical": [8]}
    assert background("Pysadi", 1, [1]).tech == {"Linguistics": [4]}
    assert background("Pysadi", 4, [3]).tech == {"Hunting": [2]}
    assert background("Pysadi", 1, [5, 1]).tech == {"Sling": [4]}
    assert background("Patinir", 1, [4]).tech == {"Ship's Boat": [9]}
    assert background("Patinir", 4, [6]).tech == {"Communications": [10]}
    assert Life(world="Vanejen", career="Doctor").tech == {"Medical": [6]}
    assert Life(world="Vanejen", career="Scientist").tech == {"Computer": [5]}


def test_a_barons_childhood_follows_the_example_worked_by_hand():
    life = child(
        {
            "characteristic": [12, (6, 5, 1), 7, (2, 2, 3), (4, 6, 6), 9],
            "homeworld": [2],
            "ancestry": [3],
            "fief": [12],
            "fief_area": [7],
            "geneering_means": [8],
            "geneering": [11],
            "influence": [10],
            "geneering_extent": [4],
            "geneered_score": [2, 2, 6, 5],
            "background": [6],
            "background_check": [7, 4, 9],
            "background_skill": [2, 2, 5, 5],
        },
        {
            "influence_offers": ["close calls"],
            "influence": ["+1"],
            "background_table": ["Table 2", "Table 2", "Table 1"],
            "cascade": ["Foil"],
        },
        upp="",
        world="",
    )
    c = life.c
    assert (c.age, c.upp, c.skills) == (18, "B75C9C", {"Foil": 0, "Legal": 1})
    assert life.tech == {"Foil": [5], "Legal": [5, 5]}
    assert c.particulars["fief"] == ["2 hexes on Vanejen (70 sq km), paying Cr2,000 a year"]
    assert not life.throws("vilani")
