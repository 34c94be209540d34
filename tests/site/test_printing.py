"""Paper from the site: by the browser at once, and as a PDF once the engine has come."""

import io
import threading

from playwright.sync_api import expect
from pypdf import PdfReader

from browsers import PATIENCE
from lifepath.api.campaign import Campaign
from lifepath.api.missions import render_missions
from lifepath.api.rolling import roll
from lifepath.api.saved import render

PDF = "/roll/download?seed=1&format=pdf"
LANES = 3  # pieces that may be on their way when a worker is ended
TRIES = 3  # at one piece, after which a fetch has failed


def engine_sent(host):
    return [path for path, _ in host.sent if "/parts/typst-" in path or "/parts/pdf-" in path]


def test_the_engine_is_17_mb_at_most_and_no_file_is_large(built):
    engine = [*built.glob("parts/typst-*/*"), *built.glob("parts/pdf-*/*")]
    assert 10e6 < sum(each.stat().st_size for each in engine) <= 17e6
    assert max(each.stat().st_size for each in built.rglob("*")) < 1.5e6


def test_offline_the_browser_prints_and_the_engine_comes_in_kept_pieces(stranger, tmp_path):
    host, name = stranger.host, roll(seed=1).name
    page = stranger.open("/backup")
    host.online = False
    page.goto(host.url + PDF)
    expect(page.locator("#main [role=alert]")).to_contain_text("Check your connection")
    page.evaluate("void (self.print = () => (self.printed = true))")
    page.get_by_role("button", name="Print", exact=True).click()
    assert page.evaluate("self.printed")
    paper = PdfReader(io.BytesIO(page.pdf())).pages[0].extract_text()
    assert name in " ".join(paper.split()) and "PDF engine" not in paper
    page.goto(f"{host.url}/roll/download?seed=1&format=poster-pdf&charge=arson")
    expect(page.locator("pre")).to_contain_text("arson", ignore_case=True)
    page.goto(f"{host.url}/odds/download?seed=1&by=nothing&count=1&format=png")
    expect(page.locator("#main [role=alert]")).to_contain_text("Print this page")
    page.get_by_role("button", name="Go back").click()
    expect(page.locator("pre")).to_be_visible()

    (campaign := Campaign(tmp_path / "own.sqlite")).begin(roll=1, seed=1)
    (handout,) = campaign.offer_missions(seed=1, for_players=True)
    stranger.requests().put(campaign.path.read_bytes())
    page.goto(f"{host.url}/missions/download?seed=1&for_players=1")
    assert page.locator("pre").text_content() == render_missions(handout, "text").decode()

    # That page goes on asking, so the fetch outlives a false start, and the worker that began it.
    reached, resumed, dropped = threading.Event(), threading.Event(), []

    def admits(path):
        if "/parts/pdf-" in path and path.endswith("/0.bin") and len(dropped) < TRIES:
            dropped.append(path)
            return False
        return not path.endswith("/9.bin") or reached.set() or resumed.wait()

    host.admits, host.online = admits, True
    page.evaluate("dispatchEvent(new Event('online')), dispatchEvent(new Event('online'))")
    assert reached.wait(PATIENCE)
    stranger.end_workers()
    before = len(engine_sent(host))
    resumed.set()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the file").click()
    assert download.value.path().read_bytes() == render_missions(handout, "pdf")
    assert before >= 9 and len(engine_sent(host)) - len(set(engine_sent(host))) <= LANES

    host.online = False
    stranger.close_everything()
    assert stranger.requests().get(PDF).body() == render(roll(seed=1), "pdf")


def test_a_printed_page_has_the_notes_only_when_asked_and_never_for_players(
    regular, sheet, tmp_path
):
    (campaign := Campaign(tmp_path / "own.sqlite")).add(sheet(name="Zoë 王", notes="SECRET"))
    site, address = regular.requests(), "/roster/download?who=1&format="
    site.put(campaign.path.read_bytes())
    for more, shown in (("", False), ("&notes=1", True), ("&notes=1&for_players=1", False)):
        page = site.get(f"{address}print{more}").body().decode()
        assert "Zoë 王" in page and ("SECRET" in page) == shown
    refusal = site.get(f"{address}pdf").body()
    assert b"Choose Print" in refusal and b"Install a font" not in refusal


def test_a_long_pdf_shows_progress_can_be_cancelled_and_ends_in_a_file(regular):
    page = regular.open("/backup")
    page.get_by_role("button", name="Fetch the PDF engine now").click()
    expect(page.locator(".notice:visible")).to_contain_text("PDFs now work offline")
    page.goto(f"{regular.host.url}/roll/download?seed=1&count=200&format=pdf")
    expect(page.locator(".working", has_text="Setting the pages")).to_contain_text("of 200")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".notice")).to_contain_text("cancelled")
    with page.expect_download() as download:
        page.evaluate("location = 'roll/download?seed=2&count=17&format=pdf'")
    names = [each.title for each in PdfReader(download.value.path()).outline]
    assert len(names) == 17 and roll(seed=2).name in names[0]
