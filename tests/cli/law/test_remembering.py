"""`lifepath law` with a campaign."""

import json

import pytest

from lifepath.api.campaign import Campaign
from lifepath.api.saved import save


@pytest.fixture
def remembered(cli):
    def run(command, world, *args):
        done = cli("law", command, "--world", world, "--remember", "--format", "json", *args)
        assert done.status == 0, done.err
        return json.loads(done.out)

    return run


def test_attention_is_remembered_and_falls_with_the_clock(cli, remembered):
    quiet = ("--met-at-random", "--soc", 12)
    assert remembered("encounter", "Lantern A777746-7", *quiet)["standing"]["attention"] == 1
    assert remembered("encounter", "lantern", *quiet)["standing"]["attention"] == 2
    assert remembered("encounter", "Lantern", "--odds")["outcomes"]["stopped"] == "5/6"
    assert cli("campaign", "advance", 7).status == 0
    assert remembered("encounter", "Lantern", "--odds")["outcomes"]["stopped"] == "13/18"


def test_an_arrest_waits_for_its_trial_and_the_fine_reaches_the_sheet(remembered, sheet):
    Campaign().add(sheet(cash=10**7))
    ada = ("--character", "ada")
    remembered("encounter", "A777716-7", *ada, "--met-at-random", "--wanted", "--crime", "piracy")
    (case,) = remembered("trial", "A777716-7", *ada)["cases"]
    after = Campaign().character("ada")
    assert (case["crime"], after.cash) == ("piracy", 10**7 - case["sentence"]["fine"])
    assert after.facts == {"trials": 1, "convictions": 1}


def test_a_bureaucracys_weeks_are_left_to_the_clock(cli, remembered, sheet):
    Campaign().add(sheet(skills={"Admin": 3}))
    (case,) = remembered("trial", "A777796-7", "--character", "Ada", "--crime", "disorder")["cases"]
    assert (case["verdict"], case["weeks"]) == ("detained", 0)
    assert (
        cli("law", "encounter", "--world", "A777796-7", "--character", "Ada", "--remember").status
        == 2
    )
    assert cli("campaign", "advance", 7 * 11).status == 0  # Admin-3 cannot fail, and 2 + 11 is 13
    assert Campaign().character("Ada").facts["trials"] == 1


def test_a_saved_character_joins_the_roster_once(remembered, sheet, tmp_path):
    path = tmp_path / "ada.json"
    save(sheet(), path)
    cleared = ("--character", path, "--crime", "disorder", "--evidence", 20)
    remembered("trial", "A777746-7", *cleared)
    second = remembered("trial", "A777746-7", *cleared)
    assert ["prior arrests", -1] in second["events"][-1]["modifiers"]
    assert len(Campaign().roster().members) == 1


def test_odds_and_refused_commands_store_nothing(cli, sheet, tmp_path):
    path, campaign = tmp_path / "ada.json", tmp_path / "game.sqlite"
    save(sheet(), path)
    trial = ("law", "trial", "--world", "A777746-7", "--character", path, "--campaign", campaign)
    assert cli(*trial, "--crime", "arson", "--odds").status == 0
    assert cli(*trial, "--crime", "arsn").status == 2
    assert cli(*trial, "--crime", "arson", "-o", path).status == 2
    assert not campaign.exists()
