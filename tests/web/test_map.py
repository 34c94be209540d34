"""The subsector map."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from lifepath.worlds.reading import parse_sector

SECTOR = b"""Hex\tName\tUWP\tBases\tZone\tPBG
0101\tHaven\tA867946-C\tNS\t\t302
0103\tScree\tC000455-B\t\tA\t100
0301\t<b>Bold</b> & "Co"\tX560000-0\t\tR\t000
0810\tCorner\t???????-?\t\t\t???
0911\tYonder\tB560777-8\tM\t\t101
"""


@pytest.fixture
def mapped(client, campaign):
    campaign.files.put("sector", "invented.tab", SECTOR)
    return lambda **query: client.get("/law/map", params=query).text


def drawn(html):
    found = re.findall(r'id="hex-(\d+)".*?data-x="(\d+)" data-y="(\d+)".*?label="(.*?)"', html)
    return {place: (int(x), int(y), unescape(label)) for place, x, y, label in found}


def test_each_world_has_its_hex_and_its_symbols(mapped):
    assert drawn(mapped()) == {
        "0101": (40, 35, "Haven 0101, A867946-C, water, gas giant, naval base, scout base"),
        "0103": (40, 175, "Scree 0103, C000455-B, asteroid belt, amber zone"),
        "0301": (160, 35, '<b>Bold</b> & "Co" 0301, X560000-0, no water, red zone'),
        "0810": (460, 700, "Corner 0810, ???????-?, water unknown"),  # even columns lie lower
    }
    yonder = {"0911": (40, 35, "Yonder 0911, B560777-8, no water, gas giant, other base")}
    assert drawn(mapped(subsector="F")) == drawn(mapped(world="Yonder")) == yonder


def test_an_empty_world_is_explained_and_its_name_stays_text(mapped):
    html = mapped(world="0301")
    assert "is empty" in html
    assert "Roll a native" not in html
    assert "<b>Bold" not in html


def test_a_native_is_rolled_in_the_system_whose_careers_are_listed(mapped):
    assert re.findall(r'value="(\w+)" selected', mapped(world="Haven")) == ["aramis"]


def test_a_wrong_address_is_explained_beside_the_map(mapped):
    assert "Did you mean" in mapped(world="Havn")
    assert "Unknown subsector" in mapped(subsector="Z")


def test_the_map_opens_where_the_party_is(mapped, client, campaign):
    client.post("/law/map/party", data={"sector": "invented.tab", "world": "Yonder 0911"})
    assert campaign.location().name == "Yonder"
    assert drawn(mapped())["0911"][2].endswith("the party is here")


def test_a_sector_that_only_the_campaign_holds_is_mapped_and_rolled_from(client, campaign):
    campaign.set_location("Haven", parse_sector(SECTOR, "elsewhere.tab"))
    sector = re.search(r'name="sector" value="(.*?)"', client.get("/law/map").text)[1]
    ask = {"sector": sector, "world": "random", "subsector": "F", "seed": 1}
    assert "Yonder B560777-8" in client.finished("/roll", **ask).text
    assert "Yonder B560777-8" in client.finished("/roll", party="bar", **ask).text


def test_arrow_keys_move_between_worlds(page, server):
    server.campaign.files.put("sector", "invented.tab", SECTOR, overwrite=True)
    page.goto("/law/map?subsector=A")
    page.locator("#hex-0101").focus()
    for key, place in (("ArrowDown", "0103"), ("ArrowUp", "0101"), ("ArrowRight", "0301")):
        page.keyboard.press(key)
        expect(page.locator(f"#hex-{place}")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#result h2")).to_contain_text("Scree")
    page.wait_for_load_state()
    page.keyboard.press("ArrowUp")
    expect(page.locator("#hex-0101")).to_be_focused()


def test_a_phone_with_no_script_goes_from_the_map_to_a_native_and_an_outing(browser, server):
    server.campaign.files.put("sector", "invented.tab", SECTOR, overwrite=True)
    options = {"viewport": {"width": 375, "height": 667}, "java_script_enabled": False}
    with browser.new_context(base_url=server.url, **options) as context:
        page = context.new_page()
        page.goto("/law/map?subsector=A")
        page.locator("#hex-0101").click()
        expect(page.get_by_role("heading", name="Its courts")).to_be_in_viewport()
        page.get_by_text("Who comes from here").click()
        page.get_by_role("button", name="Roll a native").click()
        expect(page.locator("#result")).to_contain_text("derived from A867946-C")
        expect(page.locator("#result")).to_contain_text("Was born on Haven")
        page.goto("/law/map?world=Haven")
        page.get_by_role("link", name="Start an outing").click()
        expect(page.locator("#odds")).to_contain_text("How the outing ends")


def test_a_worlds_codes_are_put_in_plain_words(mapped):
    html = mapped(world="Haven")
    assert "<dt>Law</dt><dd>Level 6, which bans every gun but the Shotgun.</dd>" in html
    assert "<p>A case goes before a jury.</p>" in html
