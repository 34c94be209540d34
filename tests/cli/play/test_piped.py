"""`lifepath play` with its answers piped in."""

import io
import json

import pytest

from lifepath.api.campaign import Campaign
from lifepath.api.games import LIFE
from lifepath.api.named_games import named_games
from lifepath.api.saved import load
from lifepath.cli.play.replies import COMMANDS, command_in, option_in
from lifepath.files import home
from lifepath.games.prompts import Choice, OpenQuestion
from lifepath.rule_systems import SYSTEMS


def waiting():
    return sorted(game.id for game in named_games(LIFE))


@pytest.fixture
def play(cli, monkeypatch):
    def run(lines, *args):
        monkeypatch.setattr("sys.stdin", io.StringIO(lines))
        return cli("play", *args)

    return run


def kept(folder):
    return sorted(path.name for path in (home() / folder).glob("*"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_life_in_two_sittings_is_the_life_in_one(play, system):
    whole = play("1\nfinish\n", system, "--seed", 3, "--format", "json")
    first = play("1\n", system, "--seed", 3)
    assert first.status == 0 and "lifepath play --resume" in first.err
    second = play("finish\n", "--resume", "--format", "json")
    assert json.loads(second.out) == json.loads(whole.out)
    assert waiting() == [] and len(kept("characters")) == 2


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_sheet_can_be_shown_before_any_dice(play, system):
    run = play("sheet\n\nsheet\nq\n", system, "--manual-dice", "--name", "Ada Quill")
    assert run.status == 0 and run.out.count("Ada Quill") >= 6


def test_a_question_shows_the_story_sheet_and_meanings(play):
    out = play("", "--seed", 3, "--career", "army").out
    assert "[4 3] +2 (EDU 6+) = 9, needs 5+ (97%)" in out  # 35 in 36
    assert "STR 10 (A)  DEX 11 (B)  END 5  INT 6  EDU 6  SOC 4" in out
    assert "1. Personal Development: +1 STR, +1 DEX, +1 END, Gambling, +1 EDU, Brawling" in out


@pytest.mark.parametrize("army", ["3", "Army", " ARMY \r", "arm", "\ufeff3"])
def test_an_option_goes_by_number_name_or_first_letters(play, army):
    assert "-> Army" in play(f"{army}\n", "--seed", 3).out


def test_bad_answers_ask_again_and_lose_nothing(play):
    clean = play("army\nfinish\n", "--seed", 3, "--format", "json")
    bad = f"0\n99\nplumber\nm\nundo\n{'x' * 5000}\n?\nhistory\nsheet\narmy\nfinish\n"
    run = play(bad, "--seed", 3, "--format", "json")
    assert run.out == clean.out
    for said in ("from 1 to", "Unknown option 'plumber'", "Marines or Merchant", "nothing to undo"):
        assert said in run.err


def test_the_record_counts_undos_and_typed_dice(play):
    run = play("2\nu\n6 6\nword\n12\nf\n", "--manual-dice", "--seed", 1, "--format", "json")
    character = json.loads(run.out)
    assert (character["record"]["undos"], character["record"]["typed_dice"]) == (1, 2)
    assert (character["initial"]["STR"], character["initial"]["DEX"]) == (12, 12)
    assert "1 undo and 2 throws typed in" in run.err


def test_a_referees_decision_is_marked(play):
    """Six terms of a frail life, with every aging save missed, bring a crisis."""
    args = ("--manual-dice", "--upp", "111F77", "--career", "Other", "--terms", 6, "--seed", 1)
    rules = ("--answer", "skill_table=Service Skills", "--answer", "cascade=Dagger")
    lines = "12\n" + "12\n2\n2\n11\n" + "12\n2\n11\n" * 2 + "12\n2\n" + "2\n" * 3
    assert "[Referee's decision] An aging crisis" in play(lines, *args, *rules).out


def test_a_throw_that_awaits_a_choice_shows_its_dice_once(play):
    args = ("--manual-dice", "--upp", "777777", "--career", "Army", "--seed", 1)
    out = play("12\n12\n2\nService Skills\n6\nRifle\n", *args).out
    assert "Rifle (suggested): now at level 1" in out  # the Army gives Rifle-1
    assert out.count("[6] on Service Skills") == 1
    assert "Rifle-2" in out.partition("-> Rifle\n")[2].splitlines()[0]


def test_advice_weighs_each_option(play):
    out = play("advice\n", "--seed", 3, "--career", "army").out
    assert "Survives" in out and out.count("Which skill table") == 2


def test_several_lives_wait_at_once(play):
    for name in ("Ada Quill", "Bram Holt", "Ada Quill"):
        play("", "--name", name)
    play("", "underworld", "--name", "Cy")
    assert waiting() == ["ada-quill", "ada-quill_2", "bram-holt", "cy"]
    assert "life of Bram Holt" in play("q\n", "--resume", "BRAM").out
    assert "life of Ada Quill" in play("q\n", "--resume", "ada-quill_2").out
    assert "life of Cy" in play("q\n", "underworld", "--resume").out
    assert "More than one" in play("", "--resume", "ada").err
    assert "Leave out --seed" in play("", "--resume", "cy", "--seed", 1).err
    assert play("", "--discard", "bram").status == 2
    assert play("", "--discard", "bram-holt").status == 0
    assert len(play("", "--list").out.splitlines()) == 3


def test_resume_takes_the_life_last_played(play):
    for name in ("Ada", "Bram"):
        play("", "--name", name, "--seed", 3)
    play("army\n", "--resume", "ada")
    assert "life of Ada" in play("", "--resume").out


def test_nothing_to_resume_is_said(play):
    run = play("", "--resume")
    assert run.status == 2 and "no unfinished life" in run.err


def test_a_damaged_life_hides_no_other(play):
    play("", "--name", "Ada")
    Campaign().games.create(LIFE, b"{", "torn")
    out = play("", "--list").out
    assert "Ada" in out and "damaged" in out


@pytest.mark.parametrize("name", ["../x", "[red]x", "a\x1b[2Jb", "=1+1", "CON", "Zoë O'Neil"])
def test_a_name_stays_text(play, name):
    run = play("sheet\nfinish\n", "--name", name, "--seed", 3)
    assert run.status == 0 and "\x1b" not in run.out + run.err
    (path,) = [path for path in home().rglob("*") if path.is_file() and path.suffix != ".sqlite"]
    assert path.parent == home() / "characters" and load(path)[0].name == name


def test_a_bad_output_is_refused_before_play(play, tmp_path):
    taken = tmp_path / "taken.json"
    taken.write_text("mine")
    for output in (taken, tmp_path / "nowhere" / "a.json", tmp_path / "a.xyz"):
        run = play("finish\n", "-o", output)
        assert (run.status, run.out) == (2, "")
    assert taken.read_text() == "mine" and waiting() == []
    assert play("finish\n", "-o", taken, "--force", "--name", "Ada").status == 0
    assert load(taken)[0].name == "Ada"


def test_a_finished_life_survives_a_failed_output(play, tmp_path):
    run = play("finish\n", "t20", "-o", tmp_path / "actor.zip", "--name", "Ada", "--seed", 1)
    assert run.status == 2 and str(home() / "characters" / "ada.json") in run.err
    assert load(home() / "characters" / "ada.json")[0].name == "Ada"


def asking(*names):
    return OpenQuestion("q", "?", False, [Choice(name, "") for name in names], names[0], "")


def test_an_options_name_beats_a_number_or_a_command():
    assert option_in("1", asking("0", "1", "2")) == "1"
    assert option_in("2", asking("Pilot", "Medical")) == "Medical"
    assert option_in("blade", asking("Blade Combat", "Blade")) == "Blade"
    assert command_in("History", list(COMMANDS), asking("History", "Law")) is None
    assert command_in("h", list(COMMANDS), asking("History", "Law")) == "history"
