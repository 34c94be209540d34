from playwright.sync_api import expect

from lifepath.api.campaign import read_characters

PHONE = {"width": 375, "height": 700}


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def typed(campaign, text):
    return campaign.add(read_characters(text).characters)


def size(server):
    return server.campaign.roster().total


def test_a_reading_is_shown_for_correction_before_it_is_saved(page, server):
    page.set_viewport_size(PHONE)
    page.goto("/roster")
    before = size(server)
    page.locator("details", has_text="Type in a character").evaluate("fold => fold.open = true")
    page.get_by_label("Stat block").fill("Hunter Graves 787878\nTall")
    press(page, "Read it")
    expect(page.locator("#reading .trouble").first).to_be_in_viewport()
    expect(page.locator("#reading .sheet h2")).to_have_text("Graves")
    page.get_by_label("Stat block").fill("Name: Hunter Graves 787878")
    press(page, "Add to the roster")
    expect(page.locator("#reading .sheet h2")).to_have_text("Hunter Graves")
    assert size(server) == before
    press(page, "Add to the roster")
    assert server.campaign.character("Hunter Graves").careers == []


def test_a_file_of_stat_blocks_is_shown_before_it_is_saved(page, server):
    page.goto("/roster")
    page.get_by_text("Import a file").click()
    file = {"name": "a.txt", "mimeType": "text/plain", "buffer": "Al™ 777777\r\nPilot-1".encode()}
    page.get_by_label("Characters file").set_input_files(file)
    press(page, "Import")
    assert not server.campaign.roster("Al™").total
    press(page, "Add to the roster")
    assert server.campaign.character("Al™").skills == {"Pilot": 1}


def test_notes_are_saved_with_an_amendment(page, server):
    (member,) = typed(server.campaign, "Bo Ng 777777")
    page.goto(f"/roster/{member.id}")
    page.get_by_label("Notes", exact=True).fill("Owes a favour\nto Al")
    page.get_by_text("Amend the sheet").click()
    page.get_by_label("Cash").fill("+500")
    press(page, "Amend")
    bo = server.campaign.character(member.id)
    assert (bo.notes, bo.cash) == ("Owes a favour\nto Al", 500)


def test_ticks_outlast_a_search(page, server):
    typed(server.campaign, "Cy Oon 777777\n\nDee Pell 777777")
    page.goto("/roster")
    page.get_by_label("Tick Cy Oon").check()
    page.get_by_role("searchbox", name="Search").fill("Dee")
    expect(page.locator("#listing h2")).to_contain_text("1 character,")
    page.get_by_label("Tick Dee Pell").check()
    page.get_by_role("searchbox", name="Search").fill("nobody")
    press(page, "Search")
    expect(page.locator("[name=who]:checked")).to_have_count(2)


def test_a_crew_saved_twice_is_there_once(page, server):
    before = size(server)
    for _ in range(2):
        page.goto("/roll?seed=41&count=3")
        press(page, "Save all to the roster")
    expect(page.locator("#main")).to_contain_text("on the roster already")
    assert size(server) == before + 3


def test_a_life_played_again_is_neither_swapped_nor_twinned(page, server):
    before = size(server)
    page.goto("/play")
    page.get_by_label("Seed").evaluate("field => field.value = 3")
    with page.expect_navigation():
        page.locator("form[action*='/play?'] button.primary").first.click()
    page.get_by_role("button", name="Finish automatically").click()
    expect(page.get_by_role("button", name="Save to the roster")).to_be_visible()
    stale = page.context.new_page()
    stale.goto(life := page.url)
    press(page, "Save to the roster")
    first = server.campaign.roster(order="newest").members[0]
    page.goto(life)
    page.get_by_role("button", name="Undo").click()
    page.locator("#now button[name=answer]:not(.suggested)").first.click()
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    page.reload()
    page.get_by_role("button", name="Finish automatically").click()
    press(page, "Save to the roster")
    press(stale, "Save to the roster")
    expect(stale.locator("#main")).to_contain_text("changed in another tab")
    assert size(server) == before + 1
    press(page, "Replace with this one")
    assert size(server) == before + 1
    assert server.campaign.member(first.name).id != first.id


def test_either_apostrophe_and_any_world_is_found(campaign):
    typed(campaign, "Al O’Hara 777777\nBirthworld: Natoko\n\nBo O'Neil 777777")
    for words, name in [("o'hara", "Al"), ("O’Neil", "Bo"), ("natoko", "Al")]:
        assert [member.name[:2] for member in campaign.roster(words).members] == [name]
    campaign.set_wanted("Harrow B564746-7", "arson", "Bo")
    assert [member.name for member in campaign.roster("harrow").members] == ["Bo O'Neil"]
