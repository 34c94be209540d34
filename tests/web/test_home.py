"""The home, the navigation and the search."""

import html
import re
from pathlib import Path

import pytest

import lifepath
from lifepath.jobs.runner import Runner
from lifepath.web.app import create_app
from lifepath.web.navigation import PLACES, whereabouts
from web.conftest import InlineClient

REACH = Path(__file__).parents[2] / "examples" / "lantern-reach.sec"


@pytest.fixture
def client(campaign):
    return InlineClient(create_app(campaign, runner=Runner()))


def found(client, words):
    """The search's results: each one's address, by its name."""
    text = client.get("/search", params={"q": words}).text
    pairs = re.findall(r'<a href="([^"]+)"><b>(.*?)</b>', text)[::-1]
    return {} if "Nothing matches" in text else {n: html.unescape(a) for a, n in pairs}


def test_with_no_campaign_the_home_has_a_character_and_three_ways_in(client, campaign):
    text = client.get("/").text
    assert all(each in text for each in ('id="sheet"', "Get someone", '"/play"', '"/begin"'))
    assert not campaign.path.exists()


def test_an_address_of_the_old_home_still_rolls(client):
    answer = client.get("/?system=sappers&seed=7")
    assert answer.url.path == "/roll" and lifepath.roll("sappers", seed=7).name in answer.text


def test_a_roster_alone_is_led_on_to_a_party_and_a_world(client, campaign):
    campaign.add(lifepath.read_characters("Bo Ng 777777").characters)
    assert 'href="/begin"' in client.get("/").text
    text = client.post("/begin", data={"form": "begin", "who": "1"}).text
    assert 'href="/begin"' not in text and "Run an outing" in text
    assert [each.name for each in campaign.players()] == ["Bo Ng"]


def test_a_campaign_can_begin_in_the_users_own_file(client, campaign):
    def send(world):
        form = {"form": "begin", "world": world, "roll": "1"}
        return client.post("/begin", data=form, files={"file": ("own.sec", REACH.read_bytes())})

    assert "Choose the file again" in send("Nowhere").text and not campaign.history()
    assert send("Tallow").url.path == "/"
    assert (campaign.location().name, len(campaign.history())) == ("Tallow", 1)


def test_every_page_of_the_navigation_answers_and_shows_where_it_is(client):
    assert len(PLACES) <= 5
    for place in PLACES:
        for each in place.pages:
            marked = re.findall(r'aria-current="\w+">([^<]+)', client.get(each.path).text)
            assert marked[0] == place.name and (each.name in marked or not each.listed), each


@pytest.mark.parametrize(
    ("path", "place"),
    [("/law/map", "Worlds"), ("/law/docket", "Home"), ("/law/1f", "Law"), ("/roster/3", "People")],
)
def test_an_address_belongs_to_the_nearest_page_above_it(path, place):
    assert whereabouts(path)[0].name == place


def test_the_search_finds_each_kind_of_thing_and_leads_to_it(client, campaign):
    campaign.begin(roll=2, seed=1)
    (mission,) = campaign.save_missions(campaign.offer_missions(seed=1))
    for name, path in {
        campaign.member(1).name: "/roster/1",
        mission.title: "/missions/1",
        "Last Orders": "/law/map",
        "Backup": "/backup",
        "Bartender": "/npc",
        "Aging": "/rules/classic",
        "Streetwise": "/rules/classic",
    }.items():
        answer = client.get(found(client, name.lower())[name])
        assert answer.url.path == path and name in html.unescape(answer.text)


def test_the_search_takes_any_text(client):
    assert not found(client, "<script>zzz") and not found(client, "?!")
    assert "<script>zzz" not in client.get("/search?q=<script>zzz").text
    assert "at most 200" in client.get("/search", params={"q": "a " * 200}).text
    assert "Backup" in found(client, "")  # with no words, it lists every page


def test_players_pages_have_no_search(client):
    assert "/search" not in client.get("/player").text


def undone_from(client, back):
    return client.post("/roster/undo", data={"back": back}).url.path


@pytest.mark.parametrize("back", [page.path for page in PLACES[0].pages + PLACES[2].pages])
def test_an_undo_returns_to_the_page_that_asked_for_it(client, campaign, back):
    campaign.begin(roll=1, seed=1)
    campaign.advance("1 day")
    assert undone_from(client, back) == back


def test_an_undo_that_takes_a_missions_page_away_returns_to_the_missions(client, campaign):
    campaign.begin(roll=1, seed=1)
    campaign.save_missions(campaign.offer_missions(seed=1))
    campaign.take_mission(1)
    assert undone_from(client, "/missions/1") == "/missions/1"
    assert undone_from(client, "/missions/1") == "/missions"


def test_an_undo_leads_to_no_other_site(client, campaign):
    campaign.begin(roll=1, seed=1)
    assert undone_from(client, "//example.org/roster") in {"/", "/roster"}
