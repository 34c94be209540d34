from playwright.sync_api import expect

import lifepath


def test_a_crossing_is_linked_and_undone_on_a_phone(page, server):
    people = [lifepath.roll("classic", seed=seed, career="Navy") for seed in (1, 2)]
    server.campaign.set_party([each.id for each in server.campaign.add(people)])
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto("/roster/party/sheet")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    offer = page.get_by_role("button", name="Make it a link")
    offer.click()
    expect(page.get_by_role("heading", name="Shared past")).to_be_visible()
    expect(offer).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(offer).to_have_count(1)


def test_a_sheets_meanings_open_from_the_keyboard(page, server):
    (ann,) = server.campaign.add(lifepath.read_characters("Ann Oro 777777\nPilot-2").characters)
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(f"/roster/{ann.id}")
    page.get_by_text("skills, explained").press("Enter")
    expect(page.get_by_text("Flying a starship.")).to_be_visible()
