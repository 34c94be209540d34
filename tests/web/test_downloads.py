"""The download menu, in a real browser."""

from pathlib import Path

import lifepath


def test_a_download_has_the_notes_only_when_ticked(page, server, sheet):
    (member,) = server.campaign.add(sheet(notes="SECRET"))
    page.set_viewport_size({"width": 375, "height": 700})
    for ticked in (False, True):
        page.goto(f"/roster/{member.id}")
        page.locator("summary", has_text="Download").click()
        page.get_by_label("Show the referee's notes").set_checked(ticked)
        with page.expect_download() as download:
            page.get_by_role("button", name="Markdown").click()
        assert (b"SECRET" in Path(download.value.path()).read_bytes()) == ticked


def test_foundry_and_a_upp_are_offered_only_for_2d6(page, server):
    for system, offered in (("classic", True), ("t20", False)):
        character = lifepath.roll(system, seed=1, name=f"Only{system}")
        (member,) = server.campaign.add(character)
        for path in (f"/roll?system={system}&seed=1&count=2", f"/roster?search={member.name}"):
            page.goto(path)
            assert page.locator("[value=foundry]").count() == offered
            assert (character.upp in page.content()) == offered


def test_the_roster_offers_a_backup_of_the_whole_campaign(client, campaign, tmp_path):
    campaign.set_date("120-1107")
    assert 'href="/roster/backup"' in client.get("/roster").text
    (copy := tmp_path / "copy.sqlite").write_bytes(client.get("/roster/backup").content)
    assert type(campaign)(copy).date() == "120-1107"
