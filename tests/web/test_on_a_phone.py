"""What a referee or a player sees on a small screen, in real Chromium."""

import re
import socket
import threading
from pathlib import Path

import pytest
import uvicorn
from msgspec.structs import replace
from playwright.sync_api import expect

import lifepath
from browsers import SiteAsServer
from lifepath.jobs.runner import ProcessRunner, Runner
from lifepath.web import jobs
from lifepath.web.app import create_app

PHONE = {"width": 375, "height": 667}
PACK = Path(__file__).parents[2] / "examples" / "house-rules.toml"
ODDS = "seed=1&by=nothing&count=60"


@pytest.fixture
def phone(page):
    page.set_viewport_size(PHONE)
    return page


@pytest.fixture(params=[True, False], ids=["script", "no script"])
def any_phone(request, browser, server, phone):
    if request.param:
        yield phone
        return
    if isinstance(server, SiteAsServer):
        pytest.skip("The site needs JavaScript.")
    options = {"viewport": PHONE, "java_script_enabled": False}
    with browser.new_context(base_url=server.url, **options) as context:
        yield context.new_page()


@pytest.fixture(params=["processes", "inline"])
def impatient(request, campaign, monkeypatch):
    """The address of a server at which every job is a long one."""
    monkeypatch.setattr(jobs, "BRIEF", 0)
    monkeypatch.setattr(jobs, "SLICE", 0)
    runner = Runner() if request.param == "inline" else ProcessRunner(1, apart=True)
    server = uvicorn.Server(uvicorn.Config(create_app(campaign, runner=runner), log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def sees_fault(page, words, focus=None):
    fault = page.locator("#main [role=alert]")
    expect(fault).to_contain_text(words)
    expect(fault).to_be_in_viewport(ratio=0.99)
    expect(focus or fault).to_be_focused()


def test_a_bad_field_is_in_view_with_the_focus(any_phone):
    any_phone.goto("/roll?skills=Pilto-2")
    press(any_phone, "Roll")
    sees_fault(any_phone, "Pilto", any_phone.get_by_label("Skills, at least"))


def test_a_fault_of_no_field_is_in_view_with_the_focus(any_phone):
    any_phone.goto("/roll?party=lost.toml&seed=1#result")
    sees_fault(any_phone, "lost.toml", any_phone.get_by_label("Party", exact=True))
    any_phone.goto("/roll?seed=1&show=9#result")
    sees_fault(any_phone, "whole number")


def test_an_out_of_date_move_is_in_view_with_the_focus(any_phone):
    life = any_phone.request.post("/api/play", form={"seed": 11}).json()["id"]
    any_phone.goto(f"/play/{life}#now")
    any_phone.request.post(f"/api/play/{life}", form={"move": 0, "do": "term"})
    any_phone.locator(".choice").first.click()
    sees_fault(any_phone, "out of date")


@pytest.mark.server_only
def test_a_long_job_finishes(any_phone, impatient):
    any_phone.goto(f"{impatient}/odds?{ODDS}#result")
    expect(any_phone.get_by_role("heading", name="60 lives")).to_be_visible()


@pytest.mark.server_only
def test_a_download_that_is_worked_out_again_arrives_and_says_so(any_phone, impatient):
    with any_phone.expect_download(timeout=60_000) as download:
        any_phone.goto(f"{impatient}/odds/download?{ODDS}&format=csv")
    assert download.value.suggested_filename == "odds.csv"
    expect(any_phone.get_by_role("heading", name="Your download is ready")).to_be_visible()


def test_a_ticked_pack_goes_along_to_the_aramis_tab(phone):
    file = {"name": PACK.name, "mimeType": "text/plain", "buffer": PACK.read_bytes()}
    phone.request.post("/files", multipart={"form": "pack", "file": file})
    phone.goto("/roll")
    phone.get_by_text("Optional and house rules").click()
    phone.get_by_label(PACK.name).check()
    phone.get_by_role("link", name="Aramis").click()
    expect(phone.locator("[name=system]")).to_have_value("aramis")
    expect(phone.get_by_label(PACK.name)).to_be_checked()


def test_a_life_just_begun_is_at_hand_with_its_system_and_date_and_no_zero_scores(phone):
    phone.request.post("/api/play", form={"system": "aramis", "seed": 0, "name": "Ana"})
    phone.goto("/play")
    for name in ("Go on with Ana", "Your lives"):
        expect(phone.get_by_role("link", name=name)).to_be_in_viewport()
    card = phone.locator(".card").first
    expect(card).to_contain_text(re.compile(r"Aramis.* · \d+ \w+ \d{4}"))
    assert "0" not in card.locator(".upp").inner_text()


def test_a_serving_officer_is_rolled_from_the_form(phone):
    phone.goto("/roll?system=underworld")
    phone.get_by_text("Still in the job").click()
    phone.get_by_label("Serving at age").fill("23")
    phone.get_by_label("Assignment", exact=True).select_option("Beat Cop")
    press(phone, "Roll")
    for words in ("age 23", "Beat Cop", "handcuffs", "still serving"):
        expect(phone.locator("#result")).to_contain_text(words)


def test_a_poster_is_downloaded_with_the_referees_charge(phone):
    phone.goto("/roll?seed=1&go=1")
    phone.get_by_text("Download", exact=True).first.click()
    phone.get_by_text("Wanted poster").click()
    phone.get_by_label("Charge", exact=True).fill("arson")
    phone.get_by_text("For players: no secrets").click()
    with phone.expect_download() as file:
        phone.get_by_role("button", name="Poster (PDF)").click()
    assert file.value.suggested_filename.endswith("-poster.pdf")


@pytest.mark.parametrize("path", ["/roll", "/play"])
def test_the_systems_take_two_rows_and_leave_the_button_in_view(phone, path):
    phone.goto(path)
    assert len({tab.bounding_box()["y"] for tab in phone.locator(".tabs a").all()}) <= 2
    expect(phone.locator("button.big")).to_be_in_viewport(ratio=1)


def test_a_score_is_a_number_and_the_sheet_says_what_it_means(phone):
    phone.goto("/roll?upp=A789BC&terms=0&seed=1")
    assert phone.locator(".scores b").all_inner_texts() == ["10", "7", "8", "9", "11", "12"]
    phone.get_by_text("UPP A789BC").click()
    for words in ("Social Standing", "A for 10"):
        expect(phone.locator(".key").get_by_text(words)).to_be_visible()


def test_the_look_has_the_width_of_the_sheet(phone):
    phone.goto("/roll?seed=1")
    assert phone.locator(".sheet .prose dd").first.bounding_box()["width"] > 280


def test_a_choice_shows_the_scores_by_name_and_tells_a_whole_life_from_a_term(phone):
    life = phone.request.post("/api/play", form={"seed": 1, "upp": "A789BC"}).json()["id"]
    phone.goto(f"/play/{life}#now")
    phone.get_by_text("How to read the choices").click()
    expect(phone.locator("#now .glance")).to_contain_text("STR 10 DEX 7 END 8")
    expect(phone.locator(".prospect").first).to_contain_text(re.compile(r"By the end:\s+\d+%"))
    expect(phone.get_by_text("Throw two six-sided dice")).to_be_visible()


@pytest.mark.server_only
def test_a_player_who_cannot_undo_is_asked_before_the_life_is_played_for_them(phone):
    phone.goto("/player")
    phone.get_by_label("Your own name").fill("Ann")
    field, button = (phone.locator(f"#join {each}:visible") for each in ("input", "button"))
    assert field.bounding_box()["y"] == pytest.approx(button.bounding_box()["y"], abs=2)
    button.click()
    press(phone, "Begin a life")
    phone.get_by_text("Finish automatically").click()
    expect(phone.get_by_role("button", name="There is no undo")).to_be_visible()
    expect(phone.locator("#now")).to_have_attribute("data-move", "0")


@pytest.mark.server_only
def test_the_name_of_a_table_does_not_run_into_the_story_of_a_birth(phone, server):
    phone.goto("/player")
    born = lifepath.roll("aramis", seed=1, name="Bea Quill")
    unlinked = [replace(event, table_id=None) for event in born.events]
    server.campaign.add(replace(born, events=unlinked))
    lifepath.Together(server.campaign).share("Bea Quill")
    phone.get_by_role("link", name="Bea Quill").click()
    row = phone.locator(".birth .event", has_text="Vilani Blood")
    story, throw = (row.locator(each).bounding_box() for each in ("p", ".throw"))
    assert throw["y"] >= story["y"] + story["height"]
