"""Jumps, who is left behind, and news of a warrant."""

import json

import pytest

import lifepath
from lifepath import LifepathError, StaleError
from lifepath.text.dates import parse_date

# One column, so that a distance is a difference of rows.
SECTOR = """Hex\tName\tUWP\tZone\tPBG\tAllegiance
0101\tHarrow\tB564746-7\t\t101\tImDd
0102\tLedger\tB673889-A\t\t101\tImDd
0103\tVigil\tC5647D7-6\t\t101\tImDv
0104\tWorks\tB564616-9\t\t101\tNaHu
0105\tDry\tX400000-0\tR\t100\tImDd
0106\tRegina\tA788849-C\t\t101\tImDd
0110\tYonder\tB564746-8\t\t101\tZhCo
0130\tLost\tB564746-9\t\t101\tImDd
"""
HARROW, START = "Harrow B564746-7", parse_date("001-1105")


@pytest.fixture
def crew(table, campaign):
    campaign.set_party([table.type("Bo Ng 777777 Age 30"), table.type("Ilsa Marrow 777777 Age 30")])
    campaign.set_location("Harrow", lifepath.parse_sector(SECTOR.encode(), "line.tab"))
    return campaign


def days(campaign):
    return parse_date(campaign.date()) - START


def at_hand(campaign):
    return [each.id for each in campaign.the_party.at_large()]


def behind(campaign):
    return {each.member: each.world.name for each in campaign.status().behind}


def jail(table, who, world=HARROW):
    table.trial(world, who, "petty-theft", 2, 3)  # harsh: three years


@pytest.mark.slow
def test_a_jump_takes_148_hours_and_six_dice(crew):
    """154 to 184 hours is 6 to 8 days. It is 7 for 156 to 179: all but 7 + 462 throws in 6^6."""
    taken = [crew.route("Ledger", seed=seed).days for seed in range(600)]
    assert set(taken) <= {6, 7, 8} and 580 <= taken.count(7) < 600


def test_a_preview_changes_nothing_and_is_what_then_happens(crew):
    before = crew.history()
    passage = crew.route("Works", 1)
    assert crew.history() == before
    assert [stop.world.name for stop in passage.stops] == ["Ledger", "Vigil", "Works"]
    crew.jump("Works", 1)
    assert (crew.location().name, crew.date()) == ("Works", passage.stops[-1].date)


def test_one_undo_takes_a_voyage_back_and_gives_no_new_throw(crew):
    before, first = crew.status(), crew.jump("Works", 1)
    crew.undo()
    assert (crew.status(), crew.in_reach().jump) == (before, 2)
    assert crew.jump("Works", 1) == first


def test_the_ship_is_remembered(crew):
    crew.jump("Ledger", 1)
    assert [stop.world.name for stop in crew.in_reach().worlds] == ["Harrow", "Vigil"]


@pytest.mark.parametrize(
    ("goal", "jump", "why"),
    [
        ("Yonder", 2, "takes a ship of jump-4"),
        ("Lost", 6, "No ship can cross"),
        ("Harrow", 1, "already"),
        ("Elsewhere A788899-C", 1, "not in the sector"),
        ("Ledgre", 1, "Did you mean"),
        ("Ledger", 0, "1 to 6"),
        ("Ledger", 7, "1 to 6"),
    ],
)
def test_a_jump_that_cannot_be_made_says_why(crew, goal, jump, why):
    with pytest.raises(LifepathError, match=why):
        crew.jump(goal, jump)
    assert days(crew) == 0


def test_with_no_sector_there_is_no_chart(campaign):
    assert "on no world" in campaign.in_reach().obstacle
    campaign.set_location(HARROW)
    with pytest.raises(LifepathError, match="no sector"):
        campaign.jump("Ledger")


def test_a_prisoner_is_released_where_they_were_left_and_is_fetched(crew, table):
    jail(table, 2)
    assert "Ilsa Marrow stays behind: in prison on Harrow" in " ".join(crew.jump("Vigil").lines)
    with pytest.raises(LifepathError, match="in prison"):
        crew.rejoin(2)
    crew.advance("3y")
    assert (at_hand(crew), behind(crew)) == ([1], {2: "Harrow"})
    assert crew.party_sheet().members[1].standing == "left behind on Harrow"
    with pytest.raises(LifepathError, match="left behind on Harrow"):
        crew.encounter("Vigil", [1, 2])
    crew.standing("Harrow", 2)
    assert "Ilsa Marrow rejoined the party on Harrow." in crew.jump("Harrow").lines
    assert (at_hand(crew), behind(crew)) == ([1, 2], {})


@pytest.mark.parametrize("freed", [True, False])
def test_a_passing_ship_takes_up_only_the_free(crew, table, freed):
    crew.set_location("Regina")
    jail(table, 2, "Regina")
    crew.jump("Yonder", 4)
    if freed:
        crew.pardon(2)
    crew.jump("Vigil")
    assert behind(crew) == ({} if freed else {2: "Regina"})


def test_someone_away_comes_back_where_they_left_and_can_be_sent_for(crew):
    crew.amend(2, cash="+1")
    crew.age(2, 1)
    crew.jump("Vigil")
    crew.advance("1y")
    assert at_hand(crew) == [1]
    crew.rejoin()
    assert at_hand(crew) == [1, 2]


def test_the_dead_do_not_travel(crew):
    crew.amend(2, fate="dead")
    assert crew.route("Vigil").aboard == [1]
    crew.jump("Vigil")
    assert behind(crew) == {}
    crew.amend(2, fate="alive")
    assert behind(crew) == {2: "Harrow"}


def test_a_recaptured_fugitive_is_on_the_world_that_has_them(crew, table):
    jail(table, 2)
    crew.jailbreak(2)
    crew.jump("Vigil")
    crew.recapture(2)
    crew.pardon(2)
    assert behind(crew) == {2: "Harrow"}


def test_vows_and_surveillance_forbid_leaving(crew, table):
    crew.jump("Ledger")
    table.trial("Ledger", 1, "petty-theft")
    for seed in range(60):
        crew.advance("1w", auto=True, seed=seed)
        if "surveillance" in crew.member(1).status:
            break
        crew.undo()
    crew.trial("Vigil", 2, crime="arson", seed=1, answers={"monastery": "yes"})
    with pytest.raises(LifepathError, match=r"Nobody.*may not enter the starport.*monastery"):
        crew.jump("Harrow")
    crew.jailbreak(1)
    assert crew.route("Harrow").aboard == [1]


def test_a_route_warns_of_banishment_red_zones_fuel_and_warrants(crew):
    crew.amend(1, cash=10_000_000)
    crew.trial("Works", 1, crime="murder", seed=1)
    crew.set_wanted("Vigil", "arson", 2)
    kinds = [[each.kind for each in stop.cautions] for stop in crew.route("Regina", 1).stops]
    assert kinds == [[], ["wanted"], ["banished"], ["red zone", "no fuel"], []]
    assert crew.route("Regina", 1, for_players=True).stops[1].cautions == []
    assert [s.standing for s in crew.in_reach().worlds] == ["", "wanted"]
    assert [s.standing for s in crew.in_reach(for_players=True).worlds] == ["", ""]


@pytest.fixture
def halted(crew, table):
    """Ilsa's week comes due on day 10, in the first of three jumps."""
    crew.advance(3)
    table.trial("Ledger", 2, "petty-theft")
    crew.advance(4)
    crew.arrival = crew.route("Works", 1).stops[-1].date
    crew.jump("Works", 1)
    return crew


def test_the_clock_stops_a_voyage_and_advance_takes_it_on(halted):
    status = halted.status()
    assert (days(halted), status.until, len(status.waiting)) == (10, halted.arrival, 1)
    assert (status.voyage.origin.name, at_hand(halted)) == ("Harrow", [])
    with pytest.raises(LifepathError, match="in jump for Ledger"):
        halted.encounter("Harrow", 1)
    with pytest.raises(LifepathError, match="in jump from Harrow"):
        halted.jump("Vigil")
    halted.advance(1, auto=True)
    halted.advance(auto=True)
    assert (halted.location().name, halted.date()) == ("Works", halted.arrival)
    assert (halted.status().voyage, halted.status().until) == (None, "")


def test_a_voyage_moves_with_the_calendar(halted):
    halted.set_date("011-1090")
    halted.advance(auto=True)
    assert (halted.location().name, halted.date()) == ("Works", halted.arrival[:4] + "1090")


def test_placing_the_party_ends_a_voyage(halted):
    halted.set_location("Regina")
    status = halted.status()
    assert (status.voyage, status.until, at_hand(halted)) == (None, "", [1])
    with pytest.raises(LifepathError, match="before the party leaves"):
        halted.jump("Works")


# News


@pytest.fixture
def hunted(crew):
    crew.set_rules({"warrant_news": "on"})
    crew.set_wanted("Harrow", "arson", 1)
    return crew


def test_by_the_article_a_warrant_stays_on_its_world(hunted):
    hunted.set_rules({"warrant_news": "off"})
    hunted.advance("1y")
    assert hunted.standing("Ledger", 1).wanted == ""


@pytest.mark.parametrize(("world", "day"), [("Ledger", 14), ("Vigil", 14), ("Regina", 42)])
def test_news_goes_two_parsecs_a_fortnight_and_every_view_agrees(hunted, world, day):
    hunted.set_location(world)
    date = f"{day + 1:03}-1105"
    for span, crime, kind in ((day - 1, "", "news"), (1, "arson", "wanted")):
        hunted.advance(span)
        spec, seen = hunted.law_spec("encounter", world, 1)
        (stop,) = hunted.travel.standings([hunted.location()])
        (caution,) = hunted.status().news
        assert (seen.wanted, stop.cautions, caution.kind) == (crime, [caution], kind)
        assert caution.date == date and date in spec.notes[-1]
        assert bool(hunted.world_record(world).wanted) == bool(crime)
    assert hunted.standing(world, 2).wanted == "" and len(hunted.cases()) == 1


def test_news_keeps_to_one_allegiance(hunted):
    hunted.set_wanted("Works", "murder", 2)
    hunted.advance("5y")
    assert [hunted.standing(w, 1).wanted for w in ("Works", "Yonder", "Lost")] == ["", "", "arson"]
    assert hunted.standing("Vigil", 2).wanted == ""


def test_a_fugitive_outruns_the_news(hunted):
    assert [stop.standing for stop in hunted.route("Regina").stops][-1] == "news"
    hunted.jump("Regina")
    assert hunted.standing("Regina", 1).wanted == ""


@pytest.mark.parametrize("year", [1090, 1120])
def test_resetting_the_calendar_brings_news_no_nearer(hunted, year):
    hunted.set_date(f"001-{year}")
    assert hunted.in_reach().worlds[0].cautions[0].date == f"015-{year}"


def test_the_world_that_makes_the_arrest_tries_the_charge(hunted, table):
    hunted.advance(42)
    table.encounter("Regina", 1, 2)  # snake eyes: no police, and so no copy of the warrant
    assert [(c.world, c.state) for c in hunted.cases()] == [(HARROW, "wanted")]
    hunted.encounter("Regina", 1, seed=1, met_at_random=True)
    assert [(c.world[:6], c.crime, c.state) for c in hunted.cases()] == [
        ("Regina", "arson", "arrested")
    ]
    assert [c.world[:6] for c in lifepath.position_of(hunted.character(1)).cases] == ["Regina"]
    assert lifepath.verify(hunted.character(1)).status != "altered"


# Overrides


def test_an_override_takes_the_party_or_a_group_in_one_action(crew, table):
    crew.group("Gang", [1, 2, table.type("Cy 777777")])
    jail(table, 1)
    jail(table, 2)
    assert crew.jailbreak("Gang").lines[-1] == "Cy is not in custody."
    assert table.states().count("fugitive") == 2
    crew.undo()
    assert table.states() == ["serving", "serving"]
    crew.commute("party", "1 week")
    assert [case.due for case in crew.cases()] == ["008-1105"] * 2
    crew.pardon("@party")
    with pytest.raises(LifepathError, match=r"Bo Ng has nothing.*Ilsa Marrow has nothing"):
        crew.pardon("party")


def test_an_empty_party_is_not_any_party(campaign):
    with pytest.raises(LifepathError, match="no party"):
        campaign.set_wanted(HARROW, "arson", "party")


def test_a_trial_of_someone_who_has_since_escaped_is_refused(crew):
    crew.encounter(HARROW, 1, contraband="shown", met_at_random=True, charge="arson", seed=1)
    spec, seen = crew.law_spec("trial", HARROW, 1)
    crew.jailbreak(1)
    with pytest.raises(StaleError, match="wanted on Harrow for arson"):
        crew.record(lifepath.law.run(spec, 1), 1, seen=seen)
    assert crew.trial(HARROW, 1, seed=1)[0].cases


def test_the_command_line_jumps(cli, crew, tmp_path):
    def run(*words):
        return cli("campaign", "--campaign", crew.path, *words)

    assert "lifepath campaign begin" in cli("campaign", "jump", "Vigil").err
    assert "Vigil" in run("jump").out and "Vigil" not in run("jump", "--jump", 1).out
    assert "3 jumps" in run("jump", "Works", "--jump", 1, "--preview").out
    assert days(crew) == 0
    assert "arrived at Works" in run("jump", "Works", "--jump", 3).out
    assert json.loads(run("jump", "--format", "json").out)["jump"] == 3
    (path := tmp_path / "line.tab").write_text(SECTOR)
    near = cli("worlds", path, "--near", "Vigil", "--jump", 2, "--format", "json")
    assert [w["hex"] for w in json.loads(near.out)] == ["0102", "0104", "0101", "0105"]


def test_a_jump_says_first_who_stays_and_again_on_arrival(crew, table):
    jail(table, 2)
    lines = crew.jump("Ledger").lines
    assert lines[0].startswith("Ilsa Marrow stays behind: in prison on Harrow")
    assert "The party arrived at Ledger B673889-A, without Ilsa Marrow." in lines


def test_the_party_sheet_counts_only_those_who_are_here_and_free(crew, table):
    crew.amend(2, skills={"Pilot": 1})
    assert "Pilot" not in crew.party_sheet().missing
    jail(table, 2)
    assert "Pilot" in crew.party_sheet().missing
    crew.jump("Ledger")
    crew.pardon(2)
    sheet = crew.party_sheet()
    assert sheet.pages()[1].rows[0] == ["Pilot", "Nobody here. Absent: Ilsa Marrow (Pilot-1)."]
    crew.rejoin()
    assert "Pilot" not in crew.party_sheet().missing
