"""Each rule of character creation, by scripted dice."""

from pathlib import Path

import pytest

from lifepath import roll_many
from lifepath.api.packs import parse_pack
from lifepath.errors import LifepathError
from scripted import live, steps

# A quiet term: it is survived, brings no rank, teaches Comms or the like, and costs no health.
QUIET = {
    "enlistment": 11,
    "survival": 11,
    "anagathic_survival": 11,
    "commission": 2,
    "promotion": 2,
    "training": 1,
    "reenlistment": 11,
    "aging": 12,
    "muster_cash": 1,
    "muster_benefit": 1,
    "medical_bills": 2,
    "skill_table": "Service Skills",
    "muster": "Benefits",
    "medical_care": "0",
    "next_career": "finish",
}
MISHAPS = {"survival": "mishap"}
BUILD = {"height": 7, "mass": 7}
SALVAGER = Path(__file__).parents[3] / "examples" / "cepheus-salvager.toml"


def life(rolls=None, answers=None, always=None, rules=None, **options):
    options = {"career": "Navy", "upp": "777777", "terms": 1} | options
    rules = {"background": "off"} | (rules or {})
    return live("cepheus", rolls, answers, QUIET | (always or {}), True, rules=rules, **options)


def mishap(row, rolls=None, answers=None, **options):
    rolls = {"survival": [2], "mishap": [row]} | (rolls or {})
    return life(rolls, answers, rules=MISHAPS | options.pop("rules", {}), **options)


def rolls_of(character):
    return [e for e in character.events if e.step.startswith("muster") and e.dice]


def youth(answers=None, **options):
    return life(None, answers, rules={"background": "on"}, terms=0, **options)


@pytest.mark.parametrize(
    ("score", "dm"), [*zip("1235689BCEF", [-2, -2, -1, -1, 0, 0, 1, 1, 2, 2, 3], strict=True)]
)
def test_a_throw_takes_the_modifier_of_its_characteristic(score, dm):
    assert steps(life(upp=f"777{score}77"), "enlistment")[0].dm == dm


def test_scores_fall_in_order_unless_they_are_assigned():
    thrown = {"characteristic": [2, 4, 6, 8, 10, 12]}
    assert life(thrown, upp="", terms=0).upp == "2468AC"
    placed = {"assign": ["12", "10", "8", "6", "4"]}
    assert (
        life(thrown, placed, rules={"characteristics": "assigned"}, upp="", terms=0).upp == "CA8642"
    )


@pytest.mark.parametrize(
    ("edu", "home", "school"), [("2", 1, 0), ("5", 2, 0), ("7", 2, 1), ("C", 2, 3)]
)
def test_background_skills_are_three_and_the_edu_modifier_with_two_from_home(edu, home, school):
    child = youth(upp=f"7777{edu}7")
    assert (len(steps(child, "homeworld_skill")), len(steps(child, "education_skill"))) == (
        home,
        school,
    )
    assert set(child.skills.values()) == {0}


def test_school_makes_up_for_a_homeworld_that_offers_one_skill():
    child = youth({"cascade": ["Natural Weapons"]}, world="C77738A-8")
    assert [e.what for e in steps(child, "homeworld_skill")] == ["Natural Weapons"]
    assert len(steps(child, "education_skill")) == 2


def test_a_first_career_gives_every_service_skill_and_a_later_one_gives_one():
    both = life(
        {"reenlistment": [2]}, {"basic_training": ["Admin"]}, career=["Navy", "Diplomat"], terms=2
    )
    assert [e.career for e in steps(both, "basic_training")] == ["Navy"] * 6 + ["Diplomat"]
    assert both.skills["Engineering"] == 0
    assert "Carousing" not in both.skills


def test_each_previous_career_costs_two_on_qualification():
    three = life({"reenlistment": [2, 2]}, career=["Navy", "Scout", "Marine"], terms=3)
    assert [e.dm for e in steps(three, "enlistment")] == [0, -2, -4]


def test_a_career_once_left_is_closed_but_drifting_is_not():
    with pytest.raises(AssertionError, match="'Navy' is not offered"):
        life({"reenlistment": [2]}, {"career": ["Navy"]}, terms=2)
    again = life({"reenlistment": [2]}, {"career": ["Drifter"]}, career="Drifter", terms=2)
    assert [each.name for each in again.careers] == ["Drifter", "Drifter"]


def test_the_draft_takes_a_character_only_once():
    rolls = {"enlistment": [2, 2], "draft": [5], "reenlistment": [2]}
    twice = life(rolls, None, {"refused": "Draft"}, career=["Navy", "Agent"], terms=2)
    assert [(c.name, c.drafted) for c in twice.careers] == [("Scout", True), ("Drifter", False)]


def test_the_draft_may_lead_back_to_a_career_without_its_first_skill_again():
    rolls = {"enlistment": [11, 2], "draft": [4], "reenlistment": [2]}
    back = life(rolls, {"refused": ["Draft"]}, career=["Navy", "Agent"], terms=2)
    assert ([c.name for c in back.careers], back.skills["Zero-G"]) == (["Navy", "Navy"], 1)


def test_a_draftee_tries_for_no_commission_in_the_first_term():
    draftee = life({"enlistment": [2], "draft": [4]}, {"refused": ["Draft"]}, terms=2)
    assert [e.age for e in steps(draftee, "commission")] == [22]


def test_failing_to_survive_is_death():
    dead = life({"survival": [4]})
    assert (dead.fate, dead.age, dead.careers[0].ended, dead.benefits) == ("dead", 20, "died", [])
    assert life({"survival": [5]}).alive


def test_a_natural_two_never_survives():
    assert not life({"survival": [2]}, upp="777F77").alive
    assert life({"survival": [3]}, upp="777F77").alive


def test_a_mishap_ends_the_career_in_two_years_and_costs_that_terms_benefit():
    out = mishap(2, {"survival": [11, 2]}, terms=2)
    assert (out.age, out.careers[0].ended, len(rolls_of(out))) == (24, "discharged", 1)


def test_a_lawsuit_is_a_debt_that_cash_benefits_settle_first():
    out = mishap(3, {"survival": [11, 2], "muster_cash": [2]}, {"muster": ["Cash"]}, terms=2)
    assert (out.cash, out.debt) == (0, 5000)


@pytest.mark.parametrize(("row", "age", "prison"), [(4, 40, None), (5, 44, 4)])
def test_dishonour_loses_every_benefit_and_prison_adds_four_years(row, age, prison):
    out = mishap(row, {"survival": [11] * 5 + [2]}, terms=6)
    assert (out.age, out.facts.get("prison"), out.pension, rolls_of(out)) == (age, prison, 0, [])


def test_dishonour_does_not_reach_into_the_next_career():
    assert len(rolls_of(mishap(4, career=["Navy", "Scout"], terms=2))) == 1


@pytest.mark.parametrize(
    ("dice", "answers", "upp"),
    [
        ([1, 5], {"harm": ["DEX"], "spread": ["both"]}, "525"),
        ([1, 5], {"harm": ["DEX", "END"], "spread": ["one"]}, "723"),
        ([2, 3], {"harm": ["END"]}, "774"),
        ([3], {"harm": ["DEX"]}, "757"),
        ([4], {"harm": ["END"]}, "775"),
        ([5], {"harm": ["STR"]}, "677"),
        ([6], {}, "777"),
    ],
)
def test_each_injury_costs_what_its_row_says(dice, answers, upp):
    assert mishap(6, {"injury": dice}, answers).upp == upp + "777"


def test_a_lost_limb_cannot_be_taken_from_endurance():
    with pytest.raises(AssertionError, match="'END' is not offered"):
        mishap(6, {"injury": [3]}, {"harm": ["END"]})


def test_injury_in_action_is_severe_or_the_lower_of_two_throws():
    assert mishap(1, {"injury": [4]}, {"injury": ["severe injury"]}).upp == "377777"
    assert mishap(1, {"injury": [5, 6]}, {"injury": ["throw twice"]}).upp == "677777"


@pytest.mark.parametrize(
    ("career", "throw", "debt"),
    [
        ("Navy", 3, 10000),
        ("Navy", 4, 2500),
        ("Navy", 8, 0),
        ("Agent", 7, 5000),
        ("Agent", 11, 2500),
        ("Agent", 12, 0),
        ("Rogue", 7, 10000),
        ("Rogue", 12, 2500),
    ],
)
def test_care_costs_5000_a_point_less_the_employers_share(career, throw, debt):
    healed = mishap(
        6, {"injury": [4], "medical_bills": [throw]}, {"medical_care": ["2"]}, career=career
    )
    assert (healed.upp, healed.debt) == ("777777", debt)


def test_rank_adds_to_the_throw_for_medical_bills():
    rolls = {"survival": [11, 2], "commission": [12], "promotion": [12], "injury": [5]}
    assert steps(mishap(6, rolls, terms=2), "medical_bills")[0].dm == 2


def test_a_crisis_is_paid_for_and_leaves_only_drifting():
    rolls = {"injury": [2, 6], "injury_crisis": [3]}
    frail = mishap(6, rolls, {"harm": ["STR"]}, upp="477777", career=["Navy", "Scout"], terms=2)
    assert (frail.upp[0], frail.debt, frail.careers[1].name) == ("1", 30000, "Drifter")


def test_without_credit_a_crisis_kills_the_penniless():
    rolls, rules = {"injury": [2, 6], "injury_crisis": [1]}, {"crisis_care": "cash_only"}
    dead = mishap(6, rolls, {"harm": ["STR"]}, upp="477777", rules=rules)
    assert (dead.fate, dead.careers[0].ended) == ("dead", "died")


def test_commission_and_advancement_can_share_a_term_and_each_brings_a_skill_roll():
    officer = life({"commission": [7], "promotion": [6]})
    assert (officer.careers[0].rank, officer.careers[0].title) == (2, "Lieutenant")
    assert officer.skills["Comms"] == 3


def test_there_is_no_advancement_without_a_commission_or_past_rank_six():
    assert not steps(life(), "promotion")
    top = life(always={"commission": 12, "promotion": 12}, terms=7)
    assert (top.careers[0].rank, len(steps(top, "promotion")), top.skills["Tactics"]) == (6, 5, 1)


def test_a_commission_may_be_declined():
    assert not steps(life(None, {"commission": ["no"]}, rules={"advancement": "ask"}), "commission")


def test_a_career_without_ranks_rolls_twice_for_skills():
    assert (life(career="Scout").skills["Comms"], life().skills["Comms"]) == (2, 1)


def test_advanced_education_needs_edu_eight():
    table = {"skill_table": ["Advanced Education"]}
    assert life(None, table, upp="777787").skills["Advocate"] == 1
    with pytest.raises(AssertionError, match="not offered"):
        life(None, table)


def test_a_level_in_a_speciality_brings_its_siblings_at_level_zero():
    melee = {"Bludgeoning Weapons", "Natural Weapons", "Piercing Weapons", "Slashing Weapons"}
    assert len(melee & life().skills.keys()) == 1
    fighter = life({"training": [5, 5]}, terms=2)
    assert sorted(fighter.skills[name] for name in melee) == [0, 0, 0, 2]


@pytest.mark.parametrize(
    ("race", "upp", "most"),
    [("", "F77777", 15), ("Reptilian", "F77777", 16), ("Avian", "877777", 9)],
)
def test_a_characteristic_stops_at_the_maximum_of_its_species(race, upp, most):
    always = {"skill_table": "Personal Development", "height": 7, "mass": 7}
    assert life(always=always, race=race, upp=upp, terms=3).characteristics["STR"] == most


def test_aging_begins_at_34_and_takes_away_the_terms_served():
    old = life({"reenlistment": [11, 2]}, career=["Navy", "Scout"], terms=5)
    assert [(e.age, e.dm) for e in steps(old, "aging") if e.dice] == [(34, -4), (38, -5)]


@pytest.mark.parametrize(
    ("total", "physical", "mental"),
    [
        (1, "777", 0),
        (0, "677", 0),
        (-1, "667", 0),
        (-2, "666", 0),
        (-3, "566", 0),
        (-4, "556", 0),
        (-5, "555", 0),
        (-6, "555", 1),
    ],
)
def test_each_aging_total_costs_what_its_row_says(total, physical, mental):
    old = life({"aging": [12] * 4 + [total + 8]}, rules={"max_terms": "none"}, terms=8)
    assert ("".join(sorted(old.upp[:3])), 21 - sum(map(int, old.upp[3:]))) == (physical, mental)


def test_age_can_bring_a_crisis():
    old = life({"aging": [2], "aging_crisis": [2]}, upp="117777", terms=4)
    assert (old.upp, old.debt, old.facts["crises"]) == ("116777", 20000, 1)


def test_anagathics_offset_aging_at_a_price_and_a_second_survival_throw():
    user = life({"anagathics": [1, 3]}, {"anagathics": ["yes", "yes"]}, terms=5)
    assert [e.dm for e in steps(user, "aging")] == [-3, -3]
    assert (user.debt, len(steps(user, "anagathic_survival"))) == (10000, 2)


def test_stopping_anagathics_brings_an_aging_throw_at_once():
    user = life({"anagathics": [1]}, {"anagathics": ["yes", "no"]}, terms=5)
    assert [(e.age, e.dm) for e in steps(user, "aging")] == [(34, -3), (34, -4), (38, -5)]


@pytest.mark.parametrize("step", ["survival", "anagathic_survival"])
def test_on_anagathics_either_failure_is_a_mishap(step):
    rolls = {"anagathics": [1], step: [2], "mishap": [2]}
    user = life(rolls, {"anagathics": ["yes"]}, rules={"anagathics": "any_term"})
    assert (user.alive, user.age) == (True, 20)


def test_reenlistment_can_fail_and_a_twelve_compels_another_term():
    assert life({"reenlistment": [4]}).careers[0].ended == "discharged"
    assert life({"reenlistment": [5]}).careers[0].ended == "left"
    assert life({"reenlistment": [12]}).terms == 2


@pytest.mark.parametrize(
    ("rules", "terms"), [({}, 7), ({"max_terms": "3"}, 3), ({"max_terms": "none"}, 9)]
)
def test_the_limit_on_terms_counts_every_career(rules, terms):
    assert (
        life({"reenlistment": [2]}, rules=rules, career=["Navy", "Scout"], terms=9).terms == terms
    )


def test_a_twelve_holds_a_character_past_the_limit():
    assert life({"reenlistment": [11] * 6 + [12]}, terms=7).terms == 8


@pytest.mark.parametrize(("terms", "pay"), [(4, 0), (5, 10000), (8, 16000), (9, 18000)])
def test_five_terms_in_one_career_earn_a_pension(terms, pay):
    assert life(rules={"max_terms": "none"}, terms=terms).pension == pay


def test_terms_in_two_careers_earn_no_pension():
    assert life({"reenlistment": [11, 11, 2]}, career=["Navy", "Scout"], terms=6).pension == 0


@pytest.mark.parametrize(("rank", "extra", "dm"), [(3, 0, 0), (4, 1, 0), (5, 2, 1), (6, 3, 1)])
def test_high_rank_adds_benefit_rolls_and_one_to_the_material_ones(rank, extra, dm):
    officer = life({"commission": [12], "promotion": [12] * (rank - 1)}, terms=5)
    assert [e.dm for e in rolls_of(officer)] == [dm] * (5 + extra)


def test_a_life_has_three_cash_rolls():
    rich = life(
        {"reenlistment": [11, 2]}, None, {"muster": "Cash"}, career=["Navy", "Scout"], terms=4
    )
    assert (rich.cash, len(rich.benefits)) == (3000, 1)


@pytest.mark.parametrize(
    ("career", "terms", "limit", "dm"),
    [
        ("Navy", 4, "7", 0),
        ("Navy", 5, "7", 1),
        ("Navy", 3, "3", 1),
        ("Noble", 1, "7", 1),
        ("Noble", 5, "7", 1),
    ],
)
def test_gambling_or_retirement_adds_one_to_cash(career, terms, limit, dm):
    paid = life(None, {"muster": ["Cash"]}, rules={"max_terms": limit}, career=career, terms=terms)
    assert steps(paid, "muster_cash")[0].dm == dm


def test_the_explorers_society_is_joined_once():
    assert life({"muster_benefit": [5, 5]}, career="Scout", terms=2).benefits == [
        "Explorers' Society"
    ]


def test_ship_shares_are_thrown_for():
    assert (
        life({"muster_benefit": [5], "ship_shares": [4]}, career="Belter").benefits
        == ["Ship Share"] * 4
    )


def test_a_second_weapon_may_be_a_level_in_the_first():
    answers = {"weapon": ["Rifle", "Sword"], "repeat_weapon": ["Slug Rifle", "another weapon"]}
    armed = life({"muster_benefit": [3, 3, 3]}, answers, terms=3)
    assert (armed.benefits, armed.skills["Slug Rifle"]) == (["Rifle", "Sword"], 1)


@pytest.mark.parametrize(
    ("soc", "title"), [("9", ""), ("A", "Lady"), ("B", "Dame"), ("F", "Duchess")]
)
def test_soc_of_ten_brings_a_title(soc, title):
    assert life(upp=f"77777{soc}", gender="female", terms=0).title == title


def test_an_avian_has_its_own_dice_build_and_ages():
    rolls = {"characteristic": [(6,), (6, 6, 6), (2,), 7, 7, 7], "height": [7], "mass": [12]}
    avian = life(rolls, race="avian", upp="", terms=6)
    assert (avian.upp, avian.skills["Athletics"], avian.particulars["build"]) == (
        "6J2777",
        0,
        ["119 cm", "44 kg"],
    )
    assert [e.age for e in steps(avian, "aging")] == [46]


def test_a_species_modifier_never_takes_a_score_below_one():
    always = {"characteristic": 2, "height": 2, "mass": 2}
    assert life(always=always, race="Reptilian", upp="", terms=0).upp == "331222"


def test_caste_brings_no_title():
    assert not life(always={"height": 2, "mass": 2}, race="Insectan", upp="77777C", terms=0).title


@pytest.mark.parametrize(
    ("race", "switch", "psi"),
    [("", "off", None), ("", "on", 9), ("Esper", "off", 9), ("Reptilian", "on", None)],
)
def test_psionic_strength_needs_the_trait_or_the_referee(race, switch, psi):
    always = {"psionics": 9, "height": 2, "mass": 2}
    assert (
        life(always=always, rules={"psionics": switch}, race=race, terms=0).facts.get("psi") == psi
    )


# A pack's own events and mishaps


def salvager(rolls, answers=None, **options):
    return life(rolls, answers, career="Salvager", packs=[SALVAGER], **options)


def test_an_event_gives_skills_characteristics_contacts_and_benefits():
    answers = {"cascade": ["Advocate"], "weapon": ["Dagger"]}
    lucky = salvager({"event": [2, 3, 5]}, answers, terms=3)
    assert (lucky.skills["Advocate"], lucky.upp, lucky.cash) == (1, "777787", 5000)
    assert lucky.particulars["rival"] == ["the master of a rival tug"]
    assert (lucky.benefits[0], len(rolls_of(lucky))) == ("Dagger", 2)


def test_an_event_can_promote():
    assert salvager({"event": [6]}).careers[0].title == "Cutter"


def test_a_check_decides_between_two_results():
    assert len(rolls_of(salvager({"event": [1], "check": [8]}))) == 2
    assert salvager({"event": [1], "check": [7], "injury": [5]}).upp == "677777"


def test_a_careers_own_mishaps_replace_death_and_an_untrained_check_is_at_minus_three():
    jailed = salvager({"survival": [2], "mishap": [3], "check": [10]})
    assert (jailed.alive, jailed.age, jailed.careers[0].ended) == (True, 22, "jailed")
    assert steps(jailed, "check")[0].dm == -3


def test_a_species_modifier_is_added_to_an_assigned_throw():
    always, rules = {"characteristic": 7, "height": 2, "mass": 2}, {"characteristics": "assigned"}
    assert life(always=always, rules=rules, race="Reptilian", upp="", terms=0).upp == "885777"


def test_school_does_not_offer_what_home_has_taught():
    answers = {"homeworld_skill": ["Computer", "Broker"], "education_skill": ["Computer"]}
    with pytest.raises(AssertionError, match="'Computer' is not offered"):
        youth(answers)


def test_level_zero_never_lowers_a_skill():
    two = life(
        {"training": [5, 5]},
        {
            "cascade": [
                "Slug Rifle",
                "Turret Weapons",
                "Natural Weapons",
                "Mole",
                "Natural Weapons",
                "Slashing Weapons",
            ]
        },
        terms=2,
    )
    assert (two.skills["Natural Weapons"], two.skills["Slashing Weapons"]) == (1, 1)
    again = life(
        {"reenlistment": [2], "training": [1, 2]},
        {"basic_training": ["Comms"]},
        career=["Navy", "Merchant"],
        terms=2,
    )
    assert again.skills["Comms"] == 1


def test_cash_in_hand_that_just_meets_a_crisis_is_enough():
    rolls = {
        "reenlistment": [2],
        "muster_cash": [3],
        "survival": [11, 2],
        "injury": [2, 6],
        "injury_crisis": [1],
    }
    answers, rules = {"muster": ["Cash"], "harm": ["STR"]}, {"crisis_care": "cash_only"}
    saved = mishap(6, rolls, answers, upp="477777", rules=rules, career=["Navy", "Scout"], terms=2)
    assert (saved.alive, saved.cash, saved.debt) == (True, 0, 0)


def test_a_half_term_does_not_count_toward_a_pension():
    assert mishap(2, {"survival": [11] * 4 + [2]}, terms=5).pension == 0


def test_prison_is_a_trial_and_a_conviction():
    assert mishap(5).facts == {"trials": 1, "convictions": 1, "prison": 4}


def test_the_dead_seek_no_further_career():
    assert len(life({"survival": [2]}, terms=3).careers) == 1


@pytest.mark.parametrize(
    ("switch", "terms_on_them"), [("when_aging", 2), ("any_term", 5), ("off", None)]
)
def test_the_switch_says_when_anagathics_are_offered(switch, terms_on_them):
    user = life(
        {"anagathics": [1] * (terms_on_them or 0)},
        None,
        {"anagathics": "yes"},
        {"anagathics": switch},
        terms=5,
    )
    assert user.facts.get("anagathics") == terms_on_them


def reworded(old, new):
    return [parse_pack(SALVAGER.read_bytes().replace(old, new), "salvager.toml")]


@pytest.mark.parametrize(("check", "dm"), [(b"EDU", 2), (b"Melee Combat", -2), (b"Zero-G", 1)])
def test_a_check_takes_a_modifier_or_a_level_and_jack_of_all_trades_eases_the_penalty(check, dm):
    text = SALVAGER.read_bytes().replace(b"Electronics 8+", check + b" 8+")
    text = text.replace(
        b'gain = "Zero-G-1" }', b'gain = "Zero-G-1" }, { rank = 0, gain = "JoT-1" }'
    )
    packs = [parse_pack(text, "salvager.toml")]
    tried = life({"event": [1], "check": [12]}, career="Salvager", packs=packs, upp="7777C7")
    assert steps(tried, "check")[0].dm == dm


def test_an_event_that_ends_a_career_does_so_at_the_end_of_the_term_and_no_further():
    packs = reworded(b"promotion = true", b'ends = "dismissed"')
    out = life({"event": [6]}, career=["Salvager", "Navy"], packs=packs, terms=3)
    assert [(c.years, c.ended) for c in out.careers] == [(4, "dismissed"), (8, "left")]


def test_the_sensible_player_wastes_no_background_skill():
    children = roll_many("cepheus", 200, upp="7777F7", terms=0, seed=1, workers=1)
    assert {len(each.skills) for each in children} == {6}


def test_the_sensible_player_rolls_for_cash_while_in_debt():
    rolls = {"survival": [11, 11, 11, 2], "mishap": [3]}
    always = {step: each for step, each in QUIET.items() if step != "muster"}
    options = {"career": "Navy", "upp": "777777", "terms": 4, "rules": MISHAPS}
    debtor = live("cepheus", rolls, None, always, True, **options)
    assert [each.step for each in rolls_of(debtor)] == ["muster_cash"] * 3
    assert debtor.debt == 7000


def test_a_given_score_may_reach_the_maximum_of_the_species():
    assert life(always=BUILD, race="Avian", upp="9M4777").initial["DEX"] == 21  # 3 above 3D's 18


@pytest.mark.parametrize("race", ["", "Esper"])
def test_a_given_psionic_strength_is_not_thrown(race):
    psion = life(race=race, upp="777777-c")
    assert psion.facts["psi"] == 12
    assert not steps(psion, "psionics")[0].dice


@pytest.mark.parametrize(
    ("race", "upp", "fault"),
    [
        ("", "7G7777", "DEX 16 is above the Human maximum of 15"),
        ("Avian", "A77777", "STR 10 is above the Avian maximum of 9"),
        ("Reptilian", "777777-4", "no psionic strength"),
        ("", "777777-", "one digit"),
        ("", "777777-12", "one digit"),
        ("", "777777-G", "one digit"),
        ("", "-4", "is not a UPP"),
    ],
)
def test_given_scores_that_the_species_cannot_have_are_refused(race, upp, fault):
    with pytest.raises(LifepathError, match=fault):
        life(race=race, upp=upp)


def test_the_species_is_told_before_its_dice():
    assert life(always=BUILD, race="Avian").events[0].step == "species"
