"""Cases and clock, in a browser of a phone's size."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from lifepath.api.campaign import read_characters

SECTOR = Path(__file__).parents[2] / "examples" / "lantern-reach.sec"


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 375, "height": 700})
    return page


def join(server, name):
    return server.campaign.add(read_characters(f"{name} 777777 Age 30").characters)[0].id


def press(page, label):
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_role("button", name=label, exact=True).click()


def test_an_escape_from_arrest_offers_recapture(phone, server):
    who = join(server, "Gus Orr")
    server.campaign.encounter("Juris B564746-7", who, met_at_random=True, wanted=True, seed=1)
    server.campaign.jailbreak(who)
    phone.goto("/law/docket")
    press(phone, "Recapture")
    assert server.campaign.cases(who)[0].state == "arrested"
    server.campaign.pardon(who)


def test_an_execution_on_the_spot_offers_a_pardon(phone, server):
    who = join(server, "Hal Pym")
    server.campaign.trial("Manor B564736-7", who, crime="mass-murder", seed=1)
    assert server.campaign.member(who).fate == "dead"
    phone.goto("/law/docket")
    press(phone, "Pardon")
    assert server.campaign.member(who).fate == "alive"


def test_a_local_state_is_shown_and_can_be_forgotten(phone, server):
    server.campaign.encounter("Split B564776-7", government=1, seed=1)
    phone.goto("/law/docket")
    expect(phone.get_by_text("Local state: Corporation")).to_be_visible()
    press(phone, "Forget the local state")
    assert not server.campaign.world_record("Split").government


def test_a_warrant_takes_a_name_from_the_sector(phone, server):
    phone.goto("/law/worlds")
    phone.set_input_files("input[type=file]", SECTOR)
    press(phone, "Load")
    phone.goto("/law/docket")
    phone.get_by_text("Issue a warrant").click()
    phone.get_by_label("World", exact=True).fill("Vigil")
    press(phone, "Issue it")
    assert server.campaign.world_record("Vigil").wanted


def test_an_undone_recording_is_listed_again(phone, server):
    phone.goto("/law?kind=trial&world=Firm+B564716-7&crime=arson&cash=0&seed=1&priors=0")
    press(phone, "Begin the trial")
    press(phone, "Finish automatically")
    press(phone, "Record it in the campaign")
    server.campaign.undo()
    phone.goto("/law/docket")
    phone.get_by_role("link", name="Trial on Firm").click()
    press(phone, "Record it in the campaign")
    assert server.campaign.world_record("Firm").arrests == 1


def test_a_debt_that_no_court_holds_can_be_paid(phone, server):
    who = join(server, "Ida Rusk")
    server.campaign.trial(
        "Juris B564746-7", who, crime="disorder", cash=10**5, lawyer=10**5, seed=1
    )
    assert server.campaign.character(who).debt == 10**5
    phone.goto("/law/docket")
    phone.get_by_text("Pay someone").click()
    phone.get_by_label("Owed by").select_option(str(who))
    press(phone, "Pay it")
    assert server.campaign.character(who).debt == 0


@pytest.fixture
def undone(server):
    """The server is shared, and a party would change what its other pages open on."""
    last = server.campaign.status().last
    yield
    while server.campaign.status().last != last:
        server.campaign.undo()


def test_the_clock_stops_for_a_players_week_and_goes_on(phone, server, undone):
    who = join(server, "Una Vail")
    server.campaign.trial("Queue B564786-7", who, crime="murder", seed=1)
    phone.goto("/law/docket")
    phone.get_by_text("Who is in the party").click()
    phone.get_by_role("checkbox", name="Una Vail").check()
    press(phone, "Set the party")
    server.campaign.set_date("001-1105")
    phone.reload()
    press(phone, "+1 month")
    expect(phone.locator("#stopped")).to_contain_text("short of 031-1105")
    press(phone, "Play it")
    expect(phone.locator("h1")).to_contain_text("A week of detention")
    phone.locator("#now button[value=none]").click()
    press(phone, "Record it in the campaign")
    press(phone, "Go on to 031-1105")
    expect(phone.locator("h1")).to_contain_text("031-1105")


def test_the_law_page_opens_on_the_party(phone, server, undone):
    server.campaign.set_party(join(server, "Wyn Tarr"))
    server.campaign.set_location("0816", SECTOR)
    phone.goto("/law")
    expect(phone.get_by_label("World", exact=True)).to_have_value("Harrow D555666-5")
    expect(phone.locator("#ticked")).to_have_text("Wyn Tarr")
    press(phone, "Begin the outing")
    expect(phone.locator("h1")).to_contain_text("An outing on Harrow")
