"""The command asks a player at a keyboard, and otherwise says what it left undone."""

import io
import re
import sys

import pytest

from lifepath.api.campaign import Campaign

TRIAL = ("law", "trial", "--crime", "mass-murder", "--character", "Bo", "--remember", "--seed", 1)


@pytest.fixture
def baron(sheet):
    campaign = Campaign()
    campaign.add(sheet("Bo", soc=12, skills={"Forgery": 3}))
    campaign.set_party("Bo")
    campaign.set_location("Pysadi C4766D7-4")
    return campaign


def typing(monkeypatch, text, keyboard=True):
    monkeypatch.setattr(sys, "stdin", io.StringIO(text))
    monkeypatch.setattr(sys.stdin, "isatty", lambda: keyboard, raising=False)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: keyboard)
    monkeypatch.setenv("TERM", "dumb")


def test_with_nobody_to_ask_it_says_how_to_take_vows(cli, baron):
    said = cli(*TRIAL).err
    assert (baron.character("Bo").cash, baron.character("Bo").characteristics["SOC"]) == (5000, 12)
    answer = re.search(r"take vows \((.*?)\)", said)[1]
    assert cli("campaign", "undo").status == cli(*TRIAL, *answer.split()).status == 0
    assert baron.character("Bo").characteristics["SOC"] == 0


def test_a_forger_in_the_party_shows_no_papers_unasked(cli, baron):
    run = cli("law", "encounter", "--met-at-random", "--wounded", "--seed", 1)
    assert "Forgery-3" not in run.out.partition("The outing")[2]
    assert "show forged papers (--answer skill_at_stop=Forgery)" in run.err


def test_at_a_keyboard_only_the_players_questions_are_asked(cli, baron, monkeypatch):
    typing(monkeypatch, "none\nundo\nnone\nyes\n")
    run = cli(*TRIAL)
    assert run.err.count("Try to tamper") == 2 and "Enter a monastery" in run.err
    assert "show of repentance" not in run.err and "Not asked" not in run.err
    assert baron.character("Bo").characteristics["SOC"] == 0


def test_at_a_keyboard_nobody_is_asked_for_another_character(cli, baron, monkeypatch):
    baron.set_party([])
    typing(monkeypatch, "")
    assert "Enter a monastery" not in cli(*TRIAL).err
    assert baron.character("Bo").characteristics["SOC"] == 0


def test_advice_is_from_where_the_case_stands(cli, monkeypatch):
    typing(monkeypatch, "3\nadvice\nquit\n", keyboard=False)
    out = cli("law", "trial", "--world", "A777746-7", "--crime", "serious-theft", "--play").out
    assert re.search(r"41\.7% +5/12 +Harsh sentence", out)  # 6 or less on 2D


def test_several_defendants_odds_are_a_line_each(cli, sheet):
    Campaign().add([sheet(name) for name in ("Al", "Bo", "Cy", "Di")])
    odds = ["law", "trial", "--world", "A777746-7", "--crime", "serious-theft", "--odds"]
    odds += ["--remember", *(f"--character=#{number}" for number in range(1, 5))]
    lines = cli(*odds).out.splitlines()
    assert len(lines) == 6 and lines[-1] == (
        "Di, for serious theft: harsh 83%, lenient 17%. "
        "The likeliest sentence is 3 to 18 years in prison (mean 10.5)."
    )
    assert cli(*odds, "--in-full").out.count("What would change it") == 4
