"""What the law remembers, what time does to it, and the referee's overrides."""

import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lifepath.api import law
from lifepath.api.campaign import Campaign
from lifepath.api.rolling import roll
from lifepath.api.saved import loads, render, verify
from lifepath.errors import LifepathError
from lifepath.text.dates import parse_date, parse_span, spoken, written

# Law level 6 and tech level 7, under the government in each name.
JURY, COMPANY, NOBLES = "Juris B564746-7", "Firm B564716-7", "Manor B564736-7"
BUREAU, DICTATOR, TEMPLE = "Paper B564796-7", "Boot B5647A6-7", "Shrine B5647D6-7"
DIVIDED, MOB = "Split B564776-7", "Wild B564706-7"


@pytest.fixture
def bo(table):
    return table.type("Bo Ng 777777 Age 30 Cr2,000")


@pytest.fixture
def al(table):
    return table.type("Al Roe 777777 Age 30 Cr2,000,000")


def test_dates_and_spans():
    assert written(parse_date("365-1105") + 1) == "001-1106"
    assert parse_date("1105-120") == parse_date("120/1105") == parse_date("001-1105") + 119
    spans = {"10": 10, "3 weeks": 21, "1y 6m": 547, "12 months": 365, "2 Years and 1 day": 731}
    spans |= {"Two weeks": 14, "a fortnight": 14, "a year and twelve days": 377}
    assert {text: parse_span(text) for text in spans} == spans
    assert [spoken(n) for n in (21, 182, 366, 10)] == [
        "3 weeks",
        "6 months",
        "1 year 1 day",
        "10 days",
    ]
    for bad in ("000-1105", "366-1105", "1105", "2024-01-02", ""):
        with pytest.raises(LifepathError, match="not an Imperial date"):
            parse_date(bad)
    for bad in ("", "0", "-3d", "1.5y", "3 moons", "a while", "1 000 d", "9" * 5000):
        with pytest.raises(LifepathError, match="not a length of time"):
            parse_span(bad)


def test_three_outings_are_remembered(table, campaign):
    who = table.type("Ilsa 777778 Age 30 Cr2,000")
    assert table.encounter(JURY, who, 7, 3, 2, 6, 6, 2).encounter.result == "paid"
    campaign.advance(1)
    assert table.encounter(JURY, who, 6, 2, 8).encounter.result == "watched"
    assert campaign.standing("juris").attention == 2
    campaign.advance(7)
    assert table.encounter("Juris", who, 5, 4).encounter.result == "passive"
    assert campaign.character(who).cash == 600
    assert campaign.status().attention == {JURY: 1}
    assert campaign.standing(NOBLES).attention == 0


def test_attention_falls_by_full_weeks_however_time_is_cut(campaign):
    campaign.set_attention(JURY, 2)
    levels = []
    for _ in range(22):
        campaign.advance(1)
        levels.append(campaign.standing(JURY).attention)
    assert levels == [2] * 6 + [1] * 7 + [0] * 9
    campaign.set_attention(JURY, 1)
    campaign.advance(6)
    assert campaign.standing(JURY).attention == 1


def test_a_result_is_recorded_once_and_again_after_undo(table, campaign, bo):
    result, seen = table.play("encounter", JURY, bo, [7, 3, 2, 4])
    assert campaign.record(result, bo, seen=seen).fresh
    before = table.everything(), campaign.history()
    assert not campaign.record(result, bo, seen=seen).fresh
    assert (table.everything(), campaign.history()) == before
    campaign.undo()
    assert campaign.character(bo).cash == 2000
    assert campaign.record(result, bo).fresh
    assert campaign.character(bo).cash == 1600


def test_two_results_from_one_standing_both_count(table, campaign, bo):
    played = [table.play("encounter", JURY, bo, [7, 3, 2, 4], seed) for seed in (1, 2)]
    for result, seen in played:
        campaign.record(result, bo, seen=seen)
    assert (campaign.standing(JURY).attention, campaign.character(bo).cash) == (2, 1200)


def test_attention_given_by_the_referee_stands(table, campaign, bo):
    table.encounter(JURY, bo, 7, 3, 8, attention=3)
    assert campaign.standing(JURY).attention == 4


def test_what_cannot_be_recorded(table, campaign, bo, al):
    spec, _ = campaign.law_spec("trial", JURY, bo, crime="arson")
    with pytest.raises(LifepathError, match="finished"):
        campaign.record(law.LawGame(spec, 1, own_dice=True).result(), bo)
    with pytest.raises(LifepathError, match="played by Bo Ng"):
        campaign.record(law.run(spec, 1), al)
    with pytest.raises(LifepathError, match="weeks=0"):
        campaign.record(law.trial(BUREAU, "arson", campaign.character(bo), seed=1), bo)
    with pytest.raises(LifepathError, match="twice"):
        campaign.standing(JURY, [bo, "bo"])


def test_a_newcomer_joins_the_roster_in_the_same_action(campaign):
    new = roll(seed=1)
    campaign.record(law.trial(JURY, "arson", new, seed=1), [new])
    assert campaign.character(new.name).facts["trials"] == 1
    campaign.undo()
    assert campaign.roster().total == 0


def test_prison_time_accrues_with_the_clock(table, campaign, bo):
    table.trial(JURY, bo, "petty-theft", 4, 3)  # harsh: three years
    assert (campaign.character(bo).age, campaign.member(bo).status) == (
        30,
        "in prison on Juris for petty theft until 001-1108",
    )
    with pytest.raises(LifepathError, match="in prison on Juris"):
        campaign.standing(NOBLES, bo)
    campaign.advance(364)
    assert campaign.character(bo).age == 30
    campaign.advance(1)
    assert (campaign.character(bo).age, campaign.character(bo).facts["prison"]) == (31, 1)
    campaign.advance(to="365-1107")
    assert table.states() == ["serving"]
    campaign.advance("10y")
    sheet = campaign.character(bo)
    assert (sheet.age, sheet.facts) == (33, {"trials": 1, "convictions": 1, "prison": 3})
    assert (sheet.amendments[-1].date, sheet.amendments[-1].kind) == ("001-1108", "release")
    assert table.states() == []
    assert campaign.standing(JURY, bo).priors == (1,)
    assert campaign.standing(NOBLES, bo).priors == (0,)


def test_short_terms_add_up_and_concurrent_ones_count_once(table, campaign, bo):
    table.trial(JURY, bo, "petty-theft", 8, 8)  # eight months
    table.trial(JURY, bo, "petty-theft", 9, 8)
    campaign.advance("2y")
    assert "prison" not in campaign.character(bo).facts
    table.trial(JURY, bo, "petty-theft", 10, 5)
    campaign.advance("2y")
    assert campaign.character(bo).facts["prison"] == 1


def test_aging_is_thrown_at_34_and_every_fourth_year(table, campaign):
    who = table.type("Bo 999777 Age 30")
    table.trial(JURY, who, "petty-theft", 4, 9)
    campaign.advance("20y")
    sheet = campaign.character(who)
    throws = [e for each in sheet.amendments for e in each.events if e.step == "aging"]
    assert [(e.age, e.target) for e in throws] == [(a, t) for a in (34, 38) for t in (8, 7, 8)]
    for place, name in enumerate(("STR", "DEX", "END")):
        missed = sum(sum(e.dice) < e.target for e in throws[place::3])
        assert sheet.characteristics[name] == 9 - missed
    assert sheet.age == 39


def test_death_in_prison_ends_the_case(table, campaign):
    who = table.type("Old 111177 Age 70")
    table.trial(JURY, who, "murder", 2, 60)
    assert "Died of old age" in campaign.advance("60y").lines[-1]
    assert campaign.character(who).fate == "dead"
    assert table.states() == []


def test_the_free_are_aged_by_the_referee(campaign, bo):
    report = campaign.age(bo, 5)
    assert [event.age for event in report.happenings[0].events] == [34] * 3
    assert campaign.character(bo).age == 35


def test_execution_comes_on_its_day(table, campaign, bo):
    table.trial(DICTATOR, bo, "petty-theft", 3, 4)
    campaign.advance(11)
    assert campaign.character(bo).alive
    assert campaign.advance("next").date == "013-1105"
    assert (campaign.character(bo).fate, campaign.member(bo).status) == ("dead", "dead")
    with pytest.raises(LifepathError, match="Nothing is due"):
        campaign.advance("next")


def test_a_fine_then_a_banishment_that_ends(table, campaign, bo):
    table.trial(COMPANY, bo, "petty-theft", 8, 1, 2)
    assert campaign.character(bo).cash == 1000
    assert campaign.member(bo).status == "banished from Firm until 061-1105"
    assert "should not be here" in " ".join(campaign.encounter(COMPANY, bo, seed=1)[1].lines)
    campaign.undo()
    campaign.advance(59)
    assert table.states() == ["banished"]
    campaign.advance(1)
    assert table.states() == []


def collar(table, who):
    """A fine of MCr 2, with three years to work it off."""
    table.trial(COMPANY, who, "petty-theft", 4, 2, 3)
    assert table.campaign.character(who).debt == 1_998_000


def test_a_collar_works_off_the_debt(table, campaign, bo):
    collar(table, bo)
    campaign.amend(bo, debt="+50")
    campaign.advance("3y")
    sheet = campaign.character(bo)
    assert (sheet.debt, sheet.age, sheet.facts.get("prison")) == (50, 33, None)
    assert campaign.member(bo).status == "banished from Firm for life"


def test_a_friend_pays_the_debt(table, campaign, bo, al):
    collar(table, bo)
    campaign.pay_debt(bo, amount="Cr998,000", friend="Lady Oon")
    assert (campaign.character(bo).debt, table.states()) == (1_000_000, ["serving"])
    with pytest.raises(LifepathError, match="has Cr0, not Cr1,000,000"):
        campaign.pay_debt(bo, payer=bo)
    with pytest.raises(LifepathError, match="owes Cr1,000,000"):
        campaign.pay_debt(bo, amount=1_000_001)
    campaign.pay_debt(bo, payer=al)
    assert (campaign.character(bo).debt, campaign.character(al).cash) == (0, 1_000_000)
    assert table.states() == ["banished"]


def test_amending_a_debt_away_takes_the_collar_off(table, campaign, bo):
    collar(table, bo)
    campaign.amend(bo, debt=0)
    assert table.states() == ["banished"]


def test_a_pardon_ends_debt_and_banishment_but_not_the_record(table, campaign, bo):
    collar(table, bo)
    campaign.pardon(bo)
    assert (campaign.character(bo).debt, table.states()) == (0, [])
    assert campaign.standing(COMPANY, bo).priors == (1,)
    with pytest.raises(LifepathError, match="nothing to be pardoned"):
        campaign.pardon(bo)
    campaign.amend(bo, priors=0)
    assert campaign.standing(COMPANY, bo).priors == (0,)


def test_setting_priors_counts_arrests_without_a_trial(table, campaign, bo):
    table.trial(BUREAU, bo, "arson")
    campaign.pardon(bo)
    campaign.amend(bo, priors=3)
    assert campaign.law_spec("trial", JURY, bo, crime="arson")[0].party[0].priors == 3


def test_commuting_a_death_sentence(table, campaign, bo):
    table.trial(DICTATOR, bo, "petty-theft", 3, 4)
    campaign.commute(bo, "2 years")
    campaign.advance("5y")
    assert (campaign.character(bo).fate, campaign.character(bo).age) == ("alive", 32)


def test_an_execution_on_the_spot_can_be_stayed_that_day_only(table, campaign, bo):
    table.trial(NOBLES, bo, "murder", 5)
    assert campaign.character(bo).fate == "dead"
    campaign.commute(bo, "1y")
    assert (campaign.character(bo).alive, table.states()) == (True, ["serving"])
    campaign.undo()
    campaign.advance(1)
    with pytest.raises(LifepathError, match="nothing to be pardoned"):
        campaign.pardon(bo)


def test_several_sentences_need_a_case_number(table, campaign, bo):
    table.trial(JURY, bo, "petty-theft", 4, 3)
    table.trial(JURY, bo, "arson", 4, 5)
    with pytest.raises(LifepathError, match="several cases"):
        campaign.commute(bo, 0)
    campaign.commute(case=campaign.cases(bo)[1].id)
    assert [case.crime for case in campaign.cases(bo)] == ["petty-theft"]


def test_a_jailbreak_stops_the_term_until_the_next_arrest(table, campaign, bo, al):
    table.trial(JURY, bo, "petty-theft", 4, 3)
    campaign.advance("1y")
    campaign.jailbreak(bo)
    campaign.advance("5y")
    assert campaign.character(bo).age == 31
    assert (campaign.standing(JURY, bo).wanted, campaign.standing(JURY, al).wanted) == (
        "disorder",
        "",
    )
    assert table.encounter(JURY, bo, 4, 2).encounter.result == "arrested"
    assert [(c.state, c.due) for c in campaign.cases(bo)] == [
        ("serving", "001-1113"),
        ("arrested", None),
    ]
    campaign.undo()
    campaign.recapture(bo)
    assert campaign.cases(bo)[0].due == "001-1113"


def test_vows_suspend_a_sentence_until_they_are_given_up(table, campaign, bo):
    table.trial(TEMPLE, bo, "murder", 7, 3)
    campaign.advance("2y")
    sheet = campaign.character(bo)
    assert (sheet.alive, sheet.cash, sheet.upp, table.states()) == (
        True,
        0,
        "777770",
        ["suspended"],
    )
    campaign.leave_monastery(bo)
    campaign.advance(20)
    assert campaign.character(bo).alive
    campaign.advance(1)
    assert not campaign.character(bo).alive


def test_those_who_escape_are_wanted_until_tried(table, campaign, bo, al):
    fight = {"resist": "resist", "fight": "escaped", "deaths": "yes"}
    table.encounter(JURY, [bo, al], 9, 2, 1, contraband="shown", answers=fight)
    assert [case.name for case in campaign.world_record(JURY).wanted] == ["Bo Ng", "Al Roe"]
    assert campaign.character(bo).amendments[-1].events
    assert campaign.standing(NOBLES, bo).wanted == ""
    assert table.trial(JURY, bo, "", 12, 10).cases[0].crime == "murder"
    assert campaign.standing(JURY, al).wanted == "murder"
    campaign.clear_wanted("Juris", al)
    assert campaign.standing(JURY, al).wanted == ""


def test_only_the_arrested_are_held_and_charged(table, campaign, bo, al):
    campaign.amend(bo, benefits=["smg"])
    table.encounter(JURY, [al, bo], 9, 2, 5)
    assert (table.states(al), table.states(bo)) == ([], ["arrested"])
    assert campaign.character(bo).benefits == []
    assert campaign.standing(JURY, al).wanted == ""
    assert table.trial(JURY, bo, "", 12).cases[0].crime == "minor-contraband"
    assert (table.states(), campaign.world_record(JURY).arrests) == ([], 1)


def test_a_warrant_for_the_party_holds_for_anyone(table, campaign, bo):
    campaign.set_wanted(JURY, "Piracy")
    assert campaign.standing(JURY, bo).wanted == campaign.standing(JURY).wanted == "piracy"
    table.encounter(JURY, bo, 2)
    assert table.states() == ["wanted"]
    with pytest.raises(LifepathError, match="whole party"):
        campaign.clear_wanted(JURY, bo)
    table.encounter(JURY, bo, 4, 2)
    assert [(case.name, case.state, case.crime) for case in campaign.cases()] == [
        ("Bo Ng", "arrested", "piracy")
    ]


def test_a_balkanized_world_keeps_its_state(table, campaign, bo):
    table.trial(DIVIDED, bo, "petty-theft", 6, 12)
    assert campaign.standing(DIVIDED).government == "4"
    assert table.trial(DIVIDED, bo, "petty-theft", 12).cases[0].court == "jury"


def test_typed_numbers_have_a_case_that_runs_without_a_sheet(table, campaign):
    table.trial(JURY, [], "petty-theft", 4, 3)
    table.trial(BUREAU, [], "petty-theft", admin=4)
    campaign.commute(case=1, to="1y")
    campaign.advance("10y")
    assert campaign.cases(closed=True)[0].state == "closed"
    assert campaign.cases(closed=True)[1].verdict in ("harsh", "lenient", "exonerated")


def test_one_throw_each_week_until_the_trial(table, campaign):
    who = table.type("Clerk 777777 Age 30 Cr250,000 Admin-3")
    table.trial(BUREAU, who, "minor-contraband")
    campaign.defend(who, lawyer="KCr200", evidence=2)
    assert campaign.advance(6).happenings == []
    weekly = []
    while table.states() == ["detained"]:
        events = [e for each in campaign.advance("next").happenings for e in each.events]
        (throw,) = [event for event in events if event.step == "detention"]
        weekly.append(sum(throw.dice) + throw.dm)
        assert throw.dm == len(weekly) - 1  # Admin-3 cannot fail, and the crime is at -1
    assert max(weekly[:-1], default=0) < 13 <= weekly[-1]
    assert parse_date(campaign.date()) == parse_date("001-1105") + 7 * len(weekly)
    (trial,) = [event for event in events if event.step == "trial"]
    assert trial.dm == -1 + 3 + 2 + 2
    assert campaign.character(who).cash == 50_000


def test_the_released_are_rearrested_on_the_same_case(table, campaign, bo):
    table.trial(BUREAU, bo, "petty-theft", answers={"weekly_skill": "none"})
    while "surveillance" not in campaign.member(bo).status:
        campaign.advance("next")
    assert campaign.standing(BUREAU, bo).released == (True,)
    table.encounter(BUREAU, bo, 4, 2)
    assert campaign.member(bo).status.startswith("held untried")
    assert campaign.world_record(BUREAU).arrests == 1


def test_one_step_or_many_gives_the_same_history(table, campaign, bo, tmp_path):
    table.trial(BUREAU, bo, "arson")
    table.trial(JURY, table.type("Al 777777 Age 49"), "petty-theft", 4, 7)
    other = Campaign(shutil.copy(campaign.path, tmp_path / "other.sqlite"))
    campaign.advance(2000)
    for days in (1, 5, 8, 350, 1, 635, 1000):
        other.advance(days)
    assert list(other.characters()) == list(campaign.characters())
    assert other.cases(closed=True) == campaign.cases(closed=True)


def test_setting_the_date_moves_no_term(table, campaign, bo):
    table.trial(JURY, bo, "petty-theft", 4, 3)
    assert campaign.set_date("100-990") == "100-0990"
    assert campaign.cases()[0].due == "100-0993"
    for time, to in [(0, "099-990"), (-1, ""), ("101y", "")]:
        with pytest.raises(LifepathError, match=r"forward only|at most"):
            campaign.advance(time, to=to)


def test_a_detention_keeps_its_house_rules(table, campaign, bo, tmp_path):
    pack = tmp_path / "house.toml"
    pack.write_text('[justice.crimes]\nheresy = { dm = 3, line = "theft" }\n', encoding="utf-8")
    campaign.trial(BUREAU, bo, crime="heresy", packs=[pack], seed=1)
    pack.unlink()
    campaign.advance("2y")
    assert campaign.cases(closed=True)[0].verdict


def test_removal_and_death_close_cases_and_undo_reopens_them(table, campaign, bo):
    table.trial(JURY, bo, "petty-theft", 4, 3)
    for act in (lambda: campaign.remove(bo), lambda: campaign.amend(bo, fate="dead")):
        act()
        assert table.states() == []
        campaign.undo()
        assert table.states() == ["serving"]


WORLDS = st.sampled_from([JURY, COMPANY, NOBLES, BUREAU, DICTATOR, TEMPLE, DIVIDED, MOB])
PARTIES = st.sampled_from([[], [1], [2], [1, 2]])
WHO = st.sampled_from([{"who": 1}, {"who": 2}, {"case": 1}, {"case": 2}])
CRIMES = st.sampled_from(["disorder", "petty-theft", "murder"])
SEEDS = st.integers(0, 99)


def call(name, *args, **options):
    return st.tuples(st.just(name), st.tuples(*args), st.fixed_dictionaries(options))


OVERRIDES = ["pardon", "commute", "jailbreak", "recapture", "leave_monastery", "pay_debt"]
ACTS = st.one_of(
    call("trial", WORLDS, PARTIES, crime=CRIMES, seed=SEEDS),
    call("encounter", WORLDS, PARTIES, seed=SEEDS, run_on=st.booleans(), wanted=st.booleans()),
    call("advance", st.sampled_from([1, 30, 800])),
    st.tuples(st.sampled_from(OVERRIDES), st.just(()), WHO),
    call("commute", st.just(1), st.just(40)),
    call("set_wanted", WORLDS, CRIMES, PARTIES),
    call("amend", st.just(1), cash=st.just("+1")),
)


@settings(
    max_examples=25,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(acts=st.lists(ACTS, min_size=8, max_size=14))
def test_any_history_verifies_and_undoes_and_redoes(table, acts):
    campaign = table.campaign
    campaign.path.unlink(missing_ok=True)
    campaign.add([roll(seed=1), roll("underworld", seed=2)])
    states = [table.everything()]
    for name, args, options in acts:
        try:
            getattr(campaign, name)(*args, **options)
        except LifepathError:
            assert table.everything() == states[-1]
        else:
            states.append(table.everything())
    for character in loads(render(campaign.characters(), "json")):
        assert verify(character).ok, verify(character).message
    for state in states[-2::-1]:
        campaign.undo()
        assert table.everything() == state
    for state in states[1:]:
        campaign.redo()
        assert table.everything() == state
