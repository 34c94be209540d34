"""`lifepath law`, as a referee uses it."""

import io
import json
from pathlib import Path

import pytest

from lifepath.api import law
from lifepath.api.saved import save
from lifepath.api.worlds import read_sector
from lifepath.files import home

SECTOR = Path(__file__).parents[3] / "examples" / "lantern-reach.sec"
JURY = ("--world", "A777746-7")
TRIAL = ("law", "trial", *JURY, "--crime", "serious-theft")
OUTING = ("law", "encounter", *JURY)


def as_json(run):
    assert run.status == 0, run.err
    return json.loads(run.out)


def test_every_crime_resolves_on_every_surveyed_world():
    for world in read_sector(SECTOR).worlds:
        for crime in law.laws().crimes if "?" not in world.uwp else ():
            (case,) = law.trial(world, crime, seed=int(world.hex)).cases
            assert (case.sentence is None) == (case.verdict == "exonerated")


def test_odds_as_json(cli):
    trial = as_json(cli(*TRIAL, "--odds", "--format", "json"))
    assert trial["outcomes"] == {"harsh": "5/6", "lenient": "1/6", "exonerated": "0"}
    assert as_json(cli(*OUTING, "--odds", "--format", "json"))["outcomes"]["stopped"] == "7/12"


@pytest.mark.parametrize("fee", ["200000", "Cr200,000", "KCr 200", "200k", "MCr0.2"])
def test_a_fee_as_people_write_it(cli, fee):
    odds = as_json(cli(*TRIAL, "--lawyer", fee, "--odds", "--format", "json"))
    assert odds["outcomes"]["harsh"] == "7/12"


def test_odds_say_plainly_when_there_can_be_no_trial(cli):
    ledger = ("law", "trial", "--sector", SECTOR, "--world", "ledger", "--crime", "arson", "--odds")
    assert "CAN NEVER COME TO TRIAL" in cli(*ledger, "--answer", "weekly_skill=none").out
    helped = cli(*ledger).out
    assert "Unless Admin, Bribery or Forgery works" in helped
    assert "520 weeks" in helped


def test_each_modifier_is_itemised_and_the_seed_repeats_it(cli):
    run = cli(*TRIAL, "--admin", 2, "--priors", 1, "--evidence", 3)
    assert "-3 (serious theft) -1 (prior arrests) +2 (Admin-2) +3 (evidence)" in run.out
    seed = run.out.rpartition("(seed ")[2].rstrip(")\n")
    assert cli(*TRIAL, "--admin", 2, "--priors", 1, "--evidence", 3, "--seed", seed) == run
    assert not list(home().iterdir())


def test_the_outings_flags_reach_the_rules(cli):
    flags = ("--attention", 2, "--situation", -1, "--wounded", "--gun-count", 2, "--weapon-hidden")
    spec = as_json(cli(*OUTING, *flags, "--format", "json"))["record"]["spec"]
    assert spec["scene"] == {"situation": -1, "wounded": True, "guns": 2, "contraband": "weapon"}
    assert spec["standing"] == {"attention": 2}


def test_an_arrest_runs_on_only_when_asked(cli):
    caught = (*OUTING, "--met-at-random", "--wanted", "--crime", "arson")
    assert "law trial --crime arson" in cli(*caught).err
    caught += ("--format", "json")
    assert as_json(cli(*caught))["cases"] == []
    assert as_json(cli(*caught, "--trial"))["cases"][0]["crime"] == "arson"


def test_resisting_brings_the_patrols_stat_blocks(cli):
    fight = (*OUTING, "--met-at-random", "--wanted", "--answer", "resist=resist", "--seed", 1)
    result = as_json(cli(*fight, "--format", "json"))
    assert len(result["patrol"]) == result["encounter"]["officers"] + result["encounter"]["backup"]
    assert result["patrol"][0]["name"] in cli(*fight).out


def test_saved_characters_are_read_and_left_alone(cli, sheet, tmp_path):
    path = tmp_path / "party.json"
    save([sheet("Ada \x1b[31m", skills={"Admin": 2}, facts={"trials": 1}), sheet("Bo")], path)
    before = path.read_bytes()
    run = cli(*TRIAL, "--character", path)
    assert "-1 (prior arrests) +2 (Admin-2)" in run.out
    assert "\x1b" not in run.out
    odds = as_json(cli(*TRIAL, "--character", path, "--odds", "--format", "json"))
    assert [each["outcomes"]["harsh"] for each in odds] == ["13/18", "5/6"]
    assert path.read_bytes() == before


def test_playing_with_own_dice(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("2\n+1\n3 4\n1 2 3\n"))
    result = as_json(cli(*TRIAL, "--manual-dice", "--format", "json"))
    assert result["cases"][0]["sentence"]["text"] == "6 months in prison"
    assert result["record"]["typed_dice"] == 2


def test_output_is_never_overwritten_unasked(cli, tmp_path):
    path = tmp_path / "case.json"
    assert cli(*TRIAL, "--seed", 1, "-o", path).status == 0
    assert cli(*TRIAL, "--seed", 2, "-o", path).status == 2
    assert json.loads(path.read_text())["seed"] == 1


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("law", "trial", "--crime", "arson"), "--world"),
        (("law", "trial", *JURY), "petty-theft"),
        ((*TRIAL, "--cash", "lots"), "not a sum"),
        ((*TRIAL, "--cash", "1.5"), "not a sum"),
        ((*TRIAL, "--odds", "--play"), "Drop"),
        ((*TRIAL, "--format", "pdf"), "json"),
        ((*TRIAL, "--character", "Ada"), "--remember"),
        ((*OUTING, "--contraband-shown", "--no-contraband"), "contradicts"),
        (("law", "encounter", "--sector", SECTOR, "--world", "Farside"), "--law-level"),
        (("roll", "justice"), "justice"),
    ],
)
def test_bad_input_exits_2(cli, args, message):
    run = cli(*args)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_the_rules_are_listed(cli):
    out = cli("rules", "justice").out
    assert "record_scope" in out
    assert "mass-murder" in out


@pytest.mark.parametrize(
    "part", [(), ("crimes", "arson"), ("patrons", "Noble"), ("courts", "jury")]
)
def test_a_copy_of_the_built_in_tables_changes_nothing(cli, tmp_path, part):
    pack = tmp_path / "law.toml"
    assert cli("pack", "new", "justice", *part, "-o", pack).status == 0
    assert cli(*TRIAL, "--seed", 1, "--pack", pack) == cli(*TRIAL, "--seed", 1)


def test_a_played_case_says_plainly_that_it_needs_help(cli):
    ledger = ("law", "trial", "--world", "A777796-7", "--crime", "arson")
    assert "Unaided, this case can never come to trial." in cli(*ledger).out
    stuck = " ".join(cli(*ledger, "--answer", "weekly_skill=none").out.split())
    assert "520 weeks. Without Admin, Bribery or Forgery, this case can never come" in stuck


def test_a_table_that_grants_no_trial_is_said_to(cli, tmp_path):
    pack = tmp_path / "law.toml"
    pack.write_text(
        '[justice]\nwaiting = [{ max = 10, result = "held" }, { min = 11, result = "released" }]'
    )
    run = cli("law", "trial", "--world", "A777796-7", "--crime", "arson", "--pack", pack)
    assert "  This case can never come to trial." in run.out


def test_the_next_step_keeps_the_local_state_that_was_thrown(cli):
    arrest = (
        "law",
        "encounter",
        "--world",
        "A777776-7",
        "--met-at-random",
        "--wanted",
        "--seed",
        1,
    )
    state = as_json(cli(*arrest, "--format", "json"))["standing"]["government"]
    assert f"A777776-7 --government {state}" in cli(*arrest).err


def test_bribery_is_weighed_by_the_shakedowns_that_it_saves(cli):
    levers = as_json(cli(*OUTING, "--odds", "--format", "json"))["levers"]
    (lever,) = [each["text"] for each in levers if each["name"] == "Bribery-1"]
    assert "paying a shakedown from 7% to 3%" in lever  # 2/27, and 15/36 of that
