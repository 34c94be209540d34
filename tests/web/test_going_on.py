"""Going on with a member of the roster, on the page."""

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
