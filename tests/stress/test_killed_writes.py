"""The next write clears what a killed one left, and never what a running one needs."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from lifepath import drafts
from lifepath.files import write_files, writing

# Stops before its last file, with every other draft on the disk, until it is sent a line.
WRITER = """
import os, sys
from pathlib import Path
from lifepath.files import write_files
if os.name == "posix":
    import resource
    resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32))
os.fsync = lambda file: None
class Slow(dict):
    def items(self):
        *most, last = super().items()
        yield from most
        print("waiting", flush=True)
        input()
        yield last
write_files(Slow({Path(sys.argv[1], f"{n}.json"): b"{}" for n in range(int(sys.argv[2]))}))
"""


@contextmanager
def paused_writer(folder, count):
    command = [sys.executable, "-c", WRITER, str(folder), str(count)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"waiting"
        yield process


def names(folder):
    return {path.name for path in folder.iterdir()}


def test_a_killed_writes_drafts_go_and_a_running_ones_stay(tmp_path):
    with paused_writer(tmp_path, 2000) as running:
        needed = names(tmp_path)
        with paused_writer(tmp_path, 5) as killed:
            killed.kill()
        assert len(names(tmp_path) - needed) >= 4
        write_files({tmp_path / "next": b""})
        assert names(tmp_path) == needed | {"next"}
        running.communicate(b"\n")
    assert running.returncode == 0
    assert names(tmp_path) == {"next", *(f"{n}.json" for n in range(2000))}


def test_the_first_releases_drafts_go_and_the_users_files_stay(tmp_path):
    kept = {".lifepath-notes.tmp", ".lifepath-0123456789ab.tmp.bak", "lifepath-0123456789ab.tmp"}
    for name in (*kept, ".lifepath-0123456789ab.tmp"):
        (tmp_path / name).write_text("half")
    with writing(tmp_path / "next"):
        pass
    assert names(tmp_path) == kept | {"next"}


@pytest.mark.parametrize("locks", {drafts._LOCKS, False})
def test_a_write_leaves_this_programs_other_writes_alone(tmp_path, monkeypatch, locks):
    monkeypatch.setattr(drafts, "_LOCKS", locks)
    (tmp_path / ".lifepath-0123456789ab-0.tmp").touch()
    with writing(tmp_path / "long") as file, ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: write_files({tmp_path / str(n): b""}), range(100)))
        file.write(b"whole")
    assert names(tmp_path) == {"long", *map(str, range(100))}
    assert (tmp_path / "long").read_bytes() == b"whole"


@pytest.mark.skipif(not drafts._LOCKS, reason="An open file cannot be deleted.")
def test_a_claim_that_is_cleared_before_it_is_locked_is_made_again(tmp_path, monkeypatch):
    lock = drafts._lock

    def late(file, *, wait):
        monkeypatch.setattr(drafts, "_lock", lock)
        with paused_writer(tmp_path, 1) as other:
            other.communicate(b"\n")
        lock(file, wait=wait)

    monkeypatch.setattr(drafts, "_lock", late)
    with writing(tmp_path / "mine"), paused_writer(tmp_path, 1) as other:
        other.kill()
    assert "mine" in names(tmp_path)
