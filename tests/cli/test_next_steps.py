"""Each step of an evening names the next, as a command that works when it is pasted."""

import io
import json
import shlex
import sys

import pytest

import lifepath
from lifepath.cli.output import command_line

ARREST = ("law", "encounter", "--met-at-random", "--wanted", "--seed", 1)


def hints(run):
    lines = [each for each in run.err.splitlines() if each.startswith("  lifepath ")]
    return [shlex.split(each)[1:] for each in lines]


@pytest.fixture
def begun(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    cli("campaign", "type", "Ilsa Marrow 8A7965 Age 30 Cr12,000")
    assert cli("campaign", "begin", "--who", "ilsa").status == 0
    return lifepath.Campaign()


@pytest.mark.parametrize("bare", [(), ("campaign",), ("campaign", "status")])
def test_with_no_campaign_the_next_step_is_to_begin_one(cli, bare):
    done = cli(*bare)
    assert (done.status, hints(done)[0]) == (0, ["campaign", "begin", "--roll", "4"])
    assert not lifepath.Campaign().path.exists()


def test_a_typed_character_is_offered_as_the_party(cli):
    done = cli(*hints(cli("campaign", "type", "Ilsa Marrow 8A7965"))[0])
    assert [each.name for each in lifepath.Campaign().players()] == ["Ilsa Marrow"]
    assert hints(done)[0] == ["mission"]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["errand", "case", "heist", "rescue"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_first_hint_each_time_sees_a_mission_through(cli, tmp_path, kind, seed):
    there = ["--campaign", str(tmp_path / "my game.sqlite")]
    cli("campaign", "begin", "--roll", 2, "--seed", seed, *there)
    offer = cli("mission", "--kind", kind, "--seed", seed, *there)
    done, followed = offer, []
    while (step := hints(done)[0]) != ["mission", *there] and len(followed) < 9:
        assert step[-2:] == there
        done = cli(*step)
        assert done.status == 0, (step, done.err)
        followed.append(step)
    campaign = lifepath.Campaign(there[1])
    (mission,) = campaign.missions(closed=True)
    assert offer.out.startswith(mission.title.upper())
    assert (mission.state, campaign.location().hex) == ("finished", mission.destination.hex)
    assert sum("clue" in each for each in followed) == (3 if kind == "case" else 0)
    assert not campaign.mission(1).triable
    assert not lifepath.Campaign().path.exists()


def test_an_arrest_leads_to_the_odds_before_the_trial(cli, begun):
    trial = ["law", "trial"]
    steps = [[*trial, "--odds"], trial, [*trial, "--play"]]
    assert hints(cli(*ARREST)) == hints(cli("campaign", "status")) == steps
    assert hints(cli(*steps[0])) == steps[1:]
    assert begun.cases()[0].state == "arrested"


def test_a_sentence_leads_to_the_clock_or_to_a_pardon(cli, begun):
    cli(*ARREST)
    tried = cli("law", "trial", "--seed", 1)
    assert begun.cases()[0].state == "serving"
    assert hints(tried) == [["campaign", "advance", "next"], ["campaign", "pardon", "1"]]
    assert "commute, jailbreak and undo" in tried.err
    assert cli("campaign", "status").out.count("in prison on") == 1
    assert hints(cli(*hints(tried)[1]))[0] == ["mission"]


def test_what_was_said_for_the_court_is_carried_to_the_trial(cli, begun):
    odds, trial = hints(cli(*ARREST, "--evidence", 2))
    assert odds == [*trial, "--odds"]
    assert "evidence" in cli(*trial).out


def test_undo_gives_the_date_only_if_it_moved(cli, begun):
    cli("campaign", "advance", "3d")
    assert "It is now 001-1105." in cli("campaign", "undo").out
    assert "It is now 004-1105." in cli("campaign", "redo").out
    cli("campaign", "journal", "A quiet night.")
    assert "It is now" not in cli("campaign", "undo").out


def test_a_backup_with_no_name_replaces_no_earlier_one(cli, begun, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("campaign", "backup").status == cli("campaign", "backup").status == 0
    copies = [lifepath.Campaign(each) for each in tmp_path.glob("campaign-*.sqlite")]
    assert [each.member(1).name for each in copies] == ["Ilsa Marrow"] * 2


def test_someone_who_was_kept_is_shown_as_they_were_made(cli, begun):
    made = cli("npc", "old bent customs officer", "--world", "any", "--seed", 3, "--save")
    cli("campaign", "amend", 2, "--cash", "+5", "--reason", "A tip")
    shown = cli("campaign", "show", 2).out
    assert shown.startswith("#2 " + "".join(made.out.splitlines(keepends=True)[:6]))
    assert "A tip" in shown and ", seed " not in shown and "Now " not in shown
    assert "\n:" not in cli("campaign", "show", 2, "--format", "history").out


def test_a_stopped_clock_leads_to_advance(cli, begun):
    cli(*ARREST)
    cli("campaign", "advance", "10 weeks", "--format", "json")
    status = cli("campaign", "status")
    assert "The clock has stopped short of 071-1105." in status.out
    assert hints(status) == [["campaign", "advance"], ["campaign", "advance", "--auto"]]


def test_an_offer_leads_to_taking_it(cli, begun):
    saved = cli("mission", "--seed", 1, "--save")
    assert hints(saved) == [["campaign", "missions", "take", "1"]]


def test_someone_who_was_made_can_be_kept(cli, begun):
    made = cli("npc", "old cook")
    cli(*hints(made)[0])
    assert made.out.startswith(f"{begun.member(2).name}: ")


@pytest.mark.parametrize(
    "words", ["mission", "mission --take", "campaign status", "campaign jump", "law encounter"]
)
def test_json_comes_with_no_hint(cli, begun, words):
    done = cli(*words.split(), "--format", "json")
    assert json.loads(done.out) and hints(done) == []


def test_the_status_is_the_referees_screen(cli, begun):
    cli("campaign", "at", "Harrow B564746-7")
    cli("mission", "--seed", 1, "--take")
    cli("campaign", "journal", "A quiet night.")
    screen = cli("campaign", "status").out
    parts = ["001-1105", "law level 6", "8A7965", begun.missions()[0].title, "A quiet night."]
    places = [screen.index(each) for each in parts]
    assert places == sorted(places) and "lifepath " not in screen


@pytest.mark.parametrize("world", ["X000000-0", "Fog ???????-?", "B564766-7", "B564776-7"])
def test_the_status_takes_any_world(cli, begun, world):
    assert cli("campaign", "at", world).status == cli("campaign", "status").status == 0


@pytest.mark.skipif(sys.platform == "win32", reason="its shells quote otherwise")
def test_a_name_stays_text_when_it_is_pasted():
    assert command_line(["Gannet's Rest", "$(x)"]) == """lifepath "Gannet's Rest" '$(x)'"""


def test_a_party_in_prison_is_not_told_to_travel(cli, begun):
    cli(*ARREST)
    cli("law", "trial", "--seed", 1)
    assert hints(cli("campaign", "jump"))[0] == ["campaign", "advance", "next"]


def test_the_odds_of_several_defendants_name_a_sentence(cli, begun):
    cli("campaign", "type", "Bo Ng 777777 Age 30")
    cli("campaign", "party", "ilsa", "bo")
    cli(*ARREST)
    odds = cli("law", "trial", "--odds")
    assert odds.out.count("The likeliest sentence is") == 2 and odds.err.count("assume") == 1
