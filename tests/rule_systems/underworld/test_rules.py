"""Rule by rule, on scripted dice."""

import pytest

from lifepath.api.options import rulebook
from lifepath.api.packs import parse_pack
from lifepath.engine.entries import skill
from lifepath.errors import LifepathError
from lifepath.rule_systems.system import book_of
from scripted import Script, live, scripted, steps

# Years in which nothing happens. Assignment 7 is Robbery, Investigation or Beat Cop.
QUIET = {
    "enlistment": 12,
    "assignment": 7,
    "survival": 12,
    "skill": 2,
    "special": 2,
    "promotion": 2,
    "change": 2,
    "reenlistment": 12,
    "aging": 12,
    "muster_cash": 1,
    "muster_benefit": 1,
    "jail_skill": 1,
    "second_career": "no",
}
ON_TRIAL = {"Rogue": 1, "PI": 1, "Police": 2}


def life(career, answers=None, always=None, upp="777777", terms=1, options=None, **rolls):
    return live(
        "underworld",
        rolls,
        answers,
        QUIET | (always or {}),
        automatic=True,
        career=career,
        upp=upp,
        terms=terms,
        **(options or {}),
    )


def special(career, row, answers=None, **more):
    """A life whose first year has this special."""
    return life(career, answers, special=[12], special_event=[row], **more)


def tried(career, total, answers=None, **more):
    """A life whose first year has a trial with this total, for a character of SOC 7."""
    natural = total - 7 + (career == "Rogue")
    return special(career, ON_TRIAL[career], answers, trial=[natural], **more)


def postings(character):
    return [event.assignment for event in steps(character, "survival")]


def dms(character, step):
    return [event.dm for event in steps(character, step) if event.dice]


def names(character):
    return [career.name for career in character.careers]


def gun(character):
    (level,) = (v for k, v in character.skills.items() if k.endswith(("Pistol", "Revolver")))
    return level


def offered(question, **script):
    """The options of each asking of a question."""
    book = rulebook("underworld", **script.pop("options"))
    always = QUIET | script.pop("always", {})
    book.generator.life.source = source = Script(always=always, automatic=True, **script)
    book.play(0, 0)
    return [[o.name for o in asked.options] for asked in source.questions if asked.name == question]


def test_a_life_begins_with_six_throws_at_eighteen():
    character = life("PI", upp="", characteristic=[2, 12, 7, 8, 9, 10])
    assert character.initial == {"STR": 2, "DEX": 12, "END": 7, "INT": 8, "EDU": 9, "SOC": 10}
    assert steps(character, "enlistment")[0].age == 18


@pytest.mark.parametrize(
    ("career", "upp", "target", "dm"),
    [
        ("Rogue", "776779", 6, 0),
        ("Rogue", "776778", 6, 1),
        ("Rogue", "777779", 6, 2),
        ("Rogue", "777778", 6, 3),
        ("PI", "777777", 7, 0),
        ("PI", "778777", 7, 1),
        ("PI", "777877", 7, 2),
        ("PI", "778877", 7, 3),
        ("Police", "777777", 8, 0),
        ("Police", "877777", 8, 1),
        ("Police", "777877", 8, 2),
        ("Police", "877877", 8, 3),
    ],
)
def test_each_service_has_its_enlistment_target_and_modifiers(career, upp, target, dm):
    assert names(life(career, upp=upp, enlistment=[target - dm])) == [career]
    refused = life(career, upp=upp, enlistment=[target - dm - 1])
    assert steps(refused, "enlistment")[0].career == career
    assert career not in names(refused)


def test_each_service_is_tried_once_and_then_comes_the_draft():
    classic = {"training": 1, "commission": 2, "reenlistment": 7}
    character = life("PI", always=classic, enlistment=[2, 2, 2], draft=[3])
    assert {e.career for e in steps(character, "enlistment")} == {"Rogue", "PI", "Police"}
    assert [(c.name, c.drafted) for c in character.careers] == [("Army", True)]


def test_careers_asked_for_are_tried_in_order():
    assert names(life("cop, private investigator,ROGUE", enlistment=[2, 12])) == ["PI"]


@pytest.mark.parametrize("career", ["Rogue", "PI", "Police"])
def test_reenlistment_needs_five(career):
    assert life(career, terms=2, reenlistment=[5]).age == 26
    refused = life(career, terms=2, reenlistment=[4])
    assert (refused.age, refused.careers[0].ended) == (22, "discharged")


def test_leaving_takes_no_throw_and_there_is_no_limit_or_pension():
    character = life("PI", terms=9)
    assert (character.age, character.pension, character.careers[0].ended) == (54, 0, "left")
    assert len(dms(character, "reenlistment")) == 8


@pytest.mark.parametrize(("age", "dm"), [(21, 0), (22, -1), (25, -1), (26, -2)])
def test_age_hinders_a_second_career(age, dm):
    survival = [12] * (age - 19) + [2]
    character = life("PI,Police", {"second_career": ["yes"]}, terms=3, survival=survival)
    second = steps(character, "enlistment")[1]
    assert (second.career, second.age, dict(second.modifiers).get("age", 0)) == ("Police", age, dm)


def test_no_career_is_entered_twice_and_only_the_young_are_drafted():
    menus = offered(
        "career",
        options={"career": "PI", "upp": "777777", "terms": 2},
        rolls={"survival": [2]},
        answers={"second_career": ["yes"]},
    )
    assert menus == [["Rogue", "Police", "Classic career", "Adventure"]]


def test_to_and_from_classic_careers():
    character = life(
        "Navy,Rogue,Classic Rogue",
        always={"second_career": "yes", "training": 1, "commission": 2, "reenlistment": 7},
        terms=3,
        reenlistment=[2, 2],
    )
    assert names(character) == ["Navy", "Rogue", "Classic Rogue"]
    assert [dict(e.modifiers).get("age") for e in steps(character, "enlistment")] == [None, -1, -2]
    assert character.age == 30


def test_the_classic_system_keeps_its_own_rogue():
    rulebook("underworld")
    assert rulebook("classic").generator.careers()["Rogue"].name == "Rogue"


@pytest.mark.parametrize(("rule", "alive"), [("death", False), ("injury", True)])
def test_classic_survival_switch_reaches_classic_careers(rule, alive):
    assert life("Navy", options={"rules": {"survival": rule}}, survival=[2]).alive == alive


@pytest.mark.parametrize(("rule", "rolls"), [("1", 3), ("2", 4)])
def test_classic_rankless_switch_reaches_classic_careers(rule, rolls):
    always, options = {"training": 1, "reenlistment": 7}, {"rules": {"rankless_skills": rule}}
    character = life("Classic Rogue", always=always, terms=2, options=options)
    assert len(dms(character, "training")) == rolls


def test_second_careers_off_still_leads_a_convict_to_the_rogues():
    more = {"always": {"second_career": "yes"}, "terms": 2}
    more["options"] = {"rules": {"second_careers": "off"}}
    assert names(life("PI,Police", survival=[2], **more)) == ["PI"]
    assert names(tried("PI", 11, {"career": ["Rogue"]}, **more)) == ["PI", "Rogue"]
    assert names(life("PI", assignment=[2], **more)) == ["PI", "Rogue"]


@pytest.mark.parametrize("career", ["Rogue", "PI", "Police"])
def test_joining_gives_streetwise_a_gun_and_a_vehicle(career):
    character = life(career, {"cascade": ["Shotgun", "Helicopter"]})
    assert character.skills == {"Streetwise": 1, "Shotgun": 1, "Helicopter": 0}
    assert gun(life(career)) == 1


def test_police_promotion_grows_harder_with_rank():
    character = life("Police", always={"promotion": 12}, terms=7)
    promotions = steps(character, "promotion")
    assert [(e.age, e.what, e.dm) for e in promotions] == [
        (18, "Sergeant", 0),
        (22, "Lieutenant", 0),
        (26, "Captain", -1),
        (30, "Inspector", -1),
        (34, "Chief", -2),
    ]
    awards = [(e.age, e.what, e.amount) for e in steps(character, "automatic")[3:]]
    assert awards == [(18, "Leader", 1), (22, "Liaison", 1)]
    assert (character.careers[0].rank, character.careers[0].title) == (6, "Chief")


def test_an_automatic_skill_is_a_floor_and_then_displaces_nothing():
    character = life(
        "Police",
        {"skill_table": ["Police Advanced"] * 3},
        upp="777787",
        skill=[12, 12, 12],
        training=[4, 4, 6],
        promotion=[2, 2, 2, 12],
    )
    assert character.careers[0].rank == 2
    assert (character.skills["Leader"], character.skills["Legal"]) == (2, 1)


def test_a_second_service_adds_nothing_and_has_no_first_skill_throw():
    character = life("PI,Police", {"second_career": ["yes"]}, terms=2, survival=[2])
    assert sorted(character.skills.values()) == [0, 1, 1]
    assert [e.age for e in steps(character, "skill")] == [20, 21, 22]


def test_an_assignment_stands_until_changed():
    character = life("Rogue", terms=2, assignment=[3, 11], change=[2] * 5 + [10])
    assert postings(character) == ["Protection & Extortion"] * 6 + ["High Tech Crime"] * 2
    assert [e.age for e in steps(character, "assignment")] == [18, 24]


def test_down_or_out_takes_effect_at_once():
    character = life("PI", {"down_or_out": ["muster out"]}, assignment=[2])
    assert (character.age, character.terms, character.cash) == (18, 0, 0)
    assert character.skills["Streetwise"] == 1


def test_down_or_out_leads_to_the_rogues_with_no_throw():
    answers = {"down_or_out": ["turn Rogue"]}
    character = life("PI", answers, terms=2, assignment=[7, 2, 12], change=[10])
    assert [(c.name, c.years, c.terms) for c in character.careers] == [
        ("PI", 1, 1),
        ("Rogue", 4, 1),
    ]
    assert len(dms(character, "enlistment")) == 1
    assert postings(character)[1] == "High Tech Crime"
    assert [e.career for e in steps(character, "muster_cash")] == ["PI", "Rogue"]


@pytest.mark.parametrize(("upp", "dm"), [("778777", 0), ("777877", 0), ("778877", 1)])
def test_survival_gets_plus_one_only_with_both_end_and_int_8(upp, dm):
    assert life("Rogue", upp=upp, survival=[6 - dm]).age == 22
    assert life("Rogue", upp=upp, survival=[5 - dm]).age == 19


def test_a_failed_survival_injures_and_ends_the_year():
    character = life("Police", {"wound": ["a limp"]}, survival=[12, 2])
    assert (character.alive, character.age, character.upp) == (True, 20, "777777")
    assert (character.careers[0].ended, character.particulars) == (
        "injured",
        {"injury": ["a limp"]},
    )
    assert (len(steps(character, "special")), steps(character, "skill")) == (1, [])
    assert life("Police", {"wound_loss": ["-2 DEX"]}, survival=[2]).upp == "757777"


@pytest.mark.parametrize(("upp", "advanced"), [("777777", []), ("777787", ["Rogue Advanced"])])
def test_the_advanced_table_opens_at_edu_8(upp, advanced):
    menus = offered(
        "skill_table",
        options={"career": "Rogue", "upp": upp, "terms": 1},
        rolls={"skill": [8, 7], "training": [5]},
    )
    assert menus == [["Robbery & Burglary", "Rogue Life", *advanced]]


def test_no_skill_is_rolled_in_a_year_with_an_automatic_one():
    character = life("Police", skill=[12], promotion=[2, 12])
    assert [e.age for e in steps(character, "skill")] == [19, 20, 21]
    assert dms(character, "training") == []


def test_a_skill_that_waited_is_taken_if_no_promotion_comes():
    answers = {"skill_table": ["Beat Cop"]}
    assert life("Police", answers, skill=[12], training=[2]).skills["Brawling"] == 1
    jailed = life(
        "Police", answers, skill=[12], training=[2], special=[2, 12], special_event=[2], trial=[4]
    )
    assert (jailed.careers[0].ended, jailed.skills["Brawling"]) == ("jailed", 1)


@pytest.mark.parametrize(
    ("career", "assignment", "table", "row", "picks"),
    [
        ("Rogue", 7, "Robbery & Burglary", 2, "Demolitions Intrusion"),
        ("Police", 9, "Elite Force", 4, "Bribery Forgery Carousing Gambling Intrusion"),
    ],
)
def test_each_cascade_offers_its_printed_skills(career, assignment, table, row, picks):
    menus = offered(
        "cascade",
        options={"career": career, "upp": "777777", "terms": 1},
        rolls={"assignment": [assignment], "skill": [12], "training": [row]},
        answers={"skill_table": [table]},
    )
    assert menus[-1] == picks.split()


def test_the_referee_names_the_service_weapon_once():
    answers = {"skill_table": ["Police Life"] * 2, "service_weapon": ["Cudgel"]}
    assert life("Police", answers, skill=[12, 12], training=[3, 3]).skills["Cudgel"] == 2


def test_the_referee_names_the_elite_gun():
    rolls = {"assignment": [9], "skill": [12], "training": [3]}
    answers = {"skill_table": ["Elite Force"]}
    assert life("Police", answers, **rolls).skills["SMG"] == 1
    named = life("Police", answers | {"elite_weapon": ["Laser Rifle"]}, **rolls)
    assert named.skills["Laser Rifle"] == 1


def test_hacking_is_a_skill_of_its_own_and_is_explained(cli):
    answers = {"skill_table": ["High Tech Crime"]}
    character = life("Rogue", answers, assignment=[12], skill=[7], training=[2])
    assert character.skills["Hacking"] == 1
    assert not {"Computer", "Intrusion"} & character.skills.keys()
    assert "electronic systems" in " ".join(cli("rules", "underworld").out.split())


def test_making_the_special_throw_brings_a_special_event():
    assert not steps(life("Rogue", special=[8]), "special_event")
    assert life("Rogue", special=[9], special_event=[6]).particulars["patron"]


def test_only_police_have_rank():
    assert [life(c).careers[0].rank for c in ("Rogue", "PI", "Police")] == [0, 0, 1]
    assert not steps(life("PI"), "promotion")
    assert [life("Police", promotion=[n]).careers[0].rank for n in (9, 10)] == [1, 2]


def test_a_former_detective_keeps_the_title_until_promoted():
    assert life("Police").careers[0].title == "Officer"
    assert life("Police", assignment=[3, 7], change=[10]).careers[0].title == "Detective"
    sergeant = life("Police", assignment=[7, 3], change=[10], promotion=[12])
    assert sergeant.careers[0].title == "Sergeant"


@pytest.mark.parametrize(
    ("throw", "answer", "moves"),
    [(7, None, False), (8, "stay", False), (8, "move", True), (9, "stay", False), (10, None, True)],
)
def test_the_change_throw_allows_or_forces_a_new_assignment(throw, answer, moves):
    answers = {"change": [answer] if answer else []}
    character = life("Police", answers, assignment=[7] + [5] * moves, change=[throw])
    assert postings(character)[1] == ("Desk Job" if moves else "Beat Cop")
    recorded = [i for i in character.record.inputs if i.value in ("stay", "move")]
    assert len(recorded) == bool(answer)


def test_discipline_lasts_a_year_and_leads_back_to_the_beat():
    character = life("Police", assignment=[2])
    assert postings(character) == ["Disciplinary Action"] + ["Beat Cop"] * 3
    first_year = {e.step: e.target for e in character.events if e.age == 18 and e.assignment}
    assert first_year == {"assignment": None, "survival": 5, "special": 8}


def test_discipline_teaches_beat_cop_skills():
    answers = {"skill_table": ["Beat Cop"]}
    character = life("Police", answers, assignment=[5, 2], change=[10], skill=[8], training=[4])
    assert character.skills["Carousing"] == 1


@pytest.mark.parametrize("row", [4, 5, 6])
def test_probation_ignores_the_good_specials(row):
    character = special("Police", row, assignment=[2])
    assert (character.upp, character.particulars) == ("777777", {})


def test_probation_keeps_a_vendetta():
    assert special("Police", 3, assignment=[2]).particulars["enemy"]


def test_probation_hinders_trials_and_corruption():
    assert dms(special("Police", 2, assignment=[2], trial=[12]), "trial") == [5]
    party = {"corruption": ["Join The Party"]}
    caught = special("Police", 1, party, assignment=[2], corruption=[3], trial=[12])
    assert caught.careers[0].ended == "jailed"
    paid = special("Police", 1, party, assignment=[2], corruption=[6], suspicion=[4])
    assert (paid.cash, dms(paid, "suspicion")) == (5000 + 2000, [0])


def test_discipline_stacks_and_overrides_the_return_to_the_beat():
    character = special("Police", 2, assignment=[2], trial=[7], fine=[1])
    assert postings(character) == ["Disciplinary Action"] * 2 + ["Beat Cop"] * 2
    assert dms(character, "promotion") == [-2, -2]


def test_fees_come_from_cash_in_steps():
    rolls = {"special": [12, 12], "special_event": [4, 1], "big_score": [1], "trial": [7]}
    options = {"career": "Rogue", "upp": "777777", "terms": 1}
    assert offered("legal_fees", options=options, rolls=rolls) == [["Cr0", "Cr5000", "Cr10000"]]
    character = life("Rogue", {"legal_fees": ["Cr10000"]}, **rolls)
    assert (character.cash, dms(character, "trial")) == (0, [7 + 2 - 1])
    assert life("Rogue", **rolls).cash == 5000  # the sensible player buys a total of 14


def test_terms_and_earlier_trials_count_against():
    rolls = {"special": [12, 2, 2, 12, 12], "special_event": [1] * 3, "trial": [9, 10, 12]}
    assert dms(life("Rogue", terms=2, **rolls), "trial") == [7 - 1, 7 - 1 - 1, 7 - 2 - 2]


def test_rogue_terms_follow_into_another_service():
    rolls = {"survival": [2], "special": [12], "special_event": [1], "trial": [9]}
    character = life("Rogue,PI", {"second_career": ["yes"]}, terms=2, **rolls)
    assert dms(character, "trial") == [6]


@pytest.mark.parametrize(("law", "dm"), [("0", 5), ("5", 0), ("A", -5), ("?", 0)])
def test_each_law_level_above_five_is_minus_one_at_trial(law, dm):
    character = special("PI", 1, options={"world": f"A78899{law}-C"}, trial=[12])
    assert dms(character, "trial") == [7 + dm]


@pytest.mark.parametrize(
    ("total", "die", "years", "fine", "soc"),
    [
        (2, 3, 30, 0, -6),
        (3, 3, 15, 0, -5),
        (4, 3, 6, 0, -4),
        (5, 6, 6, 0, -3),
        (6, 6, 6, 0, -2),
        (7, 6, 3, 0, -2),
        (7, 1, 1, 0, -2),
        (8, 3, 2, 0, -1),
        (9, None, 1, 0, -1),
        (10, None, 0, 0, -1),
        (11, None, 0, 0, -1),
        (12, 4, 0, 4000, 0),
        (13, 4, 0, 2000, 0),
        (14, None, 0, 0, 0),
        (15, None, 0, 0, 0),
        (16, None, 0, 0, 1),
    ],
)
def test_each_trial_total_has_its_printed_sentence(total, die, years, fine, soc):
    law, natural = ("C", total) if total <= 12 else ("5", total - 7)
    rolls = {"trial": [natural], "fine" if fine else "sentence": [die] if die else []}
    character = special("PI", 1, options={"world": f"A78899{law}-C"}, **rolls)
    assert character.facts.get("prison", 0) == years
    assert character.cash - character.debt == 1000 - fine
    assert character.characteristics["SOC"] == 7 + soc
    assert character.careers[0].ended == ("jailed" if total <= 11 else "left")
    assert character.facts.get("convictions", 0) == (total <= 13)


def test_soc_stops_at_zero():
    assert special("PI", 1, upp="777772", trial=[3], sentence=[1]).upp == "777770"
    answers = {"skill_table": ["Rogue Life"] * 3}
    character = life("Rogue", answers, upp="777772", skill=[12] * 3, training=[6] * 3)
    assert character.upp == "777770"


@pytest.mark.parametrize(("natural", "soc", "outcome"), [(2, 2, "cruel"), (3, 4, "life")])
def test_an_extreme_sentence_writes_the_character_off(natural, soc, outcome):
    more = {"upp": "77777C", "options": {"world": "A78899K-C"}, "trial": [natural]}  # law 19
    lost = special("PI", 1, **more)
    assert (lost.fate, lost.careers[0].ended, lost.cash) == ("written-off", "written-off", 0)
    assert (lost.characteristics["SOC"], steps(lost, "trial")[0].outcome) == (soc, outcome)
    freed = special("PI", 1, {"release": ["5 years"]}, **more)
    assert (freed.alive, freed.age) == (True, 24)


def test_an_abandoned_prisoner_is_written_off():
    assert tried("PI", 9, {"abandon": ["yes"]}).fate == "written-off"
    assert tried("PI", 9, {"abandon": ["no"]}).fate == "alive"


@pytest.mark.parametrize(("total", "next_year"), [(13, "Disciplinary Action"), (14, "Beat Cop")])
def test_a_fined_officer_is_disciplined(total, next_year):
    character = tried("Police", total, always={"fine": 1})
    assert postings(character)[1] == next_year
    assert (18 in [e.age for e in steps(character, "change")]) == (total == 14)


def convict(*record):
    return {
        "options": {"career": "Police", "upp": "777777", "terms": 2},
        "rolls": {"special": [12], "special_event": [2], "trial": [4]},
        "answers": {"second_career": ["yes"], "criminal_record": record},
    }


def test_jail_leaves_only_the_rogues():
    assert offered("career", **convict()) == [["Rogue", "Adventure"]]
    character = tried("Police", 11)
    assert (character.age, character.careers[0].ended) == (19, "jailed")
    assert not steps(character, "promotion") + steps(character, "change")


def test_a_jailed_rogue_resumes_the_term_or_quits():
    resumed = tried("Rogue", 8, {"resume": ["yes"]}, sentence=[6], assignment=[7, 12])
    assert (resumed.age, resumed.careers[0].years) == (25, 4)
    assert postings(resumed)[1] == "High Tech Crime"
    assert tried("Rogue", 8, {"resume": ["no"]}, sentence=[6]).age == 22
    assert len(steps(tried("Rogue", 10, {"resume": ["yes"]}), "assignment")) == 1


def test_the_referee_may_soften_a_record():
    assert offered("career", **convict("no effect"))[0][:3] == ["Rogue", "PI", "Classic career"]
    answers = {"second_career": ["yes"], "criminal_record": ["DM -2"], "career": ["PI"]}
    assert dms(tried("Police", 11, answers, terms=2), "enlistment") == [0, -2]


@pytest.mark.parametrize(
    ("natural", "die", "rolls"), [(10, None, 0), (9, None, 1), (5, 4, 1), (5, 5, 2), (4, 4, 2)]
)
def test_longer_sentences_give_more_jail_skills(natural, die, rolls):
    more = {"trial": [natural], "sentence": [die] if die else []}
    character = special("PI", 1, options={"world": "A78899C-C"}, **more)
    assert character.skills.get("Brawling", 0) == rolls


def test_sixty_years_in_prison_bring_their_aging_throws():
    more = {"options": {"world": "A78899C-C"}, "trial": [2], "sentence": [6]}
    character = special("PI", 1, {"abandon": ["no"]}, **more)
    assert [e.age for e in steps(character, "jail_skill")] == list(range(20, 77, 4))
    assert sorted({e.age for e in steps(character, "aging")}) == list(range(34, 79, 4))
    assert steps(character, "muster_cash")[0].age == 19


def test_one_die_gives_the_cash_of_a_big_score():
    cash = [special("Rogue", 4, big_score=[die]).cash for die in range(1, 7)]
    assert cash == [10000, 10000, 20000, 20000, 50000, 100000]


def test_patrons_and_enemies_are_recorded():
    assert special("PI", 6, {"patron": ["a judge"]}).particulars == {"patron": ["a judge"]}
    assert special("PI", 2, {"enemy": ["a smuggler"]}).particulars == {"enemy": ["a smuggler"]}


def test_a_patron_cancels_the_prison_but_not_the_verdict():
    rolls = {"special": [12] * 3, "special_event": [6, 6, 2], "trial": [2]}
    saved = life("Police", {"trade_patron": ["yes"]}, **rolls)
    assert (saved.age, saved.upp, len(saved.particulars["patron"])) == (22, "777776", 1)
    assert saved.facts == {"trials": 1, "convictions": 1, "disciplined": 1}
    assert life("Police", {"trade_patron": ["no"]}, **rolls).careers[0].ended == "jailed"
    fined = life("Police", always={"trade_patron": "yes"}, **rolls | {"trial": [5], "fine": [1]})
    assert len(fined.particulars["patron"]) == 2


def test_each_hero_result_has_its_printed_reward():
    assert special("PI", 4, hero=[1]).upp == "777779"
    rewarded = special("PI", 4, hero=[2], reward=[3])
    assert (rewarded.upp, rewarded.cash) == ("777778", 1500 + 1000)
    assert special("PI", 4, hero=[3]).benefits == ["High Passage"]
    assert special("PI", 4, hero=[4], keepsake=[6]).particulars["medal"][0].endswith("Cr60")
    assert special("PI", 4, hero=[6]).benefits == ["TAS"]
    assert special("PI", 4, upp="77777F", hero=[1]).upp == "77777F"


def test_busy_years_chain_but_never_stack():
    character = life("PI", special=[12] * 3, special_event=[4] * 3, hero=[5] * 3)
    assert [e.age for e in steps(character, "survival")] == [18, 19, 19, 20, 20, 21]
    assert (character.age, character.careers[0].years) == (22, 4)


def test_a_busy_year_outlasts_reenlistment_and_takes_its_own_change():
    rolls = {"special": [2, 2, 2, 12], "special_event": [4], "hero": [5], "assignment": [7, 5]}
    character = life("PI", terms=2, change=[2] * 4 + [10], **rolls)
    doubled = [e.assignment for e in steps(character, "survival") if e.age == 22]
    assert doubled == ["Investigation & Shadowing", "Missing Persons"]


def test_a_busy_year_is_lost_on_leaving():
    rolls = {"special": [2, 2, 2, 12], "special_event": [4], "hero": [5], "reenlistment": [2]}
    character = life("PI,Police", {"second_career": ["yes"]}, terms=2, **rolls)
    assert len(steps(character, "survival")) == 8


def test_a_journey_gives_edu_and_a_skill():
    character = special("PI", 5, journey=[4])
    assert (character.upp, character.skills["Vacc Suit"]) == ("777787", 1)


def corrupt(choice, die, **more):
    return special("Police", 1, {"corruption": [choice]}, corruption=[die], **more)


def test_blowing_the_whistle_risks_dismissal_or_trial():
    fired = corrupt("Blow The Whistle", 1, promotion=[12])
    assert (fired.age, fired.careers[0].ended, fired.careers[0].rank) == (19, "dismissed", 2)
    assert (fired.facts, steps(fired, "change")) == ({}, [])
    assert corrupt("Blow The Whistle", 2, trial=[12]).careers[0].ended == "jailed"
    for die in (3, 4):
        assert corrupt("Blow The Whistle", die, suspicion=[1]).particulars["enemy"]
    for die in (5, 6):
        assert corrupt("Blow The Whistle", die, hero=[1]).upp == "777779"


def test_joining_the_party_brings_prison_or_cash():
    for die in (1, 2):
        caught = corrupt("Join The Party", die, trial=[12])
        assert (caught.careers[0].ended, caught.upp) == ("jailed", "777776")
    cash = [corrupt("Join The Party", die, suspicion=[1]).cash - 2000 for die in range(3, 7)]
    assert cash == [1000, 5000, 10000, 20000]


def test_the_corruption_jail_switch_allows_an_acquittal():
    options = {"rules": {"corruption_jail": "trial"}}
    assert corrupt("Join The Party", 1, options=options, trial=[7]).facts == {"trials": 1}


@pytest.mark.parametrize("choice", ["Blow The Whistle", "Join The Party"])
def test_suspicion_of_four_or_more_brings_discipline(choice):
    assert postings(corrupt(choice, 3, suspicion=[3]))[1] == "Beat Cop"
    assert postings(corrupt(choice, 3, suspicion=[4]))[1] == "Disciplinary Action"


def rolls_out(character):
    return len(dms(character, "muster_cash") + dms(character, "muster_benefit"))


@pytest.mark.parametrize(("years", "rolls"), [(1, 1), (4, 1), (5, 2), (8, 2), (9, 3)])
def test_there_is_a_mustering_out_roll_for_each_term_or_part(years, rolls):
    assert rolls_out(life("PI", terms=3, survival=[12] * (years - 1) + [2])) == rolls


@pytest.mark.parametrize(("rank", "extra"), [(1, 0), (2, 0), (3, 1), (4, 1), (5, 2), (6, 2)])
def test_rank_adds_rolls_and_moves_only_benefits(rank, extra):
    character = life("Police", terms=5, promotion=[12] * (rank - 1))
    assert rolls_out(character) == 5 + extra
    assert set(dms(character, "muster_benefit")) == {rank >= 5}
    assert set(dms(character, "muster_cash")) == {0}


def test_gambling_moves_only_cash():
    rolls = {"assignment": [5], "skill": [12], "training": [6], "muster_cash": [2]}
    character = life("Rogue", {"skill_table": ["Vice Work"]}, terms=2, **rolls)
    assert (character.cash, dms(character, "muster_benefit")) == (10000, [0])


def test_a_lifetime_has_at_most_three_cash_rolls():
    always = {"muster": "Cash", "second_career": "yes"}
    character = life("Rogue,PI", always=always, terms=5, reenlistment=[12, 2], muster_cash=[1, 2])
    assert [e.career for e in steps(character, "muster_cash")] == ["Rogue", "Rogue", "PI"]
    assert (character.cash, rolls_out(character)) == (1000, 5)


def test_a_rolled_vehicle_raises_level_zero():
    answers = {"skill_table": ["Rogue Life"], "cascade": ["Revolver", "Hovercraft", "Hovercraft"]}
    assert life("Rogue", answers, skill=[12], training=[4]).skills["Hovercraft"] == 1


@pytest.mark.parametrize(("saves", "fate"), [(8, "alive"), (7, "dead")])
def test_an_aging_crisis_in_service(saves, fate):
    more = {"always": {"convalescence": 1}, "aging": [2], "aging_crisis": [saves]}
    character = life("PI", upp="177777", terms=4, **more)
    assert (character.fate, bool(rolls_out(character))) == (fate, fate == "alive")


def test_an_unknown_career_gets_a_suggestion():
    with pytest.raises(LifepathError, match="Did you mean Police"):
        rulebook("underworld", career="Polise")


def test_a_floor_raises_level_zero_to_one_and_no_further():
    years = rulebook("underworld").generator.years
    with scripted(years.life):
        years.pc.set_level(skill("Leader"), 0)
        assert years.award(years.tables.by_name["Police"], 2)
    assert years.pc.level(skill("Leader")) == 1


@pytest.mark.parametrize("promotions", [0, 3])
def test_an_officer_always_trains_after_the_special_and_promotion(promotions):
    rolls = {"skill": [2] * 12 + [12], "special": [2] * 13 + [12], "special_event": [5]}
    answers = {"skill_table": ["Police Advanced"]}  # opened by the Journey's +1 EDU
    more = {"always": {"journey": 4, "training": 6}, "promotion": [12] * promotions}
    character = life("Police", answers, terms=4, **rolls, **more)
    order = [e.step for e in character.events if e.age == 31 and e.dice]
    assert order[-4:] == ["journey", "promotion", "training", "change"]


def test_each_life_has_its_own_service_weapon():
    book = rulebook("underworld", career="Police", upp="777777", terms=1)
    for weapon in ("Cudgel", "Shotgun"):
        answers = {"skill_table": ["Police Life"], "service_weapon": [weapon]}
        book.generator.life.source = Script({"skill": [12], "training": [3]}, answers, QUIET, True)
        assert book.play(0, 0).skills[weapon] == 1


def test_down_or_out_is_not_offered_again_on_leaving_the_rogues():
    script = {"options": {"career": "PI", "terms": 1, "upp": "777777"}}
    assert len(offered("down_or_out", rolls={"assignment": [2]}, **script)) == 1


def test_probation_hinders_the_trial_that_corruption_brings():
    party = {"corruption": ["Join The Party"]}
    assert dms(
        special("Police", 1, party, assignment=[2], corruption=[1], trial=[12]), "trial"
    ) == [5]


def test_classic_rogue_terms_count_too():
    always = {"second_career": "yes", "training": 1}
    more = {"always": always, "terms": 2, "reenlistment": [2], "trial": [12]}
    character = life("Classic Rogue,PI", special=[12], special_event=[1], **more)
    assert dict(steps(character, "trial")[0].modifiers)["Rogue terms"] == -1


@pytest.mark.parametrize(("total", "time"), [(10, "six months"), (11, "ninety days")])
def test_ten_is_six_months_and_eleven_is_ninety_days(total, time):
    assert steps(tried("PI", total), "trial")[0].what == time


def test_the_year_of_the_trial_counts_for_one_written_off():
    assert tried("PI", 9, {"abandon": ["yes"]}).age == 19


def test_jail_at_the_end_of_a_term_leads_to_reenlistment_as_usual():
    rolls = {"special": [2, 2, 2, 12], "special_event": [1], "trial": [3], "reenlistment": [4]}
    character = life("Rogue", always={"resume": "no"}, terms=2, **rolls)
    assert (character.age, character.careers[0].ended) == (23, "discharged")


@pytest.mark.parametrize(("career", "dm"), [("Rogue", 0), ("PI", -4), ("Navy", -4)])
def test_a_record_counts_everywhere_but_in_the_rogues(career, dm):
    answers = {"second_career": ["yes"], "criminal_record": ["DM -4"]}
    always = {"training": 1, "commission": 2, "reenlistment": 7}
    rolls = {"special": [12], "special_event": [2], "trial": [4]}
    second = steps(life(f"Police,{career}", answers, always, terms=2, **rolls), "enlistment")[1]
    assert (second.career, dict(second.modifiers).get("criminal record", 0)) == (career, dm)


def test_a_prisoner_who_dies_is_not_released():
    more = {"options": {"world": "A78899C-C"}, "trial": [2], "sentence": [2]}
    character = special("PI", 1, upp="177777", aging=[2], aging_crisis=[2], **more)
    assert (character.fate, character.age, steps(character, "release")) == ("dead", 34, [])


def test_a_career_that_ends_in_the_first_round_has_no_second():
    character = special("PI", 4, hero=[5], survival=[12, 2])
    assert [e.age for e in steps(character, "survival")] == [18, 19]


def test_prison_cuts_short_a_house_rogues_busy_year():
    text = (book_of("underworld").folder / "careers.toml").read_text(encoding="utf-8")
    pack = parse_pack(text.replace('"Big Score", "Patron"', '"Hero", "Patron"').encode(), "mine")
    rolls = {"special": [12, 12], "special_event": [5, 1], "hero": [5], "trial": [2]}
    character = life("Rogue", options={"packs": [pack]}, **rolls)
    assert [e.age for e in steps(character, "survival")] == [18, 19, 21, 22]


def test_a_whistleblowing_hero_is_not_disciplined():
    assert postings(corrupt("Blow The Whistle", 5, hero=[1]))[1] == "Beat Cop"


def test_a_rigged_trial_can_still_bring_years():
    assert corrupt("Join The Party", 1, trial=[2]).facts["prison"] == 1


@pytest.mark.parametrize(
    ("assignment", "upp", "moves"),
    [(5, "777777", False), (7, "777777", True), (7, "778877", False)],
)
def test_the_sensible_player_leaves_work_that_needs_six_to_survive(assignment, upp, moves):
    character = life("Rogue", upp=upp, assignment=[assignment], change=[9])
    assert len(steps(character, "assignment")) == 1 + moves


@pytest.mark.parametrize(
    ("career", "natural", "trades"), [("Rogue", 4, False), ("Rogue", 3, True), ("PI", 3, True)]
)
def test_the_sensible_player_spends_a_patron_on_a_job_or_a_year(career, natural, trades):
    character = life(career, special=[12, 12], special_event=[6, 1], trial=[natural])
    assert bool(steps(character, "patron")) == trades


def test_the_sensible_player_serves_any_sentence():
    character = special("PI", 1, options={"world": "A78899C-C"}, trial=[2], sentence=[6])
    assert (character.fate, character.age) == ("alive", 79)


def planned(terms, careers, **rolls):
    """A life left to the sensible player, who plans this many terms."""
    book = rulebook("underworld", upp="777777")
    always = {step: given for step, given in QUIET.items() if step != "second_career"}
    life = book.generator.life
    with scripted(life, rolls, {"career": careers}, always, automatic=True):
        life.terms_planned = terms
        book.generator.live()
    return life.pc


def test_the_sensible_player_plans_by_age():
    pc = planned(2, ["PI", "Rogue"], survival=[2])
    assert (pc.age, [service.years for service in pc.careers]) == (27, [1, 8])


@pytest.mark.parametrize(("years", "careers"), [(15, ["PI", "Rogue"]), (16, ["PI"])])
def test_the_sensible_player_starts_no_career_from_34(years, careers):
    pc = planned(8, careers, survival=[12] * (years - 1) + [2])
    assert [service.name for service in pc.careers] == careers


@pytest.mark.parametrize(("die", "resumes"), [(1, True), (2, False)])
def test_the_sensible_player_gives_up_crime_if_released_from_34(die, resumes):
    rolls = {"special": [2] * 13 + [12], "special_event": [1], "trial": [3], "sentence": [die]}
    assert (planned(8, ["Rogue"], **rolls).careers[0].years > 14) == resumes


@pytest.mark.parametrize(("want", "career"), [("rank>=4", "Police"), ("Pilot-2", "Classic career")])
def test_a_search_turns_to_classic_only_for_what_the_three_services_lack(want, career):
    book = rulebook("underworld", want=[want])
    lives = [book.play(1, index) for index in range(40)]
    picks = [[i.value for i in each.record.inputs if i.name == "career"] for each in lives]
    assert {each[0] for each in picks} == {career}
    assert any("Classic career" in each for each in picks) == (career == "Classic career")
