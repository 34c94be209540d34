"""Whole lives through a real pseudo-terminal."""

import os
import signal
import sys

import pytest

from lifepath.api.games import LIFE
from lifepath.api.named_games import named_games
from lifepath.api.playing import play
from lifepath.api.saved import load
from lifepath.files import home
from lifepath.rule_systems import SYSTEMS

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminal")

DOWN = "\x1b[B"
# A prompt turns bracketed paste on when it is ready for keys, and off when it has its answer.
READY, ANSWERED = "\x1b[?2004h", "\x1b[?2004l"


def start(*args, gender="", name=""):
    env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    child = pexpect.spawn(
        sys.executable,
        ["-m", "lifepath", "play", *map(str, args)],
        env=env,
        encoding="utf-8",
        dimensions=(40, 100),
        timeout=120,
    )
    child.delaybeforesend = None
    for option, typed in (("gender", gender), ("name", name)):
        if f"--{option}" not in args:
            child.expect(rf"{option.capitalize()} \[.*\]: ")
            child.sendline(typed)
    return child


def reply(child, keys):
    """Returns all that was shown from the last answer to this one."""
    child.expect_exact(READY)
    shown = child.before
    child.send(keys + "\r")
    child.expect_exact(ANSWERED)
    return shown + child.before


def ending(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus, child.before


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_whole_life(system):
    """Each way of answering in turn, beside the same life played through the API."""
    twin = play(system, seed=3, terms=2)
    child, asked = start(system, "--seed", 3, "--terms", 2), 0
    while question := twin.question:
        names = [option.name for option in question.options]
        following = names[(names.index(question.suggested) + 1) % len(names)]
        keys, option = [("", question.suggested), (DOWN, following), (names[0], names[0])][
            asked % 3
        ]
        reply(child, keys)
        twin.answer(option)
        asked += 1
    assert asked >= 3
    reply(child, "")
    status, shown = ending(child)
    (saved,) = (home() / "characters").iterdir()
    assert (status, load(saved)) == (0, [twin.character()])
    assert str(saved) in shown


@pytest.mark.parametrize("stop", ["quit", "interrupt", "end of input", "kill"])
def test_stopping_in_any_way_loses_nothing(stop):
    child = start("--seed", 3, "--name", "[red]Ada")
    assert "[red]Ada" in reply(child, "3")
    child.expect_exact(READY)
    if stop == "kill":
        child.kill(signal.SIGKILL)
    else:
        child.send({"quit": "q\r", "interrupt": "\x03", "end of input": "\x04"}[stop])
    status, shown = ending(child)
    assert status == {"interrupt": 130, "kill": None}.get(stop, 0)
    assert ("--resume red-ada" in shown) == (stop != "kill")
    assert named_games(LIFE)[0].life().character().careers[0].name == "Army"


def test_own_dice_and_a_death_taken_back():
    child = start("--manual-dice", "--upp", "777777", "--career", "Scout", "--seed", 1)
    reply(child, "6 6")
    reply(child, "2")  # a Scout survives on 7+
    assert "Let it stand?" in reply(child, "no")
    for keys in ("13", "7", "f", "yes"):
        reply(child, keys)
    assert ending(child)[0] == 0
    (character,) = load(next((home() / "characters").iterdir()))
    survival = next(event for event in character.events if event.step == "survival")
    assert (survival.dice_total, survival.success) == (7, True)
    assert (character.record.undos, character.record.typed_dice) == (1, 2)


def test_name_and_gender_are_asked_when_they_were_not_given():
    child = start("--seed", 3, gender="f", name="Ana Voss")
    reply(child, "q")
    assert ending(child)[0] == 0
    character = named_games(LIFE)[0].life().character()
    assert (character.name, character.gender) == ("Ana Voss", "female")
