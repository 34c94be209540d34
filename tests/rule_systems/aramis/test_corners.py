"""Rules and rulings that only an unusual life meets."""

from itertools import dropwhile

import pytest

from aramis_lives import Life, child
from lifepath.api.options import rulebook

SERVICE = {"skill_table": "Service Skills"}
CLOSE = {"influence_offers": "close calls", "ancestry": 1, "enlisted": 2}
KNIGHT = {"upp": "77777B", "career": "Navy"}
PASS = {"admission": 12, "graduation": 12, "honors": 2, "education": 1, "coursework": 1}
POLTROON = {"poltroonery": "yes"}


def suggested(life, question):
    asked = [each for each in life.script.questions if each.name == question]
    return [each.options[each.suggested].name for each in asked]


@pytest.fixture
def port(tmp_path):
    """Options for a life on a small invented world, with some of its keys replaced."""

    def options(uwp="A565773-A", table='"Admin"', more=""):
        path = tmp_path / "port.toml"
        rows = ", ".join([table] * 6)
        path.write_text(
            f'[aramis.worlds.Port]\nuwp = "{uwp}"\nbackground = [[{rows}], [{rows}]]\n'
            f"fifth = {['Own'] * 6}\nfifth_tables.Own.rows = [{rows}]\n"
            f"careers.Navy = {{ local = true }}\n{more}",
            encoding="utf-8",
        )
        return {"packs": [path], "world": "Port", "career": "Navy"}

    return options


# The draft and the schools


@pytest.mark.parametrize(("starport", "kiosk"), [("C", True), ("D", False)])
def test_a_kiosk_needs_a_class_c_starport(port, starport, kiosk):
    assert bool(Life(**port(f"{starport}565773-A")).offered("volunteer")) == kiosk


def test_a_local_force_has_no_use_of_the_base(port):
    life = Life({"skill": [7]}, always=SERVICE, **port(more="naval_base = [15]"))
    assert life.tech == {"Ship's Boat": [10]}


def test_a_failed_course_ends_the_schooling():
    answers = {"school": ["College"], "further_school": ["Medical School"]}
    life = Life({"graduation": [12, 2], "honors": [12]}, answers, PASS, career="Other")
    assert len(life.offered("further_school")) == 1


def test_a_doctor_is_offered_only_the_services_of_the_homeworld():
    answers = {"school": ["College"], "further_school": ["Medical School"]}
    life = Life({"honors": [12]}, answers, PASS, world="Vanejen", career="Other")
    assert life.offered("take_commission") == [["Army", "none"]]


def test_an_ensign_leaves_medical_school_a_lieutenant():
    answers = {"school": ["Naval Academy"], "further_school": ["Medical School"]}
    life = Life({"honors": [12]}, answers, PASS, upp="777778")
    assert (life.last.name, life.last.title) == ("Navy", "Lieutenant")


def test_flight_school_invites_only_officers():
    life = Life({"honors": [12]}, {"school": ["College"]}, PASS, career="Other")
    assert life.offered("further_school") == [["none", "Medical School", "Graduate School"]]


def test_a_three_year_term_has_three_enlisted_checks():
    life = Life({"graduation": [2]}, {"school": ["College"]}, PASS, career="Navy")
    assert len(life.throws("enlisted")) == 3


@pytest.mark.parametrize(("soc", "offered"), [("8", False), ("9", True)])
def test_a_civilian_graduate_needs_soc_9(soc, offered):
    life = Life({}, {"school": ["College"]}, PASS, upp=f"7777A{soc}", career="Diplomat")
    assert bool(life.offered("direct_commission")) == offered


# Nobles


def test_each_school_brings_a_new_try():
    rolls = {"fief": [12], "admission": [8], "influence": [18, 3]}
    life = Life(rolls, {"school": ["College"]}, PASS | CLOSE, **KNIGHT)
    assert life.c.facts["degrees"] == 1


def test_the_yearly_careers_bring_a_try_each_term():
    rules = {"underworld_careers": "on"}
    book = rulebook("aramis", rules=rules, world="Aramis", career="Police", upp="99999C", terms=3)
    lives = [book.play(1, index) for index in range(20)]
    tries = [sum(e.step == "influence" and e.career == "Police" for e in c.events) for c in lives]
    assert max(tries) == 3


def test_one_who_means_to_leave_is_not_advised_to_fight_for_a_place():
    life = Life({"reenlistment": [5, 5], "influence": [3]}, always=CLOSE, terms=2, **KNIGHT)
    assert suggested(life, "influence")[-2:] == ["+1", "no"]


def test_influence_is_offered_on_the_benefit_die():
    always = CLOSE | {"muster_tables": "Noble", "muster": "Benefits", "influence": 3}
    rolls = {"benefit_table": [3], "muster_benefit": [5]}
    assert Life(rolls, {"influence": ["+1"]}, always, **KNIGHT).c.benefits == ["Yacht"]


def test_influence_can_avert_a_court_martial():
    always = POLTROON | {"influence_offers": "everything", "influence": "no"}
    life = Life({"commission": [12], "promotion": [4], "trial": [12]}, always=always, **KNIGHT)
    asked = [each.about for each in life.script.questions if each.name == "influence"]
    assert "the promotion throw, where 2 gives a court martial" in asked


def test_the_alternate_benefits_are_for_nobles_only():
    life = Life(always={"muster": "Benefits"}, upp="77777A", career="Noble")
    assert (len(life.throws("muster_benefit")), life.throws("benefit_table")) == (1, [])


def test_rank_5_adds_1_only_on_the_tables_where_it_was_won():
    rolls = {"commission": [12], "promotion": [12] * 4}
    options = {"terms": 4, "upp": "77777B", "career": "Army"}
    own = Life(rolls, always={"muster": "Benefits"}, **options)
    other = Life(rolls, always={"muster": "Benefits", "muster_tables": "Noble"}, **options)
    assert own.dms("muster_benefit") == [0, 0, 0, 1, 1, 1, 1]
    assert other.dms("muster_benefit") == [0] * 7


def test_no_stripe_comes_on_the_noble_tables():
    life = Life(answers={"noble_tables": ["yes"]}, terms=2, **KNIGHT)
    assert {each.age for each in life.throws("enlisted")} == {18}


def test_rank_on_the_noble_tables_carries_into_the_noble_career():
    rolls = {"commission": [2, 12], "reenlistment": [11, 2]}
    life = Life(rolls, {"noble_tables": ["yes"]}, terms=3, upp="77777B", career="Navy,Noble")
    assert (life.last.name, life.last.title) == ("Noble", "Knight")


def test_no_throw_is_made_for_lands_already_held():
    rolls = {"fief": [3], "muster_benefit": [6], "skill": [2, 2, 7], "training": [6]}
    always = {"muster_tables": "Noble", "benefit_table": 4}
    life = Life(rolls, {"muster": ["Benefits"]}, always, terms=2, **KNIGHT)
    assert (life.c.upp, len(life.throws("fief"))) == ("77777C", 1)


def test_a_fief_stays_on_its_world_when_the_draft_moves_its_holder():
    rolls = {"fief": [3, 3], "draft": [5], "station": [1], "skill": [7], "training": [6]}
    c = Life(rolls, {"volunteer": ["yes"]}, upp="77777B").c
    assert (c.homeworld, c.extra["fief"]["world"], c.facts["hexes"]) == ("Natoko", "Aramis", 2)


def test_one_who_falls_from_the_nobility_loses_influence_and_keeps_the_fief(port):
    rolls = {"fief": [3], "background": [6], "background_check": [2], "background_skill": [1]}
    options = port(table='"-1 SOC"') | {"upp": "77777B"}
    life = Life(rolls | {"commission": [8]}, always=CLOSE, **options)
    assert (life.c.facts["hexes"], life.c.facts.get("noble", 0)) == (1, 0)
    assert not life.offered("influence")
    rolls = {"skill": [7], "fifth_check": [11], "fifth_table": [1], "fifth": [1]}
    answers = {"skill_table": ["Fifth Table"]}
    assert not Life(rolls | {"reenlistment": [5]}, answers, CLOSE, terms=2, **options).offered(
        "influence"
    )


# Terms


def test_admin_helps_at_a_court_martial():
    rolls = {"background": [5], "background_check": [2, 2], "background_skill": [5, 5]}
    rolls |= {"commission": [11], "promotion": [2], "trial": [9]}
    life = Life(rolls, always=POLTROON | {"background_table": "Table 2"}, career="Marines")
    assert (life.dms("trial"), "convictions" in life.c.facts) == ([1], False)


@pytest.mark.parametrize(("sentence", "rank", "dm"), [(1, 3, -3), (2, 2, 0), (3, 1, 0)])
def test_a_court_martial_costs_a_senior_officer_the_printed_losses(sentence, rank, dm):
    rolls = {"commission": [12], "promotion": [12, 12, 2], "trial": [2]}
    answers = {"poltroonery": ["no", "no", "yes", "no"]}
    rolls["court_sentence"] = [sentence]
    life = Life(rolls, answers, career="Marines", terms=4)
    assert (life.last.rank, life.dms("promotion")[-1]) == (rank, dm)


def test_a_skill_falls_with_edu(port):
    rolls = {"skill": [7] * 4, "training": [2, 2], "fifth_check": [7], "fifth_table": [1]}
    answers = {"skill_table": ["Service Skills"] * 2 + ["Fifth Table"]}
    rolls |= {"fifth": [1], "skill": [7, 7, 7, 2]}
    c = Life(rolls, answers, upp="777727", terms=2, **port(table='"-1 EDU"')).c
    assert c.skills == {"Vacc Suit": 1}


def test_the_total_cap_follows_int_down_in_old_age():
    always = SERVICE | {"skill": 7, "training": 2, "reenlistment": 12}
    always |= {"experience": 2, "aging": 12}
    rolls = {"aging": [12] * 24 + [12, 12, 12, 2], "training": [1, 1, 3, 3]}
    options = {"upp": "777227", "career": "Navy", "rules": {"total_skill_cap": "on"}}
    rolls["reenlistment"] = [12] * 11 + [2]
    c = Life(rolls, always=always, terms=12, **options).c
    assert (c.characteristics["INT"], sum(c.skills.values())) == (1, 3)


def test_special_duty_may_be_declined():
    assert not Life(answers={"special_duty": ["no"]}, career="Navy", terms=2).throws("special")


def test_a_bureaucrat_is_held_only_before_the_term_limits():
    life = Life(always={"reenlistment": 2}, career="Bureaucrat", terms=8)
    assert (life.c.terms, life.events("reenlistment")[-1].outcome) == (8, "too_old")


def test_a_natural_12_holds_even_a_poltroon():
    assert Life({"reenlistment": [12]}, always=POLTROON, career="Navy").c.terms == 2


def test_a_broken_fifth_term_earns_no_pension():
    rolls = {"survival": [8] * 4 + [2], "second_survival": [12]}
    assert Life(rolls, career="Merchant", upp="777677", terms=5).c.pension == 0


def test_vilani_blood_helps_experience_too():
    assert Life({"vilani": [12]}, career="Navy", terms=4).dms("experience") == [2, 2, 2]


def test_the_psionic_test_is_taken_once():
    rolls = {"muster_cash": [6], "psionic_test": [9]}
    life = Life(rolls, {"spend": ["psionic test"], "within_reach": ["yes"]}, career="Navy", terms=3)
    assert life.offered("spend")[-1] == ["nothing", "travel"]


def test_after_jail_only_the_rogues_are_open():
    rules = {"underworld_careers": "on"}
    book = rulebook("aramis", rules=rules, world="Vanejen", career="Rogue", terms=6)
    lives = [book.play(1, index).events for index in range(80)]
    free = [list(dropwhile(lambda event: event.outcome != "freed", each)) for each in lives]
    tried = {event.career for each in free for event in each if event.step == "enlistment"}
    assert any(free) and tried <= {"Rogue"}


# The automatic player


@pytest.mark.parametrize(("upp", "score"), [("777798", "EDU"), ("777789", "SOC")])
def test_the_higher_score_picks_background_tables(upp, score):
    rolls = {"background": [7], "background_check": [2], "background_skill": [5]}
    life = child(rolls, always={"background_check": 2, "background_skill": 5}, upp=upp)
    assert suggested(life, "background_check") == [score]


@pytest.mark.parametrize(("soc", "fifth"), [("7", False), ("8", True)])
def test_the_fifth_table_is_advised_from_soc_8(soc, fifth):
    life = Life({"skill": [7]}, upp=f"77777{soc}", career="Navy")
    assert (suggested(life, "skill_table") == ["Fifth Table"]) == fifth


def test_two_sure_skills_are_advised_and_one_is_gambled():
    assert suggested(Life(career="Navy", terms=2), "skill_option") == ["1", "3"]


def test_mental_goes_to_edu():
    rolls = {"skill": [7], "fifth_check": [7], "fifth_table": [6], "fifth": [4]}
    assert Life(rolls, {"skill_table": ["Fifth Table"]}, upp="777397", career="Navy").c.upp == (
        "7773A7"
    )
