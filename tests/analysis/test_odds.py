import csv
import json
from collections import Counter
from fractions import Fraction
from math import sqrt
from statistics import fmean, stdev
from xml.etree import ElementTree

import pytest

from lifepath.analysis.intervals import differ, share
from lifepath.api.odds import chart, compare, odds
from lifepath.rendering.reports.panels import binned
from lifepath.rule_systems import SYSTEMS


def near(found, exact, lives):
    """Within four standard errors."""
    return abs(found.p - exact) < 4 * sqrt(exact * (1 - exact) / lives)


def makes(target):
    return Fraction(sum(a + b >= target for a in range(1, 7) for b in range(1, 7)), 36)


@pytest.mark.parametrize(
    ("career", "exact"), [("Rogue", Fraction(1735, 1944)), ("PI", Fraction(1907, 2592))]
)
def test_enlistment_comes_at_its_exact_chance(career, exact):
    ask = {"career": career, "terms": 1, "answers": {"career": "Draft"}}
    assert near(odds("underworld", 8000, seed=1, workers=1, **ask).joined, exact, 8000)


def test_steering_keeps_a_twelve_at_its_exact_chance():
    """Steering puts the best of the seven throws in INT."""
    found = odds("sappers", 8000, seed=1, workers=1, terms=0, want="INT>=C")
    assert near(found.wanted, Fraction(14024867221, 78364164096), 8000)


def test_a_sapper_with_no_prior_service_escapes_mishap_at_the_exact_chance():
    """Five in six have no prior service."""
    want = ["careers=1", "ended!=injured,grounded"]
    found = odds("sappers", 5000, seed=1, workers=1, want=want, steer=False)
    assert near(found.wanted, Fraction(5, 6) * Fraction(2853775295, 3673320192), 5000)


def test_birth_on_aramis_comes_at_its_exact_chance():
    found = odds("aramis", 5000, seed=1, workers=1, terms=0, want="birthworld=Aramis", steer=False)
    assert near(found.wanted, Fraction(19, 54), 5000)


def wanted(system, lives, *want, **ask):
    return odds(system, lives, seed=1, workers=1, want=want, steer=False, **ask).wanted


@pytest.mark.parametrize(
    ("want", "exact"),
    [
        (["career=Navy", "terms=2"], Fraction(1, 18)),
        (["career=Scout", "terms=4"], Fraction(1, 216)),
        (["careers=1", "terms>=4"], Fraction(5, 6) * Fraction(4913, 8748)),
    ],
)
def test_each_length_of_service_comes_at_its_exact_chance(want, exact):
    """A veteran serves one term in the Corps."""
    assert near(wanted("sappers", 5000, *want), exact, 5000)


@pytest.mark.parametrize(
    ("upp", "terms", "rank", "exact"),
    [("777777", 4, "rank=2", Fraction(1225, 3456)), ("777877", 2, "rank>=1", Fraction(119, 144))],
)
def test_a_sappers_ranks_come_at_their_exact_chances(upp, terms, rank, exact):
    """Among those with that many terms, all in the Corps. Service Skills leave INT alone."""
    ask = {"upp": upp, "terms": terms, "answers": {"skill_table": "Service Skills"}}
    served = wanted("sappers", 3000, "careers=1", f"terms={terms}", **ask).count
    ranked = wanted("sappers", 3000, "careers=1", f"terms={terms}", rank, **ask).count
    assert near(share(ranked, served), exact, served)


@pytest.mark.parametrize(
    ("want", "ask", "exact"),
    [
        ("hexes>=1", {}, Fraction(215, 3888)),
        ("vilani>=2", {"world": "Natoko", "upp": "777777"}, Fraction(1, 12)),
    ],
)
def test_fiefs_and_vilani_blood_come_at_their_exact_chances(want, ask, exact):
    found = wanted("aramis", 5000, want, terms=0, answers={"influence_offers": "never"}, **ask)
    assert near(found, exact, 5000)


def test_one_commoner_in_nine_of_soc_5_is_called_up_and_taken():
    answers = {"draft_plus_one": "no", "volunteer": "no", "school": "none"}
    answers |= {"influence_offers": "never"}
    ask = {"world": "Aramis", "upp": "777775", "terms": 1, "answers": answers}
    assert near(wanted("aramis", 3000, "drafted", **ask), Fraction(1, 9), 3000)


def test_classic_chances_worked_out_by_hand():
    """With 777777 the Navy takes 8+, and a sixth of the refused by the draft; it survives on 5+,
    +2 for INT 7. A 12 compels a second term."""
    ask = {"career": "Navy", "upp": "777777", "terms": 1, "steer": False}
    found = odds("classic", 10000, seed=1, workers=1, want=["career=Navy", "terms=1"], **ask)
    joined = makes(8) + (1 - makes(8)) / 6
    assert near(found.joined, joined, 10000)
    assert near(found.wanted, joined * makes(3) * (1 - makes(12)), 10000)


def test_intervals_match_published_examples():
    """Newcombe, Statistics in Medicine 17 (1998)."""
    assert (round(share(81, 263).low, 4), round(share(81, 263).high, 4)) == (0.2553, 0.3662)
    assert (share(0, 20).low, round(share(0, 20).high, 4)) == (0, 0.1611)
    assert differ(share(56, 70), share(48, 80))
    assert not differ(share(5, 56), share(0, 29))


@pytest.mark.parametrize("system", SYSTEMS)
def test_figures_equal_a_count_over_roll(cli, system):
    options = (system, "--seed=8", "--count=300", "--want=INT>=9", "--want=terms>=2")
    lives = json.loads(cli("roll", *options, "--keep-dead", "--format=json").out)
    found = json.loads(cli("odds", *options, "--format=json").out)
    alive = [c for c in lives if c["alive"]]

    def counts(shares):
        return {name: each["count"] for name, each in shares.items()}

    def terms(c):
        return sum(line["terms"] for line in c["careers"])

    assert found["lives"] == 300
    assert found["alive"]["p"] == len(alive) / 300
    assert found["dead"]["count"] == sum(c["fate"] == "dead" for c in lives)
    assert found["written_off"]["count"] == sum(c["fate"] == "written-off" for c in lives)
    wanted = sum(c["characteristics"]["INT"] >= 9 and terms(c) >= 2 for c in alive)
    assert found["wanted"]["p"] == wanted / 300
    last = [c["careers"][-1]["ended"] if c["careers"] else "no career" for c in lives]
    assert counts(found["endings"]) == Counter(last)
    served = [name for c in lives for name in {line["name"] for line in c["careers"]}]
    assert counts(found["careers"]) == Counter(served)
    held = [name for c in alive for name, level in c["skills"].items() if level]
    assert counts(found["skills"]) == Counter(held)
    readers = {
        "age": lambda c: c["age"],
        "terms": terms,
        "rank": lambda c: max([line["rank"] for line in c["careers"]], default=0),
        "cash": lambda c: c["cash"],
        "skills": lambda c: sum(c["skills"].values()),
        "level": lambda c: c["level"],
        "prison": lambda c: c.get("facts", {}).get("prison", 0),
        "convictions": lambda c: c.get("facts", {}).get("convictions", 0),
    }
    assert ("level" in found["spreads"]) == ("level" in lives[0])
    for name, spread in found["spreads"].items():
        values = [readers[name](c) for c in alive]
        assert spread["mean"]["mean"] == pytest.approx(fmean(values))
        half = 1.96 * stdev(values) / sqrt(len(values))
        assert spread["mean"]["high"] - fmean(values) == pytest.approx(half, rel=1e-3)
        if name == "cash":
            edges = (0, 1, 10_000, 20_000, 50_000, 100_000, 200_000)
            values = [max(edge for edge in edges if edge <= value) for value in values]
        assert counts(spread["shares"]) == Counter(map(str, values))


def test_each_group_is_the_odds_of_that_option():
    by_career = compare(count=200, seed=1, career="scouts,Army")
    assert by_career.groups == {c: odds(count=200, seed=1, career=c) for c in ("Scout", "Army")}
    assert len(compare(count=1).groups) == 19
    by_switch = compare(by="survival", count=300, seed=1, terms=1).groups
    assert by_switch["injury"] == odds(count=300, seed=1, terms=1, rules={"survival": "injury"})
    assert by_switch["injury"].alive.p > 0.99 > by_switch["death"].alive.p


def test_bars_lose_no_life():
    found = odds("underworld", 3000, seed=1, workers=1)
    for name, spread in found.spreads.items():
        assert sum(each.count for each in binned(name, spread).values()) == found.alive.count


def test_text_states_the_seed_policy_and_intervals(cli):
    found = odds(count=500, seed=1, want="TAS")
    out = cli("odds", "--seed=1", "--count=500", "--want=TAS").out
    assert "500 lives, seed 1" in out
    assert "sensible automatic player, steered toward TAS" in out
    assert f"{found.alive.p:.1%} ({100 * found.alive.low:.1f}-{100 * found.alive.high:.1f})" in out
    assert "not steered" in cli("odds", "--count=5", "--want=TAS", "--no-steer").out


def test_csv_holds_the_same_figures(cli, tmp_path):
    cli("odds", "--seed=1", "--count=200", "--by=policy", "-o", tmp_path / "odds.csv")
    rows = csv.DictReader((tmp_path / "odds.csv").read_text(encoding="utf-8-sig").splitlines())
    alive = {row["group"]: float(row["estimate"]) for row in rows if row["measure"] == "alive"}
    assert alive == {p: odds(count=200, seed=1, policy=p).alive.p for p in ("sensible", "random")}


def test_a_sample_with_no_survivor_can_be_shown(cli):
    seed = next(seed for seed in range(99) if odds(count=1, seed=seed, career="Scout").dead.count)
    for more in ((), ("--by=career",), ("--format=csv",)):
        assert cli("odds", "--count=1", "--seed", seed, "--career=Scout", *more).status == 0
    assert chart(compare(count=1, seed=seed, career="Scout"), "png").startswith(b"\x89PNG")


def test_a_chart_keeps_a_users_text_as_text(cli, tmp_path):
    want = r"patron=$\x$&amp;"
    assert cli("odds", "underworld", "--count=50", "--want", want, "--plot", tmp_path / "a.svg").out
    assert want in "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    again = cli("odds", "--plot", tmp_path / "a.svg", "--count=100000000")
    assert (again.status, "already exists" in again.err) == (2, True)


@pytest.mark.parametrize(
    "args",
    ["--count=0", "--by=colour", "--by=homeworld", "--by=terms=x", "--by=career=Wizard"]
    + ["--plot=a.gif", "--format=pdf", "-o a.png"],
)
def test_bad_options_exit_2(cli, args):
    run = cli("odds", *args.split())
    assert (run.status, run.out) == (2, "")
    assert run.err
