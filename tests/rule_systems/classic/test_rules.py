"""Book 1 and Supplement 4, rule by rule, with scripted dice."""

from fractions import Fraction

import pytest

from lifepath.analysis.odds.exact import distribution
from lifepath.api.options import rulebook
from lifepath.books import BOOKS
from lifepath.engine.entries import skill
from lifepath.engine.traveller import CHARACTERISTICS
from lifepath.rendering.sheets.text.stat_block import stat_block
from lifepath.rule_systems.common.rules.training import throw_characteristics
from lifepath.tables.words import words_of
from scripted import live, scripted, steps

# An uneventful life: accepted, unhurt, never commissioned, always free to stay.
QUIET = {
    "enlistment": 12,
    "survival": 12,
    "commission": 2,
    "promotion": 2,
    "training": 1,
    "aging": 12,
    "reenlistment": 11,
    "muster_cash": 1,
    "muster_benefit": 1,
    "skill_table": "Personal Development",
    "muster": "Benefits",
}
RISING = {"commission": 12, "promotion": 12}


def life(career, terms, rolls=None, answers=None, always=None, upp="777777", **options):
    always = QUIET | (always or {})
    return live(
        "classic", rolls, answers, always, True, career=career, terms=terms, upp=upp, **options
    )


def muster_rolls(character):
    return len(steps(character, "muster_cash") + steps(character, "muster_benefit"))


def skill_rolls(character):
    return len([event for event in steps(character, "training") if event.dice])


def test_characteristics_are_two_dice_each_in_order():
    character = live("classic", {"characteristic": [2, 12, 7, 10, 11, 3]}, terms=0)
    assert character.upp == "2C7AB3"
    assert list(character.initial) == CHARACTERISTICS


@pytest.mark.parametrize(
    ("die", "service"),
    list(enumerate(["Navy", "Marines", "Army", "Scout", "Merchant", "Other"], 1)),
)
def test_a_refusal_in_book_1_means_the_draft(die, service):
    character = life("Navy", 1, {"enlistment": [7], "draft": [die]})
    assert [(each.name, each.drafted) for each in character.careers] == [(service, True)]
    assert steps(character, "enlistment")[0].success is False
    assert steps(character, "draft")[0].career == service


def test_book_1_allows_a_player_one_attempt():
    character = life("", 1, {"enlistment": [2], "draft": [3]}, {"career": ["Marines"]})
    assert character.careers[0].name == "Army"


def test_a_refusal_in_supplement_4_allows_another_career():
    character = life("", 1, {"enlistment": [2]}, {"career": ["Doctor", "Hunter"]})
    assert (character.careers[0].name, character.careers[0].drafted) == ("Hunter", False)


def test_careers_asked_for_are_tried_in_order_in_any_case():
    character = life("doctor,NAVY,scouts", 1, {"enlistment": [2, 2]})
    assert [e.career for e in steps(character, "enlistment")] == ["Doctor", "Navy", "Scout"]


def test_a_refused_belter_is_drafted_at_18():
    character = life("Belter", 1, {"enlistment": [2], "draft": [6]})
    assert (steps(character, "enlistment")[0].age, steps(character, "draft")[0].age) == (14, 18)


def test_a_draftee_has_no_commission_until_the_second_term():
    character = life("Navy", 2, {"enlistment": [2], "draft": [3]}, always=RISING)
    assert [event.age for event in steps(character, "commission")] == [22]


def test_failed_survival_is_death_with_no_skills_or_benefits():
    character = life("Navy", 3, {"survival": [3, 2]})
    assert (character.fate, character.age, character.careers[0].ended) == ("dead", 24, "died")
    assert (skill_rolls(character), muster_rolls(character)) == (2, 0)


def test_the_injury_switch_ends_the_career_after_two_years():
    character = life("Navy", 3, {"survival": [3, 2]}, rules={"survival": "injury"})
    assert (character.alive, character.age, character.careers[0].ended) == (True, 24, "injured")
    assert (skill_rolls(character), muster_rolls(character)) == (2, 1)


def test_survival_comes_before_the_terms_skills():
    character = life("Army", 2, always={"training": 5}, upp="777757")  # +1 EDU; +2 needs EDU 6
    assert [event.dm for event in steps(character, "survival")] == [0, 2]


def test_promotion_needs_a_commission_and_may_share_its_term():
    character = life("Navy", 3, {"commission": [9, 10], "promotion": [8, 7]})
    assert [event.age for event in steps(character, "promotion")] == [22, 26]
    assert (character.careers[0].rank, character.careers[0].title) == (2, "Lieutenant")
    assert skill_rolls(character) == 2 + 3 + 1


@pytest.mark.parametrize(
    ("career", "rules", "rolls"),
    [
        ("Other", {}, 4),
        ("Scout", {}, 6),
        ("Hunter", {}, 4),
        ("Hunter", {"rankless_skills": "2"}, 6),
        ("Other", {"rankless_skills": "2"}, 4),
        ("Pirate", {"rankless_skills": "2"}, 4),
    ],
)
def test_skill_rolls_in_three_terms(career, rules, rolls):
    assert skill_rolls(life(career, 3, rules=rules)) == rolls


def test_the_fourth_table_opens_at_edu_8():
    fourth = "Advanced Education 8+"
    with pytest.raises(AssertionError, match="not offered"):
        life("Navy", 1, answers={"skill_table": [fourth]})
    tables = {"skill_table": ["Personal Development", fourth]}
    assert life("Navy", 1, always={"training": 5}, answers=tables).skills == {"Pilot": 1}


def test_a_cascade_is_picked_afresh_each_time():
    answers = {"skill_table": ["Service Skills"] * 2, "cascade": ["Rifle", "Revolver"]}
    character = life("Navy", 1, {"training": [6, 6]}, answers)
    assert character.skills == {"Revolver": 1, "Rifle": 1}


def test_a_cascade_may_lead_to_a_cascade_or_a_characteristic():
    answers = {"cascade": ["Rifle", "Blade Combat", "Foil", "+1 EDU"]}
    character = life("Law Enforcer", 1, {"training": [4, 3]}, answers)
    assert character.skills == {"Foil": 1, "Rifle": 0, "Streetwise": 1}
    assert character.upp == "777787"


@pytest.mark.parametrize(
    ("career", "title", "skills", "soc"),
    [
        ("Navy", "Admiral", {}, 9),
        ("Marines", "Brigadier", {"Cutlass": 1, "Revolver": 1}, 7),
        ("Army", "General", {"Rifle": 1, "SMG": 1}, 7),
        ("Scout", "", {"Pilot": 1}, 7),
        ("Merchant", "Captain", {"Pilot": 1}, 7),
        ("Other", "", {}, 7),
        ("Pirate", "Leader", {"Brawling": 1, "Pilot": 1}, 7),
        ("Belter", "", {"Vacc Suit": 1}, 7),
        ("Sailor", "Admiral", {}, 7),
        ("Diplomat", "Ambassador", {"Liaison": 1}, 7),
        ("Doctor", "", {"Medical": 1}, 7),
        ("Flyer", "Air Marshal", {"Helicopter": 1}, 7),
        ("Barbarian", "Chief", {"Sword": 1, "Spear": 1, "Leader": 1}, 7),
        ("Bureaucrat", "Director", {}, 7),
        ("Rogue", "", {"Streetwise": 1}, 7),
        ("Scientist", "", {"Computer": 1}, 7),
        ("Hunter", "", {"Hunting": 1}, 7),
        (
            "Law Enforcer",
            "Commissioner",
            {"Carbine": 0, "Streetwise": 1, "Interrogation": 1, "Admin": 1, "Liaison": 1},
            7,
        ),
    ],
)
def test_each_ladder_gives_each_award_once(career, title, skills, soc):
    picks = {"Flyer": ["Helicopter"], "Barbarian": ["Spear"], "Law Enforcer": ["Carbine"]}
    always = RISING | {"repeat_weapon": "another weapon"}
    character = life(career, 7, None, {"cascade": picks.get(career, [])}, always)
    assert (character.careers[0].title, character.skills) == (title, skills)
    assert character.characteristics["SOC"] == soc


def test_characteristics_stay_between_1_and_15():
    assert life("Navy", 1, upp="F77777").upp == "F77777"
    assert life("Other", 1, always={"training": 6}, upp="777772").upp == "777771"


def test_reenlistment_is_thrown_even_when_leaving_and_12_compels():
    character = life("Navy", 1, {"reenlistment": [12, 12, 6]})
    assert (character.terms, character.careers[0].ended) == (3, "left")


def test_failed_reenlistment_ends_the_career():
    character = life("Navy", 4, {"reenlistment": [6, 5]})
    assert (character.terms, character.careers[0].ended) == (2, "discharged")


def test_only_a_12_goes_past_seven_terms():
    assert life("Navy", 10).terms == 7
    assert life("Navy", 10, {"reenlistment": [11] * 6 + [12, 12]}).terms == 9


def test_the_player_chooses_when_to_leave():
    assert life("Navy", None, answers={"reenlist": ["stay", "stay", "leave"]}).terms == 3


def test_a_bureaucrat_who_throws_2_must_stay():
    assert life("Bureaucrat", 1, {"reenlistment": [2, 3]}).terms == 2


def test_a_barbarian_starts_at_14_and_never_retires():
    character = life("Barbarian", 9)
    assert (character.age, character.pension, character.careers[0].ended) == (50, 0, "left")
    assert steps(character, "aging")[0].age == 34
    assert character.particulars["familiarity"] == ["level 0 in all blades and bows"]


def test_a_belters_survival_rises_by_term():
    assert [event.dm for event in steps(life("Belter", 4), "survival")] == [1, 2, 3, 4]


def test_nobility_is_open_at_soc_10_with_no_throw():
    assert life("Noble", 1, upp="77777A").careers[0].name == "Noble"
    refused = life("Noble", 1, {"draft": [6]}, upp="777779")
    assert "SOC 10+" in steps(refused, "enlistment")[0].text


@pytest.mark.parametrize(
    ("soc", "promotion", "title", "after"),
    [
        ("A", 2, "Knight", 11),
        ("C", 2, "Baron", 12),
        ("C", 12, "Marquis", 13),
        ("F", 12, "Duke", 15),
    ],
)
def test_a_nobles_rank_and_soc_keep_step(soc, promotion, title, after):
    character = life("Noble", 1, always=RISING | {"promotion": promotion}, upp=f"77777{soc}")
    assert (character.careers[0].title, character.characteristics["SOC"]) == (title, after)


@pytest.mark.parametrize(
    ("rolls", "upp", "title"),
    [([1, 3], "787777", ""), ([1, 2], "777777", "Doctor"), ([1, 2], "787777", "Surgeon")],
)
def test_medical_3_makes_a_doctor_and_dex_8_a_surgeon(rolls, upp, title):
    always = {"skill_table": "Advanced Education"}
    assert life("Doctor", 1, {"training": rolls}, None, always, upp).careers[0].title == title


@pytest.mark.parametrize(
    ("age", "saves", "after"),
    [
        (34, [8, 7, 8], "666777"),
        (46, [8, 7, 8], "666777"),
        (50, [9, 8, 9], "666777"),
        (62, [9, 8, 9], "666777"),
        (66, [9, 9, 9, 9], "555677"),
        (122, [9, 9, 9, 9], "555677"),
    ],
)
def test_aging_at_each_bands_edge(age, saves, after):
    generator = rulebook().generator
    pc = generator.pc
    for miss, expected in ((0, "777777"), (1, after)):
        with scripted(generator.life, {"aging": [save - miss for save in saves]}):
            for stat in range(6):
                pc.born_with(stat, 7)
            pc.age = pc.aged_to = age - 4
            generator.terms.aging.pass_years(4)
            assert "".join(str(score) for score in pc.stats) == expected


def test_aging_starts_at_34():
    assert [event.age for event in steps(life("Other", 5), "aging")] == [34] * 3 + [38] * 3


def test_a_score_aged_to_0_is_a_crisis_survived_on_8():
    def crisis(rolls, answers=None):
        return life("Other", 4, {"aging": [12, 2, 12], **rolls}, answers, upp="717777")

    lived = crisis({"aging_crisis": [8], "convalescence": [5]})
    assert (lived.alive, lived.characteristics["DEX"], lived.facts) == (True, 1, {"months": 5})
    died = crisis({"aging_crisis": [7]})
    assert (died.fate, died.age, muster_rolls(died)) == ("dead", 34, 0)
    assert crisis({"aging_crisis": [6], "convalescence": [1]}, {"attendant": ["Medical-2"]}).alive


@pytest.mark.parametrize(
    ("career", "extra"),
    [
        ("Navy", [0, 1, 1, 2, 2, 3, 3]),
        ("Law Enforcer", [0, 1, 1, 2, 2, 3, 3]),
        ("Sailor", [0, 1, 1, 2, 2, 2, 2]),
    ],
)
def test_muster_rolls_for_each_rank(career, extra):
    for rank, more in enumerate(extra):
        rolls = {"commission": [12] * (rank > 0), "promotion": [12] * (rank - 1)}
        character = life(career, 6, rolls)
        assert (character.careers[0].rank, muster_rolls(character)) == (rank, 6 + more)
        assert {event.dm for event in steps(character, "muster_benefit")} == {int(rank >= 5)}


def test_three_cash_rolls_at_most_and_rank_does_not_move_them():
    character = life("Navy", 6, always=RISING | {"muster": "Cash"})
    assert [event.dm for event in steps(character, "muster_cash")] == [0, 0, 0]
    assert (character.cash, muster_rolls(character)) == (3000, 9)


def test_gambling_adds_one_to_cash_only():
    character = life("Army", 2, None, {"muster": ["Cash", "Benefits"]}, {"training": 4})
    assert character.skills["Gambling"] == 3
    assert (character.cash, character.benefits) == (5000, ["Low Passage"])


@pytest.mark.parametrize(
    ("career", "terms", "training", "dm"),
    [("Sailor", 4, 1, 0), ("Sailor", 5, 1, 1), ("Sailor", 5, 4, 1), ("Navy", 5, 1, 0)],
)
def test_supplement_4_adds_one_to_cash_for_retirement(career, terms, training, dm):
    character = life(career, terms, always={"muster": "Cash", "training": training})
    assert {event.dm for event in steps(character, "muster_cash")} == {dm}


@pytest.mark.parametrize(
    ("career", "terms", "pension"),
    [("Navy", 4, 0), ("Navy", 5, 4000), ("Pirate", 7, 8000), ("Scout", 7, 0), ("Other", 7, 0)],
)
def test_five_terms_bring_retirement_and_any_pension(career, terms, pension):
    character = life(career, terms)
    assert character.pension == pension
    assert (character.careers[0].ended == "retired") == (terms >= 5)


def test_a_repeated_weapon_may_be_skill_or_another():
    answers = {"weapon": ["Foil", "Pike"], "repeat_weapon": ["Foil", "another weapon", "Pike"]}
    character = life("Navy", 4, None, answers, {"muster_benefit": 4})
    assert (character.benefits, character.skills) == (["Foil", "Pike"], {"Foil": 1, "Pike": 1})


def test_passages_add_up_but_tas_and_ships_do_not():
    assert life("Navy", 4, {"muster_benefit": [5, 5, 6, 6]}).benefits == [
        "TAS",
        "High Passage",
        "High Passage",
    ]
    assert life("Scout", 2, always={"muster_benefit": 6}).benefits == ["Scout Ship"]


@pytest.mark.parametrize(
    ("receipts", "state"),
    [
        (1, "new, 40 years of payments owed"),
        (2, "10 years old, 30 years of payments owed"),
        (5, "40 years old, owned outright"),
        (6, "40 years old, owned outright"),
    ],
)
def test_the_free_traders_mortgage(receipts, state):
    character = life("Merchant", 4, {"muster_benefit": [6] * receipts}, always=RISING)
    assert character.benefits.count("Free Trader") == 1
    assert character.particulars["ship"] == [f"Free Trader, {state}"]


@pytest.mark.parametrize(("rolls", "worth"), [([6], "Cr50"), ([7, 11], "Cr1,100")])
def test_a_watch_is_worth_cr50_or_2d_hundreds(rolls, worth):
    character = life("Bureaucrat", 2, {"watch": rolls}, always={"muster_benefit": 4})
    assert (character.benefits, character.particulars["watch"]) == (["Watch"], [f"worth {worth}"])


@pytest.mark.parametrize(
    ("soc", "gender", "styled"),
    [
        ("A", "male", "Kit Holt"),
        ("B", "male", "Sir Kit Holt"),
        ("B", "F", "Dame Kit Holt"),
        ("B", "nonbinary", "Knight Kit Holt"),
        ("C", "female", "Baroness Kit Holt"),
        ("D", "male", "Marquis Kit Holt"),
        ("E", "female", "Countess Kit Holt"),
        ("F", "male", "Duke Kit Holt"),
    ],
)
def test_soc_11_or_more_brings_a_title_by_gender(soc, gender, styled):
    character = life("", 0, upp=f"77777{soc}", name="Kit Holt", gender=gender)
    assert stat_block(character).startswith(f"{styled}  77777{soc}  Age 18  0 terms  Cr0\n")


def test_the_exact_chance_of_joining_the_navy():
    """INT 8+ is 15 in 36, EDU 9+ is 10 in 36, and the throw needs 8, 7, 6 or 5."""
    generator = rulebook().generator

    def enlists():
        scores = [7, 7, 7, generator.life.roll("INT", 2), generator.life.roll("EDU", 2), 7]
        throw_characteristics(generator.life, scores)
        return generator.terms.enlists(generator.careers()["Navy"])

    expected = Fraction(21 * 26 * 15 + 15 * 26 * 21 + 21 * 10 * 26 + 15 * 10 * 30, 36**3)
    assert distribution(generator.life, enlists)[True] == expected


def test_a_sensible_batch_reads_as_a_population():
    book = rulebook()
    lives = [book.play(5, index, story=False).careers[0] for index in range(3000)]
    assert len({career.name for career in lives}) == 19
    assert {career.rank for career in lives} == set(range(7))
    assert {career.terms for career in lives} >= set(range(1, 8))


def test_a_book_1_refusal_offers_no_second_career():
    with scripted((generator := rulebook("classic", terms=1).generator).life) as script:
        script.always, script.automatic = QUIET | {"characteristic": 7, "draft": 3}, True
        script.inputs, script.answers = {"enlistment": [2]}, {"career": ["Marines"]}
        generator.run(0, 0)
    assert [question.name for question in script.questions].count("career") == 1


@pytest.mark.parametrize(
    ("career", "ranks"),
    [
        ("Navy", {5: "SOC", 6: "SOC"}),
        ("Marines", {0: "Cutlass", 1: "Revolver"}),
        ("Army", {0: "Rifle", 1: "SMG"}),
        ("Merchant", {4: "Pilot"}),
        ("Pirate", {0: "Brawling", 4: "Pilot"}),
        ("Barbarian", {0: "Sword", 2: "Sword", 5: "Leader"}),
        ("Law Enforcer", {0: "Streetwise", 4: "Interrogation", 5: "Admin", 6: "Liaison"}),
    ],
)
def test_each_award_comes_at_its_rank(career, ranks):
    rank, awarded = 0, {}
    for event in life(career, 7, always=RISING).events:
        rank += event.step in ("commission", "promotion")
        if event.step == "automatic":
            awarded[rank] = event.what
    assert awarded == ranks


@pytest.mark.parametrize(
    ("career", "weapons"),
    [
        ("Navy", "blades and guns"),
        ("Hunter", "blades and guns"),
        ("Doctor", "blades"),
        ("Bureaucrat", "blades"),
        ("Barbarian", "blades and bows"),
    ],
)
def test_weapons_known_at_level_0(career, weapons):
    assert life(career, 1).particulars["familiarity"] == [f"level 0 in all {weapons}"]


def test_twelve_months_of_recovery_add_a_year():
    rolls = {"aging": [2, 2, 12], "aging_crisis": [8, 8], "convalescence": [6, 6]}
    character = life("Other", 4, rolls, always={"training": 3}, upp="117777")
    assert (character.age, character.facts) == (35, {})


def test_the_dead_throw_for_no_second_crisis():
    rolls = {"aging": [2, 2, 12], "aging_crisis": [2]}
    character = life("Other", 4, rolls, always={"training": 3}, upp="117777")
    assert (character.fate, len(steps(character, "aging_crisis"))) == ("dead", 1)


def test_losing_two_points_from_1_is_a_crisis():
    rolls = {"reenlistment": [12] * 11, "aging": [12] * 24 + [12, 2, 12, 12], "aging_crisis": [2]}
    character = life("Other", 1, rolls, upp="717777")
    assert (character.age, character.fate, character.characteristics["DEX"]) == (66, "dead", 0)


def test_gambling_at_level_0_adds_nothing():
    terms = rulebook("classic").generator.terms
    with scripted(terms.life, {"muster_cash": [1]}):
        terms.pc.set_level(skill("Gambling"), 0)
        terms.muster.roll_cash(terms.tables.by_name["Navy"].payout)
    assert terms.life.events[-1].dm == 0


def test_a_gun_is_no_repeat_of_a_blade():
    character = life("Scout", 3, {"muster_benefit": [1, 4, 5]}, {"weapon": ["Foil", "Rifle"]})
    assert character.benefits == ["Low Passage", "Foil", "Rifle"]


def test_every_career_has_its_own_ways_to_live_and_die():
    phrases = words_of(BOOKS["classic"]).phrases
    for career in rulebook("classic").generator.all:
        assert len(phrases[f"survival.pass@{career.name}"]) >= 5
        assert len(phrases[f"survival.fail@{career.name}"]) >= 2


def test_a_score_at_birth_is_put_into_words():
    character = live("classic", {"characteristic": [2, 5, 6, 9, 11, 12]}, terms=0)
    assert [event.text for event in steps(character, "characteristic")] == [
        "Feeble: STR 2.",
        "Clumsy: DEX 5.",
        "In fair health: END 6.",
        "Sharp: INT 9.",
        "Well read: EDU 11 (B).",
        "Born to the high nobility: SOC 12 (C).",
    ]
