"""No link or form gives a server error or a bare error page, whatever the campaign holds."""

import os
import random
import re
import secrets
from pathlib import Path
from typing import get_args

import httpx
import pytest

import lifepath
from lifepath.analysis.party_file import example_parties
from lifepath.engine.data.docket import State
from lifepath.engine.data.position import Footing
from lifepath.rule_systems import SYSTEMS
from lifepath.web import jobs, long_work
from lifepath.web.pages import odds
from web.crawling.crawler import Crawler, fault_of
from web.crawling.reading import FILLED_IN, Offer
from web.crawling.stage import JURY, SECTOR, WORLDS, Cast, halted_case, lives_in_play, seat_players

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parents[2] / "examples"
BEGIN = ("POST", "/begin")  # which only an empty campaign offers
STAT_BLOCK = "Bo Ng 777777 Age 30 Cr2,000 Admin-2"
# What is typed in an empty field, by its name or by "form.name". A number picks a choice.
TYPING = {
    "seed": "1", "crime": "arson", "time": "3 weeks", "date": "100-1108", "dice": "7",
    "amount": "100", "debtor": 0, "player": "Ann", "type.text": STAT_BLOCK, "years": "1",
    "at.world": JURY, "wanted.world": JURY, "subsector": "A", "reward": "5000", "who": 0,
    "share.who": "1", "cast.who": "1", "group.who": "1, 2", "group": "Crew", "to": "Gang",
    "link.one": "2", "link.kind": "rival", "link.other": "1",
    "line.text": "It rained.", "line.date": "001-1105", "jump.world": "0202",
    "import.file": ("crew.txt", STAT_BLOCK.encode()),
    "sector.file": ("other.sec", SECTOR),
    "pack.file": ("house-rules.toml", (EXAMPLES / "house-rules.toml").read_bytes()),
    "party.file": ("mine.toml", next(iter(example_parties().values())).read_bytes()),
}  # fmt: skip


@pytest.fixture(autouse=True)
def repeatable_and_brief(monkeypatch):
    """Seeds are the same on every run, and a job is short and ends within its request."""
    chance = random.Random(1)
    monkeypatch.setattr(os, "urandom", chance.randbytes)
    monkeypatch.setattr(secrets, "randbelow", chance.randrange)
    monkeypatch.setattr(odds, "LIVES", 5)
    monkeypatch.setattr(jobs, "BRIEF", 1000)

    def advice(state):
        weighing = lifepath.resume(state).weighing()
        weighing.play(2)
        return weighing.advice()

    monkeypatch.setattr(long_work, "advice", advice)


@pytest.fixture
def table(campaign):
    return lifepath.Together(campaign)


def anything(offer, about):
    return ""


def enter(crawler, token, key=""):
    crawler.client.cookies.clear()
    crawler.client.get("/player", params={"token": token, "key": key})


def sound(crawler):
    if crawler.faults:
        pytest.fail("\n".join(crawler.faults), pytrace=False)


def test_an_empty_campaign_has_no_dead_end(campaign):
    def pages_alone(offer, about):
        """Long work is the same in any campaign."""
        return None if offer.path.startswith(("/roll", "/odds", "/play", "/rules")) else ""

    crawler = Crawler(campaign, TYPING, pages_alone)
    crawler.crawl("/")
    sound(crawler)
    assert BEGIN in crawler.reached


def missions_in_each_state(campaign):
    """A case that is solved, one that is taken, and a rescue on offer."""
    cases = lifepath.offer_missions(2, kind="case", world=campaign.location(), seed=1)
    campaign.save_missions(cases, take=True)
    truths = enumerate(cases[0].plot.situation.truths, 1)
    campaign.finish_mission(1, truth=next(n for n, each in truths if each.culprit), time=0)
    campaign.save_missions(lifepath.mission("rescue", world=campaign.location(), seed=1))


def test_every_route_is_reached_and_answers(campaign, table, monkeypatch):
    people = [lifepath.roll(seed=seed, terms=2, want=["career=Navy"]) for seed in range(1, 7)]
    campaign.add(people)
    campaign.files.put("sector", "invented.sec", SECTOR)
    campaign.set_attention(JURY, 1)
    campaign.set_location("0101", lifepath.parse_sector(SECTOR, "invented.sec"))
    campaign.set_party(range(1, 7))
    campaign.amend(1, patrons=["a judge"])
    campaign.trial("Ledger B673889-A", [6], crime="forgery", seed=1)
    campaign.advance("2 weeks")
    missions_in_each_state(campaign)
    table.set_rules(lifepath.TableRules(undo=True))  # so that a finished life waits
    lives, players = lives_in_play(campaign, "classic"), seat_players(table)
    tokens = table.invitations()

    typing = TYPING | {"file": ("backup.sqlite", campaign.path.read_bytes())}
    crawler = Crawler(campaign, typing, anything, tokens)
    for key in ("", *(player.key for player in players)):
        enter(crawler, tokens.players, key)
        crawler.subject = lambda offer, about: "" if offer.path.startswith("/rules") else about
        crawler.crawl("/", subject=f"player {key}")
    enter(crawler, tokens.referee)
    crawler.subject = anything
    stopped = "/law?world=Juris&met_at_random=1&contraband=shown&ticks=1&who=1"
    crawler.crawl(stopped, lives["halted"], lives["finished"])
    crawler.crawl("/missions/1", "/missions/2", "/missions/3", "/missions", "/law/map?world=0202")
    crawler.crawl("/")

    crawler.subject = lambda offer, about: about if offer.path.startswith(halted) else None
    crawler.crawl(halted := halted_case(campaign), subject="halted")
    crawler.subject = anything

    life = lives["asking"]
    crawler.crawl(  # no page leads to these
        *(f"/api/{each}" for each in ("systems", "rules/t20", "roll", "odds", "campaign")),
        *("/api/roster", "/api/roster/1", f"/api/law/odds?world={JURY}", f"/api{life}"),
        Offer("POST", "/api/play"),
        Offer("POST", f"/api{life}", (("move", "0"), ("do", "term"))),
    )

    monkeypatch.setattr(jobs, "BRIEF", 0)
    monkeypatch.setattr(jobs, "SLICE", 0)
    crawler.subject = lambda offer, about: about if re.search("cancel|jobs", offer.path) else None
    for start in ("/roll", "/odds", "/roll/download", "/odds/download"):
        crawler.crawl(f"{start}?count=1000&seed=2&format=csv", subject=start)
    job = crawler.client.get("/api/odds?count=1000&seed=3").json()["job"]
    crawler.crawl(Offer("POST", f"/api/jobs/{job}/cancel"))

    sound(crawler)
    assert crawler.unreached() == [BEGIN]


@pytest.mark.parametrize("world", WORLDS)
def test_every_kind_of_world_can_be_visited_and_holds_a_trial(campaign, world):
    """From the map to the record of an outing and of a trial; and a native of each system."""

    def on_this_world(offer, about):
        if offer.manner and (offer.manner != FILLED_IN or offer.path.endswith("/discard")):
            return None
        if re.match(r"/law/[0-9a-f]{12,}", offer.path):
            if offer.get("answer"):  # every local state
                return about if world == "Divided" else None
            if offer.get("patrol"):  # slow to roll, and their kit goes by the digits
                return about if "?" in WORLDS[world] else None
            aside = offer.path.endswith("/patrol") or offer.get("paper") == "letter"
            return about if not aside and offer.get("do") in ("", "finish") else None
        if offer.get("world").split(" ")[0] != world or offer.path.startswith("/roll"):
            return None
        return "trial" if offer.get("kind") == "trial" else "outing"

    campaign.files.put("sector", "invented.sec", SECTOR)
    crawler = Crawler(campaign, TYPING, on_this_world)
    crawler.crawl(f"/law/map?world={world}")
    native = f"/roll?sector=invented.sec&world={world}&seed=1&system="
    crawler.crawl(*(native + system for system in SYSTEMS))
    sound(crawler)
    has_a_court = WORLDS[world][5] in "0123456789ABCDEF" and WORLDS[world][6] != "?"
    assert not has_a_court or ("GET", "/law/{id}/verdict") in crawler.reached


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_person_of_any_system_in_any_position_has_sound_pages(campaign, table, system):
    """Every page of each is drawn. The systems share out the positions whose forms are sent."""
    cast = Cast(campaign, system)
    positions = {title: cast.position(title) for title in cast.people}
    cases = campaign.cases(closed=True)
    assert {each.footing for each in positions.values()} == set(get_args(Footing))
    assert {case.state for case in cases} == set(get_args(State))
    assert campaign.status().waiting
    titles = {str(number): title for title, number in cast.people.items()}
    of_case = {str(case.id): titles[str(case.member)] for case in cases}
    share = list(cast.people)[SYSTEMS.index(system) :: len(SYSTEMS)]

    def whose(offer, about):
        number = re.match(r"/(?:roster|player/characters)/(\d+)", offer.path)
        named = number[1] if number else offer.get("who") or offer.get("about")
        title = of_case.get(offer.get("case")) or titles.get(named)
        if re.match(r"/(law|play)/[0-9a-f]{12,}", offer.path):
            title = about if offer.get("do") in ("", "finish") else None
        elif offer.manner == FILLED_IN and not number and not offer.get("case"):
            title = title if title == about else None  # whoever a list happens to begin with
        if offer.manner:
            return title if title in share and offer.manner == FILLED_IN else None
        return title if number or title in share else None

    table.share(list(cast.people.values()))
    tokens = table.invitations()
    crawler = Crawler(campaign, TYPING, whose, tokens)
    enter(crawler, tokens.referee)
    crawler.crawl(
        "/roster", "/law/docket", "/law", "/roster/links", "/roster/party/sheet", "/table"
    )
    enter(crawler, tokens.players)
    crawler.crawl("/player", "/player/party")
    sound(crawler)
    for route in ("/roster/{number:int}", "/player/characters/{number:int}"):
        assert {shape[-1] for shape in crawler.tried if shape[0] == ("GET", route)} >= {*positions}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_life_of_any_system_can_be_played_from_any_state(campaign, system):
    def in_this_life(offer, about):
        return about if offer.path.startswith("/play/") and not offer.get("format") else None

    lives = lives_in_play(campaign, system)
    crawler = Crawler(campaign, TYPING, in_this_life)
    crawler.crawl("/play", *(lives[each] for each in ("halted", "finished", "throwing", "asking")))
    sound(crawler)
    assert ("POST", "/play/{id}/save") in crawler.reached
    assert ("POST", "/play/{id}/go-on") in {shape[0] for shape in crawler.tried}  # it may refuse


@pytest.mark.parametrize(
    ("status", "html", "fault"),
    [
        (422, '<main><p role="alert">No.</p><a href="/roll">Roll</a></main>', "a bare error page"),
        (200, '<main><p role="alert">No.</p></main><a href="/">Home</a>', "no way on"),
        (200, "No.", "nothing on it"),
    ],
)
def test_a_refusal_must_have_a_way_on(status, html, fault):
    assert fault in fault_of(httpx.Response(status, html=html))
