"""Jumping from the map, and the journal's pages."""

import re
from pathlib import Path

import pytest

import lifepath

REACH = Path(__file__).parents[2] / "examples" / "lantern-reach.sec"


@pytest.fixture
def crew(campaign):
    campaign.add(lifepath.read_characters("Bo Ng 777777 Age 30\n\nCy 777777 Age 30").characters)
    campaign.set_party([1, 2])
    campaign.set_location("Brightwater", REACH)
    return campaign


def test_the_map_shows_the_reach_and_the_standing(client, crew):
    crew.set_wanted("Lantern", "arson", 1)
    html = client.get("/law/map?jump=3").text
    assert re.findall(r'aria-label="([^"]+) \d{4},[^"]*in reach', html) == [
        "Tallow",
        "Gannet&#39;s Rest",
    ]
    assert re.findall(r'aria-label="(\w+) \d{4},[^"]*a warrant stands', html) == ["Lantern"]
    assert "Jump to Tallow" in client.get("/law/map?jump=3&world=Tallow").text
    assert "takes a ship of jump-3" in client.get("/law/map?world=Tallow").text


@pytest.mark.parametrize(("back", "lands"), [("/law/map", "/law/map"), ("//x", "/law/jump")])
def test_a_jump_is_made_once_and_returns_to_a_page_of_ours(client, crew, back, lands):
    form = {"world": "Tallow", "jump": 3, "today": "001-1105", "back": back}
    assert "The route" in client.post("/law/jump", data=form | {"do": "route"}).text
    assert crew.date() == "001-1105"
    answer = client.post("/law/jump", data=form, follow_redirects=False)
    assert answer.headers["location"].startswith(f"{lands}?said=")
    assert client.post("/law/jump", data=form | {"world": "Brightwater"}).status_code == 409
    assert crew.location().name == "Tallow"


def test_the_players_journal_has_no_secret_whatever_is_asked(client, crew):
    client.post("/roster/journal", data={"text": "A <b>spy</b>.", "secret": 1})
    client.post("/roster/journal", data={"text": "It rained."})
    assert "A &lt;b&gt;spy" in client.get("/roster/journal").text
    for path in ("/player/journal", "/player/journal/download"):
        text = client.get(path, params={"for_players": 0, "who": 1}).text
        assert "It rained." in text and "spy" not in text


def test_a_group_is_overruled_at_once_and_only_a_debt_can_be_paid(client, crew):
    crew.trial("Harrow B564746-7", [1, 2], crime="murder", seed=1)
    assert "Pay a debt" not in client.get("/law/docket").text
    answer = client.post("/law/docket", data={"do": "pardon", "whom": "@the party"})
    assert "Cy: Pardoned" in answer.text
    assert crew.cases() == []
    crew.trial("Works B564616-9", 1, crime="murder", seed=1)
    assert "Pay a debt" in client.get("/law/docket").text


def test_worlds_near_one_are_listed_with_their_distance(client, crew):
    html = client.get("/law/worlds?near=Brightwater&jump=3").text
    assert re.findall(r"<tr><td>(\d{4})</td>.*<td>(\d)</td></tr>", html) == [
        ("0508", "2"),
        ("0204", "3"),
    ]
