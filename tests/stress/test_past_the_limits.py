"""Just past a stated limit, and far past it, the answer is a short refusal."""

import json

import pytest

from lifepath.api.party import party
from lifepath.api.rolling import roll
from lifepath.api.saved import loads, render
from lifepath.errors import LifepathError

ROLE = '[[role]]\nname = "A"\n'
HUGE = "9" * 30
TOML = {
    "over the limit of 1 MB": lambda: "#" * 1_000_001,
    "nested over 16 deep": lambda: "a." * 400_000 + "a = 1",
    "over 16 deep": lambda: "[" + "a." * 400_000 + "a]",
    "16 deep": lambda: "a = " + "{a = " * 100_000,
    "over 1,000 digits": lambda: "format = " + "9" * 900_000,
    "1,000 digits": lambda: "format = 0x" + "f" * 9000,
}


def refusal(cli, *args):
    run = cli(*args)
    assert run.status == 2 and len(run.out + run.err) < 1000
    return run.out + run.err


@pytest.mark.parametrize("command", ["party", "pack check"])
@pytest.mark.parametrize("message", TOML)
def test_toml(cli, tmp_path, command, message):
    (tmp_path / "a.toml").write_text(TOML[message](), encoding="utf-8")
    assert message in refusal(cli, *command.split(), tmp_path / "a.toml")


FILES = {
    "party: 100 roles": lambda: ROLE * 101,
    "party: 1,000 members": lambda: ROLE + "count = 1000\n" + ROLE,
    "party: 100 careers": lambda: ROLE + f'career = "{"Navy," * 100}Army"',
    "show: is not a Lifepath": lambda: "[" * 1_000_000,
    "show: too deeply": lambda: '{"a":' * 1_000_000,
    "show: 100,000 characters": lambda: "{}\n" * 100_001,
    "show: limit of 100,000": lambda: "[" + "{}," * 2_000_000 + "{}]",
    "show: not a Lifepath character": lambda: "[" + "0," * 2_000_000 + "0]",
    "show: 20 MB": lambda: '{"notes": "' + "a" * 20_000_000 + '"}',
    "worlds: 1,000,000 lines": lambda: "#\n" * 1_000_002,
    "campaign add: 5,000 characters": lambda: "777777 " + "a" * 4994,
}


@pytest.mark.parametrize("case", FILES)
def test_files(cli, tmp_path, case):
    command, message = case.split(": ")
    (tmp_path / "a").write_text(FILES[case](), encoding="utf-8")
    assert message in refusal(cli, *command.split(), tmp_path / "a")


def nested(depth):
    return {"a": nested(depth - 1)} if depth > 1 else {}


@pytest.mark.parametrize(
    ("field", "most", "make"),
    [
        ("name", 200, lambda n: "a" * n),
        ("notes", 100_000, lambda n: "a" * n),
        ("benefits", 2000, lambda n: ["TAS"] * n),
        ("extra", 50_000, lambda n: {"a": [0] * n}),
        ("extra", 16, nested),
        ("skills", 999, lambda n: {"Pilot": n}),
        ("age", 100_000, int),
        ("cash", 10**15, int),
    ],
)
def test_a_saved_character_opens_at_each_limit_and_not_past_it(field, most, make):
    fields = json.loads(render(roll(seed=1), "json"))
    assert loads(json.dumps(fields | {field: make(most)}).encode())
    with pytest.raises(LifepathError, match=f"{most:,}"):
        loads(json.dumps(fields | {field: make(most + 1)}).encode())


@pytest.mark.parametrize("far", [False, True])
@pytest.mark.parametrize(
    ("command", "most"),
    [
        ("roll --count", 100_000_000),
        ("roll --format=pdf --count", 5000),
        ("roll --limit", 536_870_912),
        ("roll --workers", 256),
        ("roll --terms", 30),
        ("odds --count", 536_870_912),
    ],
)
def test_counts(cli, command, most, far):
    assert f"{most:,}" in refusal(cli, *command.split(), HUGE if far else most + 1)


def test_a_party_file_as_people_type_it():
    clean = party(b'[[role]]\nname = "A"\ncount = 2\nupp = "777777"', seed=1)
    assert party(b'[[Role]]\rName = "A"\rCOUNT = "2"\rupp = 777777', seed=1) == clean
    with pytest.raises(LifepathError, match="line 2: this line has curly quotes"):
        party("[[role]]\nname = “A”".encode())
