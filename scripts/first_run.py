"""A run with no compiled build: the source answers at once, while the build is made beside it."""

import os
import signal
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from scripts.environment import (
    BUILDING,
    Environment,
    clean_environ,
    say,
    source_copy,
    why_uncompiled,
)
from scripts.layout import ROOT, fingerprint

STOPS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def wait_for(command: list[str], environ: dict[str, str] | None = None) -> int:
    """Run a command. Ctrl-C is left to it, and a kill is passed on to it."""
    with subprocess.Popen(command, env=environ) as process:
        before = {number: signal.signal(number, lambda *_: process.terminate()) for number in STOPS}
        before[signal.SIGINT] = signal.signal(signal.SIGINT, lambda *_: None)
        try:
            return process.wait()
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)


@contextmanager
def compiling(environment: Environment) -> Iterator[tuple["subprocess.Popen[bytes]", Path]]:
    """The build and its log. Leaving the block ends it, with any compiler that it has started."""
    with source_copy() as source, tempfile.TemporaryDirectory(prefix="lifepath-") as scratch:
        log = Path(scratch, "log")
        with log.open("wb") as output:
            build = subprocess.Popen(
                environment.build_command(source),
                env=clean_environ(TMPDIR=scratch, **BUILDING),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        try:
            yield build, log
        finally:
            if build.poll() is None and sys.platform == "win32":
                subprocess.call(
                    ["taskkill", "/F", "/T", "/PID", str(build.pid)], stdout=subprocess.DEVNULL
                )
            elif build.returncode is None:
                with suppress(ProcessLookupError):
                    os.killpg(build.pid, signal.SIGKILL)
            build.wait()


def run_and_compile(home: str, stamp: str, args: list[str]) -> int:
    """The command's exit status. The build is finished afterwards, unless the user stops that."""
    environment, built_from = Environment(home), fingerprint(ROOT)
    for number in STOPS:
        signal.signal(number, signal.default_int_handler)
    environment.provide()
    command = [environment.python, "-P", "-m", "lifepath", *args]
    from_source = clean_environ(PYTHONPATH=os.path.join(ROOT, "src"))
    with ExitStack() as stack:
        try:
            stack.enter_context(environment.locked("compiling", seconds=0))
        except sqlite3.OperationalError:  # another run is making the build
            return wait_for(command, from_source)
        Path(stamp).unlink(missing_ok=True)
        build, log = stack.enter_context(compiling(environment))
        status = wait_for(command, from_source)
        if build.poll() is None:
            if status == 130:
                return status
            say("\nBuilding for later runs. This takes a minute or two; Ctrl-C skips it.")
        try:
            failed = build.wait()
        except KeyboardInterrupt:
            return status
        told = log.read_text(errors="replace")
        if failed:
            say(f"{told}\nThe build failed, so the source is used.")
        else:
            if why := why_uncompiled(told):
                say(why)
            Path(stamp).write_bytes(built_from)
            say(f"Installed {environment.version()}. Later runs start at once.")
        return status
