"""The command that is printed after an arrest works as printed."""

import shlex

import pytest

ARREST = ("law", "encounter", "--world", "Harrow B564746-7", "--met-at-random", "--wanted")
ARREST += ("--seed", "1", "--answer", "skill_at_stop=none")


def pasted(cli, run):
    command = shlex.split(run.err.splitlines()[-1].replace("\\", "/"))
    return cli(*command[1:])


@pytest.mark.parametrize("remember", [(), ("--remember",)])
def test_it_tries_the_one_who_was_arrested(cli, tmp_path, remember):
    sheet = tmp_path / "a sheet.json"
    cli("roll", "--seed", "1", "--name", "Ana Voss", "-o", sheet)
    trial = pasted(cli, cli(*ARREST, "--character", sheet, "--evidence", "2", *remember))
    assert "Ana Voss, charged with public disorder" in trial.out and "evidence" in trial.out
    assert ("Recorded." in trial.err) == bool(remember)


def test_it_keeps_typed_numbers(cli):
    assert "SOC 11, Admin-2" in pasted(cli, cli(*ARREST, "--soc", "B", "--admin", "2")).out
