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
# setup.py reuses an extension if its C is the same, so mypyc must write the same C each time.
BUILDING = {
    "LIFEPATH_EXTENSIONS": os.path.join(ROOT, ".venvs", "extensions"),
    "PYTHONHASHSEED": "0",
}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def clean_environ(**extra: str) -> dict[str, str]:
    """The caller's environment, less what would import another Lifepath, or keep no bytecode."""
    dropped = ("PYTHONPATH", "PYTHONHOME", "PYTHONDONTWRITEBYTECODE")
    kept = {k: v for k, v in os.environ.items() if k not in dropped}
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


def why_uncompiled(log: str) -> str:
    """The end of a build's log, up to where setup.py gave up compiling; empty if it did not."""
    before, gave_up, after = log.partition("Lifepath will run uncompiled")
    lines = (before + gave_up + after.partition("\n")[0]).splitlines()
    return "\n".join(lines[-10:]) if gave_up else ""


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

    def provide(self, *, for_tests: bool = False) -> None:
        """Create it, unless it has today's pins. One `for_tests` imports the checkout's source."""
        stamp = Path(self.home, "libraries-from")
        pins = [Path(ROOT, name).read_bytes() for name in ("constraints.txt", "pyproject.toml")]
        wanted = b"".join([os.fsencode(ROOT), *pins])
        with self.locked():
            if stamp.exists() and stamp.read_bytes() == wanted and Path(self.python).exists():
                return
            stamp.unlink(missing_ok=True)
            self.create(dev=for_tests)
            if for_tests:
                self.pip("install", "--no-deps", "--editable", ROOT)
            stamp.write_bytes(wanted)

    def build_command(self, source: Path) -> list[str | Path]:
        """It builds a wheel and installs it. Run it with `BUILDING` in its environment."""
        return self.pip_command("install", "--verbose", "--no-deps", "--force-reinstall", source)

    def install(self) -> None:
        """Build Lifepath's wheel from the checkout and install it."""
        say("Building Lifepath. This takes a minute or two if the compiled modules have changed.")
        with source_copy() as source:
            if why := why_uncompiled(quietly(*self.build_command(source), **BUILDING)):
                say(why)

    def version(self, **environ: str) -> str:
        return quietly(program(self.home, "lifepath"), "--version", **environ).strip()
