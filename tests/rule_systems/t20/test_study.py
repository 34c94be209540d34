"""The educational path, with the figures typed in from the chapter."""

import pytest

HONORS = {"honors": 20}
OTC = {"otc": [20]}
ADMIN = "P/Administration"
STAY = {"reenlist": ["stay"]}
OFFICER = {"assignment": [20], "commission": [20], "promotion": [20]}
FIT = {"CON": 14}  # the stand-in Athlete's requirement


def dms(lived, step):
    return [event.dm for event in lived.at(step)]


def served(lived):
    return [(career.name, career.terms, career.rank) for career in lived.careers]


def years(lived):
    """Years of study."""
    return lived.age - 18 - 4 * lived.terms


def refused(lived):
    return [event.career for event in lived.told("admission.ineligible")]


def test_worked_example_a_failed_bachelors(life):
    rolls = {"admission": [12], "graduation": [8]}
    lived = life("Bachelor's", rolls, scores={"INT": 12, "EDU": 10})
    assert [(e.target, e.dm) for e in lived.at("admission") + lived.at("graduation")] == [
        (12, 1)
    ] * 2
    assert (lived.xp, lived.level, lived.age) == (1500, 2, 20)


def test_a_course_checks_admission_then_success_then_honors(life):
    thrown = [throw.step for throw in life("Bachelor's").script.throws]
    assert thrown == ["admission", "graduation", "honors"]


def test_a_refusal_costs_no_time_and_stands_until_time_passes(life):
    answers = {"career": ["Rogue", "Bachelor's"], "go_on": ["continue"]}
    lived = life("Bachelor's", {"admission": [1]}, answers)
    assert "Bachelor's" not in lived.offered("career")[0]
    assert lived.at("assignment")[0].age == 18
    assert len(lived.noted("degree")) == 1


def test_failure_gives_half_the_xp_if_any_and_nothing_else(life):
    student, apprentice = (
        life(s, {"graduation": [1]}) for s in ("Bachelor's", "Technical College")
    )
    assert (student.xp, student.characteristics["EDU"], student.noted("degree")) == (1500, 11, [])
    assert (apprentice.xp, apprentice.skills, apprentice.age) == (0, {}, 19)
    assert life("Technical College").xp == 0


def test_only_graduates_try_for_honors_and_need_both_checks(life):
    assert not life("Bachelor's", {"graduation": [1]}).at("honors")
    for faces, leader in (([20, 20], 3), ([20, 1], 2), ([1], 2)):
        assert life("Military Academy,Army", {"honors": faces}).skills["Leader"] == leader


def test_every_check_uses_the_scores_held_on_entry(life):
    lived = life("Bachelor's,Master's", scores={"EDU": 8, "INT": 15})
    assert [(e.target, e.dm) for e in lived.at("honors")] == [(20, 2), (20, 2)]


def test_levels_and_aging_follow_a_course(life):
    lived = life("Traveller,Bachelor's", answers={"reenlist": ["stay"] * 4})
    assert (lived.age, lived.level, lived.characteristics["STR"]) == (42, 7, 10)


def test_degrees_follow_in_one_field_and_titles_may_narrow(life):
    answers = {"field": ["Physics"], "title": ["Physics", "Astrophysics"]}
    lived = life("Bachelor's,Master's,Doctorate", answers=answers)
    assert lived.noted("degree") == ["BSc Physics", "MSc Physics", "Ph.D. Astrophysics"]
    assert refused(life("Master's,Bachelor's,Doctorate")) == ["Master's", "Doctorate"]


def test_edu_12_allows_a_bachelors_in_three_years(life):
    assert [life("Bachelor's", scores={"EDU": edu}).age for edu in (11, 12)] == [22, 21]
    assert life("Bachelor's", answers={"short_course": ["no"]}, scores={"EDU": 12}).age == 22
    assert life("Bachelor's", {"graduation": [1]}, scores={"EDU": 12}).age == 20


@pytest.mark.parametrize(
    ("path", "xp", "edu", "age", "honors_xp", "failed_xp", "failed_age"),
    [
        ("Bachelor's", 3000, 12, 22, 4000, 1500, 20),
        ("Bachelor's,Master's", 4500, 14, 24, 5000, 3750, 23),
        ("Bachelor's,Master's,Doctorate", 6000, 16, 26, 6500, 5250, 25),
    ],
)
def test_each_degree_gives_its_printed_xp_edu_and_years(
    life, path, xp, edu, age, honors_xp, failed_xp, failed_age
):
    earlier = path.count(",")
    passed = life(path)
    assert (passed.xp, passed.characteristics["EDU"], passed.age) == (xp, edu, age)
    honored = life(path, {"honors": [1] * earlier + [20]})
    assert (honored.xp, honored.characteristics["EDU"]) == (honors_xp, edu + 1)
    failed = life(path, {"graduation": [20] * earlier + [1]})
    assert (failed.xp, failed.age) == (failed_xp, failed_age)
    assert life(path, scores={"EDU": 17}).characteristics["EDU"] == 17


def test_a_degrees_letters_follow_its_field(life):
    fields = ["Law", "Mining Studies", "History Teaching"]
    lived = life("Bachelor's,Bachelor's,Bachelor's", answers={"field": fields})
    assert lived.noted("degree") == ["BA Law", "B.Eng Mining Studies", "B.Ed History Teaching"]
    doctor = life("Bachelor's,Master's,Doctorate", answers={"field": ["Medicine"]})
    assert (doctor.noted("degree")[-1], doctor.noted("qualification")) == (
        "M.D. Medicine",
        ["Physician"],
    )
    assert not life("Bachelor's", answers={"field": ["Medicine"]}).noted("qualification")


@pytest.mark.parametrize(
    ("switch", "career", "degrees"),
    [("off", "Academic", 3), ("on", "Rogue", 3), ("on", "Academic", 5)],
)
def test_the_switch_gives_academics_further_masters(life, switch, career, degrees):
    path = f"Bachelor's,{career},Master's,Master's,Doctorate,Doctorate,Doctorate"
    assert len(life(path, rules={"academic_masters": switch}).noted("degree")) == degrees


def test_otc_takes_one_application_and_a_refusal_changes_nothing(life):
    lived = life("Bachelor's,Master's", {"otc": [1]}, {"otc": ["Navy"]})
    assert lived.offered("otc") == [
        ["Army", "Flyer", "Marines", "Navy", "Merchant", "Sailor", "none"]
    ]
    assert (len(lived.noted("degree")), lived.careers) == (2, [])


@pytest.mark.parametrize(
    ("service", "ability", "dc", "rank"),
    [
        ("Army", "STR", 10, 1),
        ("Flyer", "DEX", 12, 1),
        ("Marines", "INT", 12, 1),
        ("Navy", "INT", 12, 1),
        ("Merchant", "INT", 10, 2),
        ("Sailor", "EDU", 12, 1),
    ],
)
def test_otc_checks_the_services_ability_and_gives_a_commission(life, service, ability, dc, rank):
    lived = life(f"OTC,{service}", {"otc": [dc - 2]}, scores={ability: 14})
    assert [(e.target, e.modifiers) for e in lived.at("otc")] == [(dc, ((ability, 2),))]
    assert (served(lived), lived.xp) == ([(service, 1, rank)], 3000 + 1000 + 4000)


def test_an_otc_dropout_serves_enlisted_whatever_the_requirements(life):
    lived = life("OTC,Navy", OTC | {"graduation": [1]}, scores={"INT": 8})
    assert (served(lived), lived.xp) == ([("Navy", 1, 0)], 1500 + 5000)


def test_otc_service_waits_only_for_medicine_or_its_own_academy(life):
    answers = {"otc": ["Navy"], "career": ["Navy"]}
    assert life("Bachelor's", OTC, answers).offered("career") == [["Naval Academy", "Navy"]]
    honored = life("Bachelor's", OTC, answers, HONORS)
    assert honored.offered("career") == [["Medical School", "Naval Academy", "Navy"]]
    later = life("Bachelor's,Master's", OTC, {"otc": ["Navy"]})
    assert [note[0] for note in later.notes][1:] == ["Term 1 - Navy", "Study - Master's"]


def test_an_academy_takes_nobody_after_a_career_or_another_academy(life):
    assert life("Bachelor's,Naval Academy").noted("school") == ["Naval Academy"]
    for academy in ("COACC", "Merchant", "Military", "Naval"):
        assert refused(life(f"Rogue,{academy} Academy")) == [f"{academy} Academy"]
    assert refused(life("Military Academy,Naval Academy")) == ["Naval Academy"]
    assert life("Naval Academy,Rogue", scores={"INT": 10}).told("admission.closed")


def test_the_honors_bonus_lasts_the_whole_stay(life):
    lived = life("Military Academy,Army,Rogue,Army", answers=STAY, always=HONORS)
    bonuses = [dict(e.modifiers).get("Military Academy honors") for e in lived.at("promotion")]
    assert bonuses == [1, 1, None, None]


def test_no_school_lowers_a_rank(life):
    for school in ("Flight School", "Medical School"):
        assert (
            life(f"Naval Academy,{school},Navy", {"honors": [20, 20]}, scores={"EDU": 12})
            .careers[0]
            .rank
            == 2
        )


def test_flight_school_refuses_those_without_the_right_commission(life):
    for path in ("Military Academy", "Merchant Academy", "Bachelor's"):
        assert refused(life(f"{path},Flight School")) == ["Flight School"]
    assert refused(life("OTC,Flight School,Flyer", OTC)) == ["Flight School"]
    assert refused(life("COACC Academy,Flight School", {"graduation": [1]})) == ["Flight School"]


def test_obligations_overlap_and_a_washout_keeps_the_commission(life):
    assert served(life("Naval Academy,Flight School,Navy")) == [("Navy", 2, 1)]
    washout = {"graduation": [20, 1]}
    assert served(life("Naval Academy,Flight School,Marines", washout)) == [("Marines", 2, 1)]
    assert served(life("COACC Academy,Flight School", washout)) == [("Flyer", 1, 1)]


def test_command_college_may_come_before_a_first_term(life):
    assert life("Military Academy,Command College").at("admission", "Command College")
    for academy in ("Military Academy", "Naval Academy"):
        honored = life(f"{academy},Command College", always=HONORS, scores={"EDU": 12})
        assert not honored.at("admission", "Command College")
        assert "Command College" in honored.noted("school")
    assert refused(life("COACC Academy,Command College")) == ["Command College"]


def test_command_college_needs_a_promotion_to_o2_to_o5(life):
    rolls = {"assignment": [20], "commission": [20], "promotion": [1, 20, 1, 20, 20, 20, 20]}
    lived = life("Marines", rolls, terms=8, race="Vilani")
    assert lived.careers[0].rank == 6
    assert lived.offered("college") == [["Command College", "none"]] * 4


def test_a_failed_course_is_the_one_attendance(life):
    rolls = {"assignment": [20], "commission": [20], "graduation": [19]}
    lived = life("Marines,Command College", rolls, always={"promotion": 20}, terms=4)
    assert [event.age for event in lived.at("promotion")] == [18, 27, 31]
    assert (years(lived), lived.skills, lived.offered("college")) == (1, {}, [])


def test_command_college_gives_skills_and_a_bonus_to_promotion(life):
    lived = life("Marines,Command College,Rogue,Marines", OFFICER, STAY)
    assert (lived.skills, years(lived)) == ({"Leader": 2, ADMIN: 2}, 1)
    assert served(lived)[0] == ("Marines", 2, 2)
    bonuses = [dict(e.modifiers).get("Command College") for e in lived.at("promotion")]
    assert bonuses == [None, 1, None, 1]
    for faces, dm in (([1], 0), ([20, 20], 1)):
        led = life("Military Academy,Command College", {"honors": faces})
        assert led.at("graduation", "Command College")[0].dm == dm


def test_staff_college_gives_skills_and_a_bonus_and_may_be_repeated(life):
    answers = {"college": ["Staff College", "none", "Staff College"]}
    lived = life("Navy", {"assignment": [20], "commission": [20]}, answers, terms=4)
    assert (lived.skills, years(lived)) == ({"Liaison": 4, ADMIN: 4, "T/Computer": 2}, 2)
    bonuses = [dict(e.modifiers).get("Staff College") for e in lived.at("promotion")]
    assert bonuses == [None, 1, None, 1]
    assert not life("Marines", {"assignment": [20], "commission": [20]}, terms=2).offered("college")
    assert not life("Navy", terms=2).offered("college")
    failed = life(
        "Navy,Staff College", {"assignment": [20], "commission": [20], "graduation": [17]}, STAY
    )
    assert (failed.terms, len(failed.at("promotion")), years(failed)) == (2, 1, 1)


def test_medical_school_refuses_a_plain_bachelors_and_waits_for_owed_service(life):
    assert refused(life("Bachelor's,Medical School")) == ["Medical School"]
    after_coacc = life("Bachelor's,COACC,Medical School", always=HONORS)
    assert [note[0] for note in after_coacc.notes][2:] == [
        "Term 1 - Flyer",
        "Study - Medical School",
    ]
    failed = life("Military Academy,Medical School,Army", {"graduation": [20, 1]})
    assert (served(failed), years(failed)) == ([("Army", 1, 1)], 2 + 2)
    cadet = life("OTC,Medical School,Merchant", OTC, always=HONORS)
    assert (served(cadet), cadet.noted("qualification")) == ([("Merchant", 1, 2)], ["Physician"])


def test_medical_school_gives_skills_and_edu_in_four_years(life):
    passed = life("Bachelor's,Medical School", {"honors": [20, 1]})
    assert passed.skills == {ADMIN: 2, "T/Medical": 4}
    assert (passed.characteristics["EDU"], years(passed), passed.careers) == (14, 8, [])
    honored = life("Bachelor's,Medical School", always=HONORS)
    assert honored.skills == {ADMIN: 2, "T/Computer": 1, "T/Medical": 5}


def test_each_search_for_psionics_takes_a_year(life):
    rolls = {"search": [14, 15, 15, 15, 15], "institute": [10, 11, 11, 11], "psi": [12]}
    lived = life(",".join(["Psionics"] * 6), rolls | {"admission": [13, 13, 15]})
    assert dms(lived, "admission") == [1, 1, 0]
    assert (lived.age, lived.skills, lived.facts["psi"]) == (23, {"K/Psionics": 2}, 11)
    assert "Psionicist" in lived.noted("qualification")[0]
    assert refused(lived) == ["Psionics Institute"]
    assert lived.noted("stand-in")[0].endswith("PSI")


def test_natural_talent_needs_no_check(life):
    rolls = {"search": [15], "institute": [11], "psi": [3]}
    lived = life("Psionics", rolls, {"natural_talent": ["yes"]})
    assert (lived.at("admission"), lived.noted("feat")) == ([], ["Natural Talent"])
    assert (lived.skills, "unspent_feats" in lived.facts) == ({"K/Psionics": 2}, False)


def test_the_reserves_are_tried_once_before_anything_else(life):
    for earlier in ("Rogue", "Bachelor's", "Technical College"):
        assert refused(life(f"{earlier},Reservist")) == ["Reservist Training"]
    missed = life("Reservist,Psionics,Reservist", {"admission": [15], "search": [1]})
    assert (refused(missed), missed.age) == (["Reservist Training"], 19)
    assert life("Reservist,Rogue", scores={"CON": 7}).told("admission.closed")


def test_reservist_training_takes_two_years_and_gives_two_skills(life):
    answers = {"skill": ["Survival", "T/Medical"]}
    lived = life("Reservist,Rogue,Army", {"drill": [16]}, answers, scores={"CON": 8})
    assert (lived.skills, years(lived)) == ({"Survival": 2, "T/Medical": 2}, 2)
    assert [len(options) for options in lived.offered("skill")] == [7, 6]
    assert lived.noted("feat") == [
        "Weapon Proficiency (Marksman)",
        "Weapon Proficiency (Combat Rifleman)",
    ]
    assert lived.careers[-1].name == "Army"
    assert len(life("Reservist", {"drill": [14]}).noted("feat")) == 1
    assert not life("Reservist", answers={"try_honors": ["no"]}).at("honors")


def test_a_failed_reservist_gains_nothing_but_may_be_called_up(life):
    idle = life("Reservist,Army", {"graduation": [7], "call_up": [15]}, scores={"CON": 8})
    assert (idle.skills, idle.noted("feat"), idle.careers, idle.age) == ({}, [], [], 20)
    assert served(life("Reservist", {"graduation": [7], "call_up": [16]})) == [("Army", 1, 0)]


def test_the_fast_track_helps_a_reservists_first_term_only(life):
    lived = life("Reservist,Army", always=HONORS, terms=2)
    assert lived.careers[0].title == "E2"
    assert (dms(lived, "promotion"), dms(lived, "commission")) == ([2, 0], [2 - 2, 0])


def test_an_offered_rank_is_for_the_first_career_only(life):
    assert life("Technical College").careers == []
    assert life("Technical College,Rogue,Engineer").careers[1].title == "E1"
    declined = life("Sporting Academy,Athlete", answers={"take_rank": ["no"]}, scores=FIT)
    assert served(declined) == [("Athlete", 1, 0)]


def test_no_other_academy_may_come_first(life):
    for school in ("Performing Arts Academy", "Sporting Academy"):
        assert refused(life(f"Technical College,{school}", scores=FIT)) == [school]
        assert not refused(life(f"Reservist,Bachelor's,{school}", scores=FIT))


def test_the_coacc_academy_gives_its_printed_skills_and_feats(life):
    passed = life("COACC Academy,Flyer", answers={"feat": ["Vessel (Jet Aircraft)"]})
    assert passed.skills == {"Gunnery": 2, "Pilot": 3, "Survival": 1}
    assert passed.noted("feat") == [
        "Weapon Proficiency (Vehicular Weapons)",
        "Vessel (Jet Aircraft), counted as a starting feat",
    ]
    honored = life("COACC Academy,Flight School", {"honors": [20, 20]})
    assert (honored.skills["Pilot"], honored.skills["Leader"]) == (4 + 2, 1)
    assert not honored.at("admission", "Flight School")
    assert dms(honored, "promotion")[0] == 1 - 2


@pytest.mark.parametrize(
    ("school", "service", "length", "terms", "ranks", "commission"),
    [
        ("COACC Academy", "Flyer", 2, 1, (1, 1), False),
        ("Merchant Academy", "Merchant", 4, 2, (3, 4), True),
        ("Military Academy", "Army", 2, 1, (1, 1), False),
        ("Military Academy", "Sailor", 2, 1, (1, 1), False),
        ("Naval Academy", "Navy", 4, 2, (1, 2), False),
        ("Naval Academy", "Marines", 4, 2, (1, 2), False),
    ],
)
def test_each_academy_gives_its_rank_and_takes_its_time_and_service_owed(
    life, school, service, length, terms, ranks, commission
):
    path = f"{school},{service}"
    for always, rank in zip(({}, HONORS), ranks, strict=True):
        lived = life(path, always=always, scores={"EDU": 12})
        assert (served(lived), years(lived)) == ([(service, terms, rank)], length)
    failed = life(path, {"graduation": [1]})
    assert (served(failed), years(failed)) == ([(service, 1, 0)], length // 2)
    assert len(life(path, {"graduation": [1]}, terms=2).at("commission")) == 1 + commission


def test_flight_school_gives_skills_and_feats_by_service(life):
    navy = life("Naval Academy,Flight School,Navy", answers={"skill": ["T/Computer"]})
    assert navy.skills == {"Gunnery": 1, "Leader": 2, "Navigation": 1, "Pilot": 4, "T/Computer": 2}
    assert (years(navy), len(navy.noted("feat"))) == (5, 3)
    for service, starship in (("Navy", True), ("Marines", False)):
        answers = {"feat": ["Vessel (Ship's Boat)"]}
        lived = life(f"Naval Academy,Flight School,{service}", answers=answers)
        assert ("Vessel (Starship)" in lived.offered("feat")[1]) == starship
    honored = life("COACC Academy,Flight School", {"honors": [1, 20, 20]}, scores={"EDU": 16})
    assert (honored.skills["Pilot"], honored.skills["Leader"], honored.terms) == (3 + 3, 1, 2)


def test_the_merchant_academy_gives_its_printed_skills_and_feat(life):
    lived = life("Merchant Academy", answers={"skill": ["T/Medical"]}, always=HONORS)
    assert lived.skills == {"Broker": 2, "Leader": 2, ADMIN: 2, "T/Medical": 2, "Trader": 2}
    assert lived.noted("feat") == ["Crewmember"]
    assert "Leader" not in life("Merchant Academy").skills


def test_the_military_academy_gives_its_printed_skills(life):
    assert life("Military Academy,Army").skills == {"Leader": 2, "Liaison": 2, ADMIN: 2}


def test_the_naval_academy_gives_its_printed_skills_and_feats(life):
    answers = {"skill": ["T/Medical"], "feat": ["Vessel (Starship)"]}
    lived = life("Naval Academy,Navy", answers=answers, always=HONORS, scores={"EDU": 12})
    assert lived.skills == {"Leader": 4, "Pilot": 2, "T/Astrogation": 2, "T/Medical": 2}
    assert lived.noted("feat") == ["Vessel (Starship), counted as a starting feat"]


def test_a_performing_arts_graduates_audition_sets_the_starting_rank(life):
    path = "Performing Arts,Entertainer"
    for face, title in ((15, "E3"), (16, "O1")):
        lived = life(path, {"audition": [face]})
        assert (lived.careers[0].title, years(lived), lived.terms) == (title, 2, 1)
        assert sorted(lived.skills.values()) == [2, 4]
    honored = life(path, always=HONORS)
    assert (honored.careers[0].title, honored.characteristics["CHA"]) == ("O2", 12)
    assert life("Performing Arts", {"graduation": [1]}).age == 19


def test_the_sporting_academy_gives_skills_and_leads_to_athlete(life):
    path = "Sporting Academy,Athlete"
    lived = life(path, answers={"skill": ["Swim"]}, scores=FIT)
    assert lived.skills == {"P/Sports Professional": 1, "Swim": 3}
    assert (served(lived), years(lived)) == ([("Athlete", 2, 2)], 2)
    honored = life(path, answers={"ability": ["STR"]}, always=HONORS, scores=FIT)
    assert (served(honored), honored.characteristics["STR"]) == ([("Athlete", 2, 3)], 12)
    assert honored.offered("ability")[0] == ["STR", "DEX", "CON"]
    assert life("Sporting Academy", {"graduation": [1]}, scores=FIT).age == 19


def test_technical_college_gives_skills_and_an_enlisted_rank(life):
    path = "Technical College,Engineer"
    lived = life(path, answers={"skill": ["T/Mechanical", "K/Physics"]})
    assert lived.skills == {"K/Physics": 1, "T/Mechanical": 3}
    assert (lived.careers[0].title, lived.terms, years(lived)) == ("E3", 1, 2)
    honored = life(path, always=HONORS)
    assert (served(honored), honored.noted("feat")) == ([("Engineer", 2, 3)], ["Gearhead"])
    assert refused(life("Bachelor's,Technical College")) == ["Technical College"]
    assert not refused(life("Bachelor's,Technical College", {"graduation": [1]}))


@pytest.mark.parametrize(
    "later",
    [
        ["Flight School", "Command College"],
        ["Command College", "Flight School"],
    ],
)
def test_a_naval_graduate_with_honors_may_take_both_places_held_as_of_right(life, later):
    path = ",".join(["Naval Academy", *later, "Navy"])
    lived = life(path, {"honors": [20, 20]}, scores={"EDU": 12})
    assert lived.noted("school") == ["Naval Academy (honors)", *later]
    assert served(lived) == [("Navy", 2, 2)]
    assert [e.career for e in lived.at("admission")] == ["Naval Academy"]


@pytest.mark.parametrize(
    "path",
    [
        "OTC,Medical School,Naval Academy,Navy",
        "OTC,Naval Academy,Medical School,Navy",
        "OTC,Naval Academy,Command College,Navy",
    ],
)
def test_otc_service_is_put_off_only_once(life, path):
    def steps(**ask):
        lived = life(path, OTC, always=HONORS, **ask)
        return [note[0].split(" - ")[1] for note in lived.notes]

    _, first, second, _ = path.split(",")
    assert steps()[:3] == ["Bachelor's", first, "Navy"]
    assert steps(rules={"service_waits": "repeatedly"})[:4] == ["Bachelor's", first, second, "Navy"]


def test_service_follows_medical_school_pass_or_fail(life):
    for face in (1, 20):
        rolls = {"graduation": [20, face]}
        lived = life("Military Academy,Medical School", rolls, {"service": ["Army"]})
        assert (lived.offered("career"), lived.careers[0].name) == ([], "Army")


def test_coacc_service_waits_only_for_flight_school(life):
    answers = {"career": ["Flyer"]}
    lived = life("OTC,COACC Academy", OTC | {"honors": [20]}, answers | {"otc": ["Flyer"]})
    assert lived.offered("career") == [["Flight School", "Flyer"]]


def test_otc_gives_no_second_commission(life):
    assert (
        "Navy"
        not in life("Navy,Bachelor's", {"assignment": [20], "commission": [20]}).offered("otc")[0]
    )
    assert "Navy" in life("Navy,Bachelor's").offered("otc")[0]
