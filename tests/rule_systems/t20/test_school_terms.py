"""The small print of the schools: whom each serves, what it demands, and what it leaves behind."""

import pytest

HONORS = {"honors": 20}
OTC = {"otc": [20]}
OFFICER = {"assignment": [20], "commission": [20], "promotion": [20]}
CHANGED = """
[t20.careers.Marines]
requires = { STR = 15 }
assignments = [{ name = "Drill", promotion = 10 }]
reenlistment = 5
officers = 2
mishaps = "standard"
mustering = "standard"
cash = [1, 2, 3, 4, 5, 6]
benefits = ["", "", "", "", "", ""]
"""


def bonuses(lived, name):
    return [dict(event.modifiers).get(name) for event in lived.at("promotion")]


@pytest.mark.parametrize(
    ("service", "academy"),
    [
        ("Army", "Military Academy"),
        ("Sailor", "Military Academy"),
        ("Flyer", "COACC Academy"),
        ("Navy", "Naval Academy"),
        ("Marines", "Naval Academy"),
        ("Merchant", "Merchant Academy"),
    ],
)
def test_each_otc_may_wait_for_its_own_academy(life, service, academy):
    lived = life("Bachelor's", OTC, {"otc": [service], "career": [service]})
    assert lived.offered("career") == [[academy, service]]


def test_an_otc_dropout_cannot_wait(life):
    lived = life("Bachelor's", OTC | {"graduation": [1]}, {"otc": ["Navy"]})
    assert (lived.offered("career"), lived.careers[0].name) == ([], "Navy")


@pytest.mark.parametrize(
    ("academy", "service"),
    [("COACC Academy", "Flyer"), ("Military Academy", "Army"), ("Naval Academy", "Navy")],
)
def test_academy_honors_add_1_to_promotion(life, academy, service):
    lived = life(f"{academy},{service}", always=HONORS, scores={"EDU": 12}, terms=3)
    assert bonuses(lived, f"{academy} honors") == [1, 1, 1]


@pytest.mark.parametrize(
    ("career", "colleges"),
    [
        *[
            (career, ["Command College", "Staff College"])
            for career in ("Army", "Flyer", "Merchant", "Navy", "Sailor")
        ],
        ("Marines", ["Command College"]),
        ("Mercenary", []),
        ("Law Enforcer", []),
    ],
)
def test_each_college_takes_only_its_own_services(life, career, colleges):
    offered = life(career, OFFICER, terms=2).offered("college")
    assert offered == ([[*colleges, "none"]] if colleges else [])


@pytest.mark.parametrize("college", ["Command College", "Staff College"])
@pytest.mark.parametrize("face", [1, 20])
def test_a_college_is_followed_by_one_term_owed(life, college, face):
    lived = life(f"Navy,{college}", OFFICER | {"graduation": [face]}, terms=3)
    assert [(e.what, e.amount) for e in lived.told("obligation.owed")] == [("Navy", 1)]
    assert len(lived.at("promotion")) == (2 if face == 1 else 3)


def test_no_college_once_the_years_are_used(life):
    rolls = {"assignment": [20], "commission": [20], "reenlistment": [19] * 6 + [20]}
    lived = life("Navy", rolls, terms=7)
    assert (lived.terms, len(lived.offered("college"))) == (8, 6)


@pytest.mark.parametrize("path", ["Bachelor's,Master's", "Bachelor's,Master's,Doctorate"])
def test_honors_in_a_higher_degree_open_medical_school(life, path):
    lived = life(f"{path},Medical School", {"honors": [1] * path.count(",") + [20]})
    assert lived.noted("school") == ["Medical School"]


@pytest.mark.parametrize(
    ("school", "ability", "least"),
    [
        ("COACC Academy", "CON", 10),
        ("Merchant Academy", "INT", 9),
        ("Military Academy", "CON", 10),
        ("Naval Academy", "INT", 11),
        ("Performing Arts Academy", "CHA", 11),
        ("Sporting Academy", "CON", 14),
        ("Reservist Training", "CON", 8),
    ],
)
def test_a_school_demands_what_its_career_demands(life, school, ability, least):
    for score in (least - 1, least):
        lived = life(f"{school},Traveller", scores={ability: score})
        assert bool(lived.told("admission.closed")) == (score < least)


@pytest.mark.parametrize(("strength", "schools"), [(14, 1), (15, 2)])
def test_flight_school_demands_what_the_chosen_service_demands(life, strength, schools):
    lived = life("Naval Academy,Flight School,Marines", scores={"STR": strength}, pack=CHANGED)
    assert len(lived.noted("school")) == schools


def test_a_washout_loses_one_year(life):
    lived = life("COACC Academy,Flight School", {"graduation": [20, 1]})
    assert lived.at("assignment")[0].age == 18 + 2 + 1


def test_an_academys_free_admission_ends_with_the_first_term(life):
    rolls = {"honors": [20, 20], "promotion": [20]}
    answers = {"service": ["Army"], "career": ["Army"], "college": ["Command College"]}
    lived = life("Military Academy", rolls, answers, terms=2)
    assert len(lived.at("admission", "Command College")) == 1


def test_the_sporting_academy_offers_five_sports(life):
    lived = life("Sporting Academy", scores={"CON": 14})
    assert lived.offered("skill") == [["Climb", "Jump", "Ride", "Swim", "Tumble"]]


@pytest.mark.parametrize(
    ("field", "letters"),
    [("Law", "MA"), ("Physics", "MSc"), ("Mining Studies", "M.Eng"), ("Physics Teaching", "M.Ed")],
)
def test_each_higher_degree_has_its_letters(life, field, letters):
    lived = life("Bachelor's,Master's,Doctorate", answers={"field": [field]})
    assert [degree.split()[0] for degree in lived.noted("degree")[1:]] == [letters, "Ph.D."]


def test_an_academy_dropouts_honors_give_no_commission(life):
    rolls = {"honors": [20], "graduation": [20, 1]}
    assert life("Bachelor's,Military Academy,Army", rolls).careers[0].rank == 0


def test_the_fast_track_does_nothing_for_an_officer(life):
    lived = life("Reservist,Military Academy,Army", {"honors": [20]})
    assert bonuses(lived, "Reservist Training honors") == [None]
