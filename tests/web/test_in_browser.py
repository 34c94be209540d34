"""The pages in real Chromium, against the real command."""

import json
import re
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from browsers import polled
from lifepath.api import playing
from lifepath.api.rolling import roll
from lifepath.api.saved import load
from lifepath.rule_systems import SYSTEMS

EXAMPLES = Path(__file__).parents[2] / "examples"
HOSTILE = '<img src=x onerror="alert(1)"></textarea><script>alert(2)</script>{{7*7}}'

COUNT_FETCHES = """() => {
  const network = fetch;
  self.asked = 0;
  self.fetch = (...request) => (asked++, network(...request));
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def at_move(page, move):
    expect(page.locator("#now")).to_have_attribute("data-move", str(move))


def moving(page, act):
    move = int(page.locator("#now").get_attribute("data-move"))
    act()
    at_move(page, move + 1)


def choose(page, place=0):
    button = page.locator(".choice").nth(place)
    answer = button.get_attribute("value")
    moving(page, button.click)
    return answer


def story(page):
    return page.locator(".event > p").all_text_contents()


def begin(page, system="classic", seed=11, site=""):
    page.goto(f"{site}/play?system={system}")
    page.get_by_text("A seed", exact=True).click()
    page.get_by_label("Seed").fill(str(seed))
    press(page, "Begin a life")
    at_move(page, 0)


def download(page, name):
    page.locator("summary", has_text="Download").click()
    with page.expect_download() as waiting:
        press(page, name)
    page.keyboard.press("Escape")
    return waiting.value


def test_a_life_begun_at_the_terminal_goes_on_in_the_page(page, server):
    options = ["--seed", "3", "--name", "Zoë Quill", "--campaign", str(server.campaign.path)]
    command = [sys.executable, "-m", "lifepath", "play", *options]
    subprocess.run(command, input="army\n", encoding="utf-8", capture_output=True)
    life = playing.play(seed=3, name="Zoë Quill")
    life.answer("Army")
    page.goto("/play")
    page.get_by_role("link", name="Zoë Quill").click()
    expect(page.locator("#prompt")).to_contain_text(life.question.prompt)
    life.answer(choose(page))
    moving(page, lambda: press(page, "Finish automatically"))
    life.finish()
    assert load(download(page, "Lifepath file (JSON, keeps notes)").path()) == [life.character()]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_life_is_the_same_in_the_browser_the_library_and_the_terminal(page, system, tmp_path):
    begin(page, system)
    life, answers = playing.play(system, seed=11), []
    while len(answers) < 3 and not life.finished:
        before = story(page)
        choose(page, 1)
        moving(page, lambda: press(page, "Undo"))
        assert story(page) == before
        answers.append(choose(page))
        life.answer(answers[-1])
    before = story(page)
    page.reload()
    assert story(page) == before
    if not life.finished:
        moving(page, lambda: press(page, "Finish automatically"))
        life.finish()
    (played,) = load(download(page, "Lifepath file (JSON, keeps notes)").path())
    assert played.record.undos == len(answers)
    played.record.undos = 0
    assert played == life.character()
    expect(page.locator("#sheet h2")).to_contain_text(played.name)

    file = tmp_path / "terminal.json"
    command = [sys.executable, "-m", "lifepath", "play", system, "--seed", "11", "-o", str(file)]
    typed = "\n".join([*answers, "finish", ""])
    subprocess.run(command, input=typed, encoding="utf-8", capture_output=True, check=True)
    assert load(file) == [played]


def test_a_double_click_a_stale_tab_and_the_back_button_repeat_nothing(page):
    begin(page)
    stale = page.context.new_page()
    stale.goto(page.url)
    page.get_by_role("button", name="Navy").dblclick(delay=80)
    at_move(page, 1)
    told = story(page)
    stale.get_by_role("button", name="Army").click()
    expect(stale.get_by_role("alert")).to_contain_text("out of date")
    assert story(stale) == told
    page.get_by_role("link", name="Personal Development").or_(
        page.get_by_role("link", name="Tables for Navy")
    ).first.click()
    expect(page.locator("caption", has_text="Navy skills")).to_be_visible()
    page.go_back()
    at_move(page, 1)
    assert story(page) == told


def test_a_life_survives_the_server_being_killed(serve, page):  # the tab is closed first
    server = serve()
    begin(page, site=server.url)
    choose(page)
    expect(page.locator(".prospect").first).to_contain_text(re.compile(r"By the end:\s+\d+%"))
    told = story(page)
    server.stop()
    server.start()
    choose(page)
    moving(page, lambda: press(page, "Undo"))
    page.reload()
    assert story(page) == told


def test_own_dice_and_the_keyboard_alone(page):
    page.goto("/play")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")  # the link that skips the masthead
    own = page.get_by_label("I will throw my own dice")
    for _ in range(20):
        if not own.evaluate("box => box === document.activeElement"):
            page.keyboard.press("Tab")
    page.keyboard.press("Space")
    page.keyboard.press("Enter")
    at_move(page, 0)
    expect(page.get_by_label("What you threw")).to_be_focused()
    page.keyboard.type("7 7\n")
    expect(page.locator(".field .fault")).to_contain_text("faces 1 to 6")
    expect(page.get_by_label("What you threw")).to_have_value("7 7")
    page.keyboard.press("ControlOrMeta+A")
    for faces in ("6 6", "11", "1,2", "7", "8", "9"):
        moving(page, lambda faces=faces: page.keyboard.type(f"{faces}\n"))
    assert page.locator("#sheet .scores b").all_text_contents() == ["12", "11", "3", "7", "8", "9"]
    moving(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator("#prompt")).to_contain_text("throw")


def test_roll_a_character_reproduce_it_and_download_its_pdf(page, server):
    page.goto("/roll")
    page.get_by_text("Search for someone").click()
    page.get_by_label("Skills, at least").fill("Pilto-2")
    press(page, "Roll")
    expect(page.locator(".field", has_text="Skills, at least")).to_contain_text("mean Pilot?")
    expect(page.get_by_label("Skills, at least")).to_have_value("Pilto-2")
    page.get_by_label("Skills, at least").fill("Pilot-2")
    page.get_by_text("A batch, or a seed").click()
    page.get_by_label("Seed").fill("4")
    press(page, "Roll")
    wanted = roll(seed=4, want="Pilot-2")
    expect(page.locator("#sheet h2")).to_contain_text(wanted.name)
    page.goto(page.get_by_role("link", name="Link to this").get_attribute("href"))
    pdf = download(page, "Character sheet (PDF)")
    assert pdf.suggested_filename.endswith(".pdf")
    assert wanted.name in PdfReader(pdf.path()).pages[0].extract_text()
    press(page, "Save to the roster")
    expect(page.locator(".notice")).to_contain_text("Added")
    assert server.campaign.character(wanted.name) == wanted


@pytest.mark.server_only
@pytest.mark.parametrize(("typed", "asks"), [("navy", 1), ("", 0)])
def test_a_form_follows_what_was_typed_before_its_script_came(page, typed, asks):
    held = []
    page.route("**/live.js", lambda route: held.append(route))
    page.clock.install()
    page.goto("/rules/classic", wait_until="commit")
    page.get_by_label("Search tables and rulings").fill(typed)
    page.evaluate(COUNT_FETCHES)
    list(polled(lambda: page.evaluate("true") and bool(held), True))
    held[0].continue_()
    page.wait_for_load_state()
    page.clock.run_for(1000)
    assert page.evaluate("asked") == asks
    expect(page).to_have_url(re.compile("q=navy" if typed else "classic$"))


def test_from_a_sector_file_through_an_arrest_to_the_end_of_the_sentence(page, server):
    page.goto("/roster")
    page.locator("details", has_text="Type in a character").evaluate("fold => fold.open = true")
    page.get_by_label("Stat block").fill("Ilsa Marrow 777777 Age 30 Cr500,000\nPilot-1")
    press(page, "Read it")
    press(page, "Add to the roster")
    page.goto("/law/worlds")
    page.get_by_label("Sector file").set_input_files(EXAMPLES / "house-rules.toml")
    press(page, "Load")
    expect(page.locator(".field .fault")).to_contain_text("house-rules.toml")
    page.get_by_label("Sector file").set_input_files(EXAMPLES / "lantern-reach.sec")
    press(page, "Load")
    page.get_by_label("Name or hex").fill("lant")
    expect(page.locator("tbody tr")).to_have_count(1)
    page.get_by_role("link", name="Lantern", exact=True).click()

    # A jury's 2D-3 is harsh on 6 or less. A Cr200,000 lawyer adds 2, and evidence 1.
    page.get_by_role("link", name="A trial").click()
    harsh = page.locator("#odds tr", has_text="Harsh sentence")
    page.get_by_label("Charge", exact=True).select_option("serious-theft")
    expect(harsh).to_contain_text("5/6")
    page.get_by_label("Lawyer’s fee").fill("Cr200,000")
    expect(harsh).to_contain_text("7/12")
    expect(page.get_by_label("Lawyer’s fee")).to_be_focused()
    page.get_by_label("Pieces of evidence").fill("1")
    expect(harsh).to_contain_text("5/12")

    page.get_by_role("link", name="An outing").click()
    page.get_by_label("Ilsa Marrow").check()
    page.get_by_label("Contraband", exact=True).select_option("shown")
    page.get_by_text("What the police can see").click()
    page.get_by_label("They meet the police for certain").check()
    page.get_by_text("Dice, optional and house rules").click()
    page.get_by_label("Seed").fill("1")
    press(page, "Begin the outing")
    at_move(page, 0)
    while page.locator(".suggested").count():
        moving(page, page.locator(".suggested").click)
    expect(page.locator("#now")).to_contain_text("in prison")
    press(page, "Record it in the campaign")
    expect(page.locator("[id^=case-]")).to_contain_text("In prison on Lantern")
    assert server.campaign.character("Ilsa Marrow").cash == 300_000
    press(page, "To what is due")
    expect(page.get_by_text("Nobody is in trouble")).to_be_visible()
    press(page, "Undo")
    press(page, "Pardon")
    expect(page.get_by_text("Nobody is in trouble")).to_be_visible()
    assert server.campaign.date() == "001-1105"


def test_a_long_job_shows_progress_and_is_cancelled_and_a_short_one_draws_its_chart(page):
    page.goto("/odds")
    page.get_by_label("Lives for each").fill("10,000,000")
    press(page, "Draw the charts")
    expect(page.locator("output")).to_contain_text("of 190,000,000")
    key = page.locator("[data-job]").get_attribute("data-job")
    assert page.request.get("/roll?seed=1").ok
    press(page, "Cancel")
    expect(page.locator(".notice")).to_contain_text("cancelled")
    expect(page.get_by_label("Lives for each")).to_have_value("10,000,000")
    assert page.request.get(f"/api/jobs/{key}").json()["state"] == "cancelled"

    page.get_by_label("Compare", exact=True).select_option("homeworld")
    expect(page.get_by_label("Worlds to compare")).to_be_visible()
    page.get_by_label("Compare", exact=True).select_option("survival")
    expect(page.get_by_label("Worlds to compare")).to_have_count(0)
    page.get_by_label("Lives for each").fill("400")
    press(page, "Draw the charts")
    bars = page.locator(".chart").first.locator("rect")
    expect(bars).to_have_count(2)
    groups = json.loads(download(page, "Figures (JSON)").path().read_bytes())["groups"]
    track = page.locator(".bar svg").first.bounding_box()["width"]
    drawn = [bar.bounding_box()["width"] / track for bar in bars.all()]
    assert drawn == pytest.approx([each["alive"]["p"] for each in groups.values()], abs=0.01)
    assert drawn[0] < drawn[1]


def test_the_roster_sends_all_who_are_ticked_to_meet_the_law(page, server):
    twins = server.campaign.add([roll(seed=seed, name=f"Quillon {seed}") for seed in (1, 2)])
    page.goto("/roster?search=Quillon")
    page.get_by_label("Tick all on this page").check()
    press(page, "Meet the law")
    expect(page.locator("#ticked")).to_have_text("Quillon 1, Quillon 2")
    server.campaign.remove([each.id for each in twins])


def test_hostile_names_and_notes_stay_text(page, server):
    (member,) = server.campaign.add(msgspec.structs.replace(roll(seed=9), name=HOSTILE))
    page.goto(f"/roster/{member.id}")
    page.get_by_role("textbox", name="Notes").fill(HOSTILE)
    press(page, "Save the notes")
    expect(page.locator(".notes")).to_have_text(HOSTILE)
    expect(page.get_by_role("textbox", name="Notes")).to_have_value(HOSTILE)
    server.campaign.set_wanted("<b>Evil</b> A788947-C", "arson", member.id)
    for path in (f"/roster/{member.id}", "/roster", "/law", "/law/docket"):
        page.goto(path)
        expect(page.locator("main")).to_contain_text(HOSTILE)
        assert page.locator("main img, main script").count() == 0
    server.campaign.remove(member.id)


FAULTS = """() => {
  const luminance = (colour) => {
    const [r, g, b] = colour.match(/[\\d.]+/g).map((each) => {
      const part = each / 255;
      return part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4;
    });
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const ground = (node) => {
    const colour = getComputedStyle(node).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? ground(node.parentElement) : colour;
  };
  document.querySelectorAll(".fold").forEach((fold) => (fold.open = true));
  const faults = [];
  if (document.documentElement.scrollWidth > innerWidth) faults.push("too wide");
  for (const node of document.querySelectorAll("body *:not(:disabled)")) {
    if (!node.checkVisibility()) continue;
    if (node.matches("input, select, textarea") && !node.labels.length && !node.ariaLabel)
      faults.push(`no label: ${node.name}`);
    if (node.id && document.getElementById(node.id) !== node) faults.push(`twice: ${node.id}`);
    if (![...node.childNodes].some((each) => each.nodeType === 3 && each.data.trim())) continue;
    const ratio = luminance(getComputedStyle(node).color) / luminance(ground(node));
    if (Math.max(ratio, 1 / ratio) < 4.5) faults.push(`faint: ${node.textContent}`);
  }
  return faults;
}"""


def test_every_page_fits_a_phone_with_labels_and_contrast_in_light_and_dark(page, server):
    (member,) = server.campaign.add(roll("underworld", seed=3))
    server.campaign.trial("Tallow A788947-C", member.id, crime="arson", seed=2)
    begin(page)
    page.set_viewport_size({"width": 360, "height": 700})
    for path in (
        page.url,
        *(f"/roll?seed=2&system={system}" for system in ("aramis", "t20")),
        *("/play", "/law?world=A788947-C", "/law/worlds", "/law/docket", "/odds?seed=1&count=99"),
        *("/roster", f"/roster/{member.id}", "/rules/underworld", "/files", "/roll?seed=x"),
    ):
        page.goto(path)
        expect(page.locator("[data-job]")).to_have_count(0)
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate(FAULTS) == [], (path, scheme)


def test_print_has_the_sheet_and_the_story_and_no_controls(page):
    page.goto("/roll?seed=5")
    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator("#sheet")).to_be_visible()
    expect(page.locator(".event").last).to_be_visible()
    assert page.locator("button:visible, select:visible, nav:visible").count() == 0
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"


def test_play_needs_no_script(browser, server):
    page = browser.new_page(base_url=server.url, java_script_enabled=False)
    begin(page)
    choose(page)
    moving(page, lambda: press(page, "Finish automatically"))
    expect(page.get_by_role("button", name="Save to the roster")).to_be_visible()
    page.close()
