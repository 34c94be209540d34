"""`lifepath show`, and where output goes."""

import codecs
import io
import json
import subprocess
import sys

import pytest


@pytest.fixture
def saved(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("roll", "--seed", 1, "-o", "hero.json").status == 0
    return tmp_path / "hero.json"


@pytest.mark.parametrize("form", ["text", "history", "md", "json", "jsonl", "csv", "foundry"])
def test_show_prints_what_roll_did(cli, saved, form):
    assert (
        cli("show", saved, "--format", form).out == cli("roll", "--seed", 1, "--format", form).out
    )


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.PDF", b"%PDF"), ("a.md", b"# "), ("a.csv", codecs.BOM_UTF8 + b"name,"), ("a.zip", b"PK")],
)
def test_the_ending_sets_the_format(cli, saved, name, start):
    assert cli("show", saved, "-o", name).status == 0
    assert saved.with_name(name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["-o", "a.docx"], "No format goes with the ending .docx"),
        (["--format", "md", "-o", "a.pdf"], "its ending says pdf"),
        (["--format", "pdf", "-o", "a.json"], "its ending says json"),
        (["--format", "foundy"], "Did you mean foundry?"),
        (["--cards"], "Cards come as a PDF"),
        (["-o", "hero.json"], "already exists"),
        (["-o", "nowhere/a.pdf"], "Cannot write"),
        (["missing.json"], "Cannot read missing.json"),
    ],
)
def test_mistakes_write_nothing(cli, saved, args, message):
    run = cli("show", saved, *args)
    assert (run.status, run.out) == (2, "")
    assert message in run.err
    assert list(saved.parent.iterdir()) == [saved]


def test_files_and_standard_input_make_one_batch(cli, saved, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(saved.read_bytes())))
    shown = json.loads(cli("show", saved, "-", "--format", "json").out)
    assert shown == [json.loads(saved.read_bytes())] * 2


def test_a_pdf_is_kept_off_the_terminal(cli, saved, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "needs a file" in cli("show", saved, "--format", "pdf").err


def test_plain_text_needs_none_of_the_other_formats():
    script = "import sys, lifepath.cli.output; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"typst", "pypdf", "csv", "zipfile", "bs4"}.isdisjoint(loaded)


def test_a_written_file_is_announced(cli, tmp_path):
    one, two = tmp_path / "one.json", tmp_path / "two.md"
    assert f"Wrote Ann Vey to {one}.\n" in cli("roll", "--name=Ann Vey", "-o", one).err
    assert cli("show", one, one, "-o", two).err == f"Wrote 2 characters to {two}.\n"
