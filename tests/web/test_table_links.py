"""A story's table links, and the tables that a system borrows."""

import html
import re
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

import lifepath
from lifepath.api import law
from lifepath.api.options import rulebook
from lifepath.api.packs import parse_pack
from lifepath.api.rules import manual, with_table_ids
from lifepath.cli.rules import rules
from lifepath.engine.plugs import Source
from lifepath.jobs.runner import Runner
from lifepath.justice.rulebook import LawRulebook
from lifepath.rule_systems import SYSTEMS
from lifepath.web.app import create_app
from lifepath.web.templating import event_rows
from released import restore

EXAMPLES = Path(__file__).parents[2] / "examples"
YEARLY = {"underworld_careers": "on"}
CASES = [
    *((system, {}, "") for system in SYSTEMS),
    ("aramis", YEARLY, ""),
    ("aramis", {}, "sixth-world.toml"),
    ("classic", {}, "house-rules.toml"),
    ("underworld", {}, "house-rules.toml"),
    ("t20", {}, "t20-courier.toml"),
]
# The law's rows, in the words of its page.
LAW_WORDS = {"none": "no police", "passive": "leave the party", "waved_on": "token questions"}
LAW_WORDS |= {"stopped": "a stop", "questioned": "then surveillance", "held": "in the cells"}


class Watcher(Source):
    """Sees each table as the dice are thrown on it."""

    def __init__(self):
        super().__init__()
        self.tables = []

    def faces(self, throw, drawn):
        self.tables += [throw.table] if throw.table else []
        return drawn


@pytest.fixture
def site(campaign, client_of):
    with client_of(create_app(campaign, runner=Runner())) as client:
        yield client


def uploaded(campaign, name):
    if not name:
        return [], ""
    data = (EXAMPLES / name).read_bytes()
    campaign.files.put("pack", name, data)
    return [parse_pack(data, name)], f"&pack={name}"


def links(markup):
    return [html.unescape(each) for each in re.findall(r'href="([^"]*\?table=[^"]*)"', markup)]


def marked_column(page):
    """The totals and the cell of each row, in the column that the page marks."""
    (table,) = re.findall(r'<table class="data">.*?</table>', page, re.DOTALL)
    header, *rows = (re.findall(r"<t[hd]\b(.*?)>(.*?)</t[hd]>", r) for r in table.split("<tr>")[1:])
    (column,) = [n for n, (marks, _) in enumerate(header) if 'id="thrown"' in marks]
    return [(row[0][1], html.unescape(row[column][1])) for row in rows if row[0][1]]


def shown_for(column, total):
    for span, cell in column:
        ends = [int(n) for n in re.findall(r"(?<!\d)-?\d+", span)]
        low = total if "less" in span else ends[0]
        high = total if "more" in span or "+" in span else ends[-1]
        if low <= total <= high:
            return cell.lower()
    return None


def follow(site, thrown, words=None):
    for link, tables in thrown.items():
        column = marked_column(site.get(link).text)
        for table in tables:
            for total, row in enumerate(table.rows, table.low):
                if words is None:
                    assert shown_for(column, total) == row.name.lower(), link
                else:
                    assert words.get(row.name, row.name) in shown_for(column, total), link


def note_links(thrown, generator, play, system, query):
    watcher = generator.life.source = Watcher()
    events = play().events
    for link, table in zip(links(event_rows(events, system, query)), watcher.tables, strict=True):
        thrown.setdefault(link, set()).add(table)


@pytest.mark.parametrize(("system", "switches", "pack"), CASES)
def test_every_link_of_100_lives_opens_the_rows_thrown_on(site, campaign, system, switches, pack):
    packs, query = uploaded(campaign, pack)
    book, thrown = rulebook(system, rules=switches, packs=packs), {}
    for index in range(100):
        note_links(thrown, book.generator, lambda n=index: book.play(3, n), system, query)
    assert len(thrown) > 10
    follow(site, thrown)


def test_every_link_of_law_cases_opens_the_rows_thrown_on(site):
    thrown = {}
    for government in "345689BD":
        world = f"A7888{government}9-C"
        for spec in (law.encounter_spec(world, run_on=True), law.trial_spec(world, "murder")):
            book = LawRulebook(spec, [])
            for seed in range(13):
                note_links(thrown, book.generator, lambda b=book, n=seed: b.run(n), "justice", "")
    assert len(thrown) == 4
    follow(site, thrown, LAW_WORDS)


@pytest.mark.parametrize(("system", "switches", "pack"), CASES)
def test_even_the_rarest_table_is_on_a_page(campaign, system, switches, pack):
    packs, _ = uploaded(campaign, pack)
    held = {each for page in manual(system, packs).pages for each in page.tables}
    tables = rulebook(system, rules=switches, packs=packs).generator.tables()
    assert [(table.group, table.name) for table in tables if table.id() not in held] == []


def test_a_table_that_is_not_in_force_is_said_to_be_missing(site, campaign):
    packs, _ = uploaded(campaign, "house-rules.toml")
    tables = rulebook("classic", packs=packs).generator.tables()
    cash = next(each for each in tables if (each.group, each.name) == ("Courier", "Cash"))
    page = site.get(f"/rules/classic?table={cash.id()}").text
    assert "is not among these" in page and "<table" not in page


def test_a_released_life_is_linked_only_if_it_replays(client_of):
    campaign = restore()
    member = next(m for m in campaign.roster().members if campaign.character(m.id).record)
    character = campaign.character(member.id)
    throws = [event for event in character.events if event.table]
    assert throws and not any(event.table_id for event in throws)
    with client_of(create_app(campaign, runner=Runner())) as site:
        found = links(site.get(f"/roster/{member.id}").text)
        assert len(found) == len(throws)
        assert marked_column(site.get(found[-1]).text)
    unproved = msgspec.structs.replace(character, record=None)
    assert links(event_rows(with_table_ids(unproved, unproved.events), unproved.system)) == []


@pytest.mark.parametrize(
    ("system", "career"),
    [("underworld", "Navy"), ("underworld", "Classic Rogue"), ("aramis", "Navy"), ("aramis", "PI")],
)
def test_a_borrowed_career_is_listed_and_found(site, system, career):
    title = f"{career} mustering out"
    assert f">{career}</a>" in site.get(f"/rules/{system}").text
    assert title in site.get(f"/rules/{system}", params={"group": career}).text
    assert f"<caption>{title}" in site.get(f"/rules/{system}", params={"q": career}).text
    assert title.upper() in CliRunner().invoke(rules, [system, career]).output


def test_on_a_phone_a_link_brings_its_column_into_view_with_focus(page):
    page.set_viewport_size({"width": 375, "height": 667})
    page.goto("/roll?system=aramis&seed=3")
    page.get_by_role("link", name="Benefits", exact=True).first.click()
    column = page.get_by_role("columnheader", name="Benefits")
    expect(column).to_be_focused()
    expect(column).to_be_in_viewport()
    expect(page.locator("caption")).to_be_in_viewport()


def thrown_on(site, campaign, character):
    """Each link of a member's story opens a page with the column marked."""
    (member,) = campaign.add(character)
    found = links(site.get(f"/roster/{member.id}").text)
    for link in set(found):
        assert "is not among these" not in (page := site.get(link).text), link
        assert marked_column(page)
    return found


def gone_on(first, system, **ask):
    chapters = (lifepath.roll(system, seed=n, index=0, past=first, **ask) for n in range(99))
    return next(each for each in chapters if len(each.careers) > len(first.careers))


def test_each_chapter_links_to_the_tables_that_it_threw_on(site, campaign):
    first = lifepath.roll("cepheus", seed=1, terms=1)
    second = gone_on(first, "underworld", career="Rogue", terms=1)
    found = thrown_on(site, campaign, second)
    assert len(found) == sum(bool(event.table) for event in second.life_events)
    assert {link.partition("?")[0] for link in found} == {"/rules/cepheus", "/rules/underworld"}


def test_a_restated_character_links_to_the_tables_of_the_life(site, campaign):
    rolled = lifepath.roll("underworld", seed=7)
    found = thrown_on(site, campaign, lifepath.restate(rolled, "cepheus"))
    assert len(found) == sum(bool(event.table) for event in rolled.events)


def test_a_restated_native_has_no_link_to_tables_that_cannot_be_found(site, campaign):
    native = lifepath.roll("aramis", seed=3, world="Zed C200566-4")
    assert thrown_on(site, campaign, lifepath.restate(native, "cepheus"))


def test_a_prisoners_lessons_link_to_the_borrowed_table(site, campaign):
    campaign.add(lifepath.roll("classic", seed=1))
    campaign.set_rules({"jail_skills": "on"})
    campaign.trial("Harrow B564746-7", 1, crime="arson", seed=1)
    campaign.advance("9y")
    found = set(links(site.get("/roster/1").text))
    assert any(link.startswith("/rules/underworld") for link in found)
    assert all(marked_column(site.get(link).text) for link in found)


def test_a_player_sees_their_throw_for_a_vendetta_but_not_the_name(campaign, client_of):
    table = lifepath.Together(campaign)
    client = client_of(create_app(campaign, invitations=table.invitations(), runner=Runner()))
    client.get(f"/player?token={table.invitations().players}")
    client.post("/player/join", data={"player": "Ann"})
    for seed in range(200):
        life = lifepath.play("underworld", seed=seed, career="Rogue")
        while life.question and "enemy" not in life.character().particulars:
            life.answer(life.question.suggested)
        if life.question:
            break
    (feud,) = [event for event in life.story() if event.outcome == "vendetta"]
    table.begin(table.players()[0], "underworld").save(life)
    page = client.get("/player/life").text
    assert page.count('class="dice"') == sum(bool(event.dice) for event in life.story())
    assert "mortal enemy" in page and feud.what not in page


def test_the_page_says_where_a_member_stands(site, campaign):
    campaign.add(lifepath.roll("classic", seed=1))
    campaign.trial("Harrow B564746-7", 1, crime="arson", seed=1)
    assert "<b>Standing:</b> in prison on Harrow for arson" in site.get("/roster/1").text
