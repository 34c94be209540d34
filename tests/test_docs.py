"""The manual's examples run, its links lead somewhere, and its rule pages are current."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from lifepath.api.catalogue import RULE_SETS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```(console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def run(args, folder):
    done = subprocess.run(
        [sys.executable, *args], cwd=folder, input="", capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, f"{args}\n{done.stderr}"
    return done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, tmp_path):
    """Output shown under a seeded command must be what it prints, apart from lines of "..."."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    program = ""
    for kind, block in EXAMPLE.findall(page.read_text(encoding="utf-8")):
        if kind == "python":
            program += block
            continue
        for command in re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
            line, *shown = command.splitlines()
            name, *args = shlex.split(line, comments=True)
            assert name == "lifepath"
            printed = run(["-m", "lifepath", *args], tmp_path)
            if "--seed" in args and printed:
                for each in shown:
                    assert each.strip().removesuffix("...") in printed, line
    if program:
        (tmp_path / "example.py").write_text(program, encoding="utf-8")
        run(["example.py"], tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("system", RULE_SETS)
def test_rule_pages_are_current(cli, system):
    page = (ROOT / "docs" / "systems" / f"{system}.md").read_text(encoding="utf-8")
    assert page == cli("rules", system, "--format", "md").out, "run scripts/rule_pages.py"
