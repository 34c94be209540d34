from typing import NamedTuple

import pytest

from lifepath.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test touches the user's campaign or saved lives."""
    monkeypatch.setenv("LIFEPATH_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture
def cli(capsys):
    """Run the command line in this process: cli("roll", "--seed", 1)."""

    def run(*args):
        with pytest.raises(SystemExit) as stop:
            main([str(arg) for arg in args])
        return Run(stop.value.code, *capsys.readouterr())

    return run
