"""Going on with a member of the roster, on the page."""

import re

import lifepath


def test_a_rolled_chapter_is_saved_to_the_same_entry(client, campaign):
    campaign.add(lifepath.roll(seed=3, want="career=Navy", terms=2))
    assert "past=1" in client.get("/roster/1").text
    form = {"system": "sappers", "past": "1", "seed": "1"}
    assert "Went on in The Sappers" in client.get("/roll", params=form).text
    client.post("/roll/save", data=form)
    assert campaign.roster().total == 1
    assert [line.name for line in campaign.character(1).careers] == ["Navy", "IRRC"]
    assert "does not take back" in client.get("/roll", params=form).text


def test_a_chapter_is_played_below_the_life_before(client, campaign):
    campaign.add(lifepath.roll(seed=3, want="career=Navy", terms=2))
    page = client.post("/play", data={"system": "underworld", "past": "1", "seed": "2"}).text
    assert page.index("Birth") < page.index("A new chapter")


def test_every_ruling_of_a_chapter_links_to_its_text(client, campaign):
    serving = lifepath.roll(seed=3, career="Merchant", serving=True)
    campaign.add(lifepath.roll(seed=1, past=serving))
    links = set(
        re.findall(r'href="(/rules/\w+)#((?:going_on|duty)/\w+)"', client.get("/roster/1").text)
    )
    assert {"going_on/still_serving", "duty/mid_career"} <= {ruling for _, ruling in links}
    assert all(f'id="{ruling}"' in client.get(page).text for page, ruling in links)
