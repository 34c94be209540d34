"""Run every check that CI runs, with nothing installed but Python and a C compiler."""

import argparse
import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from scripts.layout import ROOT, environment_home, program, require_python

require_python()

from scripts.environment import Environment, clean_environ, quietly, say, source_copy  # noqa: E402

SOURCE = os.path.join(ROOT, "src")
SITE = os.path.join(ROOT, ".venvs", "site", "checked")
PYTEST = ("-m", "pytest", "-q", "-n", "2")
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# A command that each of Debian's packages brings.
OTHER_BROWSERS = {
    "WebKitWebDriver": "webkit2gtk-driver",
    "firefox-esr": "firefox-esr",
    "Xvfb": "xvfb",
}
ASK_PLAYWRIGHT = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)
"""


def passes(title: str, *command: str, **environ: str) -> bool:
    say(f"\n== {title}")
    return subprocess.call(command, cwd=ROOT, env=clean_environ(**environ)) == 0


def installed_browser() -> str | None:
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def may_install() -> bool:
    return os.path.exists("/etc/debian_version") and os.geteuid() == 0


def apt_install(*packages: str) -> None:
    quietly("apt-get", "update")
    install = ("apt-get", "install", "--yes", "--no-install-recommends", *packages)
    quietly(*install, DEBIAN_FRONTEND="noninteractive")


def provide_browser(environment: Environment) -> str:
    """The path of a Chromium for the web tests, installed if need be."""
    if browser := os.environ.get("LIFEPATH_BROWSER") or installed_browser():
        return browser
    say("Installing Chromium for the web tests")
    if may_install():
        apt_install("chromium")
        if browser := installed_browser():
            return browser
    quietly(environment.python, "-m", "playwright", "install", "chromium")
    return quietly(environment.python, "-c", ASK_PLAYWRIGHT).splitlines()[0]


def provide_other_browsers() -> None:
    """The site is tested in WebKit and Firefox too. Without them, those tests are skipped."""
    missing = [name for command, name in OTHER_BROWSERS.items() if not shutil.which(command)]
    if missing and may_install():
        say("Installing WebKit and Firefox for the site's tests")
        apt_install(*missing)
    elif missing:
        say(f"To test the site in WebKit and Firefox too, install {', '.join(missing)}.")


def provide_light_browser() -> None:
    """Most page tests run sooner in Chromium's headless shell."""
    if not shutil.which("chromium-headless-shell") and may_install():
        with suppress(SystemExit):  # not every system has the package, and Chromium will do
            apt_install("chromium-headless-shell")


def provide_namespaces() -> None:
    """The network tests make two namespaces, where they may, with iproute2."""
    if not shutil.which("ip") and may_install():
        apt_install("iproute2")


def provide_node() -> None:
    """The site is built with Node and npm."""
    if not shutil.which("npm") and may_install():
        apt_install("npm")


def works_without_compiler(environment: Environment) -> bool:
    """Install from a source archive with no C compiler, and compare with the compiled build."""
    say("\n== Install with no C compiler")
    roll = (program(environment.home, "lifepath"), "roll", "--seed", "1", "--count", "20")
    with source_copy() as source:
        quietly(environment.python, "-m", "build", "--sdist", source)
        (archive,) = (source / "dist").iterdir()
        target = str(source / "installed")
        # Windows finds its compiler whatever CC says.
        hidden = {"LIFEPATH_PURE": "1"} if os.name == "nt" else {"CC": str(source / "no-compiler")}
        environment.pip(
            "install", "--no-deps", "--no-cache-dir", "--target", target, archive, **hidden
        )
        version = environment.version(PYTHONPATH=target)
        say(version)
        return (
            "uncompiled" in version
            and not any(Path(target).rglob("*.so"))
            and quietly(*roll, PYTHONPATH=target) == quietly(*roll)
        )


def static_checks(environment: Environment) -> dict[str, bool]:
    module = (environment.python, "-m")
    imports = (program(environment.home, "lint-imports"), "--no-cache")
    return {
        "lint": passes("Lint", *module, "ruff", "check"),
        "format": passes("Format", *module, "ruff", "format", "--check"),
        "types": passes("Types", *module, "mypy"),
        "imports": passes("Imports", *imports, PYTHONPATH=SOURCE),
    }


def quick_checks(pytest_args: list[str]) -> dict[str, bool]:
    environment = Environment(environment_home("quick"))
    environment.provide(for_tests=True)
    results = static_checks(environment)
    results["tests"] = passes(
        "Quick tests, on the source", environment.python, *PYTEST, "-m", "not slow", *pytest_args
    )
    return results


def all_checks(pytest_args: list[str]) -> dict[str, bool]:
    environment = Environment(environment_home("check"))
    with environment.locked():
        environment.create(dev=True)
        return static_checks(environment) | built_checks(environment, pytest_args)


def built_checks(environment: Environment, pytest_args: list[str]) -> dict[str, bool]:
    say("\n== Wheel")
    environment.install()
    version = environment.version()
    say(version)
    results = {"compiled wheel": "(compiled)" in version}
    provide_light_browser()
    provide_namespaces()
    provide_node()
    provide_other_browsers()
    results["site"] = passes("Site", environment.python, "scripts/site.py", SITE)
    results["tests"] = passes(
        "Tests, on the installed wheel",
        *(environment.python, *PYTEST, *pytest_args),
        LIFEPATH_EXPECT_COMPILED="1",
        LIFEPATH_SOURCE=SOURCE,
        LIFEPATH_SITE=SITE,
        LIFEPATH_BROWSER=provide_browser(environment),
    )
    results["no compiler"] = works_without_compiler(environment)
    return results


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other arguments go to pytest.", allow_abbrev=False
    )
    parser.add_argument("--python", metavar="PATH", help="run under this interpreter")
    parser.add_argument(
        "--quick",
        action="store_true",
        help="lint, types, imports and most tests, with nothing compiled and no browser",
    )
    options, pytest_args = parser.parse_known_args()
    if options.python:
        if not shutil.which(options.python):
            parser.error(f"there is no interpreter at {options.python}")
        tier = ["--quick"] if options.quick else []
        return subprocess.call([options.python, __file__, *tier, *pytest_args])

    started = time.monotonic()
    results = quick_checks(pytest_args) if options.quick else all_checks(pytest_args)
    failed = [name for name, good in results.items() if not good]
    passed = "The quick checks passed" if options.quick else "All checks passed"
    verdict = f"Failed: {', '.join(failed)}" if failed else passed
    say(f"\n{verdict} ({time.monotonic() - started:.0f} s)")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
