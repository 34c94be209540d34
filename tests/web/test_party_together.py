"""A referee and three players, each in a browser of their own."""

import os
from contextlib import ExitStack

from playwright.sync_api import expect

import lifepath
from lifepath.api.table import awaits_referee

PHONE = {"width": 375, "height": 700}
PATIENCE = int(os.environ.get("LIFEPATH_PATIENCE", "60")) * 1000


def lucky_seeds():
    """Lives that end alive under the usual answers, with one to three for the referee."""
    for seed in range(500):
        life, asked = lifepath.play("underworld", seed=seed), []
        while life.question:
            asked.append(awaits_referee(life))
            life.answer(life.question.suggested)
        if life.character().alive and 1 <= sum(asked) <= 3 and not any(asked[:2]):
            yield seed


def finish(phone):
    phone.get_by_text("Finish automatically").click()
    phone.get_by_role("button", name="Yes, choose for me").click()


def test_a_referee_and_three_players_make_a_party_through_a_restart(browser, serve):
    server = serve("--network", "127.0.0.1")
    table, faults = lifepath.Together(server.campaign), []
    with ExitStack() as opened:

        def device(link, **options):
            context = opened.enter_context(browser.new_context(reduced_motion="reduce", **options))
            context.set_default_timeout(PATIENCE)
            context.on("weberror", lambda error: faults.append(str(error.error)))
            page = context.new_page()
            page.goto(link)
            return page

        referee = device(server.link)
        referee.get_by_role("link", name="Players", exact=True).click()
        referee.locator("[name=system][value=classic]").uncheck()
        referee.get_by_role("button", name="Save the rules").click()
        expect(referee.get_by_text("The rules were saved")).to_be_visible()
        assert referee.locator("#links .qr").first.evaluate("e => e.decode().then(() => true)")
        link = referee.locator("#links .link").first.inner_text()
        phones = {name: device(link, viewport=PHONE) for name in ("Ann", "Bo", "Cy")}

        for (name, phone), seed in zip(phones.items(), lucky_seeds(), strict=False):
            phone.get_by_label("Your own name").fill(name)
            phone.get_by_role("button", name="Join the table").click()
            phone.get_by_label("System").select_option("underworld")
            expect(phone.locator("option[value=classic]")).to_have_count(0)
            phone.get_by_role("button", name="Begin a life").click()
            expect(phone.locator("#now")).to_have_attribute("data-move", "0")
            # The test chooses the dice, as no player can.
            known = lifepath.play("underworld", seed=seed, name=f"{name} Quill")
            table.life_of(table.players()[-1]).save(known)
            expect(phone.locator("#now")).to_have_attribute("data-move", "1")
        for name, phone in phones.items():
            phone.locator("#now .suggested").click()
            expect(phone.locator("#now")).to_have_attribute("data-move", "2")
            expect(referee.locator("#seats")).to_contain_text(f"{name} Quill")

        server.stop()
        expect(phones["Ann"].locator("#offline")).to_be_visible()
        old = server.link
        server.start()
        assert server.link == old

        for name, phone in phones.items():
            expect(phone.locator("#offline")).to_be_hidden()
            finish(phone)
            expect(phone.locator("#prompt")).to_have_text("Waiting for the referee")
            expect(referee.get_by_text(f"{name} is waiting for you")).to_be_visible()
            assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

        for place, (name, phone) in enumerate(phones.items()):
            while (saved := table.life_of(table.players()[place])) and not saved.state.finished:
                here = phone.locator(f"#now[data-move='{saved.move}']")
                expect(here).to_be_visible()
                if awaits_referee(saved.life()):
                    referee.locator(f"#asked-{saved.id}-{saved.move} .suggested").click()
                else:
                    finish(phone)
                expect(here).to_have_count(0)
            expect(phone.get_by_role("heading", level=1)).to_have_text(f"{name} Quill")
            phone.get_by_role("link", name="See the party").click()

        for name, phone in phones.items():
            expect(phone.locator("#own")).to_contain_text(f"{name} Quill")
            expect(phone.locator("#party .card")).to_have_count(2)
            expect(referee.locator("#seats")).to_contain_text(f"{name} Quill is in the party.")
    party = server.campaign.players()
    assert [member.name for member in party] == ["Ann Quill", "Bo Quill", "Cy Quill"]
    assert all(lifepath.verify(server.campaign.character(member.id)).ok for member in party)
    assert faults == []
