"""Exact odds, against the arithmetic of the printed tables and against play."""

from collections import Counter
from fractions import Fraction as F

import pytest

from lifepath.api import law
from lifepath.justice.rulebook import LawRulebook
from lifepath.text.quantities import percent

TWO_DICE = {total: F(6 - abs(total - 7), 36) for total in range(2, 13)}


def outing(level, **ask):
    return law.odds(law.encounter_spec(f"A77774{level}-7", **ask))


def case(code, crime, **ask):
    return law.odds(law.trial_spec(f"A7777{code}6-7", crime, **ask))


def at_least(sentence, length):
    return sum(F(chance) for each, chance in sentence.lengths.items() if int(each) >= length)


def test_the_chance_of_meeting_police_is_exact():
    assert outing(6).outcomes == {"none": "1/36", "passive": "7/18", "stopped": "7/12"}
    assert outing(3).outcomes["none"] == "5/18"
    assert outing(9, attention=3).outcomes["stopped"] == "35/36"


def test_the_chances_of_a_shakedown_and_its_demand_are_exact():
    odds = outing(6)
    assert (odds.reactions["shakedown"], odds.demand_over["1200"]) == ("2/27", "1/36")


def test_a_lawyer_moves_the_odds_of_a_serious_theft_exactly():
    odds = case(4, "serious-theft")
    assert odds.outcomes == {"harsh": "5/6", "lenient": "1/6", "exonerated": "0"}
    (lever,) = [each for each in odds.levers if each.name == "A Cr200,000 lawyer"]
    assert lever.text.startswith("A Cr200,000 lawyer takes a harsh sentence from 83% to 58%")
    assert lever.outcomes["harsh"] == "7/12"
    assert not [each for each in odds.levers if "patron" in each.name]


def test_a_harsh_term_for_petty_theft_is_twelve_years_or_more_five_times_in_32():
    harsh = case(2, "petty-theft").sentences[0]
    assert (harsh.verdict, harsh.unit, at_least(harsh, 12)) == ("harsh", "years", F(5, 32))


def test_a_captive_world_exonerates_at_its_rulers_odds_less_one():
    assert case(6, "minor-contraband", government=3, soc=11).outcomes["exonerated"] == "1/12"


def test_the_chance_of_release_in_the_first_week_is_exact():
    assert case(9, "minor-contraband").wait.unaided_week["released"] == "1/36"
    unaided = case(9, "minor-contraband", answers={"weekly_skill": "none"})
    assert unaided.wait.by_week[1] == {"held": "35/36", "released": "1/36", "trial": "0"}


def test_a_dictators_execution_is_certain_and_its_delay_is_exact():
    odds = case("A", "disorder")
    assert (odds.outcomes["no_trial"], odds.death) == ("1", "1")
    assert at_least(odds.sentences[0], 20) == F(2, 9)


def test_a_case_that_can_never_come_to_trial_says_so():
    odds = case(8, "petty-theft", answers={"weekly_skill": "none"})
    assert (odds.outcomes["unresolved"], odds.exact, odds.wait.never) == ("1", True, True)
    assert "never being tried from 100% to <1%" in odds.levers[0].text
    helped = case(8, "petty-theft")
    assert (helped.exact, helped.wait.never, helped.wait.never_unaided) == (False, False, True)


def test_the_wait_agrees_with_plain_arithmetic():
    """Mass murder with unskilled Admin, which works on 10+."""
    waiting, tried = {0: 1.0}, {}
    for week in range(1, 521):
        after = Counter()
        for bonus, chance in waiting.items():
            for gain, skill in ((0, 5 / 6), (1, 1 / 6)):
                stays = sum(float(p) for t, p in TWO_DICE.items() if t - 8 + bonus + gain < 13)
                if stays:
                    after[bonus + gain] += chance * skill * stays
        waiting, tried[week] = after, 1 - sum(after.values())
    wait = case(9, "mass-murder").wait
    assert float(wait.remaining) == pytest.approx(sum(waiting.values()), rel=1e-9, abs=0)
    assert float(wait.by_week[52]["trial"]) == pytest.approx(tried[52])
    assert wait.median_weeks == min(week for week in tried if tried[week] >= 0.5)


def test_a_balkanized_world_weighs_its_states():
    odds = case(7, "disorder")  # 2D-2, less the 4 ways in 36 to throw a 7
    assert (odds.courts["jury"], odds.courts["dictator"]) == ("1/4", "1/32")
    assert case("B", "disorder").outcomes["no_trial"] == "1/2"


def test_only_a_rich_partys_shakedown_reaches_the_horizon():
    assert outing(6, cash=300).results["arrested"] == "1/27"
    rich = outing(6, cash=10**6)
    assert (rich.exact, rich.outcomes["stopped"]) == (False, "7/12")
    assert float(rich.remaining) == pytest.approx(2 / 27 / 6**12, abs=0)


@pytest.mark.parametrize("code", "0123456789ABCDEF")
def test_every_governments_chances_sum_to_one(code):
    odds = case(code, "forgery", bribery=1, cash=2000)
    total = sum(map(F, odds.outcomes.values()))
    sentenced = sum(F(each.chance) for each in odds.sentences) + F(odds.outcomes["exonerated"])
    assert total == 1 if odds.exact else float(total) == pytest.approx(1)
    assert float(sentenced) == pytest.approx(1)


def agrees_with_play(spec, chances, read, runs=1200):
    docket = LawRulebook(spec)
    seen = Counter(read(docket.run(seed)) for seed in range(runs))
    assert set(seen) <= set(chances)
    for name, chance in chances.items():
        p = float(F(chance))
        assert abs(seen[name] / runs - p) <= 4 * (p * (1 - p) / runs) ** 0.5 + 1e-9, name


def test_encounter_odds_agree_with_play():
    ask = {"guns": 3, "wounded": True, "bribery": 1, "cash": 400, "contraband": "hidden"}
    spec = law.encounter_spec("A777745-7", **ask)
    agrees_with_play(spec, law.odds(spec).results, lambda result: result.encounter.result)


def test_trial_odds_agree_with_play():
    spec = law.trial_spec("A777776-7", "forgery", soc=11, admin=2, forgery=1, evidence=1)
    agrees_with_play(spec, law.odds(spec).outcomes, lambda result: result.cases[0].verdict)


def test_a_slim_chance_is_not_shown_as_none():
    shown = [percent(each) for each in ("0", "1/1000", "1/2", "999/1000", "1", "1e-40")]
    assert shown == ["0%", "<1%", "50%", ">99%", "100%", "<1%"]
