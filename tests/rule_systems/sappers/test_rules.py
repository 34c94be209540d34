"""Rule by rule, on scripted dice."""

import pytest

from lifepath.api.options import rulebook
from lifepath.api.packs import parse_pack
from lifepath.errors import LifepathError
from scripted import Script, live, steps

# Two terms with no prior service, in which only STR is trained.
QUIET = {
    "prior_service": 2,
    "terms": 1,
    "promotion": 2,
    "training": 1,
    "survival": 7,
    "aging": 2,
    "muster_cash": 1,
    "muster_benefit": 5,
    "skill_table": "Personal Development",
}
OPEN = {"rules": {"terms": "open"}}


def life(answers=None, always=None, upp="777777", options=None, **rolls):
    return live("sappers", rolls, answers, QUIET | (always or {}), True, upp=upp, **(options or {}))


def veteran(career, terms=1, answers=None, **more):
    rolls = {"prior_service": [1], "prior_terms": [terms + 3], "prior_career": [career]}
    return life(answers, **rolls, **more)


def offered(question, upp, **rolls):
    book = rulebook("sappers", upp=upp)
    book.generator.life.source = script = Script(rolls, always=QUIET, automatic=True)
    book.play(0, 0)
    return [[o.name for o in asked.options] for asked in script.questions if asked.name == question]


def served(character):
    return [(career.name, career.terms) for career in character.careers]


def dms(character, step):
    return [event.dm for event in steps(character, step) if event.dice]


def test_six_of_seven_throws_are_placed_to_taste():
    answers = {"place_score": ["SOC", "STR", "EDU", "DEX", "INT"]}
    character = life(answers, upp="", characteristic=[4, 9, 4, 12, 7, 11, 8])
    assert character.initial == {"STR": 11, "DEX": 8, "END": 4, "INT": 7, "EDU": 9, "SOC": 12}


def test_a_standing_answer_gives_the_order():
    book = rulebook("sappers", answers={"place_score": "SOC,EDU,INT,END,DEX,STR"})
    for index in range(20):
        scores = list(book.play(1, index).initial.values())
        assert scores == sorted(scores)


@pytest.mark.parametrize("die", range(1, 7))
def test_a_recruit_with_no_prior_service_makes_no_enlistment_throw(die):
    character = life(terms=[die])
    assert (served(character), character.age) == ([("IRRC", die + 1)], 22 + 4 * die)
    assert dms(character, "enlistment") == []


@pytest.mark.parametrize(("die", "terms"), list(enumerate([1, 1, 1, 1, 2, 3], 1)))
def test_a_veteran_has_one_irrc_term(die, terms):
    character = life(prior_service=[1], prior_terms=[die], prior_career=[2])
    assert (served(character), character.age) == ([("Navy", terms), ("IRRC", 1)], 22 + 4 * terms)


def test_the_terms_switch_lets_a_veteran_roll():
    character = veteran(1, 3, options={"rules": {"terms": "veterans_roll"}}, always={"terms": 6})
    assert (served(character), character.age) == ([("Scout", 3), ("IRRC", 7)], 58)
    assert (steps(character, "aging")[0].age, character.pension) == (42, 6500)


@pytest.mark.parametrize(
    ("die", "name", "skill"),
    [(1, "Scout", "Pilot")]
    + [(die, "Navy", "Zero-G Environment") for die in (2, 3, 4)]
    + [(die, "Marines", "Cutlass") for die in (5, 6)],
)
def test_one_die_picks_the_prior_career_and_its_automatic_skill(die, name, skill):
    first = steps(veteran(die), "automatic")[0]
    assert (first.career, first.what, first.amount) == (name, skill, 1)


def test_prior_service_has_no_throws_to_fail_and_no_rank():
    character = veteran(2, 3)
    thrown = {e.step for e in character.events if e.career == "Navy" and e.dice}
    assert thrown == {"prior_career", "training", "muster_cash", "muster_benefit"}
    assert (character.careers[0].rank, character.careers[0].title) == (0, "")


@pytest.mark.parametrize(
    ("die", "ages"), [(1, [18, 18, 22, 22, 26, 26]), (2, [18, 18, 22, 26]), (5, [18, 18, 22, 26])]
)
def test_skill_rolls_in_prior_service_depend_on_the_career(die, ages):
    assert [e.age for e in steps(veteran(die, 3), "training")] == ages


def test_advanced_education_opens_at_edu_8():
    rolls = {"prior_service": [1], "prior_terms": [1], "prior_career": [2], "training": [5]}
    three = ["Personal Development", "Service Skills", "Advanced Training"]
    assert offered("skill_table", "777777", **rolls) == [three, [*three, "Advanced Education"]]


def test_prior_service_musters_out_before_the_corps():
    character = veteran(1, 3, always={"muster": "Benefits"}, upp="777F77", training=[6])
    rolls = [(e.step, e.dm) for e in character.events if e.table in ("Cash", "Benefits")]
    assert rolls[:3] == [("muster_benefit", 0), ("muster_benefit", 0), ("muster_cash", 1)]
    assert character.cash == 20000 + 50000


def test_rank_zero_brings_a_title_and_two_skills():
    character = life()
    assert character.skills == {"Vacc Suit": 1, "Zero-G Environment": 1}
    assert (character.careers[0].rank, character.careers[0].title) == (0, "Junior Warrant Officer")


@pytest.mark.parametrize(("upp", "needs"), [("777777", 8), ("777877", 7)])
def test_promotion_needs_8_or_7_with_int_8(upp, needs):
    assert life(upp=upp, promotion=[needs, needs]).careers[0].rank == 2
    assert life(upp=upp, promotion=[needs - 1] * 2).careers[0].rank == 0


@pytest.mark.parametrize("picks", [["Medical", "Ship's Boat"], ["Demolitions", "Demolitions"]])
def test_each_rank_has_its_printed_title_and_skills(picks):
    character = life({"cascade": picks}, {"promotion": 12}, terms=[6])
    assert [e.what for e in steps(character, "promotion")] == [
        "Warrant Officer",
        "Warrant Officer 2nd Class",
        "Warrant Officer 1st Class",
        "Chief Warrant Officer",
        "Senior Chief Warrant Officer",
        "Master Chief Warrant Officer",
    ]
    assert [(e.age, e.what) for e in steps(character, "automatic")[2:]] == [
        (18, "Blade"),
        (18, "Damage Control"),
        (22, picks[0]),
        (26, "Leader"),
        (26, "Liaison"),
        (30, picks[1]),
        (34, "Instruction"),
        (38, "Admin"),
    ]
    assert sum(character.skills.values()) == 10


def test_repeated_skill_levels_add():
    answers = {"cascade": ["Medical"], "skill_table": ["Advanced Training"]}
    assert life(answers, promotion=[8, 8], training=[2]).skills["Medical"] == 2
    assert veteran(2).skills["Zero-G Environment"] == 2


def test_the_axe_is_a_benefit_and_its_skill_is_blade():
    character = life(promotion=[8], muster_benefit=[4])
    assert (character.benefits, character.skills["Blade"]) == (["Sapper's Axe"], 1)


@pytest.mark.parametrize("words", ["with Blade skill", "damage roll", "patches a damaged system"])
def test_the_axe_and_damage_control_are_explained(cli, words):
    assert words in " ".join(cli("rules", "sappers").out.split())


def test_there_are_two_skill_rolls_from_the_second_term():
    assert [e.age for e in steps(life(terms=[2]), "training")] == [22, 22, 26, 26]


def test_the_second_roll_is_basic():
    two = ["Personal Development", "Service Skills"]
    assert offered("skill_table", "777777") == [[*two, "Advanced Training"], two]
    four = [*two, "Advanced Training", "Advanced Education"]
    assert offered("skill_table", "777787") == [four, two]


@pytest.mark.parametrize(
    ("upp", "rule", "levels"),
    [("772277", "int_end", 4), ("771277", "int_end", 3), ("771277", "int_edu", 4)]
    + [("777117", "int_edu", 2)],
)
def test_total_levels_are_capped_at_int_plus_end_or_edu(upp, rule, levels):
    character = life(upp=upp, options={"rules": {"skill_cap": rule}}, promotion=[8])
    assert sum(character.skills.values()) == levels


def test_the_player_sheds_after_the_last_benefit():
    character = life({"shed_level": ["Blade"]}, upp="771177", promotion=[8], muster_benefit=[2])
    assert (character.skills["Blade"], sum(character.skills.values())) == (0, 3)


@pytest.mark.parametrize(
    ("throw", "ended", "kinds"),
    [(12, "injured", ["injury"]), (2, "grounded", ["condition"]), (3, "retired", [])]
    + [(11, "retired", [])],
)
def test_survival_injures_on_12_and_grounds_on_2_but_never_kills(throw, ended, kinds):
    character = life(terms=[3], survival=[7, throw])
    assert (character.careers[0].ended, list(character.particulars)) == (ended, kinds)
    assert (character.alive, character.age) == (True, 26 if kinds else 34)


def test_retirement_comes_at_58_with_no_reenlistment_throw():
    character = life(always={"active_duty": "keep serving"}, options=OPEN)
    assert (character.age, character.careers[0].ended) == (58, "retired")
    assert not steps(character, "reenlistment")
    assert served(veteran(2, 3, options=OPEN)) == [("Navy", 3), ("IRRC", 7)]
    assert life({"reenlist": ["stay", "leave"]}, options=OPEN).age == 26


def test_a_high_throw_ages():
    more = {"upp": "F77777", "terms": [5]}
    assert life(aging=[11, 11, 12], **more).upp == "E66777"
    assert life(aging=[10, 10, 11], **more).upp == "F77777"


def test_every_aging_target_is_as_printed():
    character = life(always={"aging": 12}, upp="FF2777", options=OPEN)
    throws = [(e.age, e.target) for e in steps(character, "aging")]
    table = {42: (11, 11, 12), 46: (11, 10, 11), 50: (10, 9, 10), 54: (10, 8, 9), 58: (9, 8, 8)}
    assert throws == [(age, target) for age, row in table.items() for target in row]
    assert character.upp == "E91777"


@pytest.mark.parametrize(("answer", "cash"), [("Cash", 5), ("Benefits", 1)])
def test_a_roll_a_term_and_one_at_least_for_cash(answer, cash):
    character = life(always={"muster": answer, "promotion": 12}, terms=[4])
    assert (character.cash, len(character.benefits)) == (25000 * cash, 5 - cash)


@pytest.mark.parametrize(
    ("upp", "dm"), [("777777", 0), ("777877", 1), ("777787", 1), ("777887", 1)]
)
def test_int_or_edu_8_adds_one_to_benefit_rolls_only(upp, dm):
    character = life(upp=upp)
    assert (dms(character, "muster_benefit"), dms(character, "muster_cash")) == ([dm], [0])


def test_gambling_adds_to_cash_rolls_only():
    character = life(training=[6], muster_cash=[6])
    assert (character.cash, dms(character, "muster_benefit")) == (170000, [0])


def test_a_pension_begins_at_four_terms_in_the_corps():
    pensions = [life(options=OPEN | {"terms": terms}).pension for terms in range(1, 11)]
    assert pensions == [0, 0, 0, 2000, 3500, 5000, 6500, 8000, 10500, 12000]
    assert veteran(2, 3).pension == 0
    assert life(terms=[3], survival=[7, 7, 7, 2]).pension == 0


def test_the_sheet_ends_with_a_count_of_terms_and_skills():
    character = veteran(2, 2, promotion=[8])
    assert character.extra == {
        "irrc_terms": 1,
        "prior_terms": 2,
        "skills": 4,
        "skill_levels": 5,
        "skill_cap": 14,
    }
    told = character.events[-1].text
    assert "At 30, after 2 terms before the Corps and 1 in it, had 5 levels in 4 skills" in told


def test_a_sapper_who_keeps_serving_does_not_muster_out():
    always = {"active_duty": "keep serving"}
    serving = life(always=always, terms=[4])
    assert (serving.careers[0].ended, serving.cash, serving.pension) == ("serving", 0, 0)
    assert veteran(2, always=always).cash == 1000
    assert life(always=always, survival=[12]).cash == 25000


def test_terms_asked_for_can_only_shorten_the_die():
    assert life(options={"terms": 3}, terms=[6]).age == 30
    assert life(options={"terms": 6}, terms=[1]).age == 26


def test_a_career_asked_for_is_the_prior_service():
    marine = life(options={"career": "marine,sappers"}, prior_terms=[5])
    assert served(marine) == [("Marines", 2), ("IRRC", 1)]
    assert served(life(options={"career": "irrc"})) == [("IRRC", 2)]
    with pytest.raises(LifepathError, match="at most one prior service"):
        rulebook("sappers", career="Navy,Scouts")


def test_promotion_comes_before_skills_and_survival():
    order = [e.step for e in life().events if e.age == 22 and e.dice]
    assert order == ["promotion", "training", "training", "survival"]


def test_ranks_two_and_four_each_offer_two_skills():
    choices = offered("cascade", "777777", terms=[3], promotion=[8] * 4)
    assert choices == [["Medical", "Demolitions"], ["Demolitions", "Ship's Boat"]]


def test_a_skill_at_level_zero_has_nothing_more_to_lose():
    assert [len(each) for each in offered("shed_level", "771177", promotion=[8])] == [4, 3]


def test_every_aging_loss_is_as_printed():
    character = life(always={"aging": 12, "training": 6}, upp="FFF777", options=OPEN)
    scores = [e.amount for e in steps(character, "aging")]
    assert scores == [14, 14, 14, 13, 13, 13, 12, 12, 12, 11, 11, 11, 10, 9, 10]


def test_house_aging_reaches_prior_service():
    pack = parse_pack(b"[sappers.aging]\n1 = { SOC = { on = 2, lose = 3 } }", "mine.toml")
    assert veteran(2, options={"packs": [pack]}).characteristics["SOC"] == 4


def sensible(upp, **rolls):
    """The columns that the sensible player rolls on."""
    always = {step: given for step, given in QUIET.items() if step != "skill_table"}
    character = live("sappers", rolls, None, always, True, upp=upp)
    return [event.table for event in steps(character, "training")]


def test_the_sensible_player_takes_the_prior_columns_in_turn():
    columns = sensible("777787", prior_service=[1], prior_terms=[6], prior_career=[2])
    advanced = ["Advanced Training", "Advanced Education"]
    assert columns == ["Service Skills", *advanced, "Personal Development"]


def test_the_sensible_player_learns_no_more_at_the_cap():
    assert sensible("771177") == ["Personal Development"] * 2
    assert sensible("777777")[0] != "Personal Development"


def test_the_sensible_player_takes_cash_and_benefits_in_turn():
    rolls = [e.table for e in life(terms=[3]).events if e.step.startswith("muster")]
    assert rolls == ["Cash", "Benefits"] * 2


def test_the_sensible_player_sheds_the_highest_and_then_by_the_alphabet():
    answers = {"skill_table": ["Service Skills"]}
    character = life(answers, upp="771277", promotion=[8], training=[3])
    assert [e.what for e in steps(character, "skill_cap")[:2]] == ["Zero-G Environment", "Blade"]
