"""The command's odds for every government, against sums made straight from the article."""

import json
from collections import Counter
from fractions import Fraction as F
from itertools import product

import pytest

THROWS = [a + b for a, b in product(range(1, 7), repeat=2)]
CRIMES = {
    "petty-theft": 0,
    "serious-theft": -3,
    "disorder": 0,
    "murder": -6,
    "mass-murder": -8,
    "minor-contraband": -1,
    "major-contraband": -4,
    "arson": -4,
    "piracy": -7,
    "forgery": -2,
}
DEFENDANTS = [
    {},
    {"soc": 12, "admin": 2, "priors": 1, "evidence": 2, "lawyer": 400_000},
    {"soc": 10, "patron": "Noble", "bribery": 1},
    {"soc": 3, "patron": "Smuggler", "forgery": 2, "lawyer": 250_000, "cash": 300_000},
]
LAW = 6


def share(test):
    return F(sum(map(test, THROWS)), 36)


def mixed(*parts):
    total = Counter()
    for weight, chances in parts:
        total.update({name: weight * chance for name, chance in chances.items()})
    return total


def verdicts(dm):
    harsh, cleared = share(lambda t: t + dm <= 6), share(lambda t: t + dm >= 11)
    return {"harsh": harsh, "lenient": 1 - harsh - cleared, "exonerated": cleared}


def expected(code, dm, who):
    if code == "6":
        return expected(who.get("government", "3"), dm - 1, who)
    if code == "B":
        return mixed((F(1, 2), expected("2", dm, who)), (F(1, 2), expected("A", dm, who)))
    if code == "7":  # 2D-2, again on a 7
        return mixed(*((F(1, 32), expected(f"{t - 2:X}", dm, who)) for t in THROWS if t != 9))
    if code == "A" and "patron" not in who:
        return {"no_trial": 1}
    dm -= who.get("priors", 0)
    if code in "12489DE":
        dm += who.get("admin", 0)
    if code in "2489":
        dm += who.get("evidence", 0) + {0: 0, 250_000: 2, 400_000: 3}[who.get("lawyer", 0)]
    if code in "35ACF":
        dm += max(who.get("soc", 7) - 9, 0) + (5 if who.get("patron") == "Noble" else 0)
    works = 0
    if "bribery" in who:
        works = share(lambda t: t - who["bribery"] <= LAW)
    elif "forgery" in who:
        works = share(lambda t: t - 2 * who["forgery"] < 6)
    return mixed((works, verdicts(dm + 1)), (1 - works, verdicts(dm)))


def outcomes(cli, command, world, flags):
    args = [each for name, value in flags.items() for each in (f"--{name}", value)]
    run = cli("law", command, "--world", world, *args, "--odds", "--format", "json")
    assert run.status == 0, run.err
    return json.loads(run.out)["outcomes"]


def check_trial(cli, code, crime, who):
    found = outcomes(cli, "trial", f"A7777{code}{LAW}-7", {"crime": crime, **who})
    wanted = expected(code, CRIMES[crime], who)
    assert {"harsh", "lenient", "exonerated", *wanted} <= found.keys()
    for name, chance in found.items():
        if "unresolved" in found:  # nearly every wait ends within the horizon
            assert float(F(chance)) == pytest.approx(float(wanted.get(name, 0)), abs=1e-12)
        else:
            assert chance == str(wanted.get(name, 0))


@pytest.mark.parametrize("code", "0123456789ABCDEF")
def test_the_odds_of_a_trial_match_plain_arithmetic(cli, code):
    for place, who in enumerate(DEFENDANTS):
        check_trial(cli, code, list(CRIMES)[(int(code, 16) + 3 * place) % 10], who)


@pytest.mark.parametrize("ruler", "0149ABD")
def test_a_captive_worlds_trials(cli, ruler):
    check_trial(cli, "6", "forgery", DEFENDANTS[1] | {"government": ruler})


@pytest.mark.parametrize(("attention", "situation"), [(0, 0), (3, -2), (1, 2)])
@pytest.mark.parametrize("level", "0259AF")
def test_the_odds_of_an_outing_match_plain_arithmetic(cli, level, attention, situation):
    dm = int(level, 16) + attention + situation
    none = share(lambda t: t == 2 or (t < 12 and t + dm <= 8))
    stopped = share(lambda t: t == 12 or (t > 2 and t + dm >= 13))
    flags = {"attention": attention, "situation": situation}
    assert outcomes(cli, "encounter", f"A77774{level}-7", flags) == {
        "none": str(none),
        "passive": str(1 - none - stopped),
        "stopped": str(stopped),
    }
