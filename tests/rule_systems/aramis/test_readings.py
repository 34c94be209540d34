"""Where the article can be read two ways, and how the automatic player behaves."""

import pytest

from aramis_lives import Life
from lifepath.api.options import rulebook

EXISTS_FROM = {
    **dict.fromkeys(["ATV", "Helicopter", "Jet-driven Fixed Wing", "Auto Rifle"], 6),
    **dict.fromkeys(["Hovercraft", "Vacc Suit", "Body Pistol", "Pilot"], 7),
    **dict.fromkeys(["Air/Raft", "Grav Vehicle", "Gravitics", "Laser Carbine"], 8),
    "Computer": 5,
    "Laser Rifle": 9,
    "Grav Belt": 12,
    "Battle Dress": 13,
}


@pytest.mark.parametrize("policy", ["sensible", "random"])
def test_nobody_holds_a_skill_at_a_tech_level_where_it_does_not_exist(policy):
    book, held = rulebook("aramis", policy=policy), set()
    for index in range(200):
        for name, levels in book.play(7, index).extra["tech_levels"].items():
            assert min(levels) >= EXISTS_FROM.get(name, 0), (index, name)
            held.add(name)
    assert held > {"Grav Vehicle", "Gravitics", "Laser Rifle"}


def flyer(rolls=None, answers=None, world="Vanejen", **options):
    return Life(rolls, answers, career="Flyer", world=world, **options)


def test_a_skill_beyond_the_world_needs_a_soc_check():
    grav = {"cascade": ["Grav Vehicle"]}
    assert flyer({"offworld_teacher": [7]}, grav).tech == {"Grav Vehicle": [8]}
    refused = flyer({"offworld_teacher": [8]}, grav)
    assert refused.offered("local_skill") == [["Lighter-than-air Craft", "Prop-driven Fixed Wing"]]
    assert list(refused.tech.values()) == [[5]]
    assert flyer(None, grav, rules={"tech_vetting": "off"}).tech == {"Grav Vehicle": [5]}


def test_the_automatic_player_flies_what_the_world_can_build():
    book = rulebook("aramis", career="Flyer", world="Vanejen", terms=1)
    wanted = {e.what for n in range(30) for e in book.play(1, n).events if e.step == "automatic"}
    assert "Prop-driven Fixed Wing-1" in wanted
    assert not [each for each in wanted if each and each.startswith(("Grav", "Jet", "Heli"))]


@pytest.mark.parametrize(("employer", "medals"), [("Local Company", 0), ("Imperial Government", 1)])
def test_the_employer_decides_whether_a_flyer_is_military(employer, medals):
    life = flyer({"survival": [12]}, {"employer": [employer]}, "Aramis")
    assert len(life.throws("heroism")) == len(life.offered("poltroonery")) == medals


def test_a_company_pilot_has_the_civilians_second_throw():
    assert (
        flyer({"survival": [2], "second_survival": [12]}, None, "Pysadi").last.ended == "dismissed"
    )


def test_a_commission_open_only_to_the_military_is_served_in_uniform():
    answers = {"direct_commission": ["yes"]}
    life = flyer({"direct_commission": [12]}, answers, "Aramis", upp="77777B")
    assert (life.last.employer, life.offered("employer")) == ("Imperial Government", [])


def test_a_second_discharge_needs_three_more_points():
    rolls = {"survival": [2, 2], "injured": [1, 3], "injury": [6, 1], "recovery": [1, 1]}
    c = Life(rolls, career="Marines,Army", terms=2).c
    assert [each.ended for each in c.careers] == ["disabled", "injured"]


def test_a_poltroon_is_two_worse_at_enlisted_promotion():
    coward = {"poltroonery": ["yes"]}
    assert Life(None, coward, career="Navy").dms("enlisted") == [2] * 4
    lenient = Life(None, coward, career="Navy", rules={"poltroon_stripes": "off"})
    assert lenient.dms("enlisted") == [0] * 4


def drafted(first, die, **options):
    rolls = {"reenlistment": [2], "draft": [die]}
    return Life(rolls, None, {"station": 1}, career=f"{first},Draft", terms=2, **options)


def test_the_draft_is_open_after_a_career():
    c = drafted("Rogue", 5).c
    assert [each.name for each in c.careers] == ["Rogue", "Navy"]
    assert (c.careers[1].drafted, c.homeworld) == (True, "Natoko")


def test_no_service_drafts_its_own_veteran():
    life = drafted("Navy", 5)
    assert life.events("draft")[0].outcome == "served"
    assert life.last.name != "Navy"


def test_a_draft_that_is_asked_for_is_tried_once_or_said_to_be_closed():
    once = Life({"draft": [5], "station": [6], "reenlistment": [2]}, career="Draft", terms=2)
    assert len(once.events("volunteer")) == 1
    rolls = {"call_up": [6], "draft": [1], "enlistment": [2]}
    spent = Life(rolls, career="Rogue,Draft", upp="777775")
    assert [each.outcome for each in spent.events("volunteer")] == ["closed"]


def test_the_automatic_player_does_not_serve_on_with_a_physical_score_of_1():
    life = Life(career="Navy", upp="717777", terms=None)
    asked = [q for q in life.script.questions if q.name in ("reenlist", "another_career")]
    assert [q.options[q.suggested].name for q in asked] == ["leave", "no"]


def test_the_automatic_player_takes_the_free_pick():
    rolls = {"skill": [7], "fifth_check": [2], "fifth": [1]}
    life = Life(rolls, {"skill_table": ["Fifth Table"]}, career="Navy")
    assert life.offered("fifth_pick") and not life.throws("fifth_table")


def test_the_automatic_player_spends_disability_rolls_on_cash():
    rolls = {"survival": [8, 8, 8, 2], "injured": [1], "injury": [6], "recovery": [1]}
    life = Life(rolls, None, {"muster": None}, career="Marines", terms=4)
    assert len(life.throws("muster_cash")) == 6  # of eight rolls


@pytest.mark.parametrize("words", ["never work again", "too busy to study", "was all routine"])
def test_no_line_denies_what_may_follow_it(words):
    phrases = rulebook("aramis").narrator.phrases
    steps = ("second_survival", "skill.", "special")
    lines = [line for key, each in phrases.items() if key.startswith(steps) for line in each]
    assert lines and not [line for line in lines if words in line]


def tl_2_natives(career, **options):
    book = rulebook("aramis", world="Mire C867565-2", career=career, terms=4, **options)
    return [book.play(3, index) for index in range(80)]


def test_a_tl_2_world_teaches_neither_spotting_nor_demolitions():
    events = [event for each in tl_2_natives("Sailor") for event in each.events]
    assert {e.what for e in events if e.outcome == "untaught"} >= {
        "Forward Observer",
        "Demolitions",
    }


@pytest.mark.parametrize("vetting", ["on", "off"])
def test_a_benefit_beyond_the_world_is_said_to_be_imported_once(vetting):
    lives = tl_2_natives("Hunter", rules={"tech_vetting": vetting})
    owners = [each for each in lives if "Safari Ship" in each.benefits]
    assert owners
    for each in owners:
        told = [event.what for event in each.events if event.step == "offworld_benefit"]
        assert told.count("Safari Ship") == (vetting == "on")
