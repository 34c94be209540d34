"""What is used in play is on the first screen, and the players' characters lead the roster."""

import re

import pytest
from playwright.sync_api import expect

import lifepath
from lifepath.rule_systems import SYSTEMS

SCREENS = {"phone": {"width": 390, "height": 720}, "desktop": {"width": 1280, "height": 800}}
REGINA = "Regina A788899-C"


def sees_the_sheet(page):
    expect(page.locator("#sheet h2")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#sheet .scores")).to_be_in_viewport(ratio=0.99)
    # The six best, or for a d20 character with none the first figure of a fight.
    skills = page.locator("#sheet .skills :is(li, dd)").all()
    for each in skills[:6] if page.locator("#sheet .skills li").count() else skills[:1]:
        expect(each).to_be_in_viewport(ratio=0.99)
    assert skills


@pytest.mark.slow
@pytest.mark.server_only
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_characters_first_screen_has_the_name_scores_and_main_skills(page, server, system):
    (member,) = server.campaign.add(lifepath.roll(system, seed=3))
    lifepath.Together(server.campaign).share(member.id)
    life = page.request.post("/api/play", form={"system": system, "seed": 3}).json()["id"]
    page.request.post(f"/api/play/{life}", form={"move": 0, "do": "finish"})
    paths = [f"/roll?system={system}&seed=3", f"/roster/{member.id}", f"/play/{life}#now"]
    for screen in SCREENS.values():
        page.set_viewport_size(screen)
        for path in [*paths, f"/player/characters/{member.id}"]:
            page.goto(path)
            sees_the_sheet(page)


def test_a_life_that_ends_under_the_finger_shows_its_sheet(page):
    page.set_viewport_size(SCREENS["phone"])
    life = page.request.post("/api/play", form={"system": "cepheus", "seed": 3}).json()["id"]
    page.goto(f"/play/{life}#now")
    page.get_by_role("button", name="Finish automatically").click()
    expect(page.get_by_role("button", name="Save to the roster")).to_be_in_viewport()
    sees_the_sheet(page)


def test_classics_twenty_careers_fit_a_phone_and_their_details_are_one_press_away(page):
    page.set_viewport_size(SCREENS["phone"])
    life = page.request.post("/api/play", form={"seed": 3}).json()["id"]
    page.goto(f"/play/{life}#now")
    expect(page.locator(".choice")).to_have_count(20)
    for each in page.locator(".choice").all():
        expect(each).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".choice .ahead").first).to_be_hidden()
    page.get_by_text("Explain each choice in full").click()
    expect(page.locator(".choice .ahead").first).to_be_visible()


@pytest.mark.server_only
def test_the_rosters_first_screen_has_people_and_the_party_leads(page, server):
    first, *_ = server.campaign.add(list(lifepath.roll_many("classic", 60, seed=8, workers=1)))
    page.set_viewport_size(SCREENS["phone"])
    page.goto(f"/roster/{first.id}")
    page.get_by_role("button", name="Add to the party").click()
    expect(page.get_by_role("button", name="Take out of the party")).to_be_visible()
    page.goto("/roster")
    rows = page.locator(".members > li")
    expect(rows.first).to_contain_text(re.compile(f"{first.name}.*Party"))
    for row in rows.all()[:3]:
        expect(row).to_be_in_viewport(ratio=0.99)


def listed(client, **query):
    return [
        int(n) for n in re.findall(r'id="member-(\d+)"', client.get("/roster", params=query).text)
    ]


def test_the_party_and_those_it_knows_are_listed_first_and_once(client, campaign):
    campaign.add(list(lifepath.roll_many("classic", 55, seed=8, workers=1)))
    for number in (2, 54, 1):
        client.post("/roster/party", data={"join": number})
    client.post("/roster/party", data={"leave": 1})
    campaign.link(3, "patron", 2)
    assert [member.id for member in campaign.players()] == [2, 54]
    assert listed(client)[:5] == [2, 54, 3, 55, 53]
    assert sorted(listed(client) + listed(client, **{"from": 50})) == list(range(1, 56))
    assert listed(client, search=campaign.member(7).name) == [7]
    assert client.post("/roster/party", data={"join": 99}).status_code == 404


@pytest.mark.parametrize("path", ["/roll", "/play", "/roll?system=aramis", "/roll?mode=party"])
def test_a_fresh_form_starts_from_the_partys_world(client, campaign, path):
    campaign.set_location(REGINA)
    assert f'value="{REGINA}"' in client.get(path).text


def test_an_address_gives_the_same_character_wherever_the_party_is(client, campaign):
    campaign.set_location(REGINA)
    assert "Regina" not in client.get("/roll?seed=3").text


def in_main(client, path):
    return client.get(path).text.partition("<main")[2].partition("</main>")[0]


def test_a_prisoners_page_gives_the_standing_once(client, campaign):
    campaign.add(lifepath.roll("classic", seed=1))
    campaign.trial("Harrow B564746-7", 1, crime="arson", seed=1)
    unfolded = re.sub(r"(?s)<details.*?</details>", "", in_main(client, "/roster/1"))
    assert unfolded.lower().count("in prison on harrow") == 1


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_page_of_characters_says_once_what_is_project_made(client, campaign, system):
    campaign.add(lifepath.roll(system, seed=3, serving=True, world=REGINA))
    campaign.set_party(1)
    rolled = f"/roll?system={system}&seed=3&serving=1"
    for path in (rolled, f"{rolled}&count=3", "/roster/1", "/player", "/player/characters/1"):
        assert in_main(client, path).lower().count("project-made") == 1, path
