"""axe-core finds no serious fault on any page, light or dark, and none is wider than a phone."""

from importlib.resources import files
from itertools import chain

import pytest

from web.visits import VISITS

PHONE = {"width": 390, "height": 720}
# What the other visits leave out, for want of a field of its own.
MORE = [
    "/?empty",
    "/?get=someone&words=cook&seed=1",
    "/?get=someone&words=zzzz&seed=1",
    "/missions?seed=1",
    "/missions/1?for_players=1&reveal=1",
    "/law/jump?world=0508",
    "/law/map?world=Tallow",
    "/play/{asking}",
    "/backup",
]
FAULTS = """async (rules) => (await axe.run({ ...rules, resultTypes: ["violations"] })).violations
  .filter((each) => ["serious", "critical"].includes(each.impact))
  .map((each) => `${each.id}: ${each.nodes.slice(0, 3).map((node) => node.html).join(" ")}`)"""
# Only the colours differ in the dark.
RULES = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}


def faults_of(page):
    page.evaluate((files("axe_playwright_python") / "axe.min.js").read_text("utf-8"))
    faults = []
    if (width := page.evaluate("document.documentElement.scrollWidth")) > PHONE["width"]:
        faults.append(f"{width} pixels wide")
    for scheme, rules in RULES.items():
        page.emulate_media(color_scheme=scheme)
        faults += [f"{scheme}, {each}" for each in page.evaluate(FAULTS, rules)]
    return faults


@pytest.mark.parametrize("visit", [*chain(*VISITS.values()), *MORE])
def test_no_page_has_a_serious_fault(stage, visit):
    stage.page.set_viewport_size(PHONE)
    stage.open(visit)
    faults = faults_of(stage.page)
    assert not faults, "\n".join(faults)


def test_faint_words_in_the_dark_and_a_nameless_button_are_faults(browser):
    with browser.new_context(viewport=PHONE) as context:
        page = context.new_page()
        page.set_content(
            "<html lang=en><title>A page</title><button></button><p>Some words</p><style>"
            "@media (prefers-color-scheme: dark) { p { color: #333; background: #000 } }</style>"
        )
        found = [each.partition(":")[0] for each in faults_of(page)]
    assert found == ["light, button-name", "dark, color-contrast"]
