"""Run Lifepath from a checkout, with nothing installed but Python: python run.py roll

The first run installs the compiled package into .venvs/, and so does any run after an edit.
"""

import os
import sys

from scripts.layout import ROOT, environment_home, fingerprint, program, require_python


def is_current(home: str, stamp: str) -> bool:
    try:
        with open(stamp, "rb") as file:
            return file.read() == fingerprint(ROOT) and os.path.exists(program(home, "python"))
    except FileNotFoundError:
        return False


def install(home: str, stamp: str) -> None:
    from pathlib import Path

    from scripts.environment import Environment, say

    environment = Environment(home)
    with environment.locked():
        if is_current(home, stamp):
            return
        built_from = fingerprint(ROOT)
        Path(stamp).unlink(missing_ok=True)
        environment.create()
        environment.install()
        say(f"Installed {environment.version()}. Later runs start at once.")
        Path(stamp).write_bytes(built_from)


def main() -> None:
    require_python()
    home = environment_home("run")
    stamp = os.path.join(home, "built-from")
    if not is_current(home, stamp):
        try:
            install(home, stamp)
        except KeyboardInterrupt:
            sys.exit(130)
        except OSError as error:
            sys.exit(f"Cannot install Lifepath into {home}: {error}")
    command = [program(home, "lifepath"), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(command[0], command)

    # Windows has no true exec, so wait for the command and leave Ctrl-C to it.
    import signal
    import subprocess

    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
