"""While Python starts there is a page to read, and later starts are from a snapshot."""

import pytest
from playwright.sync_api import expect

from browsers import faultless, polled, python_held_back
from lifepath.api.rolling import roll

# These presses rely on no part of the home's own markup. Each is made before Lifepath can answer.
SAVE = """addEventListener("DOMContentLoaded", () => {
  if (!document.querySelector("#waking")) return;
  sessionStorage.mark = document.querySelector("#waking").textContent;
  document.querySelector("#main").insertAdjacentHTML("beforeend",
    `<form method="post" action="roll/save"><input name="seed" value="%d"><button>Keep</button>`);
  document.querySelector("#main > form button").click();
})"""
FOLLOW = """addEventListener("DOMContentLoaded", () => {
  if (document.querySelector("#waking")) document.querySelector("#kept a").click();
})"""
# Fields that the page has both before and after it is renewed.
TYPE = """addEventListener("readystatechange", () => {
  if (document.readyState !== "interactive") return;
  document.querySelector("#main").insertAdjacentHTML("beforeend",
    "<input id=typed><input type=checkbox name=ticked value=1>");
  if (!document.querySelector("#waking")) return;
  document.querySelector("#typed").value = "Half a thought";
  document.querySelector("[name=ticked]").checked = true;
}, true)"""
# Changes the snapshot, and signs it. One that has lost the signature was taken again.
TAMPER = """async (changes) => {
  const cache = await caches.open((await caches.keys())[0]);
  const address = (await cache.keys()).find((each) => each.url.includes("snapshot"));
  const kept = address && (await cache.match(address));
  if (!kept || !changes) return kept && (kept.headers.has("signed") ? "signed" : "new");
  const words = new Int32Array(await kept.arrayBuffer());
  for (const [at, by] of changes) words[at] += by;
  await cache.put(address, new Response(words, { headers: [...kept.headers, ["signed", "yes"]] }));
}"""


def home(visitor, *scripts):
    page = visitor.context.new_page()
    for script in scripts:
        page.add_init_script(script)
    page.goto(f"{visitor.host.url}/", wait_until="commit")
    return page


def roster(visitor):
    return visitor.requests().get("/api/roster").json()["total"]


def test_the_home_is_there_before_python_and_a_press_is_made_only_on_a_current_page(stranger):
    with faultless(stranger.context):
        with python_held_back(stranger.host):
            page = home(stranger, SAVE % 1)
            expect(page.locator("#waking")).to_contain_text("“Keep” is waiting")
            expect(page.locator("#sheet h2")).to_be_visible()
            assert "made ahead of time" in page.evaluate("sessionStorage.mark")
            assert page.evaluate("[...document.styleSheets].every((each) => each.cssRules.length)")
        expect(page.locator(".notice")).to_contain_text(roll(seed=1).name)

        # That press changed the campaign, so the home that was seen is out of date.
        stranger.close_everything()
        page = home(stranger, SAVE % 2, TYPE)
        expect(page.locator("#renewed")).to_contain_text("“Keep” was not done")
        expect(page.locator("#typed")).to_have_value("Half a thought")
        expect(page.locator("[name=ticked]")).to_be_checked()
        assert "as you last saw it" in page.evaluate("sessionStorage.mark")
        assert roster(stranger) == 1

        stranger.close_everything()
        page = home(stranger, SAVE % 3)
        expect(page.locator(".notice")).to_contain_text(roll(seed=3).name)
        assert roster(stranger) == 2

        stranger.close_everything()  # out of date again, but a link changes nothing
        expect(home(stranger, FOLLOW)).to_have_url(f"{stranger.host.url}/backup")


def test_the_home_as_an_action_left_it_is_current_so_it_stays_and_loses_its_mark(regular):
    regular.open("/begin").get_by_role("button", name="Begin", exact=True).click()
    expect((page := regular.context.pages[-1]).locator(".notice")).to_contain_text("begins")
    seen = page.locator("#main").text_content()
    regular.requests().backup()  # by now the worker has kept it
    regular.close_everything()
    page = home(regular, TYPE)
    expect(page.locator("body:not(:has(#waking)) #typed")).to_have_value("Half a thought")
    assert page.locator("#main").text_content() == seen
    assert page.evaluate("performance.getEntriesByType('navigation')[0].type") == "navigate"


def snapshot_becomes(page, *states):
    list(polled(lambda: page.evaluate(TAMPER), *states))


def woken(visitor, changes):
    snapshot_becomes(page := visitor.open("/backup"), "new", "signed")
    page.evaluate(TAMPER, changes)
    visitor.close_everything()
    page = visitor.open("/roll?system=t20&seed=5")
    expect(page.locator("#sheet h2")).to_contain_text(roll("t20", seed=5).name)
    return page


def test_a_snapshot_gives_the_same_lives_and_new_seeds(regular):
    seeds = set()
    for _ in range(2):
        page = woken(regular, [])
        seeds.add(regular.open("/roll?go=1").url)
        assert page.evaluate(TAMPER) == "signed"
    assert len(seeds) == 2


# The second change leaves the checksum as it was, so that it is Pyodide that refuses.
@pytest.mark.parametrize("changes", [[(3_000_000, 1)], [(0, 1), (1, -31)]], ids=["bit", "header"])
def test_a_bad_snapshot_gives_way_to_a_plain_start_which_takes_another(regular, changes):
    snapshot_becomes(woken(regular, changes), "new")
