import os
import signal
import subprocess
import sys

import pytest

from lifepath.api.odds import compare, odds
from lifepath.api.rolling import roll_many
from lifepath.jobs import runner as workers

posix = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


@pytest.fixture
def started(monkeypatch):
    """The worker processes that a test starts."""
    processes = []

    class Watched(subprocess.Popen):
        def __init__(self, *args, **kwargs):
            super().__init__(*args, **kwargs)
            processes.append(self)

    monkeypatch.setattr(subprocess, "Popen", Watched)
    return processes


def test_odds_do_not_depend_on_the_workers(started):
    ask = {"seed": 1, "want": "Hacking-1", "by": "career=Rogue,PI", "count": 400}
    assert compare("underworld", workers=3, apart=True, **ask) == compare(
        "underworld", workers=1, **ask
    )
    assert len(started) == 3


def test_a_search_does_not_depend_on_the_workers():
    ask = {"count": 30, "seed": 1, "want": "Pilot-2"}
    here, there = roll_many(workers=1, **ask), roll_many(workers=2, apart=True, **ask)
    assert list(here) == list(there)
    assert (here.lives, here.rarity()) == (there.lives, there.rarity())


@pytest.mark.parametrize("form", ["text", "json", "csv"])
def test_a_job_that_moves_to_workers_midway_writes_the_same(cli, monkeypatch, started, form):
    args = ("roll", "--seed=1", "--count=150", "--format", form)
    alone = cli(*args, "--workers=1")
    monkeypatch.setattr(workers, "SPAN_SECONDS", 1e-5)
    monkeypatch.setattr(workers, "WORTH_SHARING", 1e-6)
    assert cli(*args, "--workers=2") == alone
    assert len(started) == 2


def test_progress_can_cancel_and_no_worker_is_left(started):
    class Cancelled(Exception):
        pass

    def progress(done, total):
        assert 0 < done < total == 10**8
        raise Cancelled

    with pytest.raises(Cancelled):
        odds(count=10**8, workers=2, apart=True, progress=progress)
    assert [process.poll() is not None for process in started] == [True, True]


def test_closing_a_search_lets_its_workers_go(started):
    search = roll_many(count=10**6, workers=1, apart=True)
    next(search)
    search.close()
    assert started[0].poll() is not None


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from lifepath.api.odds import odds\n"
        "print('once')\n"
        "print(odds(count=50, workers=2, apart=True).lives)\n"
    )
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, cwd=tmp_path)
    assert (run.stdout.split(), run.stderr) == (["once", "50"], "")


@posix
@pytest.mark.parametrize("command", ["odds", "roll"])
def test_a_terminal_shows_progress_and_ctrl_c_leaves_nothing(tmp_path, command):
    import pexpect

    args = ["-m", "lifepath", command, "--count=100000000", "--workers=2", "-o", "out.csv"]
    env = {**os.environ, "TERM": "xterm"}
    child = pexpect.spawn(sys.executable, args, cwd=tmp_path, env=env, timeout=60)
    child.expect(" of 100,000,000")
    child.kill(signal.SIGINT)
    rest = child.read()
    child.close()
    assert child.exitstatus == 130
    assert b"Traceback" not in rest
    assert not list(tmp_path.iterdir())
