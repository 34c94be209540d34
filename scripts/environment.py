"""The private virtual environments that run.py and check.py keep under .venvs/."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import tomllib
import venv
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from scripts.layout import BUILD_INPUTS, ROOT, program

LOCK_SECONDS = 3600


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def clean_environ(**extra: str) -> dict[str, str]:
    """The caller's environment, less the settings that would import another Lifepath."""
    kept = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "PYTHONHOME")}
    return kept | extra


def quietly(*command: str | Path, **environ: str) -> str:
    """Run a command and return its output. If it fails, show the output and stop."""
    done = subprocess.run(
        command,
        env=clean_environ(**environ),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if done.returncode:
        sys.exit(f"{done.stdout}\nThis command failed: {' '.join(map(str, command))}")
    return done.stdout


@contextmanager
def source_copy() -> Iterator[Path]:
    """A throwaway copy to build in, so that the checkout stays clean."""
    with tempfile.TemporaryDirectory(prefix="lifepath-") as folder:
        for name in BUILD_INPUTS:
            source, target = Path(ROOT, name), Path(folder, name)
            if source.is_dir():
                shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
            else:
                shutil.copy(source, target)
        yield Path(folder)


class Environment:
    def __init__(self, home: str) -> None:
        self.home = home
        self.python = program(home, "python")

    @contextmanager
    def locked(self, name: str = "lock", seconds: int = LOCK_SECONDS) -> Iterator[None]:
        """Make a second process wait. SQLite's lock is portable and dies with its holder."""
        os.makedirs(self.home, exist_ok=True)
        with closing(sqlite3.connect(Path(self.home, name), timeout=seconds)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield

    def pip_command(self, *args: str | Path) -> list[str | Path]:
        return [self.python, "-m", "pip", "--disable-pip-version-check", *args]

    def pip(self, *args: str | Path, **environ: str) -> None:
        quietly(*self.pip_command(*args), **environ)

    def create(self, *, dev: bool = False) -> None:
        """Make the environment and install the pinned libraries."""
        say(f"Installing libraries into {self.home}")
        if not all(os.path.exists(program(self.home, name)) for name in ("python", "pip")):
            try:
                venv.create(self.home, with_pip=True, symlinks=os.name != "nt")
            except subprocess.CalledProcessError:
                sys.exit("This Python cannot install pip. On Debian, install python3-venv.")
        project = tomllib.loads(Path(ROOT, "pyproject.toml").read_text("utf-8"))["project"]
        wanted = project["dependencies"] + (project["optional-dependencies"]["dev"] if dev else [])
        self.pip("install", "--no-compile", "--constraint", Path(ROOT, "constraints.txt"), *wanted)

    def install(self) -> None:
        """Build Lifepath's wheel from the checkout and install it."""
        say("Compiling Lifepath. This takes a few minutes.")
        with source_copy() as source:
            self.pip("install", "--no-deps", "--force-reinstall", source)

    def version(self, **environ: str) -> str:
        return quietly(program(self.home, "lifepath"), "--version", **environ).strip()
