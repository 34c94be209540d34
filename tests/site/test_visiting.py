"""The built site gives what the desktop gives, to anyone with its address."""

import re
import subprocess
import sys
import threading
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browsers import SUB_PATH, faultless, hosted
from lifepath.api.playing import play
from lifepath.api.rolling import roll
from lifepath.rule_systems import SYSTEMS
from lifepath.web.browser import under
from lifepath.web.templating import DOWNLOADS

ROOT = Path(__file__).parents[2]


def test_a_characters_address_opens_on_a_first_visit_and_reload_and_back_work(stranger):
    name, host = roll("t20", seed=5).name, stranger.host
    with faultless(stranger.context):
        page = stranger.open("/roll?system=t20&seed=5#result")
        expect(page.locator("#sheet h2")).to_contain_text(name)
        expect(page.locator("#result")).to_be_in_viewport()
        assert page.url == f"{host.url}/roll?system=t20&seed=5#result"
        assert sum(size for _, size in host.sent) < 10.5e6  # this host compresses nothing
        assert all(path.startswith(SUB_PATH) for path, _ in host.sent)
        page.get_by_role("link", name="Backup and offline use").click()
        page.go_back()
        expect(page.locator("#sheet h2")).to_contain_text(name)
        policy = page.reload().headers["content-security-policy"]
        expect(page.locator("#sheet h2")).to_contain_text(name)
    assert "default-src 'none'; script-src 'self';" in policy
    assert "unsafe" not in policy + (host.folder / "404.html").read_text("utf-8")
    assert "default-src 'none'; script-src 'self';" in (host.folder / "index.html").read_text(
        "utf-8"
    )


def test_a_first_visit_that_is_cut_off_says_so_and_can_be_tried_again(stranger, built, tmp_path):
    for each in built.iterdir():
        if each.name != "parts":
            (tmp_path / each.name).symlink_to(each)
    stranger.host.folder, page = tmp_path, stranger.context.new_page()
    for address, words in (("/roll?seed=5", "#stage"), ("/", "#waking")):
        page.goto(stranger.host.url + address)
        expect(page.locator(words)).to_contain_text("could not start")
    stranger.host.folder = built
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    expect(page.locator("body:not(:has(#waking)) #main")).to_be_visible()


def test_a_first_visit_by_somebodys_life_in_play_outlasts_a_stall_and_leads_on(stranger):
    asked_again, asked = threading.Event(), []

    def admits(path):
        if "/parts/stdlib-" not in path or not path.endswith("/0.bin"):
            return True
        asked.append(path)
        return asked_again.wait() if len(asked) == 1 else not asked_again.set()

    stranger.host.admits = admits
    page = stranger.open("/play/0123456789abcdef")
    assert len(asked) > 1
    expect(page.locator("#main")).to_contain_text("it is in their campaign")
    page.get_by_role("link", name="play a life of your own").click()
    expect(page.get_by_role("button", name="Begin a life")).to_be_visible()


@pytest.mark.parametrize("folder", ["/", "/roster/"])
def test_an_entrances_own_file_opens_again(regular, folder):
    for _ in range(2):
        page = regular.open(f"{folder}index.html")
        assert "Not found" not in page.title()


@pytest.mark.parametrize("lacking", ["WebAssembly", "Navigator.prototype.serviceWorker"])
def test_a_browser_that_cannot_run_it_is_told_which_can(stranger, lacking):
    stranger.context.add_init_script(f"delete globalThis.{lacking}")
    (page := stranger.context.new_page()).goto(f"{stranger.host.url}/roll")
    expect(page.get_by_role("status")).to_contain_text(re.compile("Safari 16.4.*Lockdown Mode"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_fifty_lives_are_the_desktops_byte_for_byte(regular, cli, system):
    site, ask = regular.requests(), f"system={system}&seed=7&count=50"
    while site.get(f"/api/roll?{ask}").status == 202:
        pass
    for form in ("jsonl", "history"):
        desktop = cli("roll", system, "--seed", 7, "--count", 50, "--format", form).out.encode()
        assert site.get(f"/roll/download?{ask}&format={form}").body() == desktop


def test_every_download_arrives(regular):
    site = regular.requests()
    kinds = {"pdf": b"%PDF", "cards": b"%PDF", "png": b"\x89PNG", "svg": b"<svg"}
    odds = "seed=1&by=nothing&count=20"
    while site.get(f"/api/odds?{odds}").status == 202:
        pass
    for page, ask, forms in (
        ("roll", "seed=1&count=2&charge=arson", [*DOWNLOADS, "poster-pdf"]),
        ("odds", odds, ["png", "svg", "csv", "json"]),
    ):
        for form in forms:
            answer = site.get(f"/{page}/download?{ask}&format={form}")
            assert answer.ok and b"<html" not in answer.body(), form
            assert answer.body().startswith(kinds.get(form.split("-")[-1], b"")), form


def test_a_pdf_too_long_for_a_browser_is_refused_in_words(regular):
    site = regular.requests()
    while site.get("/api/roll?seed=1&count=201").status == 202:
        pass
    assert b"up to 200" in site.get("/roll/download?seed=1&count=201&format=pdf").body()


def test_every_link_from_every_page_stays_under_the_sites_path(regular, built):
    site, seen = regular.requests(), 0
    for entrance in built.rglob("index.html"):
        path = "/" + entrance.parent.relative_to(built).as_posix().strip(".")
        answer = site.get(path)
        assert answer.status < 500, path
        for address in re.findall(rb'\s(?:href|src|\w*action)="(/[^"]*)', answer.body()):
            seen += 1
            assert address.startswith(SUB_PATH.encode()), (path, address)
    assert seen > 100


def test_only_a_pages_own_addresses_are_moved():
    page = (
        b'<a href="/a" data-at="/b" data-value="/c"><input value="/d"> href=&#34;/e <a href="//f">'
    )
    assert under("/x/", page) == page.replace(b'"/a', b'"/x/a').replace(b'"/b', b'"/x/b')


def test_the_table_says_what_players_do_instead(regular):
    page = regular.open("/table")
    expect(page.locator("main")).to_contain_text("left out here")
    expect(page.get_by_role("heading", name="As a file")).to_be_visible()
    site = regular.requests()
    site.post("/roll/save", form={"seed": 1})
    assert b"/table/share" not in (member := site.get("/roster/1").body())
    assert roll(seed=1).name.encode() in member


def test_advice_sharpens_to_the_desktops(regular):
    site = regular.requests()
    life = site.post("/api/play", form={"seed": 11}).json()["id"]
    page, advice = regular.open(f"/play/{life}"), play(seed=11).advice()
    rough = page.locator(".verdict:has(b)").inner_text()
    expect(page.locator(".verdict")).to_contain_text(f"from {advice.lives:,} lives")
    assert f"from {advice.lives:,} lives" not in rough
    for shown, option in zip(page.locator(".prospect").all(), advice.options, strict=True):
        survive = float(re.search(r"([\d.]+)% survive", shown.inner_text())[1])
        assert survive == pytest.approx(100 * option.alive.p, abs=0.51)


def test_chromium_would_install_it(regular):
    tools = regular.context.new_cdp_session(regular.open("/roll"))
    errors = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in errors} <= {"in-incognito"}
    assert tools.send("Page.getAppManifest")["manifest"]["startUrl"] == f"{regular.host.url}/"


def test_another_site_cannot_send_a_form(regular, tmp_path):
    site = regular.requests()
    before = site.backup()
    form = f'<form method="post" action="{regular.host.url}/play"><button>Go</button></form>'
    (tmp_path / "index.html").write_text(form, encoding="utf-8")
    with hosted(tmp_path) as other:
        page = regular.context.new_page()
        page.goto(f"{other.url}/")
        page.get_by_role("button").click()
        expect(page.locator("body")).to_contain_text("Another site cannot use Lifepath")
    assert site.backup() == before


def test_the_site_pins_the_versions_that_the_desktop_does():
    pins = tomllib.loads((ROOT / "scripts/static_site/pins.toml").read_text("utf-8"))["wheels"]
    desktop = (ROOT / "constraints.txt").read_text("utf-8").lower().replace("-", "_").split()
    assert [name for name, pin in pins.items() if f"{name}=={pin['version']}" not in desktop] == []


def test_the_build_leaves_a_folder_of_other_things_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine", encoding="utf-8")
    command = [sys.executable, ROOT / "scripts" / "site.py", tmp_path]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode and "holds something else" in done.stderr
    assert [each.name for each in tmp_path.iterdir()] == ["notes.txt"]
