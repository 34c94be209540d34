"""Where the roster, the law, the clock and the handouts meet."""

import io

import pytest
from pypdf import PdfReader

import lifepath
from lifepath.api.campaign import Campaign, read_characters
from lifepath.api.games import CASE
from lifepath.justice.text import results as law_text
from lifepath.rendering.sheets.formats import FORMATS

JURY, BUREAU = "Juris B564746-7", "Queue B564786-7"


def words(data):
    if data.startswith(b"%PDF"):
        data = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages).encode()
    return " ".join(data.decode().split())


@pytest.fixture
def campaign():
    """The one that the command line opens, with Bo as its party."""
    campaign = Campaign()
    campaign.set_party(campaign.add(read_characters("Bo 777777 Cr900 Admin-3").characters)[0].id)
    return campaign


@pytest.mark.parametrize("form", [*sorted(FORMATS.keys() - {"foundry"}), "rap-sheet", "poster"])
def test_players_learn_of_the_referees_warrant_only_from_a_poster(campaign, form):
    campaign.set_wanted(JURY, "piracy", "Bo")
    shown = words(lifepath.render(campaign.character(1), form, for_players=True))
    assert ("piracy" in shown) == (form == "poster")


def test_players_see_an_escapees_warrant_until_it_is_withdrawn(table, campaign):
    def record():
        return words(lifepath.render(lifepath.Together(campaign).sheet(1), "rap-sheet"))

    table.trial(BUREAU, [1], "arson")
    campaign.jailbreak(1)
    assert "wanted on Queue" in record().partition("Standing:")[2]
    campaign.clear_wanted(BUREAU, 1)
    assert "wanted on Queue" not in record().partition("Standing:")[2]


@pytest.fixture
def week(table, campaign):
    table.trial(BUREAU, [1], "arson")
    campaign.advance("1y")
    return campaign.play_week()


def test_a_week_starts_afresh_on_a_sheet_that_was_amended(campaign, week, cli, monkeypatch):
    assert "Bo" in cli("law", "resume", "--list").out
    campaign.amend(1, cash=5)
    monkeypatch.setattr("sys.stdin", io.StringIO("finish\n"))
    assert "starts afresh" in cli("law", "resume").err
    assert not campaign.waiting() and not campaign.games.list(CASE)


def test_a_week_that_the_clock_has_passed_is_not_offered(campaign, week, cli):
    campaign.advance("1d", auto=True)
    assert "no unfinished" in cli("law", "resume", "--list").out
    assert "put away" in cli("law", "resume").err
    assert not campaign.games.list(CASE)


def test_a_bare_trial_is_of_those_in_the_party_who_are_under_arrest(table, campaign, cli):
    campaign.set_party([1, table.type("Al 777777")])
    campaign.set_location(JURY)
    assert "Nobody in the party is under arrest on Juris" in cli("law", "trial").err
    campaign.encounter(JURY, "Al", seed=1, contraband="shown", met_at_random=True)
    assert cli("law", "trial", "--seed", 1).status == 0
    assert campaign.history()[0].text.startswith(f"Trial on {JURY}. Al, charged")


def test_a_named_member_has_odds_at_once_but_is_tried_only_if_remembered(campaign, cli):
    campaign.set_location(JURY)
    trial, before = ("law", "trial", "--character", "Bo", "--crime", "arson"), campaign.history()
    assert JURY in cli(*trial, "--odds").out
    assert f"The party is at {JURY}. Add --remember" in cli(*trial).err
    assert campaign.history() == before


def test_a_backup_has_the_cases_and_the_history_and_replaces_nothing(campaign, cli, tmp_path):
    campaign.set_wanted(JURY, "piracy", "Bo")
    assert cli("campaign", "backup", copy := tmp_path / "copy.sqlite").status == 0
    assert Campaign(copy).status() == campaign.status()
    assert Campaign(copy).history() == campaign.history()
    assert cli("campaign", "backup", copy).status == 2
    assert cli("campaign", "backup", campaign.path, "--force").status == 2


def test_a_contacts_role_leads_their_sheet(campaign, cli):
    campaign.amend(1, patrons=["a judge"])
    campaign.cast(1)
    assert cli("campaign", "show", 2).out.startswith(f"#2 {campaign.character(2).name}: Judge")
    for form, look in (("md", {}), ("pdf", {}), ("pdf", {"cards": True})):
        assert "Judge: Bureaucrat" in words(lifepath.render(campaign.character(2), form, **look))


def test_a_crooked_police_captain_is_a_captain_of_police(campaign):
    campaign.amend(1, enemies=["a crooked police captain"])
    for seed in range(12):
        campaign.cast(1, seed=seed)
        assert campaign.roster().members[-1].career == "Police Captain"
        campaign.undo()


def test_an_enemy_is_amended_like_a_patron(campaign, cli):
    cli("campaign", "amend", "Bo", "--enemy", "a smuggler", "--enemy", "a banker")
    cli("campaign", "amend", "Bo", "--drop-enemy", "smuggler")
    assert campaign.character(1).particulars == {"enemy": ["a banker"]}


def test_contacts_are_read_in_the_middle_of_a_line_but_not_of_a_note():
    text = "Bo 777777\nCutlass-2. Patron: a judge. Enemy: a smuggler\nNotes: Shy. Enemy: himself"
    (bo,) = read_characters(text).characters
    assert bo.particulars == {"patron": ["a judge"], "enemy": ["a smuggler"]}
    assert (bo.skills, bo.notes) == ({"Cutlass": 2}, "Shy. Enemy: himself")


def test_a_further_chapter_is_told_after_the_trial_that_came_before_it(table, campaign):
    table.trial(JURY, [1], "arson", 2, 9)
    campaign.jailbreak(1)
    rogue = lifepath.roll(
        "underworld", past=campaign.character(1), career="Rogue", want="convictions>=2", seed=1
    )
    record = words(lifepath.render(rogue, "rap-sheet"))
    assert record.index("Escaped") < record.index(f"Age {lifepath.offences(rogue)[0].age} ")
    assert lifepath.bio(rogue).startswith("Bo was convicted of arson")


def test_a_nameless_verdict_leaves_the_name_blank():
    result = lifepath.law.trial(JURY, "arson", seed=3)
    assert "In the matter of charged with arson" in words(lifepath.law.verdict(result))


def gone_on(campaign, cli):
    """Al, who joins Bo's party and then lives a chapter. Gives its years."""
    campaign.add(read_characters("Al 999999 Age 18").characters)
    campaign.set_party(["Bo", "Al"])
    campaign.amend("Al", cash="+5")
    said = cli("roll", "classic", "--from", "Al", "--terms", "1", "--seed", "1").err
    years = campaign.member("Al").age - 18
    assert years and f"away until 001-{1105 + years}" in said
    return years


@pytest.mark.parametrize("step", [100, 10_000])
def test_a_chapters_years_are_not_lived_again_as_the_clock_catches_up(campaign, cli, step):
    years = gone_on(campaign, cli)
    days = (years + 1) * 365 - 1
    for done in range(0, days, step):
        campaign.advance(min(step, days - done))
    assert [each.age for each in campaign.players()] == [18 + years] * 2
    campaign.advance(1)
    assert [each.age for each in campaign.players()] == [19 + years] * 2


def test_an_undone_chapter_leaves_no_years_to_catch_up(campaign, cli):
    gone_on(campaign, cli)
    campaign.undo()
    campaign.advance("1 year")
    assert campaign.member("Al").age == 19


def test_every_name_that_the_campaign_api_lists_can_be_imported():
    from lifepath.api import campaign

    assert [name for name in campaign.__all__ if not hasattr(campaign, name)] == []


@pytest.fixture
def two_sectors(campaign, tmp_path):
    """The party has gone from Near to Far. Each has a hex 0101, and a world called Twin."""
    for name, world, uwp in ("near", "Port Sorrow", "B564746-7"), ("far", "Edge", "A788947-C"):
        rows = ["Hex\tName\tUWP", f"0101\t{world}\t{uwp}", f"0102\tTwin\t{uwp}", ""]
        (tmp_path / f"{name}.tab").write_text("\n".join(rows))
        campaign.set_location("0102", tmp_path / f"{name}.tab")


def test_an_earlier_sectors_worlds_are_still_known_by_name(campaign, two_sectors):
    assert campaign.courts.place("0101").name == "Edge"
    assert campaign.set_location("port sorrow").label == "Port Sorrow B564746-7"
    assert (campaign.world("0102"), campaign.world("Twin")) == ("Twin B564746-7",) * 2
    assert campaign.world("Edge") == "Edge A788947-C"
    campaign.undo()
    assert campaign.world("Twin") == "Twin A788947-C"


@pytest.mark.parametrize(
    "command", [("roll", "underworld"), ("party", "gang"), ("odds", "classic", "--count", "20")]
)
def test_a_worlds_name_is_found_in_the_campaigns_sector(two_sectors, cli, tmp_path, command):
    asked = (*command, "--seed", "1", "--world", "Port Sorrow")
    kept, given = cli(*asked), cli(*asked, "--sector", str(tmp_path / "near.tab"))
    assert (kept.status, kept.out) == (0, given.out)
    assert "Using the campaign's sector, near.tab." in kept.err


@pytest.mark.parametrize("asked", [("aramis", "--world", "Aramis"), ("--world", JURY)])
def test_a_world_that_needs_no_sector_is_not_given_the_campaigns(two_sectors, cli, asked):
    done = cli("roll", *asked, "--seed", "1")
    assert done.status == 0 and "campaign" not in done.err


@pytest.mark.parametrize("crime, title", [("disorder", "public disorder"), ("murder", "murder")])
def test_an_escapees_poster_has_the_charge_of_the_warrant(table, campaign, crime, title):
    table.trial(BUREAU, [1], "arson")
    campaign.jailbreak(1, crime=crime)
    assert f"wanted on Queue for {title}" in campaign.member(1).status
    assert f"for {title}, after an escape" in words(
        lifepath.render(campaign.character(1), "poster")
    )


def test_a_party_is_arrested_as_a_party(campaign, cli):
    campaign.add(read_characters("Al 777777").characters)
    campaign.set_party(["Bo", "Al"])
    campaign.set_location("Harrow B564749-7")
    said = cli("law", "encounter", "--contraband-shown", "--seed", "3").out
    assert "The whole party was arrested for minor contraband" in " ".join(said.split())


def test_a_bribe_is_summed_up_once(table, campaign):
    fixer = table.type("Fay 777777 Cr900 Bribery-2")
    result = table.encounter(JURY, [fixer], 3, 7, 2, 4, met_at_random=True)
    assert (
        law_text.upshot(result)
        == "Let go for a bribe: Fay paid Cr400.\n(seed 1; throws of own dice: 4)\n"
    )


def test_a_rap_sheets_rows_leave_out_the_name_the_uwp_and_the_age(campaign):
    campaign.trial("St. Ives B564749-7", "Bo", crime="arson", seed=1)
    campaign.advance("1 year", auto=True)
    rows = words(lifepath.render(campaign.character(1), "rap-sheet")).partition("001-1105")[2]
    assert "Convicted on St. Ives for arson: 14 months in prison. 001-1106" in rows
    assert "Had served 1 year in prison on St. Ives. Standing" in rows


def test_a_long_name_keeps_the_rosters_columns(campaign, cli):
    campaign.add(read_characters(f"Name: {'Ab' * 21}\nUPP 888888").characters)
    head, short, long = cli("campaign", "list").out.splitlines()
    assert head.index("UPP") == short.index("777777") == long.index("888888")


def test_a_chapter_in_which_no_career_would_have_them_is_told_as_that(campaign, cli):
    campaign.add(read_characters("Al 222222 Age 50").characters)
    campaign.set_party(["Al"])
    campaign.amend("Al", cash="+5")  # which puts him on the calendar
    said = cli("roll", "underworld", "--from", "Al", "--seed", "1").err
    assert "No career would take Al, so no time has passed." in said
    assert campaign.member("Al").age == 50
    assert (
        campaign.journal().entries[-1].text == "Al looked for a new career, but was not taken on."
    )
