"""A disk that fills, a file that is protected, a pipe that closes: nothing is lost or left."""

import errno
import os
import subprocess
import sys
import time

import pytest

from lifepath.errors import LifepathError
from lifepath.files import writing
from lifepath.text.naming import fold

LIFEPATH = [sys.executable, "-m", "lifepath"]


def fill_the_disk(monkeypatch, after):
    room = iter(range(after))

    def fsync(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    "command",
    ["roll", "odds --count=9", "pack new Navy", "law trial --world=C4766D7-4 --crime=arson"],
)
def test_a_full_disk_leaves_the_old_file(cli, tmp_path, monkeypatch, command):
    (tmp_path / "old.txt").write_bytes(b"old")
    fill_the_disk(monkeypatch, 0)
    run = cli(*command.split(), "--force", "-o", tmp_path / "old.txt")
    assert (run.status, "No space left" in run.err) == (2, True)
    assert contents(tmp_path) == {"old.txt": b"old"}


def test_a_folder_of_actors_is_written_whole_or_not_at_all(cli, tmp_path, monkeypatch):
    fill_the_disk(monkeypatch, 2)
    run = cli("roll", "--count=3", "--format=foundry", "-o", tmp_path)
    assert (run.status, "No space left" in run.err, contents(tmp_path)) == (2, True, {})


def test_a_file_made_during_a_long_job_is_not_overwritten(tmp_path):
    with pytest.raises(LifepathError, match="already exists"), writing(tmp_path / "a"):
        (tmp_path / "a").write_bytes(b"theirs")
    assert contents(tmp_path) == {"a": b"theirs"}


def test_a_replaced_file_keeps_its_permissions(cli, tmp_path):
    path = tmp_path / "secret.txt"
    path.touch(0o600)
    before = path.stat().st_mode
    assert cli("roll", "--force", "-o", path).status == 0
    assert path.stat().st_mode == before and path.read_bytes()


def test_a_read_only_file_is_not_replaced(cli, tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_bytes(b"old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # since the superuser may write anything
    assert "read-only" in cli("roll", "--force", "-o", tmp_path / "a.txt").err
    assert contents(tmp_path) == {"a.txt": b"old"}


def test_a_name_too_long_for_the_disk(cli, tmp_path):
    run = cli("roll", "-o", tmp_path / ("a" * 300 + ".txt"))
    assert (run.status, run.err[:12], contents(tmp_path)) == (2, "Cannot write", {})


def test_an_accent_matches_whether_or_not_it_is_a_character_of_its_own():
    assert fold("Zoe\u0308") == fold("ZO\u00cb")


def test_output_is_utf_8_in_the_c_locale(cli, tmp_path):
    cli("roll", "--name=Zoë 李", "-o", tmp_path / "a.json")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    show = [*LIFEPATH, "show", tmp_path / "a.json"]
    assert "Zoë 李".encode() in subprocess.run(show, env=ascii_only, capture_output=True).stdout
    show += ["--format=foundry", "-o", tmp_path / "actors"]
    assert b"Traceback" not in subprocess.run(show, env=ascii_only, capture_output=True).stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows has no signal for this")
def test_being_terminated_leaves_no_partial_file(tmp_path):
    job = [*LIFEPATH, "roll", "--count", "9000000", "--workers", "1", "-o", "big.jsonl"]
    with subprocess.Popen(job, cwd=tmp_path) as process:
        while process.poll() is None and not any(p.stat().st_size for p in tmp_path.iterdir()):
            time.sleep(0.01)
        process.terminate()
    assert (process.returncode, contents(tmp_path)) == (130, {})
