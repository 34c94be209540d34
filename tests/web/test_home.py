"""The home, the navigation and the search."""

import html
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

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


def words_of(answer):
    return " ".join(BeautifulSoup(answer.text, "html.parser").main.get_text(" ").split())


def pressed(client, label, path="/", **typed):
    """The answer to a button of a page, with what its form holds."""
    page = BeautifulSoup(client.get(path).text, "html.parser")
    button = next(each for each in page.find_all("button") if each.text == label)
    form = button.find_parent("form")
    data = {}
    for each in [*form.find_all("input", type="hidden"), button]:
        data.setdefault(each.get("name", ""), []).append(each.get("value", ""))
    return client.post(form["action"], data=data | typed)


@pytest.fixture
def party(campaign):
    """Al has a gun that Kestrel's law bans."""
    campaign.add(lifepath.read_characters("Al Roe 777777\n\nBo Ng 777777").characters)
    campaign.amend(1, benefits=["Auto Pistol"])
    campaign.set_party([1, 2])
    campaign.begin()


@pytest.mark.parametrize(
    ("label", "said"),
    [
        ("Go unarmed", "How well guarded"),
        ("Hide the weapons", "banned weapons hidden: Auto Pistol"),
        ("Carry guns openly", "A banned gun on show is contraband"),
    ],
)
def test_the_homes_outing_says_how_the_party_is_armed(client, party, label, said):
    text = words_of(pressed(client, label))
    assert said in text and ("banned" in text) == (label != "Go unarmed")


def test_time_passes_in_words_and_the_home_says_how_much(client, party):
    answer = pressed(client, "Advance", time="two weeks")
    assert answer.url.path == "/" and "2 weeks passed. It is now 015-1105." in words_of(answer)


def test_a_refusal_stays_on_the_home_with_what_was_typed(client, campaign, party):
    answer = pressed(client, "Advance", time="ages")
    assert 'value="ages"' in answer.text and 'aria-current="page">Home' in answer.text
    assert all(each in words_of(answer) for each in ("not a length of time", "Who do you need?"))
    assert campaign.date() == "001-1105"


def test_a_players_refused_form_never_shows_the_referees_screen(client, party):
    answer = client.post("/player/join", data={"form": "join", "player": "", "back": "/"})
    assert answer.status_code == 422 and "Who do you need?" not in answer.text


# A jury throws 2D-1 for SOC 7: up to 6 is harsh, which is 21 throws of 36, and only 11 acquits.
STAKES = (
    "for minor contraband: 3 to 18 years in prison (58%), 3 to 18 months in prison (39%) "
    "or going free (3%)."
)


def test_the_sentence_at_stake_is_shown_before_submitting_to_arrest(client, party):
    stop = {"world": "Kestrel", "who": [1, 2], "contraband": "shown", "met_at_random": 1}
    answers = {"police_busy": "no", "skill_at_stop": "none", "charge": "minor-contraband"}
    stop |= {f"answer.{name}": value for name, value in answers.items()}
    text = words_of(client.post("/law/begin", data=stop))
    assert "Submit to arrest" in text and f"Al Roe and Bo Ng, {STAKES}" in text


def test_the_sentence_at_stake_is_shown_before_the_trial_is_held(client, campaign, party):
    campaign.encounter("Kestrel", 1, seed=1, contraband="shown", met_at_random=True, run_on=False)
    assert f"Al Roe, {STAKES} Hold the trial" in words_of(client.get("/"))
    assert f"At stake {STAKES}" in words_of(client.get("/law?kind=trial"))


def test_a_prisoner_is_named_before_a_jump_and_once_in_its_notice(client, campaign, party):
    assert "stay behind" not in words_of(client.get("/"))
    campaign.trial("Kestrel", 2, crime="murder", seed=2)
    for path in ("/", "/law/jump"):
        assert "Bo Ng cannot leave Kestrel, and would stay behind" in words_of(client.get(path))
    notices = words_of(pressed(client, "Jump to Fenwick")).partition("Who do you")[0]
    assert notices.count("Bo Ng") == 1


def test_an_offered_mission_has_a_handout_without_its_secrets(client, party):
    offer = client.get("/?get=mission&seed=1")
    link = BeautifulSoup(offer.text, "html.parser").find("a", string="Players’ handout")
    handout = client.get(link["href"])
    title = re.search(r"<h2>.*?</h2>", offer.text)[0]
    assert title in handout.text and "Referee’s page" in handout.text
    assert "What may be going on" in offer.text and "be going on" not in handout.text


def test_someone_kept_still_shows_what_was_asked_for_and_what_sways_them(client, campaign, party):
    pressed(client, "Save to the roster", "/?get=someone&words=corrupt+clerk&seed=1")
    lifepath.Together(campaign).share(3)
    secrets = ("Corrupt", campaign.character(3).work.sway)
    assert all(each in words_of(client.get("/roster/3")) for each in secrets)
    assert not any(each in words_of(client.get("/player/characters/3")) for each in secrets)
