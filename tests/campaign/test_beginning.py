"""Beginning a campaign, and the sector that is invented for it."""

from pathlib import Path

import pytest
from click.testing import CliRunner

import lifepath
from lifepath.cli.campaign.commands import campaign as command
from lifepath.errors import LifepathError
from lifepath.rule_systems import SYSTEMS
from lifepath.worlds.codes import parsecs
from lifepath.worlds.starting import hub, invented_sector

REACH = Path(__file__).parents[2] / "examples" / "lantern-reach.sec"


def test_the_invented_sector_is_whole_varied_and_joined_by_jump_2():
    sector = invented_sector()
    assert not sector.problems
    assert len({world.name for world in sector.worlds}) == len(sector.worlds) > 60
    assert {world.uwp[5] for world in sector.worlds} == set("0123456789ABCD")
    reached = ["0505"]
    for here in reached:
        reached += [
            w.hex for w in sector.worlds if w.hex not in reached and parsecs(here, w.hex) < 3
        ]
    assert len(reached) == len(sector.worlds)


def test_a_hub_is_a_safe_starport_of_the_best_class():
    assert hub(invented_sector(), 2).name == "Kestrel"
    assert hub(lifepath.read_sector(REACH), 2).name == "Lantern"  # Quorum has fewer neighbours


def test_beginning_is_one_action(campaign):
    campaign.begin(roll=4, seed=1)
    assert len(campaign.players()) == 4 and campaign.in_reach().worlds
    campaign.undo()
    now = campaign.status()
    assert (now.characters, now.location, now.last, campaign.sector()) == (0, None, None, None)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_rolled_party_is_alive_and_free_in_any_system(campaign, system):
    campaign.begin(roll=8, system=system, seed=1)
    assert len(campaign.the_party.at_large()) == 8
    assert not campaign.cases()


@pytest.mark.parametrize("seed", range(3))
def test_a_rolled_party_has_a_pilot_and_four_careers(campaign, seed):
    campaign.begin(roll=4, seed=seed)
    party = list(campaign.characters())
    assert len({each.careers[-1].name for each in party}) == 4
    assert any(each.skills.get("Pilot") for each in party)


def test_it_gives_only_what_the_campaign_lacks(campaign):
    campaign.add(lifepath.read_characters("Bo Ng 777777").characters)
    campaign.begin("Tallow", REACH)
    with pytest.raises(LifepathError, match="lacks only a party"):
        campaign.begin()
    campaign.begin(who="Bo", roll=1, seed=1)
    assert campaign.location().name == "Tallow" and campaign.sector().name == "Lantern Reach"
    assert [each.id for each in campaign.players()] == [1, 2]
    with pytest.raises(LifepathError, match="begun already"):
        campaign.begin("Wick", roll=1)


@pytest.mark.parametrize("ask", [{"world": "Nowhere", "roll": 2}, {"roll": 9}, {"roll": -1}])
def test_a_refusal_leaves_nothing_behind(campaign, ask):
    with pytest.raises(LifepathError):
        campaign.begin(**ask)
    assert not campaign.history()


def test_the_command_begins_one_and_names_the_next_step(campaign):
    words = ["--campaign", str(campaign.path), "begin", "Last", "Orders", "--roll", "2"]
    said = CliRunner().invoke(command, words).output
    assert "begins on Last Orders" in said and "lifepath mission" in said
    assert len(campaign.players()) == 2
