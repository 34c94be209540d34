"""Anyone, on the page."""

import re
from html import unescape

from starlette.testclient import TestClient

from lifepath import Campaign
from lifepath.jobs.runner import Runner
from lifepath.web.app import create_app


def test_words_give_someone_who_is_saved_in_one_press(tmp_path):
    campaign = Campaign(tmp_path / "c.sqlite")
    client = TestClient(create_app(campaign, runner=Runner()), base_url="http://localhost")
    assert "prison guard" in client.get("/npc").text
    assert "Unknown word “zzzqx”" in client.get("/npc?words=zzzqx&go=1").text
    html = client.get("/npc?words=old+bent+customs+officer&go=1").text
    assert "“bent” as corrupt" in html
    action, form = re.search(r'action="(/npc/save[^"]*)"(.*?)</form>', html, re.DOTALL).groups()
    client.post(unescape(action), data=dict(re.findall(r'name="(\w+)" value="([^"]*)"', form)))
    saved = campaign.character(1)
    assert saved.role == "Customs officer"
    assert saved.name in unescape(html)
