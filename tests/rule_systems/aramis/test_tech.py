"""Using a skill at another tech level."""

import json
from fractions import Fraction

import pytest

from aramis_lives import Life
from lifepath.api.saved import save
from lifepath.api.tech import tech_check, tech_odds


@pytest.fixture
def soldier():
    return Life(
        {"base_tech": [2]}, career="Army", world="Natoko", name="Ada Rusk"
    ).c  # Rifle, TL 10


@pytest.fixture
def file(soldier, tmp_path):
    save(soldier, tmp_path / "ada.json")
    return tmp_path / "ada.json"


def test_the_gap_in_tech_level_sets_the_dice_and_the_target(soldier):
    down, up = tech_odds(soldier, "rifle", 3), tech_odds(soldier, "Rifle", "A", learned=3)
    assert (down.dice, down.target, down.chance) == (3, 7, Fraction(49, 54))
    assert (up.dice, up.target, up.chance) == (2, 7, Fraction(21, 36))


@pytest.mark.parametrize(("task", "chance"), [(10, 1), (12, 1), (7, 1), (23, 0)])
def test_a_small_gap_is_certain_and_a_huge_one_is_hopeless(soldier, task, chance):
    assert tech_odds(soldier, "Rifle", task).chance == chance
    assert (tech_check(soldier, "Rifle", task).faces == []) == (task == 10)


def test_the_nearest_tag_is_used_and_the_higher_on_a_tie(soldier):
    soldier.extra["tech_levels"]["Rifle"] = [5, 13, 9]
    assert [tech_odds(soldier, "Rifle", task).learned for task in (6, 7, 11)] == [5, 9, 13]


def test_the_throw_decides_and_a_failure_is_level_0(soldier):
    checks = [tech_check(soldier, "Rifle", 17, seed=seed) for seed in range(60)]
    assert {6, 7} <= {sum(each.faces) for each in checks}
    for each in checks:
        assert each.success == (sum(each.faces) >= 7) == (each.effective_level == 1)


def test_the_tech_command_gives_odds_or_a_repeatable_throw(cli, file):
    args = ["tech", file, "--skill", "Rifle", "--tl", 3]
    assert "7+ on 3D" in (odds := cli(*args, "--odds").out) and "49/54" in odds
    assert json.loads(cli(*args, "--odds", "--format", "json").out)["chance"] == "49/54"
    assert "Threw" in (thrown := cli(*args, "--seed", 4).out)
    assert cli(*args, "--seed", 4).out == thrown


@pytest.mark.parametrize(
    ("skill", "tl", "message"),
    [("Pilot", "3", "no Pilot skill"), ("Rifel", "3", "Did you mean Rifle")]
    + [("Rifle", tl, "not a tech level") for tl in ("-1", "34", "high", "")],
)
def test_a_bad_skill_or_tech_level_exits_2(cli, file, skill, tl, message):
    run = cli("tech", file, "--skill", skill, "--tl", tl)
    assert (run.status, message in run.err) == (2, True)


def test_a_sheet_without_tags_needs_learned(cli, soldier, tmp_path):
    soldier.extra.clear()
    save(soldier, path := tmp_path / "bare.json")
    args = ["tech", path, "--skill", "Rifle", "--tl", 3]
    assert "--learned" in cli(*args).err
    assert "7+ on 3D" in cli(*args, "--learned", 10).out
