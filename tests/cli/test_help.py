"""Help is grouped and complete, and its examples work."""

import io
import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

import lifepath
from lifepath.api.law import laws
from lifepath.cli import Command, Group
from lifepath.cli import lifepath as program
from lifepath.cli.help_page import described, every_command, option_groups
from lifepath.rendering.sheets.formats import FORMATS, POLICE_PAPERS
from lifepath.rule_systems import SYSTEMS

SECTOR = Path(lifepath.__file__).parent / "worlds" / "kestrel-sound.sec"
ROOT = click.Context(program, info_name="lifepath", **program.context_settings)
CONTEXTS = {" ".join(path[1:]): context for path, context in every_command(ROOT)}
EXAMPLES = sorted(
    {line for each in CONTEXTS.values() for line, _ in described(each.command).examples}
)

OFFER, TAKE = "mission --kind case --seed 2 --save", "mission --kind case --seed 2 --take"
ARRIVE = "campaign at"  # the last mission's destination
ARREST = "law encounter --met-at-random --wanted --seed 1"
JAIL = [ARREST, "law trial --seed 1"]
PACK = ["pack new Navy -o mine.toml"]
# What must have happened before an example that holds these words. The first that fits is used.
BEFORE = {
    "missions take": [OFFER],
    "missions trial": [TAKE, ARRIVE, "campaign missions finish"],
    "missions clue 2": [OFFER.replace("2", "3"), TAKE],
    "missions finish 2": [OFFER.replace("2", "3"), TAKE, ARRIVE],
    "missions finish": [TAKE, ARRIVE],
    "campaign missions": [TAKE],
    "campaign advance next": JAIL,
    "campaign pardon": JAIL,
    "campaign commute": JAIL,
    "campaign jailbreak": JAIL,
    "campaign recapture": [*JAIL, "campaign jailbreak ilsa"],
    "campaign pay": ["campaign amend ilsa --debt 900"],
    "Dovetail --clear": ["campaign wanted ilsa --world Dovetail --crime piracy"],
    "campaign restore": ["campaign backup copy.sqlite"],
    "campaign redo": ["campaign undo"],
    "campaign unlink": ["campaign link ilsa friend khugi"],
    "campaign cast": ["campaign amend ilsa --patron 'Mr Finch' --enemy 'a smuggler'"],
    "campaign show Crew": ["campaign group Crew ilsa khugi"],
    "campaign ungroup": ["campaign group Crew ilsa khugi"],
    "campaign begin": ["campaign party --clear"],
    "pack check": PACK,
    "--pack": PACK,
}
# These are only parsed: they wait for a person, are slow, or need a rare turn of the dice.
NOT_RUN = re.compile(
    r"lifepath (serve|play|odds)|\.pdf|law resume$|leave-monastery|defend|clear-state|cross|rejoin"
)


def words_of(text):
    return " ".join(text.split())


@pytest.mark.parametrize("name", CONTEXTS)
def test_help_opens_with_a_summary_and_an_example_of_the_command(cli, name):
    command = CONTEXTS[name].command
    summary, examples, _ = described(command)
    assert isinstance(command, Command) and summary.endswith(".")
    assert any(line.startswith(f"lifepath {name}".strip()) for line, _ in examples)
    page = cli(*name.split(), "--help").out
    assert words_of(page.split("\n\n")[1]) == summary
    assert page.split("\n\n")[2].startswith("Example")
    assert [
        line for line in page.splitlines() if len(line) > 80 and "  lifepath " not in line
    ] == []


@pytest.mark.parametrize("name", CONTEXTS)
def test_every_option_is_explained_in_sentences_and_few_come_first(name):
    groups = list(option_groups(CONTEXTS[name]).values())
    unexplained = [
        option.name
        for group in groups
        for option in group
        if not re.fullmatch(r"[A-Z].*\.", option.help or "")
    ]
    assert unexplained == []
    assert len(groups[0]) <= 10


@pytest.mark.parametrize("name", [n for n, c in CONTEXTS.items() if isinstance(c.command, Group)])
def test_every_command_is_under_one_job_with_its_whole_summary(cli, name):
    group = CONTEXTS[name].command
    placed = [each for job in group.jobs.values() for each in job]
    assert sorted(placed) == sorted(group.list_commands(CONTEXTS[name]))
    page = words_of(cli(*name.split(), "--help").out)
    for each in placed:
        assert f"{each} {described(CONTEXTS[f'{name} {each}'.strip()].command).summary}" in page


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("roll", lambda: [*FORMATS, *POLICE_PAPERS, *SYSTEMS]),
        ("law trial", lambda: laws().crimes),
    ],
)
def test_help_lists_the_values_that_are_taken(cli, name, values):
    named = set(re.findall(r"[\w-]+", cli(*name.split(), "--help").out))
    assert set(values()) - named == set()


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_example_parses(example):
    words = shlex.split(example)[1:]
    name = max((n for n in CONTEXTS if words[: len(n.split())] == n.split()), key=len)
    rest, command = words[len(name.split()) :], CONTEXTS[name].command
    assert not (rest and isinstance(command, Group))
    command.make_context(name, rest)


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """A folder with the people and the files that the examples name."""
    folder = tmp_path_factory.mktemp("table")
    shutil.copy(SECTOR, folder / "sector.sec")
    lifepath.save(lifepath.roll(seed=1, want="Pilot-1"), folder / "hero.json")
    campaign = lifepath.Campaign(folder / "campaign.sqlite")
    blocks = "Ilsa Marrow 8A7965 Age 30 Cr12,000 Pilot-1\n\nKhugi Larkin 777777 Age 26 Cr5,000"
    campaign.add(lifepath.read_characters(blocks).characters)
    campaign.set_party(["ilsa", "khugi"])
    campaign.set_location("Dovetail", SECTOR)
    campaign.set_location("Kestrel")
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("example", [each for each in EXAMPLES if not NOT_RUN.search(each)])
def test_examples_run(cli, table, tmp_path, monkeypatch, example):
    monkeypatch.chdir(shutil.copytree(table, tmp_path / "table"))
    monkeypatch.setenv("LIFEPATH_HOME", str(Path.cwd()))
    monkeypatch.setattr("sys.stdin", io.StringIO())
    before = next((lines for words, lines in BEFORE.items() if words in example), [])
    before = [ARREST] if example.removesuffix(" --odds") == "lifepath law trial" else before
    for line in (*before, example.removeprefix("lifepath ")):
        if line == ARRIVE:
            line += f" {lifepath.Campaign().missions()[-1].destination.hex}"
        done = cli(*shlex.split(line))
        assert done.status == 0, (line, done.err)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("jump", "campaign jump"), ("campaign npc", "npc"), ("law take", "campaign missions take")],
)
def test_a_command_of_another_group_is_refused_with_its_whole_name(cli, typed, meant):
    done = cli(*typed.split())
    assert (done.status, done.err.splitlines()[-1]) == (2, f"  lifepath {meant}")
