"""The campaign in the browser: nothing is lost, and nothing is shown that was not stored."""

import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browsers import Requests, polled, visit
from lifepath.api.campaign import Campaign
from lifepath.api.rolling import roll

ROOT = Path(__file__).parents[2]

IPHONE = """Object.defineProperties(navigator, {
  standalone: { value: %s },
  maxTouchPoints: { value: 5 },
  canShare: { value: () => true },
  share: { value: async ({ files }) => (self.shared = files[0]) },
})"""
# The next save writes its blocks, and then never ends.
STALL = """() => {
  const put = IDBObjectStore.prototype.put;
  self.stalled = new Promise((resolve) => {
    IDBObjectStore.prototype.put = function (...args) {
      if (this.name !== "facts") return put.apply(this, args);
      const again = () => (this.get("campaign").onsuccess = () => (resolve(), again()));
      again();
    };
  });
}"""
# Chromium grants room ahead of need, so the store is really filled, in ever smaller pieces.
FILL = """async () => {
  const opening = indexedDB.open("ballast");
  opening.onupgradeneeded = () => opening.result.createObjectStore("s", { autoIncrement: true });
  await new Promise((resolve) => (opening.onsuccess = resolve));
  for (let pieces = 1024, left = 200; pieces >= 1 && left--; ) {
    const tx = opening.result.transaction("s", "readwrite");
    for (let n = 0; n < pieces; n++)
      tx.objectStore("s").put(crypto.getRandomValues(new Uint8Array(8000)));
    await new Promise((resolve) => (tx.oncomplete = tx.onabort = resolve));
    if (tx.error) pieces /= 4;
  }
  opening.result.close();
}"""
WATCH = """async () => {
  const registration = await navigator.serviceWorker.ready;
  registration.onupdatefound = () => (self.newest = registration.installing);
}"""
# A tab that keeps coming into view, and would wake the worker each time.
FIDGET = "setInterval(() => document.dispatchEvent(new Event('visibilitychange')), 20)"
# The newest version's state, once it has had a moment to change. A look may join an earlier one.
UPDATE = """async () => {
  if (!self.newest || newest.state === "redundant")
    await (await navigator.serviceWorker.ready).update();
  if (!self.newest || ["activated", "redundant"].includes(newest.state)) return self.newest?.state;
  await new Promise((resolve) => setTimeout((newest.onstatechange = resolve), 2000));
  return newest.state;
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def at_move(page, move):
    expect(page.locator("#now")).to_have_attribute("data-move", str(move))


def story(page):
    return page.locator(".event > p").all_text_contents()


def one_move_in(visitor):
    page = visitor.open("/play?seed=11&go=1")
    press(page, "Begin a life")
    page.locator(".suggested").click()
    at_move(page, 1)
    return page, page.url.removeprefix(visitor.host.url)


def restore(page, path):
    page.get_by_label("Campaign file").set_input_files(path)
    press(page, "Check the backup")
    press(page, "Replace the campaign")


def backup(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").click()
    return download.value.path()


def test_a_campaign_makes_the_round_trip_whole(regular, tmp_path):
    desktop = Campaign(tmp_path / "campaign.sqlite")
    first, *_ = desktop.add([roll(seed=seed) for seed in range(20)])
    desktop.trial("Tallow A788947-C", first.id, crime="arson", seed=2)
    page = regular.open("/backup")
    restore(page, desktop.path)
    expect(page.locator(".notice")).to_contain_text("campaign.sqlite")
    regular.close_everything()
    returned = Campaign(backup(regular.open("/backup")))
    assert list(returned.characters()) == list(desktop.characters())
    assert (returned.cases(), returned.history()) == (desktop.cases(), desktop.history())

    page = regular.open("/roll?seed=99")
    press(page, "Save to the roster")
    expect(page.locator(".notice")).to_contain_text("Added")
    page = regular.open("/roster")
    page.get_by_role("link", name="Back up your campaign").click()
    returned = Campaign(backup(page))
    assert returned.character(21) == roll(seed=99)
    assert returned.character(first.id) == desktop.character(first.id)
    with page.expect_navigation():
        press(page, "I have the file")
    expect(regular.open("/roster").locator("#reminder")).to_have_count(0)


def test_a_cancelled_download_is_no_backup_and_a_restore_keeps_the_work(regular, tmp_path):
    other = Campaign(tmp_path / "other.sqlite")
    other.add([roll(seed=1), roll(seed=2)])
    press(page := regular.open("/roll?seed=99"), "Save to the roster")
    expect(page.locator(".notice")).to_contain_text("Added")
    left_open, page = regular.open("/roster/1"), regular.open("/backup")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").click()
    download.value.cancel()
    expect(regular.open("/roster").locator("#reminder")).to_contain_text("1 change")

    restore(page, other.path)
    expect(page.locator(".notice")).to_contain_text("is kept below")
    left_open.get_by_role("textbox", name="Notes").fill("Meant for somebody else.")
    press(left_open, "Save the notes")
    expect(left_open.get_by_role("alert")).to_contain_text("out of date")

    regular.close_everything()
    page = regular.open("/backup")
    page.locator("#replaced").get_by_role("button").click()
    expect(page.locator("#preview")).to_contain_text("2 characters")
    press(page, "Replace the campaign")
    expect(page.locator("#replaced").get_by_role("button")).to_have_count(2)
    assert list(Campaign(backup(page)).characters()) == [roll(seed=99)]


def test_the_first_releases_campaign_is_restored(regular, tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "old.sqlite")) as db:
        db.executescript((ROOT / "tests/fixtures/campaign-format-1.sql").read_text("utf-8"))
    restore(page := regular.open("/backup"), path)
    expect(page.locator(".notice")).to_contain_text("old.sqlite")
    site = regular.requests()
    assert site.get("/api/roster").json()["total"] == Campaign(path).roster().total > 0


@pytest.mark.parametrize("fault", ["is empty", "is not a Lifepath campaign", "is damaged"])
def test_a_bad_backup_is_refused_and_changes_nothing(regular, tmp_path, fault):
    good = Campaign(tmp_path / "good.sqlite")
    good.add(roll(seed=1))
    data, site = good.path.read_bytes(), regular.requests()
    site.put(data)
    bad = {"is empty": b"", "is damaged": data[: len(data) // 2]}.get(fault, b"Dear diary" * 99)
    (tmp_path / "bad.sqlite").write_bytes(bad)
    page = regular.open("/backup")
    page.get_by_label("Campaign file").set_input_files(tmp_path / "bad.sqlite")
    press(page, "Check the backup")
    expect(page.get_by_role("alert")).to_contain_text(f"bad.sqlite {fault}")
    assert site.backup() == data


def test_a_tab_closed_in_the_middle_of_a_save_keeps_all_that_it_showed(regular):
    page, address = one_move_in(regular)
    told, before = story(page), regular.requests().backup()
    regular.in_worker(STALL)
    page.locator(".suggested").click()
    regular.in_worker("() => self.stalled")
    assert story(page) == told
    regular.close_everything()
    page = regular.open(address)
    assert story(page) == told
    assert regular.requests().backup() == before
    page.locator(".suggested").click()
    at_move(page, 2)


def test_it_starts_and_saves_offline(regular, monkeypatch):
    _, address = one_move_in(regular)
    monkeypatch.setattr(regular.host, "online", False)
    regular.close_everything()
    (page := regular.open(address)).locator(".suggested").click()
    at_move(page, 2)


def test_two_tabs_that_save_at_once_keep_both(regular):
    tabs = [regular.open(f"/roll?seed={seed}") for seed in (501, 502)]
    for tab in tabs:
        tab.get_by_role("button", name="Save to the roster").evaluate("b => b.click()")
    for tab in tabs:
        expect(tab.locator(".notice")).to_contain_text("Added")
    regular.close_everything()
    assert regular.requests().get("/api/roster").json()["total"] == 2


def test_a_full_store_says_so_keeps_what_was_typed_and_still_gives_a_backup(stranger, tmp_path):
    origin, tools = stranger.host.origin, stranger.devtools()
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 40e6})
    page = stranger.open("/roll?seed=1")
    press(page, "Save to the roster")
    expect(page.locator(".notice")).to_contain_text("Added")
    page, notes = stranger.open("/roster/1"), random.Random(1).randbytes(4000).hex()
    stranger.in_worker(FILL)
    page.get_by_role("textbox", name="Notes").fill(notes)
    press(page, "Save the notes")
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    expect(page.get_by_role("textbox", name="Notes")).to_have_value(notes)
    assert not Campaign(backup(stranger.open("/backup"))).character(1).notes

    stranger.in_worker("() => void indexedDB.deleteDatabase('ballast')")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    press(page, "Save the notes")
    expect(page.locator(".notes")).to_have_text(notes)


def test_a_refused_store_says_so_and_is_never_taken_for_an_empty_one(regular):
    page, address = one_move_in(regular)
    regular.in_worker("""() => {
      indexedDB.open = () => { throw new DOMException("", "SecurityError"); };
    }""")
    page.locator(".suggested").click()
    expect(page.locator("#main [role=alert]")).to_contain_text("will not open its storage")
    regular.in_worker("() => delete indexedDB.open")
    at_move(regular.open(address), 1)


def test_the_browser_is_asked_to_keep_the_campaign_once_there_is_one(regular):
    (page := regular.context.new_page()).add_init_script(
        "navigator.storage.persist = async () => (sessionStorage.persisted = true)"
    )
    visit(page, f"{regular.host.url}/roll?seed=1")
    assert page.evaluate("sessionStorage.persisted") is None
    expect(page.locator("footer #kept")).to_contain_text("in this browser")
    with page.expect_navigation():
        press(page, "Save to the roster")
    assert page.evaluate("sessionStorage.persisted")


def test_a_batch_that_the_worker_has_forgotten_is_still_saved(regular):
    page = regular.open("/roll?system=t20&seed=3&count=150")
    save = page.get_by_role("button", name="Save all to the roster")
    save.wait_for()
    regular.end_workers()
    save.click()
    expect(page.locator(".notice")).to_contain_text("Added")
    assert regular.requests().get("/api/roster").json()["total"] == 150


def test_an_iphones_tab_is_led_to_the_home_screen(regular):
    page = regular.open("/backup")
    expect(page.locator("[data-tab]:visible")).to_have_count(0)
    page.add_init_script(IPHONE % "false")
    page.reload()
    expect(page.locator("#backup [data-tab]")).to_be_visible()
    expect(page.locator("#kept [data-tab]")).to_be_visible()
    expect(page.locator("#keep")).to_be_hidden()


def test_an_iphones_home_screen_app_shares_a_file_and_stays_on_its_page(regular):
    (page := regular.context.new_page()).add_init_script(IPHONE % "true")
    visit(page, f"{regular.host.url}/backup")
    page.evaluate("navigator.locks.query()")  # after the page's own request for one
    page.get_by_role("link", name="Download a backup").click(no_wait_after=True)
    press(page, "Save or share")
    assert page.evaluate("shared.slice(0, 15).text()") == "SQLite format 3"
    assert page.evaluate("shared.name").endswith(".sqlite")
    assert page.url == f"{regular.host.url}/backup"


def test_a_new_version_replaces_the_old_whole_or_not_at_all_and_keeps_the_data(stranger, variant):
    page, address = one_move_in(stranger)
    pdf = stranger.requests().get("/roll/download?seed=1&format=pdf").body()
    before = stranger.requests().backup()
    folder = variant(
        lifepath=lambda data: data.replace(b"Skip to the page", b"Skip to version2"),
        pdf=lambda data: data + b"\n",
    )
    (part,) = folder.glob("parts/lifepath-*/0.bin")
    whole = part.read_bytes()
    part.write_bytes(whole[:-9])
    page.evaluate(WATCH)
    stranger.host.folder = folder
    assert set(polled(lambda: page.evaluate(UPDATE), "redundant")) <= {None, "installing"}
    expect((other := stranger.open(address)).locator(".skip")).to_have_text("Skip to the page")

    # A request could start the old worker again as it stops, and a debugger then keeps it alive.
    for tab in page, other:
        expect(tab.locator("#now[data-advice]")).to_have_count(0)
    page.evaluate(FIDGET)
    part.write_bytes(whole)
    list(polled(lambda: page.evaluate(UPDATE), "activated"))
    stranger.host.online = False
    site = Requests(fresh := stranger.open(address), stranger.host.url)
    expect(fresh.locator(".skip")).to_have_text("Skip to version2")
    assert site.backup() == before
    kept = fresh.evaluate("""async () => {
      const [name] = await caches.keys();
      return (await (await caches.open(name)).keys()).map((each) => each.url);
    }""")
    parts = [url.removeprefix(f"{stranger.host.url}/") for url in kept if "/parts/" in url]
    assert sorted(folder / each for each in parts) == sorted(folder.glob("parts/*"))
    assert site.get("/roll/download?seed=1&format=pdf").body() == pdf
    page.locator(".suggested").click()  # the tab that the old version drew
    at_move(page, 2)
