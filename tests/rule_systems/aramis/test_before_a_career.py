"""Schools, the draft, direct commissions and what each world offers."""

import pytest

from aramis_lives import Life

PASS = {"admission": 12, "graduation": 12, "honors": 2, "education": 1, "coursework": 1}


def student(schools, rolls=None, answers=None, always=None, **options):
    answers = {"school": schools[:1], "further_school": schools[1:], **(answers or {})}
    return Life(rolls, answers, PASS | (always or {}), **{"career": "Other", **options})


def test_each_world_offers_its_own_schools():
    for world in ("Pysadi", "Natoko", "Patinir"):
        assert not Life(world=world).offered("school")
    first = ["College", "Naval Academy", "Military Academy"]
    first += ["Tukera Merchant Academy", "Naasirka Merchant Academy"]
    assert Life(upp="777778").offered("school") == [["none", *first]]
    assert Life(upp="777775").offered("school") == [["none", first[0], *first[3:]]]
    vanejen = student(["College"], {"honors": [12]}, world="Vanejen")
    assert vanejen.offered("school") == [["none", "College"]]
    assert vanejen.offered("further_school") == [["none", "Medical School"]]
    assert not vanejen.offered("officer_course")
    assert student(["College"]).offered("further_school") == [["none", "Graduate School"]]


def test_a_refusal_costs_nothing_and_allows_no_other_school():
    life = student(["College"], {"admission": [8]})
    assert (life.c.age, len(life.offered("school")), life.offered("further_school")) == (22, 1, [])


@pytest.mark.parametrize(
    ("upp", "die", "honors", "edu"),
    [("777777", 1, 9, 8), ("777777", 6, 8, 11), ("777977", 6, 8, 12), ("777777", 1, 10, 10)]
    + [("7777A7", 3, 9, 12), ("7777C7", 6, 12, 15)],
)
def test_college_raises_edu_and_gives_a_degree(upp, die, honors, edu):
    c = student(["College"], {"education": [die], "honors": [honors]}, upp=upp).c
    assert (c.characteristics["EDU"], c.age, c.facts["degrees"]) == (edu, 26, 1)


def test_a_failed_course_costs_a_year_and_shortens_the_first_term():
    life = student(["College"], {"graduation": [6]}, terms=2)
    assert (life.c.age, life.last.years, "degree" in life.c.particulars) == (26, 7, False)


@pytest.mark.parametrize(("course", "services"), [("OTC", ["Army", "Marines"]), ("NOTC", ["Navy"])])
def test_an_officer_course_gives_a_commission_on_8(course, services):
    answers = {"officer_course": [course]}
    life = student(["College"], {"officer_course": [8]}, answers)
    assert life.last.name in services
    assert (life.last.rank, life.throws("enlistment"), life.throws("commission")) == (1, [], [])
    assert student(["College"], {"officer_course": [7]}, answers).last.name == "Other"


def test_naval_academy_and_flight_school():
    rolls = {"coursework": [4, 3, 4, 4, 3, 3]}
    life = student(["Naval Academy", "Flight School"], rolls, upp="777778")
    assert life.c.skills == {"Engineering": 1, "Pilot": 2, "Vacc Suit": 1}
    assert (life.last.title, life.c.age, life.targets("admission")) == ("Ensign", 27, [10, 9])
    honors = student(["Naval Academy", "Flight School"], {"honors": [9]}, upp="777778")
    assert honors.targets("admission") == [10]


def test_the_military_academy_teaches_and_commissions():
    life = student(["Military Academy"], {"coursework": [4, 4, 4, 4, 4, 4]})
    taught = {"Combat Rifleman", "Tactics", "Leader", "Admin", "Heavy Weapons", "Computer"}
    assert set(life.c.skills) == taught | {"Forward Observer", "Rifle", "SMG"}
    assert (life.last.name, life.last.rank) == ("Army", 1)


@pytest.mark.parametrize(
    ("school", "service"),
    [("Naval Academy", "Navy"), ("Military Academy", "Army"), ("Tukera Merchant Academy", "Army")],
)
def test_academy_dropouts_are_drafted(school, service):
    life = student([school], {"graduation": [8]}, always={"sponsor": 12}, upp="777778")
    assert (life.last.name, life.last.drafted, life.last.rank) == (service, True, 0)


def test_medical_school_gives_medical_skill_and_rank_2():
    life = student(
        ["College", "Medical School"], {"honors": [12, 10]}, {"take_commission": ["Navy"]}
    )
    assert life.c.skills == {"Admin": 1, "Computer": 1, "Medical": 4}
    assert (life.c.characteristics["EDU"], life.last.rank, life.c.age) == (11, 2, 30)
    assert life.offered("take_commission") == [["Navy", "Army", "Scout", "Merchant", "none"]]


@pytest.mark.parametrize("line", ["Tukera", "Naasirka"])
def test_a_merchant_academy_needs_a_sponsor_and_leads_into_its_line(line):
    school = [f"{line} Merchant Academy"]
    assert not student(school, {"sponsor": [5]}).throws("admission")  # +3 for STR and INT
    rolls = {"sponsor": [6], "coursework": [4, 3, 6], "course": [3, 3]}
    life = student(school, rolls, {"department": ["Deck"]})
    assert (life.last.employer, life.last.rank, life.c.skills) == (line, 1, {"Pilot": 2})


@pytest.mark.parametrize(
    ("intelligence", "dms"),
    [("8", [0, 0, 0]), ("9", [1, 0, 0]), ("A", [1, 1, 0]), ("B", [1, 1, 1])],
)
def test_int_helps_each_throw_of_graduate_school(intelligence, dms):
    life = student(["College", "Graduate School"], upp=f"777{intelligence}77")
    thrown = [life.throws(step)[1] for step in ("admission", "graduation", "honors")]
    assert [(each.target, each.dm) for each in thrown] == list(zip([7, 7, 10], dms, strict=True))


@pytest.mark.parametrize(
    ("rolls", "edu", "age"),
    [({"honors": [2, 9]}, 9, 28), ({"honors": [2, 10]}, 10, 28), ({"graduation": [12, 6]}, 8, 27)],
)
def test_graduate_school_raises_edu_and_honors_raise_it_more(rolls, edu, age):
    c = student(["College", "Graduate School"], rolls).c
    assert (c.characteristics["EDU"], c.age) == (edu, age)


def volunteer(rolls, answers=None, world="Pysadi", **options):
    return Life(rolls, {"volunteer": ["yes"], **(answers or {})}, world=world, **options)


@pytest.mark.parametrize("world", ["Pysadi", "Vanejen", "Natoko", "Patinir", "Aramis"])
def test_anyone_may_volunteer_and_move(world):
    c = volunteer({"draft": [6], "station": [1]}, world=world).c
    assert (c.birthworld, c.homeworld, c.careers[0].drafted) == (world, "Natoko", True)


def test_soc_5_or_less_risks_the_mandatory_draft():
    assert Life({"call_up": [6], "draft": [6], "station": [2]}, upp="777775").last.drafted
    assert not Life({"call_up": [5]}, upp="777775", career="Other").last.drafted
    assert not Life(upp="777776").throws("call_up")


@pytest.mark.parametrize(
    ("die", "service", "natoko"),
    [(3, "Army", 1), (4, "Marines", 2), (5, "Navy", 2), (6, "Scout", 1)],
)
def test_the_draft_throws_for_a_service_and_then_a_station(die, service, natoko):
    lives = [volunteer({"draft": [die], "station": [face]}) for face in range(1, 7)]
    assert {life.last.name for life in lives} == {service}
    assert [life.c.homeworld for life in lives] == ["Natoko"] * natoko + ["Aramis"] * (6 - natoko)
    assert not lives[0].throws("commission")


def test_rejects_enlist_freely_and_a_soc_check_allows_plus_one():
    life = volunteer({"draft": [2]}, {"career": ["Other"]})
    assert (life.dms("enlistment"), "Draft" in life.offered("career")[0]) == ([0], False)
    rolls = {"draft_standing": [7], "draft": [2], "station": [6]}
    assert volunteer(rolls, {"draft_plus_one": ["yes"]}).last.name == "Army"
    rolls["draft"] = [4]
    assert volunteer(rolls, {"draft_plus_one": ["no"]}).last.name == "Marines"


def test_the_draft_may_follow_refusals():
    rolls = {"enlistment": [2], "draft": [6], "station": [2]}
    assert Life(rolls, {"career": ["Navy", "Draft"]}).last.name == "Scout"


DIRECT = {"direct_commission": ["yes"]}


def test_a_direct_commission_replaces_the_enlistment_and_commission_throws():
    life = Life({"direct_commission": [12]}, DIRECT, upp="77777B", career="Navy")
    assert (life.last.rank, life.throws("enlistment"), life.throws("commission")) == (1, [], [])
    assert (len(life.throws("promotion")), len(life.throws("training"))) == (1, 1)
    missed = Life({"direct_commission": [11]}, DIRECT, upp="77777B", career="Navy,Other")
    assert [each.name for each in missed.c.careers] == ["Other"]
    both = student(["College"], {"direct_commission": [11]}, DIRECT, upp="77777B", career="Navy")
    assert (both.dms("direct_commission"), both.last.rank) == ([2], 1)


@pytest.mark.parametrize(
    ("upp", "career", "offered"),
    [
        ("77779B", "Navy", True),
        ("7777AA", "Navy", False),
        ("77779B", "Diplomat", False),
        ("7777AB", "Diplomat", True),
        ("7777AB", "Scout", False),
    ],
)
def test_only_the_qualified_may_ask_for_a_direct_commission(upp, career, offered):
    assert bool(Life(upp=upp, career=career).offered("direct_commission")) == offered


@pytest.mark.parametrize(("terms", "rank"), [(1, 1), (3, 3)])
def test_a_career_change_keeps_all_but_one_rank(terms, rank):
    life = Life(
        {
            "commission": [12],
            "promotion": [12] * terms,
            "reenlistment": [11] * (terms - 1) + [2],
            "direct_commission": [12],
        },
        {"direct_commission": ["no", "yes"]},
        upp="77777B",
        career="Navy,Army",
        terms=terms + 1,
    )
    assert [each.rank for each in life.c.careers] == [terms + 1, rank]
    assert (life.dms("direct_commission"), life.c.skills["SMG"]) == ([1], 1)


def test_a_closed_career_is_refused_in_words():
    life = Life(world="Natoko", career="Pirate,Merchant", answers={"employer": ["Tukera"]})
    assert "does not recruit on Natoko" in life.events("enlistment")[0].text
    assert (life.last.name, life.last.employer) == ("Merchant", "Tukera")


def test_a_belter_starts_at_18():
    assert Life({"survival": [8]}, career="Belter").c.age == 22


def test_vanejens_feudal_army_enlists_at_plus_one_and_trains_at_its_own_tech_level():
    life = Life(world="Vanejen", career="Army")
    assert (life.dms("enlistment"), life.tech) == ([3 + 1], {"Rifle": [5]})
    assert Life(career="Army").dms("enlistment") == [3]
    assert Life(world="Vanejen", career="Marines").dms("enlistment") == [0]
