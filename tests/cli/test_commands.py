"""What every command owes its user, and that both builds give the same lives."""

import json
import os
import subprocess
import sys

import pytest

import lifepath
from lifepath.cli import COMMANDS
from lifepath.rule_systems import SYSTEMS


def command(*args, **environ):
    return subprocess.run(
        [sys.executable, "-m", "lifepath", *args],
        capture_output=True,
        check=True,
        env=os.environ | environ,
    ).stdout


@pytest.mark.parametrize(
    ("args", "says"),
    [
        ("roll --career Navvy", "Did you mean Navy?"),
        ("roll underwold", "Did you mean underworld?"),
        ("rol", "Did you mean roll?"),
        ("roll --upp 77777", "not a UPP"),
        ("roll --upp 77777G", "not a UPP"),
        ("roll --world C4766D", "UWP"),
        ("roll --count -1", "count"),
        ("roll --terms -1", "Terms run from 0"),
        ("roll --seed 4294967296", "seed"),
        ("roll --rule survivl=injury", "Did you mean survival?"),
        ("roll --rule survival=maybe", "death, injury"),
        ("roll --rule survival", "NAME=VALUE"),
        ("roll --answer muster=gold", "Cash, Benefits"),
        ("roll --answer mustr=Cash", "Did you mean muster?"),
        ("roll --policy wise", "sensible, random"),
        ("roll --race Vargr", "classic takes no race. Use --upp"),
        ("roll --format docx", "format"),
        ("rules classic Navvy", "Did you mean Navy?"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(cli, args, says):
    done = cli(*args.split())
    assert (done.status, done.out) == (2, "")
    assert says in done.err


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(cli, name):
    done = cli(name, "--help")
    assert (done.status, done.out.startswith(f"Usage: lifepath {name}")) == (0, True)


def test_rules_show_one_career_or_one_part(cli):
    assert "Scout Ship" in cli("rules", "classic", "scouts").out
    assert "project's own" in cli("rules", "classic", "rulings").out
    switches = json.loads(cli("rules", "classic", "--format", "json").out)["switches"]
    assert [switch["name"] for switch in switches] == ["survival", "rankless_skills"]


def test_a_refusal_is_stated(cli):
    seen = set()
    for seed in range(20):
        done = cli("roll", "--career", "marine", "--seed", seed)
        seen.add(refused := not done.out.startswith("Marines"))
        assert ("did not get into Marines" in done.err) == refused
    assert seen == {True, False}
    assert "career=Marines" in cli("roll", "--career", "marine", "--count", 2).err
    assert '"career=Navy"' in cli("roll", "t20", "--career", "OTC,navy", "--count", 2).err


def test_a_closed_pipe_ends_quietly():
    args = [sys.executable, "-m", "lifepath", "roll", "--seed", "1", "--count", "50000"]
    with subprocess.Popen(args, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
    assert process.returncode == 0


def test_the_version_names_the_build(cli):
    assert ("(compiled)" in cli("--version").out) == lifepath.is_compiled()


@pytest.mark.skipif(
    "LIFEPATH_EXPECT_COMPILED" not in os.environ, reason="check.py builds the wheel"
)
@pytest.mark.parametrize("system", SYSTEMS)
def test_both_builds_give_identical_bytes(system):
    source = {"PYTHONPATH": os.environ["LIFEPATH_SOURCE"]}
    assert b"(compiled)" in command("--version")
    assert b"(uncompiled)" in command("--version", **source)
    for more in ("--format jsonl", "--format history --policy random"):
        args = f"roll {system} --seed 8 --count 200 --keep-dead {more}".split()
        assert command(*args) == command(*args, **source)
