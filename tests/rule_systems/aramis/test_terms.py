"""A term, and later life."""

import pytest

from aramis_lives import Life

SERVICE = {"skill_table": "Service Skills"}
MILITARY = ["Army", "Navy", "Marines", "Flyer", "Sailor"]


def hurt(injured, injury, recovery, before=(), **options):
    rolls = {"survival": [*before, 2], "injured": [injured], "injury": [injury]}
    rolls |= {"recovery": [recovery], **options.pop("rolls", {})}
    return Life(rolls, **{"career": "Marines", "terms": len(before) + 1, **options})


def test_each_gain_has_its_own_tag_and_characteristics_none():
    rolls = {"skill": [7, 7], "training": [2, 2], "base_tech": [1, 6]}
    life = Life(rolls, always=SERVICE, career="Navy", world="Natoko")
    assert life.tech == {"Vacc Suit": [9, 14]}
    assert life.c.particulars["tech level"] == ["TL 9 Vacc Suit", "TL 14 Vacc Suit"]
    assert Life({"skill": [7]}, career="Navy").tech == {}


def test_heavy_military_overrides_transport():
    rolls = {"skill": [7], "training": [1]}
    scout = Life(rolls, always=SERVICE, career="Scout", world="Natoko")
    soldier = Life(
        rolls, always=SERVICE, career="Scout", world="Natoko", rules={"scouts_military": "on"}
    )
    assert (scout.tech["Air/Raft"], soldier.tech["Air/Raft"]) == ([8], [9])


@pytest.mark.parametrize(
    ("world", "levels"), [("Natoko", [9, 10, 11, 12, 13, 14]), ("Aramis", [13, 13, 13, 13, 14, 15])]
)
def test_a_naval_base_throws_for_the_tech_level_of_military_training(world, levels):
    lives = [Life({"base_tech": [die]}, career="Army", world=world) for die in range(1, 7)]
    assert [life.tech["Rifle"][0] for life in lives] == levels
    assert not Life(career="Scout", world=world).throws("base_tech")
    assert not Life({"skill": [7]}, always=SERVICE, career="Navy", world="Patinir").throws(
        "base_tech"
    )


def test_a_civilian_who_fails_survival_throws_again_to_be_sacked_or_hurt():
    sacked = Life({"survival": [2], "second_survival": [4]}, career="Bureaucrat")
    assert (sacked.last.ended, sacked.c.age, sacked.c.upp, sacked.c.cash) == (
        "dismissed",
        20,
        "777777",
        0,
    )
    injured = hurt(1, 1, 1, career="Bureaucrat", rolls={"second_survival": [3]})
    assert (injured.last.ended, injured.c.upp, injured.c.alive) == ("injured", "677777", True)


@pytest.mark.parametrize("career", [*MILITARY, "Scout", "Merchant", "Law Enforcer"])
def test_only_military_careers_have_poltroonery_and_medals(career):
    world = "Vanejen" if career == "Sailor" else "Aramis"
    life = Life({"survival": [12]}, career=career, world=world)
    assert bool(life.offered("poltroonery")) == bool(life.throws("heroism")) == (career in MILITARY)


def test_poltroonery_helps_survival_and_hinders_advancement():
    rolls = {"commission": [11], "promotion": [6]}
    life = Life(rolls, {"poltroonery": ["yes", "no"]}, career="Marines", upp="777767", terms=2)
    dms = [life.dms(step) for step in ("survival", "commission", "promotion", "reenlistment")]
    assert dms == [[2, 0], [-2], [-2, 0], [-2, 0]]


def tried(promotion=5, terms=1, **rolls):
    rolls = {"commission": [11], "promotion": [promotion], **rolls}
    return Life(rolls, {"poltroonery": ["yes"]}, career="Marines", terms=terms)


def test_missing_survival_by_six_brings_a_court_martial():
    assert not tried(6).throws("trial")
    assert not Life({"commission": [11]}, career="Marines").throws("trial")
    facts = tried(trial=[10]).c.facts
    assert (facts["trials"], "convictions" in facts) == (1, False)


def test_each_court_martial_sentence_has_its_printed_cost():
    assert tried(terms=3, trial=[9], court_sentence=[1]).dms("promotion") == [-2, -3, 0]
    broken = tried(terms=2, trial=[9], court_sentence=[2], commission=[11, 11])
    assert (broken.last.rank, broken.c.skills["Revolver"]) == (1, 1)
    months = tried(trial=[9], court_sentence=[4], court_prison=[7])
    assert (months.last.rank, months.last.title, months.c.age) == (0, "Private", 22)
    for die, dice in [(5, (3,)), (6, (1, 2))]:
        c = tried(trial=[9], court_sentence=[die], court_prison=[dice]).c
        assert (c.careers[0].ended, c.age, c.facts["prison"], c.cash) == ("jailed", 23, 3, 0)


@pytest.mark.parametrize(("throw", "medal"), [(9, ""), (10, "MCUF"), (11, "MCG"), (12, "SEH")])
def test_heroism_of_ten_or_more_wins_a_medal_by_the_throw(throw, medal):
    c = Life({"survival": [9], "heroism": [throw]}, career="Marines").c
    assert [text.split("(")[1] for text in c.particulars.get("medal", [])] == [f"{medal})"] * bool(
        medal
    )


def test_a_medal_needs_a_wide_margin_on_survival():
    assert not Life({"survival": [8]}, career="Marines").throws("heroism")
    coward = {"poltroonery": ["yes"]}
    assert not Life({"survival": [8]}, coward, career="Marines").throws("heroism")
    assert Life({"survival": [9]}, coward, career="Marines").dms("heroism") == [-2]


@pytest.mark.parametrize("injured", range(1, 7))
def test_an_injury_costs_points_and_recovery_returns_some(injured):
    stat = ["STR", "DEX", "END"][(injured - 1) // 2]
    for injury, recovery in [(1, 2), (2, 6), (3, 1), (4, 3), (5, 2), (6, 4), (6, 5)]:
        lost = max((injury + 1) // 2 - (recovery - 1) // 2 - (stat == "END"), 0)
        life = hurt(injured, injury, recovery)
        assert life.c.characteristics[stat] == 7 - lost
        assert life.last.ended == ("disabled" if lost == 3 else "injured")


def test_a_score_stops_at_1():
    life = hurt(1, 6, 1, upp="277777")
    assert (life.c.upp, life.last.ended) == ("177777", "injured")


def test_losses_add_up_and_disability_ends_that_career():
    rolls = {"survival": [2, 2], "injured": [1, 3], "injury": [3, 1], "recovery": [1, 1]}
    c = Life(rolls, career="Marines,Army,Other", terms=3).c
    assert [each.ended for each in c.careers] == ["injured", "disabled", "left"]
    c = Life(rolls, career="Marines,Army,Other", terms=3, rules={"disability_ends": "generation"}).c
    assert [each.ended for each in c.careers] == ["injured", "disabled"]


def test_disability_adds_mustering_out_rolls():
    life = hurt(1, 6, 1, [8, 8, 8], rolls={"commission": [9]})
    cash, benefits = life.throws("muster_cash"), life.throws("muster_benefit")
    assert (len(cash), len(cash) + len(benefits)) == (6, 2 * 4 + 2 + 1)
    assert len(hurt(1, 6, 1).throws("muster_cash")) == 2


def test_enlisted_rank_rises_by_its_own_throws_to_the_top_grade():
    life = Life({"enlisted": [7, 8, 7, 7, 7, 8]}, career="Navy", terms=3)
    assert (life.last.title, life.c.extra["enlisted_grades"]) == (
        "Petty Officer Second Class",
        {"Navy": 5},
    )
    top = Life(always={"enlisted": 2}, career="Army", terms=7)
    assert (top.last.title, len(top.throws("enlisted"))) == ("Sergeant Major", 8)
    assert not Life({"commission": [12]}, career="Army").throws("enlisted")
    assert not Life(career="Flyer").throws("enlisted")


@pytest.mark.parametrize(("option", "target"), [(2, 7), (3, 8), (4, 9)])
def test_trying_for_more_skills_raises_the_target_of_each(option, target):
    rolls = {"skill": [target - 1] + [target] * (option - 1)}
    life = Life(rolls, {"skill_option": [str(option)]}, career="Other")
    assert (life.targets("skill"), len(life.throws("training"))) == ([target] * option, option - 1)


def test_the_usual_skill_award_is_safe_and_a_scout_may_gamble_on_more():
    usual = {"skill_option": "1"}
    assert len(Life(always=usual, career="Other", terms=3).throws("training")) == 4
    assert len(Life(always=usual, career="Scout", terms=3).throws("training")) == 6
    scout = Life({"skill": [9, 8, 12, 3]}, {"skill_option": ["4"]}, career="Scout")
    assert len(scout.throws("training")) == 2


def test_other_skills_survive_a_lost_gamble():
    life = Life({"commission": [9], "promotion": [9]}, career="Marines")
    assert (len(life.throws("training")), set(life.c.skills)) == (2, {"Cutlass", "Revolver"})


def gun(career, weapon, permit=(), world="Aramis", **options):
    rolls = {"skill": [7], "training": [{"Army": 3, "Rogue": 2}[career]], "weapon_permit": permit}
    return Life(rolls, {"cascade": [weapon]}, SERVICE, career=career, world=world, **options)


def test_weapons_are_vetted():
    assert "Laser Carbine" in gun("Army", "Laser Carbine").c.skills
    assert "Laser Carbine" in gun("Rogue", "Laser Carbine", [7]).c.skills
    assert set(gun("Rogue", "Laser Carbine", [8]).c.skills) == {"Streetwise", "Shotgun"}
    assert not gun("Rogue", "Shotgun").throws("weapon_permit")
    assert (
        "Laser Carbine" in gun("Rogue", "Laser Carbine", rules={"weapon_vetting": "off"}).c.skills
    )


def test_an_imported_weapon_is_learnt_at_the_tech_level_that_makes_it():
    assert gun("Rogue", "Laser Rifle", [7], "Vanejen").tech["Laser Rifle"] == [9]


def test_no_skill_passes_edu():
    rolls = {"skill": [7] * 4, "training": [2] * 4}
    life = Life(rolls, always=SERVICE, career="Navy", upp="777727", terms=2)
    assert (life.c.skills, len(life.tech["Vacc Suit"])) == ({"Vacc Suit": 2}, 2)


def test_total_skill_levels_are_capped_only_under_the_switch():
    rolls = {"skill": [7] * 4, "training": [1, 2, 2, 3]}
    options = {"always": SERVICE, "career": "Navy", "upp": "777127", "terms": 2}
    assert sum(Life(rolls, **options).c.skills.values()) == 4
    capped = Life(rolls, {"shed": ["Ship's Boat"]}, rules={"total_skill_cap": "on"}, **options)
    assert capped.c.skills == {"Forward Observer": 1, "Ship's Boat": 0, "Vacc Suit": 2}


@pytest.mark.parametrize(
    ("rolls", "skills"),
    [
        ({"commission": [7]}, 1),
        ({"commission": [8]}, 2),
        ({"commission": [4], "promotion": [8]}, 2),
        ({"commission": [8], "promotion": [9]}, 4),
        ({"special": [9]}, 1),
        ({"special": [10]}, 2),
    ],
)
def test_making_a_commission_or_promotion_by_four_gives_an_extra_skill(rolls, skills):
    assert len(Life(rolls, career="Army").throws("training")) == skills


@pytest.mark.parametrize(
    ("target", "careers"),
    [
        (4, "Merchant,Law Enforcer,Scout,Marines"),
        (5, "Rogue,Navy,Scientist,Diplomat,Pirate"),
        (6, "Army,Doctor,Flyer,Sailor,Belter,Hunter,Noble,Bureaucrat"),
        (7, "Other"),
    ],
)
def test_each_career_has_its_special_duty_number(target, careers):
    for career in careers.split(","):
        world = {"Pirate": "Patinir", "Sailor": "Vanejen", "Hunter": "Vanejen"}.get(
            career, "Aramis"
        )
        life = Life(
            {"special": [target - 1, target]},
            always={"weapon_permit": 2},
            career=career,
            world=world,
            upp="77777A",
            terms=2,
        )
        assert (life.targets("special"), len(life.throws("training"))) == ([target] * 2, 1), career


def fifth(world, column, dice, check=7, answers=None, rolls=None, **options):
    rolls = {"skill": [7], "fifth_check": [check], "fifth": dice, **(rolls or {})}
    answers = {"skill_table": ["Fifth Table"], **(answers or {})}
    return Life(rolls | {"fifth_table": column}, answers, career="Other", world=world, **options)


def test_the_fifth_table_is_tried_once_a_term_and_a_miss_wastes_it():
    life = fifth("Aramis", [], [], 8, rolls={"skill": [7, 7, 7]}, terms=2)
    assert ["Fifth Table" in names for names in life.offered("skill_table")] == [True, False, True]
    assert (life.c.skills, len(life.throws("training"))) == ({}, 2)


def test_a_wide_margin_offers_plus_one_on_the_fifth_table():
    assert not fifth("Aramis", [2], [1], 5).offered("fifth_plus_one")
    assert fifth("Aramis", [2], [1], 4, {"fifth_plus_one": ["no"]}).c.skills == {"Admin": 1}
    assert fifth("Aramis", [6], [4], 4, {"fifth_plus_one": ["yes"]}).c.skills == {"Shotgun": 1}
    assert not fifth("Aramis", [2], [1], 3).offered("fifth_pick")
    picked = fifth("Vanejen", [], [6], 2, {"fifth_pick": ["Vice"]})
    assert picked.c.skills == {"Forgery": 1}
    assert picked.offered("fifth_pick") == [
        ["roll", "Vice", "Business", "Transport", "Personal", "Combat"]
    ]


def test_vice_on_pysadi_needs_a_further_throw():
    assert fifth("Pysadi", [5], [2], rolls={"fifth_gate": [7]}).c.skills == {"Gambling": 1}
    assert fifth("Pysadi", [5], [], rolls={"fifth_gate": [8]}).c.skills == {}


def test_the_personal_table_raises_characteristics():
    assert fifth("Aramis", [6], [3], upp="767777").c.upp == "777777"
    assert fifth("Aramis", [6], [4]).offered("cascade") == [["+1 INT", "+1 EDU"]]
    assert fifth("Aramis", [6], [5]).c.upp == "777778"
    for world, column, table, die, skill in [
        ("Pysadi", 4, "Vice", 2, "Gambling"),
        ("Pysadi", 4, "Hi-Tech", 3, "Robotics"),
        ("Aramis", 6, "Transport", 1, "Grav Belt"),
        ("Patinir", 5, "Transport", 6, "Ship's Boat"),
    ]:
        life = fifth(world, [column], [6, die], answers={"fifth_special": [table]})
        assert life.c.skills == {skill: 1}
        assert "Personal" not in life.offered("fifth_special")[0]


def test_the_transport_tables_aircraft_depends_on_world_and_edu():
    assert fifth("Vanejen", [4], [6], upp="777787").c.skills == {"Prop-driven Fixed Wing": 1}
    assert fifth("Natoko", [1], [6], upp="777787").c.skills == {"Jet-driven Fixed Wing": 1}
    assert fifth("Natoko", [1], [6]).c.skills == {"Helicopter": 1}
    assert fifth("Pysadi", [3], [5], upp="777787").c.skills == {"Wheeled Vehicle": 1}
    assert fifth("Aramis", [1], [1], upp="777787").c.skills == {"Grav Belt": 1}
    assert fifth("Aramis", [1], []).c.skills == {}


def test_technical_leads_on_to_space():
    assert fifth("Natoko", [4], [6, 6, 6]).c.skills == {"Pilot": 1}
    assert fifth("Natoko", [4], [6, 6, 6, 6], upp="777787").c.skills == {"Ship's Boat": 1}


def test_combat_is_vetted():
    assert fifth("Pysadi", [6], [6], rolls={"weapon_permit": [7]}).c.skills == {"Revolver": 1}
    assert "Revolver" not in fifth("Pysadi", [6], [6], rolls={"weapon_permit": [8]}).c.skills
    assert fifth("Pysadi", [6], [5]).offered("cascade") == [
        ["Bayonet", "Spear", "Halberd", "Cudgel", "Pike"]
    ]


def test_reenlistment_grows_harder_after_seven_terms():
    life = Life(always={"reenlistment": 12}, career="Other", terms=30)
    assert life.targets("reenlistment") == [5] * 7 + [8, 9, 10, 11, 12]
    assert life.c.terms == 13


def test_terms_in_every_career_count():
    life = Life({"reenlistment": [11, 11, 2]}, career="Scout,Other", terms=8)
    assert life.targets("reenlistment")[-2:] == [5, 8]


def test_each_further_career_change_is_harder():
    life = Life(always={"reenlistment": 2}, career="Other,Scout,Army,Flyer", terms=4)
    changes = [dict(each.modifiers).get("career change") for each in life.throws("enlistment")]
    assert changes == [None, -2, -3, -4]


def test_quitting_allows_a_change_but_no_career_is_tried_twice():
    answers = {"reenlist": ["leave"] * 2, "another_career": ["yes", "no"]}
    answers["career"] = ["Navy", "Scout", "Army"]
    life = Life({"enlistment": [2]}, answers, terms=None)
    assert not {"Navy", "Scout"} & set(life.offered("career")[2])
    assert [each.ended for each in life.c.careers] == ["left", "left"]


def test_old_age_brings_throws_for_experience():
    rolls = {"aging": [8, 6, 7], "experience": [9, 7, 5], "training": [2, 2]}
    life = Life(rolls, always=SERVICE, career="Navy", terms=4)
    assert life.targets("experience") == [8, 7, 8]
    assert (life.c.upp, life.c.skills) == ("766777", {"Vacc Suit": 2})


def test_a_roll_each_term_and_rank_rolls_on_leaving():
    life = Life({"commission": [9]}, career="Marines", terms=5)
    assert [each.age for each in life.throws("muster_cash")] == [22, 26, 30]
    assert [each.age for each in life.throws("muster_benefit")] == [34, 38, 38]
    assert (life.c.pension, life.last.ended) == (4000, "retired")


def test_travel_and_a_psionic_test():
    answers = {"spend": ["travel", "psionic test"], "within_reach": ["yes"]}
    rolls = {"muster_cash": [6], "psionic_test": [9]}
    life = Life(rolls, answers | {"destination": ["Pysadi"]}, career="Navy", terms=2)
    c = life.c
    assert (c.cash, c.facts["psi"], c.homeworld) == (50000 - 16000 - 5000 + 1000, 8, "Aramis")
    assert not Life(career="Navy", terms=2).offered("spend")
    refused = Life({"muster_cash": [2]}, {"spend": ["psionic test"]}, career="Navy", terms=2)
    assert (refused.c.cash, "psi" in refused.c.facts) == (6000, False)


def test_anagathics_skip_one_aging():
    answers = {"spend": ["nothing", "nothing", "anagathics"], "within_reach": ["yes"]}
    life = Life({"fief": [3]}, answers, career="Navy", upp="77777F", terms=5)
    assert {each.age for each in life.throws("aging")} == {38}
    assert life.c.cash == 20 * 256_000 + 3000 - 960_000


@pytest.mark.parametrize(("permit", "weapon"), [(7, "Laser Rifle"), (8, "Shotgun")])
def test_weapon_benefits_are_vetted(permit, weapon):
    rolls = {"muster_benefit": [3], "weapon_permit": [permit]}
    life = Life(rolls, {"weapon": ["Laser Rifle"], "muster": ["Benefits"]}, career="Rogue")
    assert life.c.benefits == [weapon]


def test_a_draftee_is_disabled_as_in_the_example_worked_by_hand():
    life = Life(
        {
            "characteristic": [4, 8, 7, 6, 7, 6],
            "homeworld": [1],
            "vilani": [11],
            "background": [6],
            "call_up": [5],
            "draft_standing": [9],
            "draft": [4],
            "station": [2],
            "base_tech": [3, 6, 1, 4],
            "survival": [9, 4],
            "heroism": [10],
            "enlisted": [4, 8, 3, 10],
            "special": [8],
            "skill": [7, 5],
            "fifth_check": [3],
            "fifth_table": [4],
            "fifth": [6, 4],
            "training": [2, 2],
            "reenlistment": [7],
            "injured": [3],
            "injury": [6],
            "recovery": [1],
        },
        {"skill_table": ["Fifth Table", "Service Skills", "Service Skills"]},
        upp="",
        world="",
        terms=2,
    )
    c = life.c
    assert (c.age, c.upp, c.birthworld, c.homeworld) == (24, "846764", "Pysadi", "Natoko")
    assert life.tech == {"Cutlass": [11], "Gravitics": [14], "Vacc Suit": [9, 12]}
    assert (c.extra["enlisted_grades"], life.last.ended) == ({"Marines": 3}, "disabled")
    assert (c.cash, c.facts["medals"]) == (2000 + 3 * 2000, 1)


def test_a_civilian_is_sacked_as_in_the_example_worked_by_hand():
    life = Life(
        {
            "characteristic": [7, 7, 7, 7, 6, 5],
            "homeworld": [4],
            "vilani": [6],
            "geneering_means": [8],
            "background": [4],
            "background_check": [9],
            "background_table": [2],
            "background_skill": [2, 1],
            "enlistment": [6, 7, 6],
            "survival": [3],
            "second_survival": [8],
            "reenlistment": [2],
        },
        upp="",
        world="",
        career="Bureaucrat,Belter,Other,Doctor",
        terms=3,
    )
    tries = [(each.age, each.dm, each.success) for each in life.throws("enlistment")]
    assert tries[:4] == [(18, 2, True), (20, 0, False), (20, -3, True), (24, -4, False)]
    assert (life.c.upp, life.c.skills["Prospecting"]) == ("777657", 0)
    assert life.throws("muster_cash")[0].age == 24
