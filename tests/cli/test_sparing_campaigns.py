"""No writer, in any command or in the library, takes the place of a campaign or its journal."""

import io
from pathlib import Path

import click
import pytest

import lifepath
from lifepath.cli import lifepath as program

WORLD = ("--world", "Harrow B564746-7", "--seed", 1)
# What each command needs before it writes. One that is missing here fails its test.
NEEDS = {
    "roll": ("--seed", 1),
    "npc": ("cook",),
    "party": ("bar", "--seed", 1),
    "play": ("--seed", 1),
    "odds": ("--count", 10),
    "show": ("bo.json",),
    "law encounter": WORLD,
    "law resume": (),
    "law trial": (*WORLD, "--crime", "arson"),
    "worlds": ("one.tab", "--format", "text"),
    "pack new": ("justice", "crimes"),
    "campaign backup": (),
    "campaign export": (),
    "campaign party-sheet": (),
    "campaign journal": (),
    "campaign missions show": (),
    "mission": ("--seed", 1, *WORLD),
}
FLAGS = {"output": ("-o",), "plot": ("--plot",), "file": ()}


def writers(command=None, words=()):
    command = command or program
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from writers(command.get_command(context, name), (*words, name))
        return
    names = [each.name for each in command.params]
    outputs = [name for name in ("output", "plot") if name in names]
    for name in outputs or (["file"] if "force" in names else []):
        yield " ".join(words), name


@pytest.fixture
def other(tmp_path, monkeypatch, sheet):
    """The bytes of a campaign that is not the one in use."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("finish\n"))
    Path("one.tab").write_text("Hex\tName\tUWP\n0101\tHarrow\tB564746-7\n")
    lifepath.save(sheet(), "bo.json")
    for soc, campaign in enumerate((lifepath.Campaign(), lifepath.Campaign("other.sqlite")), 7):
        campaign.set_party([campaign.add(sheet(soc=soc))[0].id])
    lifepath.Campaign().save_missions(lifepath.Campaign().offer_missions(world="B564746-7", seed=1))
    return Path("other.sqlite").read_bytes()


@pytest.mark.parametrize(("command", "option"), list(writers()))
def test_no_command_writes_over_a_campaign(cli, other, command, option):
    name = "out.svg" if option == "plot" else "out"
    targets = [name] if option == "plot" else [name, f"{name}-journal"]
    Path(name).write_bytes(other)
    for target in targets:
        run = cli(*command.split(), *NEEDS[command], *FLAGS[option], target, "--force")
        assert run.status == 2 and f"{target} is " in run.err and "a campaign" in run.err
    assert Path(name).read_bytes() == other and not Path(f"{name}-journal").exists()


WRITERS = {
    "a.json": lambda one: lifepath.save(one, "a.json", overwrite=True),
    "a.zip": lambda one: lifepath.save([one], "a.zip", format="foundry", overwrite=True),
    "a/ada-voss.json": lambda one: lifepath.save([one], "a", format="foundry", overwrite=True),
    "b.zip": lambda _: lifepath.save_notes(lifepath.Campaign().vault(), "b.zip", True),
    "a/Ada Voss.md": lambda _: lifepath.save_notes(lifepath.Campaign().vault(), "a", True),
    "a.bak": lambda _: lifepath.Campaign().backup("a.bak", overwrite=True),
}


@pytest.mark.parametrize("name", WRITERS)
def test_no_call_writes_over_a_campaign(other, sheet, name):
    Path("a").mkdir()
    Path(name).write_bytes(other)
    with pytest.raises(lifepath.LifepathError, match="is a campaign"):
        WRITERS[name](sheet())
    assert Path(name).read_bytes() == other


def test_a_campaign_that_has_lost_its_mark_is_spared_too(other, cli):
    Path("other.sqlite").write_bytes(damaged := bytes(100) + other[100:])
    assert cli("roll", "--format", "json", "-o", "other.sqlite", "--force").status == 2
    assert Path("other.sqlite").read_bytes() == damaged
