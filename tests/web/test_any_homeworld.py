"""The Aramis form takes any world, and Files makes a subsector a setting."""

import html
import re
from pathlib import Path

import pytest

from lifepath.api.packs import parse_pack

SECTOR = Path(__file__).parents[2] / "examples" / "lantern-reach.sec"


@pytest.fixture(autouse=True)
def _sector_loaded(campaign):
    campaign.files.put("sector", "reach.sec", SECTOR.read_bytes())


@pytest.mark.parametrize(
    "world", [{"world": "Cinder C000455-B"}, {"world": "Cinder", "sector": "reach.sec"}]
)
def test_the_form_rolls_a_native_of_any_world(client, world):
    page = client.finished("/roll", system="aramis", seed=1, go=1, **world)
    assert "Cinder, an asteroid belt" in page.text and "derived from C000455-B" in page.text


def test_a_subsector_is_downloaded_as_a_setting(client):
    asked = {"system": "aramis", "sector": "reach.sec"}
    assert "Make a subsector a setting" in client.get("/files").text
    pack = parse_pack(client.get("/files/setting", params=asked | {"subsector": "A"}).content)
    assert "Cinder" in pack.tables["aramis"]["setting"]["homeworlds"]
    refused = client.get("/files/setting", params=asked | {"subsector": "Nowhere"})
    assert "Unknown subsector" in refused.text


def test_the_form_offers_a_career_that_only_derived_worlds_have(client):
    assert ">Barbarian<" in client.get("/roll", params={"system": "aramis"}).text


def test_every_table_that_a_native_threw_on_is_at_its_link(client):
    asked = {"world": "Cinder", "sector": "reach.sec", "career": "Draft", "terms": 1}
    page = client.finished("/roll", system="aramis", seed=1, go=1, **asked)
    links = set(re.findall(r'href="(/rules/aramis\?table=[^"]+)#thrown"', page.text))
    assert '#thrown">Station<' in page.text
    for link in links:
        assert 'class="used" id="thrown"' in client.get(html.unescape(link)).text, link
    assert "link is damaged" in client.get("/rules/aramis", params={"born": "[1"}).text


def test_the_odds_explain_an_empty_world(client):
    page = client.finished("/odds", seed=1, count=20, by="nothing", world="X544000-0")
    assert "is empty: its population digit is 0" in page.text
