"""An evening on a phone: each everyday action is at most two presses from the home."""

from contextlib import nullcontext

import pytest
from playwright.sync_api import expect

from browsers import new_context
from lifepath.api.games import CASE

PHONE = {"width": 390, "height": 720}


def press(page, name):
    """A button or link by its name, or else a fold by its title."""
    leading = page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name))
    if leading.count():
        with page.expect_navigation():
            leading.first.click()
    else:
        page.locator("summary", has_text=name).click()


@pytest.fixture
def home(page, server):
    """A campaign that has just begun. It is undone afterwards."""
    page.set_viewport_size(PHONE)
    server.campaign.begin(roll=4, seed=1)
    page.goto("/")
    yield page
    while server.campaign.status().last:
        server.campaign.undo()
    for game in server.campaign.games.list(CASE):
        server.campaign.games.delete(game.id)


# What is typed, the presses, and what is then true of the campaign.
EVERYDAY = {
    "keep someone": (
        {"Who do you need?": "bartender"},
        ("Get someone", "Save to the roster"),
        lambda campaign: campaign.roster("bartender").total == 1,
    ),
    "take a mission": (
        {},
        ("Get a mission", "Take it on"),
        lambda campaign: [each.state for each in campaign.missions()] == ["taken"],
    ),
    "jump": (
        {},
        ("Jump to another world", "Jump to Fenwick"),
        lambda campaign: campaign.location().name == "Fenwick",
    ),
    "let time pass": (
        {},
        ("Let time pass", "+1 week"),
        lambda campaign: campaign.date() == "008-1105",
    ),
    "write a line": (
        {"Add a line": "It rained."},
        ("Write it",),
        lambda campaign: campaign.journal().entries[-1].text == "It rained.",
    ),
    "undo": ({}, ("Undo",), lambda campaign: not campaign.players()),
}


@pytest.mark.parametrize("action", EVERYDAY)
def test_an_everyday_action_takes_two_presses_and_ends_at_the_home(home, server, action):
    typed, presses, holds = EVERYDAY[action]
    assert len(presses) <= 2 and not holds(server.campaign)
    for label, text in typed.items():
        home.get_by_label(label).fill(text)
    for name in presses:
        press(home, name)
    expect(home.locator(".notice")).to_be_in_viewport()
    expect(home.get_by_label("Who do you need?")).to_be_visible()
    assert holds(server.campaign)


def test_an_outing_is_two_presses_away_and_the_home_leads_back_to_it(home):
    press(home, "Run an outing")
    press(home, "Go unarmed")
    expect(home.locator("h1")).to_have_text("An outing on Kestrel")
    home.goto("/")
    press(home, "Go back to it")
    home.get_by_role("button", name="Finish automatically").click()
    expect(home.get_by_role("button", name="Record it")).to_be_visible()
    press(home, "Record it")
    expect(home.get_by_label("Who do you need?")).to_be_visible()
    expect(home.get_by_role("link", name="Go back to it")).to_have_count(0)


def test_the_trial_after_an_arrest_is_one_press_away(home, server):
    arrest = {"contraband": "shown", "met_at_random": True, "run_on": False, "law_level": 12}
    campaign = server.campaign
    campaign.encounter(campaign.location(), campaign.players()[0].id, seed=1, **arrest)
    assert [case.state for case in server.campaign.cases()] == ["arrested"]
    home.reload()
    expect(home.locator("#waiting")).to_contain_text("Under arrest on Kestrel")
    press(home, "Hold the trial")
    expect(home.locator("h1")).to_have_text("A trial on Kestrel")
    home.get_by_role("button", name="Finish automatically").click()
    expect(home.get_by_role("button", name="Record it")).to_be_visible()
    press(home, "Record it")
    assert "arrested" not in [case.state for case in server.campaign.cases()]


def test_a_mission_in_hand_is_finished_in_two_presses(home, server):
    campaign = server.campaign
    offers = campaign.offer_missions(6, kind="errand", seed=1)
    campaign.save_missions(next(each for each in offers if not each.to_go), take=True)
    home.reload()
    press(home, "Finish it")
    press(home, "It was done")
    assert not server.campaign.missions()


def test_the_first_screen_has_the_actions_the_party_and_one_row_of_places(home):
    for each in ("Get someone", "Get a mission", "Run an outing", "Let time pass", "Undo"):
        expect(home.get_by_text(each, exact=True)).to_be_in_viewport(ratio=1)
    expect(home.locator("#party li a").first).to_be_in_viewport()
    places = home.get_by_role("navigation", name="Pages").get_by_role("link").all()
    assert len(places) == 5 and len({each.bounding_box()["y"] for each in places}) == 1
    assert home.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def strike(page, name, typed=""):
    """Tab to a control, type anything that it needs, and press Enter."""
    focus = "(e) => [e.tagName, (e.labels?.[0] ?? e).innerText]"
    for _ in range(60):
        page.keyboard.press("Tab")
        tag, label = page.evaluate(f"({focus})(document.activeElement)")
        if tag != "BODY" and label.startswith(name):
            page.keyboard.type(typed)
            with nullcontext() if tag == "SUMMARY" else page.expect_navigation():
                return page.keyboard.press("Enter")
    pytest.fail(f"Tab does not reach {name!r}.")


@pytest.mark.server_only
def test_an_evening_needs_neither_a_pointer_nor_javascript(browser, serve):
    server = serve()
    campaign = server.campaign
    with new_context(browser, base_url=server.url, java_script_enabled=False) as context:
        page = context.new_page()
        page.goto("/")
        for step in (
            *("Begin a campaign", "BEGIN", "Who do you need?:cook", "Save to the roster"),
            *("Get a mission", "Players’ handout", "Take it on"),
            *("Jump to another world", "Jump to Fenwick"),
            *("Let time pass", "Or this long:two weeks", "Undo"),
        ):
            strike(page, *step.split(":"))
        undone = campaign.history()[0]
        assert (undone.text, undone.undone) == ("Advanced 2 weeks.", True)
        assert campaign.location().name == "Fenwick" and campaign.roster("cook").total
        assert campaign.missions()[0].state == "taken"
        for name in ("Run an outing", "Carry guns openly", "Finish automatically", "Record it"):
            strike(page, name)
        expect(page.locator(".notice")).to_contain_text("Recorded")


def test_a_campaign_begins_in_two_presses(page, server):
    page.goto("/")
    press(page, "Begin a campaign")
    with page.expect_navigation():
        page.get_by_role("button", name="Begin").click()
    expect(page.locator("#party li")).to_have_count(4)
    press(page, "Undo")
    expect(page.locator("#sheet")).to_be_visible()
