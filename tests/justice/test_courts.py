"""Trials and sentences. Figures are typed in from the article."""

import pytest
from msgspec.structs import replace

from lifepath.api import law
from lifepath.api.law import Person, Standing
from lifepath.errors import LifepathError

FREE = {"trial": [12]}  # exoneration, given a DM of -1 or better
WAIT = {"weekly_skill": "none"}


def dm_at(court, government, **ask):
    """The trial's DM for petty theft."""
    return court(government, "petty-theft", FREE, **ask).events("trial")[0].dm


@pytest.mark.parametrize(
    ("dice", "verdict"), [(2, "harsh"), (6, "harsh"), (7, "lenient"), (10, "lenient")]
)
def test_six_or_less_is_harsh_and_seven_to_ten_is_lenient(court, dice, verdict):
    assert court(0, "petty-theft", {"trial": [dice]}).case.verdict == verdict


def test_eleven_exonerates_and_natural_throws_are_not_special(court):
    played = court(4, "petty-theft", {"trial": [11]})
    assert (played.case.verdict, played.sentence) == ("exonerated", None)
    assert (played.effects.trials, played.effects.convictions) == (1, 0)
    assert court(4, "petty-theft", {"trial": [2]}, evidence=30).case.verdict == "exonerated"
    assert court(0, "mass-murder", FREE, priors=9).case.verdict == "harsh"


@pytest.mark.parametrize(
    ("crime", "dm", "dice", "unit"),
    [
        ("petty-theft", 0, 3, 365),
        ("serious-theft", -3, 3, 365),
        ("disorder", 0, 3, 7),
        ("assault", -2, 3, 365),
        ("kidnapping", -5, 3, 365),
        ("murder", -6, 10, 365),
        ("mass-murder", -8, 10, 365),
        ("minor-contraband", -1, 3, 365),
        ("major-contraband", -4, 3, 365),
        ("arson", -4, 3, 365),
        ("piracy", -7, 10, 365),
        ("forgery", -2, 3, 365),
    ],
)
@pytest.mark.parametrize("government", "24")
def test_each_crime_has_its_harsh_term(court, government, crime, dm, dice, unit):
    played = court(government, crime, {"trial": [2], "sentence": [(2,) * dice]})
    assert played.events("trial")[0].dm == dm
    assert (played.sentence.kind, played.sentence.days) == ("prison", 2 * dice * unit)


def test_several_charges_are_tried_on_the_worst(court):
    rolls = {"trial": [2]}
    assert court(0, ["forgery", "Arson", "brawling"], rolls).case.crime == "arson"
    played = court(0, "forgery", rolls, standing=Standing(wanted="piracy"))
    assert (played.case.crime, played.standing.wanted) == ("piracy", "")


@pytest.mark.parametrize(
    ("government", "dm"), {"0": 0, "1": 0, "2": 3, "3": 0, "4": 3, "D": 0}.items()
)
def test_evidence_counts_only_before_a_jury(court, government, dm):
    assert dm_at(court, government, evidence=3) == dm


def test_each_prior_arrest_is_minus_one(court, sheet):
    ada, here = sheet(facts={"trials": 2, "untried": 1}), Standing(priors=(1,))
    for scope, dm in [("everywhere", -3), ("world", -1)]:
        played = court(0, "disorder", FREE, party=ada, standing=here, rules={"record_scope": scope})
        assert played.modifiers("trial") == {"prior arrests": dm}
        assert played.standing.priors == (2,)


@pytest.mark.parametrize("government", "012345CDEF")
def test_admin_needs_a_formal_code(court, government):
    assert dm_at(court, government, admin=2) == (2 if government in "124DE" else 0)


def test_one_attempt_gives_plus_one(court):
    worked = court(3, "petty-theft", FREE | {"bribery": [9], "bribe": [3]}, bribery=3, forgery=1)
    assert (worked.modifiers("trial"), worked.effects.paid) == ({"Bribery": 1}, 300)
    assert court(0, "petty-theft", FREE | {"forgery": [7]}, forgery=1).modifiers("trial") == {
        "Forgery": 1
    }
    assert not court(4, "petty-theft", FREE | {"forgery": [8]}, forgery=1).modifiers("trial")


def test_the_referee_may_treat_a_local_differently(court, sheet):
    assert "local" not in court(4, "disorder", FREE, party=sheet(homeworld="Elsewhere")).asked
    native = sheet(homeworld="A777746-7")
    assert court(4, "disorder", FREE, party=native).case.verdict == "exonerated"
    assert court(4, "disorder", {}, {"local": ["yes"]}, party=native).case.verdict == "referred"


def test_the_referee_picks_the_mobs_punishment(court):
    assert court(0, "arson", {"trial": [2]}).sentence.text == "tarring and feathering"
    hanged = court(0, "murder", {"trial": [2]})
    assert (hanged.sentence.text, hanged.effects.died) == ("death by hanging", True)
    assert court(0, "arson", {"trial": [2]}, {"punishment": ["stoning"]}).effects.died
    exiled = court(0, "disorder", {"trial": [7]})
    assert exiled.sentence.banished_for_good
    assert exiled.asked["punishment"] == ["exile", "compensation", "mediation"]


def test_a_company_court_fines_and_banishes(court):
    harsh = court(1, "disorder", {"trial": [6], "sentence": [(4,)]}, cash=4_000_000)
    assert (harsh.sentence.fine, harsh.effects.paid) == (4_000_000, 4_000_000)
    assert (harsh.sentence.kind, harsh.sentence.banished_for_good) == ("fine", True)
    mild = court(1, "disorder", {"trial": [7], "sentence": [(5,)], "banishment": [(6,)]}).sentence
    assert (mild.fine, mild.banished_days, mild.banished_for_good) == (5000, 182, False)


def test_an_unpaid_fine_is_worked_off(court):
    rolls = {"trial": [7], "sentence": [5], "banishment": [1]}
    played = court(1, "disorder", rolls | {"collar": [(2,)]}, cash=4999)
    assert (played.sentence.kind, played.sentence.debt, played.sentence.days) == ("collar", 1, 60)
    assert (played.effects.paid, played.effects.debt) == (4999, 1)
    assert court(1, "disorder", rolls, {"work_term": ["12"]}, cash=0).sentence.days == 365


@pytest.mark.parametrize(
    ("offer", "dm", "fee"),
    [(100, 1, 100), (199, 1, 100), (200, 2, 200), (400, 3, 400), (800, 4, 800)],
)
def test_each_doubling_of_a_lawyers_fee_adds_one(court, offer, dm, fee):
    played = court(2, "petty-theft", FREE, lawyer=offer * 1000)
    assert (played.modifiers("trial"), played.effects.paid) == ({"lawyer": dm}, fee * 1000)


def test_only_lawyers_who_can_be_paid_are_offered_and_only_for_a_jury(court):
    played = court(4, "disorder", FREE, {"lawyer": ["+2"]}, cash=399_999)
    assert (played.asked["lawyer"], played.effects.paid) == (["none", "+1", "+2"], 200_000)
    elsewhere = court(3, "disorder", FREE, lawyer=100_000)
    assert elsewhere.effects.paid == 0
    assert "no lawyer is paid" in elsewhere.result.notes[0]


def test_lenient_terms_are_months(court):
    assert court(2, "forgery", {"trial": [9], "sentence": [(4, 4, 4)]}).sentence.days == 365
    killer = court(4, "murder", {"trial": [12], "sentence": [(6,) * 10]}, evidence=1).sentence
    assert (killer.text, killer.days) == ("60 months in prison", 5 * 365)


def test_the_referee_may_sentence_on_another_line(court):
    assert court(3, "arson", {"trial": [2]}, line="murder").sentence.death


@pytest.mark.parametrize("government", "35CF")
def test_each_point_of_soc_over_nine_adds_one_where_patronage_rules(court, government):
    assert [dm_at(court, government, soc=soc) for soc in (2, 9, 10, "F")] == [0, 0, 1, 6]
    assert dm_at(court, 4, soc=15) == 0


@pytest.mark.parametrize(
    ("patron", "dm"),
    [
        ("Noble", 5),
        ("playboy", 5),
        ("Navy Officer", 4),
        ("Arsonist", 0),
        ("Smuggler", 0),
        ("Scout", 2),
        ("Duke Norris", 2),
        ("+3", 3),
        (["Clerk", "Diplomat", "Tourist"], 3),
    ],
)
def test_a_patron_adds_to_the_throw_only_where_patronage_rules(court, patron, dm):
    assert dm_at(court, 5, patron=patron) == dm
    assert dm_at(court, 4, patron=patron) == 0


def test_recorded_patrons_are_offered(court, sheet):
    ada = sheet(particulars={"patron": ["a judge", "Noble"]})
    unused = court(3, "disorder", FREE, party=ada)
    assert unused.asked["patron"] == ["none", "a judge", "Noble", "another patron"]
    assert not unused.modifiers("trial")
    assert "a judge" in unused.result.notes[0]
    assert dm_at(court, 3, party=ada, choices={"patron": ["Noble"]}) == 5
    another = {"patron": ["another patron"], "patron_dm": ["+4"]}
    assert dm_at(court, 3, party=ada, choices=another) == 4
    assert (
        court(3, "disorder", FREE, party=ada, patron="judge").events("patron")[0].what == "a judge"
    )


@pytest.mark.parametrize("government", "35C")
def test_harsh_patronage_gives_years_or_days_or_death_by_the_crime(court, government):
    assert (
        court(government, "forgery", {"trial": [2], "sentence": [(6,) * 6]}).sentence.days == 13140
    )
    assert court(government, "disorder", {"trial": [2], "sentence": [(6,) * 6]}).sentence.days == 36
    assert court(government, "murder", {"trial": [2]}).effects.died


def test_lenient_patronage_is_prison_or_indenture(court):
    rolls = {"trial": [8], "sentence": [(1, 2, 3)]}
    for choice in ("prison", "indenture"):
        sentence = court(3, "petty-theft", rolls, {"indenture": [choice]}).sentence
        assert (sentence.kind, sentence.days) == (choice, 6 * 365)
    assert "indenture" not in court(3, "petty-theft", {"trial": [2], "sentence": [6]}).asked


@pytest.mark.parametrize(
    ("ruler", "name"), [(None, "patronage"), (4, "jury"), (6, "patronage"), (7, "patronage")]
)
def test_a_captive_world_uses_its_rulers_courts_at_minus_one(played, ruler, name):
    case = played(law.trial_spec("A777766-7", "disorder", government=ruler), FREE)
    assert (case.case.court, case.modifiers("trial")) == (name, {"captive government": -1})


def test_the_minus_one_is_not_on_the_weekly_throw(court):
    rolls = FREE | {"admin": [12], "detention": [12]}
    played = court(6, "disorder", rolls, {"ruling_power": ["9"]})
    assert played.modifiers("detention") == {"paperwork": 1}
    assert played.modifiers("trial") == {"captive government": -1}
    assert played.standing.government == "9"


def test_a_balkanized_worlds_state_is_thrown_once_and_remembered(court):
    party = [Person(name="One"), Person(name="Two")]
    played = court(7, "disorder", {"local_state": [9, 6], "trial": [12, 12]}, party=party)
    assert [case.government for case in played.result.cases] == ["4", "4"]
    assert court(7, "disorder", FREE, standing=Standing(government="4")).case.court == "jury"
    assert played.standing.government == "4"


@pytest.mark.parametrize("government", "89")
def test_the_weekly_table_changes_result_at_its_printed_edges(court, government):
    for dice, released in [(10, False), (11, True), (12, True)]:
        case = court(government, "disorder", {"detention": [dice]}, rest=WAIT, weeks=1).case
        assert (case.verdict, case.detention.released) == ("detained", released)
    case = court(government, "disorder", FREE | {"admin": [10], "detention": [12]}).case
    assert (case.verdict, case.court, case.weeks, case.detention) == ("exonerated", "jury", 1, None)


@pytest.mark.parametrize(("switch", "out"), [("lasting", True), ("weekly", False)])
def test_release_lasts_unless_the_switch_says_not(court, switch, out):
    rolls = {"detention": [11, 4]}
    played = court(8, "disorder", rolls, rest=WAIT, weeks=2, rules={"release": switch})
    assert (played.case.detention.released, played.standing.released) == (out, (out,))
    assert "starport" in played.events("detention")[0].text


@pytest.mark.parametrize(("dice", "out"), [(2, True), (3, False)])
def test_going_out_risks_rearrest(court, dice, out):
    rolls = {"detention": [11, 4], "law": [dice]}
    case = court(8, "disorder", rolls, {"go_out": ["yes"]}, rest=WAIT, weeks=2).case
    assert (case.detention.released, case.detention.priors) == (out, 0)


def test_each_success_adds_a_lasting_one(court):
    rolls = {"admin": [10, 9], "forgery": [7], "bribery": [7], "bribe": [2], "detention": [2] * 4}
    skills = {"weekly_skill": ["Admin", "Admin", "Forgery", "Bribery"]}
    played = court(9, "arson", rolls, skills, weeks=4, forgery=1, bribery=1, priors=3, soc=12)
    assert [event.dm for event in played.events("detention")] == [-3, -3, -2, -1]
    assert played.effects.paid == 200


def test_the_likeliest_skill_is_tried(court):
    week = {"detention": [2]}
    assert court(9, "arson", week | {"forgery": [2]}, weeks=1, forgery=3, admin=1).events("forgery")
    assert court(9, "arson", week | {"admin": [2]}, weeks=1, forgery=1, admin=1).events("admin")


def test_an_unaided_case_is_unresolved_after_520_weeks(court):
    case = court(9, "petty-theft", {}, rest=WAIT | {"detention": 12}).case
    assert (case.verdict, case.weeks, case.sentence) == ("unresolved", 520, None)


def test_a_dictator_executes_those_with_no_patron(court):
    played = court("A", "disorder", {"sentence": [(5,), (6,)]})
    assert (played.case.verdict, played.sentence.days) == ("no_trial", 30)
    assert (played.sentence.death, played.effects.died) == (True, False)
    assert "records" in played.sentence.text
    heard = court("A", "disorder", FREE, patron="Clerk", soc=10)
    assert heard.modifiers("trial") == {"patron": 1, "SOC 10": 1}
    assert court("A", "disorder", FREE, patron="Smuggler").case.verdict == "exonerated"


@pytest.mark.parametrize("die", range(1, 7))
def test_a_leader_is_an_even_chance(court, die):
    case = court("B", "disorder", {"leader": [(die,)]}, rest={"trial": 12, "sentence": 1}).case
    assert case.verdict == ("exonerated" if die <= 3 else "no_trial")


def test_repentance_adds_one_only_in_a_religious_court(court):
    assert [dm_at(court, government, repentant=True) for government in "DE4"] == [1, 1, 0]
    assert dm_at(court, "D") == 0


def test_a_harsh_religious_sentence_is_death_after_some_weeks(court):
    harsh = court("D", "disorder", {"trial": [6], "sentence": [(4,)]}, {"monastery": ["no"]})
    assert (harsh.sentence.death, harsh.sentence.days, harsh.sentence.suspended) == (
        True,
        28,
        False,
    )
    mild = court("D", "disorder", {"trial": [7], "sentence": [(4,)]}).sentence
    assert (mild.kind, mild.days, mild.suspended) == ("labour", 4 * 365, False)


def test_vows_suspend_any_religious_sentence(court, sheet):
    ada = sheet(soc=12, benefits=["Free Trader"], pension=4000, title="Baroness")
    ada.particulars, ada.facts = {"fief": ["2 hexes"], "medal": ["MCG"]}, {"hexes": 2}
    played = court("D", "disorder", {"trial": [7], "sentence": [4]}, {"monastery": ["yes"]}, ada)
    after = law.apply(ada, played.result, 0, "001-1105")
    assert played.sentence.suspended
    assert (after.characteristics["SOC"], after.title) == (0, "")
    assert (after.cash, after.pension, after.benefits) == (0, 0, [])
    assert (after.particulars, after.facts.get("hexes")) == ({"medal": ["MCG"]}, None)
    assert "monastery" not in court(3, "murder", {"trial": [2]}).asked


def test_a_bureaucracy_holds_a_prisoner_week_by_week_until_the_trial(court):
    rolls = {"detention": [9, 10, 4, 11], "trial": [8], "sentence": [(2, 3, 6)]}
    results = {"skill_result": ["success", "success", "failure", "success"]}
    played = court(9, "minor-contraband", rolls, results, admin=1, priors=1, judge_skills=True)
    weeks = [(sum(e.dice) + e.dm, e.outcome) for e in played.events("detention")]
    assert weeks == [(9, "held"), (11, "released"), (5, "still_out"), (13, "trial")]
    assert played.modifiers("trial") == {"minor contraband": -1, "prior arrests": -1, "Admin-1": 1}
    assert (played.case.verdict, played.sentence.text) == ("lenient", "11 months in prison")


def test_a_week_at_a_time_counts_the_present_arrest_once(court, played, sheet):
    ada = sheet(skills={"Admin": 1}, facts={"trials": 1})
    week = court(9, "minor-contraband", {}, party=ada, weeks=0)
    for admin, dice in [(5, 9), (5, 10), (4, 4), (5, 11)]:
        ada = law.apply(ada, week.result, 0, "001-1105")
        assert ada.facts == {"trials": 1, "untried": 1}
        spec = law.week_spec(week.case.detention, ada)
        week = played(
            spec, {"admin": [admin], "detention": [dice]}, None, {"trial": 8, "sentence": 11}
        )
    assert (week.case.weeks, week.sentence.text) == (4, "11 months in prison")
    assert law.apply(ada, week.result, 0, "029-1105").facts == {"trials": 2, "convictions": 1}


def test_one_killing_meets_a_different_end_in_each_of_five_courts(court, sheet):
    ada, eleven = sheet(soc=11, cash=5000), {"trial": [11]}

    def tried(government, rolls, **ask):
        played = court(government, "murder", rolls, party=ada, **ask)
        return played.sentence, law.apply(ada, played.result, 0, "001-1105")

    sentence, after = tried(3, eleven | {"sentence": [(4, 4, 1)]})
    assert (sentence.text, after.age, after.facts.get("prison")) == ("9 years in prison", 30, None)
    sentence, after = tried(6, eleven)
    assert (sentence.text, after.fate, after.alive) == ("execution", "dead", False)
    sentence, after = tried(1, eleven | {"sentence": [2], "collar": [1]})
    assert (sentence.kind, sentence.banished_for_good) == ("collar", True)
    assert (after.cash, after.debt) == (0, 1_995_000)
    sentence, after = tried("D", eleven | {"sentence": [3]}, repentant=True)
    assert (sentence.days, after.alive, after.characteristics["SOC"], after.cash) == (
        21,
        True,
        0,
        0,
    )
    sentence, _ = tried("B", {"leader": [5], "sentence": [3, 4]})
    assert (sentence.death, sentence.days) == (True, 12)


@pytest.mark.parametrize("world", ["A7777?6-7", "A7777X6-7", "A7777G6-7"])
def test_an_unknown_government_must_be_named(world):
    with pytest.raises(LifepathError, match="government=4"):
        law.trial(world, "arson")
    assert law.trial(world, "arson", government="4").cases[0].court == "jury"


def test_an_unknown_law_level_is_never_zero():
    for play in (
        lambda **ask: law.encounter("A77774?-7", **ask),
        lambda **ask: law.trial("A77774?-7", "arson", bribery=1, **ask),
    ):
        with pytest.raises(LifepathError, match="law_level=6"):
            play()
        assert play(law_level="A").finished
    assert law.trial("A77774?-7", "arson").cases[0].verdict in ("harsh", "lenient")


@pytest.mark.parametrize(
    ("dm", "patrons"),
    list(
        enumerate(
            [
                "Arsonist,Cutthroat,Assassin,Hijacker,Smuggler,Terrorist",
                "Crewmember,Peasant,Clerk,Soldier,Shopkeeper",
                "Shipowner,Tourist,Merchant,Police,Scout",
                "Diplomat,Courier,Spy,Scholar,Governor,Administrator",
                "Mercenary,Naval Officer,Marine Officer,Army Officer",
                "Noble,Playboy,Avenger,Emigre,Speculator",
            ]
        )
    ),
)
def test_every_patron_has_the_printed_modifier(court, dm, patrons):
    assert {dm_at(court, 3, patron=name) for name in patrons.split(",")} == {dm}


@pytest.mark.parametrize(("cash", "offered"), [(100_099, False), (100_100, True)])
def test_a_bribe_needs_cash_beyond_the_lawyers_fee(court, cash, offered):
    ask = {"lawyer": 100_000, "cash": cash, "bribery": 1}
    played = court(4, "disorder", FREE, {"skill_at_trial": ["none"]} if offered else None, **ask)
    assert ("Bribery" in played.asked.get("skill_at_trial", [])) == offered


def test_the_higher_skill_is_tried_even_if_less_likely(court):
    rolls = FREE | {"bribery": [12]}
    assert not court(4, "disorder", rolls, bribery=3, forgery=2, law_level=1).events("forgery")


def test_unskilled_bribery_is_never_automatic(court):
    played = court(9, "arson", {"admin": [2], "detention": [2]}, weeks=1, law_level=15)
    assert "Bribery" in played.asked["weekly_skill"]


def test_a_later_week_keeps_the_captive_dm_and_hires_the_lawyer_that_is_left(court, played):
    opened = court(
        6, "disorder", {}, {"ruling_power": ["9"]}, weeks=0, lawyer=400_000
    ).case.detention
    spec = law.week_spec(replace(opened, bonus=1), law.Person(cash=250_000))
    week = played(spec, {"admin": [2], "detention": [12], "trial": [12]})
    assert week.modifiers("trial") == {"captive government": -1, "lawyer": 2}
    assert (week.effects.paid, week.effects.debt) == (200_000, 0)


def test_attention_counts_when_going_out(court, played):
    opened = court(9, "disorder", {}, weeks=0).case.detention
    spec = law.week_spec(replace(opened, released=True), attention=3)
    week = played(spec, {"admin": [2], "law": [2], "detention": [2]}, {"go_out": ["yes"]})
    assert week.modifiers("law") == {"law level": 6, "attention": 3}


@pytest.mark.parametrize(("crime", "weeks"), [("disorder", 1), ("forgery", 3), ("murder", 7)])
def test_a_case_says_how_much_help_it_needs(court, crime, weeks):
    played = court(8, crime, {}, weeks=0)
    assert played.events("prospects")[0].amount == weeks
    assert "can never come to trial" in played.result.summary


def test_a_case_within_reach_of_a_trial_is_not_called_hopeless(court):
    played = court(8, "disorder", {"admin": [12], "detention": [2]}, weeks=1)
    assert "never" not in played.result.summary
