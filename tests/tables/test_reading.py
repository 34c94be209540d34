"""Packs as referees really save and mistype them."""

import re
from pathlib import Path

import pytest

from lifepath.api.options import rulebook
from lifepath.api.packs import check_packs, parse_pack
from lifepath.errors import LifepathError

EXAMPLE = Path(__file__).parents[2] / "examples" / "house-rules.toml"
TEXT = EXAMPLE.read_text(encoding="utf-8")


def lives(data):
    book = rulebook(career="Courier", packs=[parse_pack(data, "house.toml")])
    return [book.play(1, index) for index in range(25)]


def faults(text):
    return check_packs(("house.toml", text.encode())).faults


def edited(old, new):
    """The example with one change, and the line where that is."""
    assert old in TEXT
    return TEXT.replace(old, new, 1), TEXT[: TEXT.index(old)].count("\n") + 1


def test_the_example_adds_a_career_skill_and_benefit_and_changes_the_pension():
    book = rulebook(career="Courier", terms=4, packs=[EXAMPLE])
    lived = [book.play(1, index) for index in range(200)]
    couriers = [each for each in lived if each.careers[0].name == "Courier" and each.alive]
    assert all(each.skills["Vacc Suit"] >= 1 for each in couriers)
    assert any("Cryptography" in each.skills for each in couriers)
    assert max(each.benefits.count("Mail Contract") for each in couriers) == 1
    assert {(c.terms, c.pension) for c in couriers if 3 <= c.terms <= 4} == {(3, 0), (4, 4000)}
    assert list(lived[0].record.packs) == ["house-rules.toml"]
    assert "Courier" not in rulebook().generator.careers()


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        ("\ufeff" + TEXT).encode("utf-16-be"),
        ("# Zoë’s rules\n" + TEXT).encode("cp1252"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        re.sub(r"#.*", "", TEXT).replace(" = ", "=").encode(),
        TEXT.replace("format = 1", "").encode(),
        TEXT.replace("classic.careers", "CLASSIC.Careers").encode(),
        re.sub(r"\b(target|dms|survival|skills_a_term|cash|unique|format)\b(?= =)",
               lambda key: key[0].upper(), TEXT).encode(),
        TEXT.replace('"Vacc Suit"', '"vacc suit"').replace("DEX 8+", "dex 8+").encode(),
        TEXT.replace("Personal Development", "PERSONAL development").encode(),
        TEXT.replace("reenlistment = 5", 'reenlistment = "5"').encode(),
    ],
    ids=lambda data: "",
)  # fmt: skip
def test_a_pack_reads_the_same_however_it_was_saved(data):
    assert lives(data) == lives(TEXT.encode())  # the records hold the digest


def test_a_changed_figure_changes_the_digest():
    changed, _ = edited("reenlistment = 5", "reenlistment = 6")
    assert parse_pack(changed.encode()).digest != parse_pack(TEXT.encode()).digest


def test_a_name_in_another_case_replaces_the_built_in():
    pack = parse_pack(TEXT.replace("careers.Courier", "careers.NAVY").encode())
    book = rulebook(packs=[pack])
    assert "NAVY" not in book.generator.careers()
    assert book.generator.careers()["Navy"].ranks[0] == "Runner"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"Runner"', "“Runner”", "curly quotes"),
        ('"Runner"', '"Runner”', "curly quotes"),
        ('"Runner"', "Runner", "text without quotes"),
        ('"Runner"', '"Runner', "does not close"),
        ('"Runner",', '"Runner"', "lacks a comma"),
        ('"Postmaster"]', '"Postmaster"', "never closed"),
        ("reenlistment = 5", "reenlistment: 5", "Write ="),
        ("reenlistment = 5", "reenlistment = 5+", "as just 8"),
        ("reenlistment = 5", "reenlistment =", "nothing after"),
        ("reenlistment = 5", "reenlistment\xa0= 5", "special space"),
        ("reenlistment = 5", "reenlistment = 500", "is 500. Write a whole number from 0 to 100"),
        ("reenlistment = 5", 'reenlistment = "five"', 'is "five". Write a whole number'),
        ("reenlistment = 5", "reenlistment = 1977-07-22", "date"),
        ("reenlistment = 5", "reenlistment = nan", "not a number"),
        ("reenlistment = 5", "reinlistment = 5", "Did you mean reenlistment?"),
        ("reenlistment = 5", "survival = 5", "given already"),
        ("reenlistment = 5", "A note to myself", "comment"),
        ('"DEX 8+" = 1', "DEX 8+ = 1", "Put it in quotes"),
        ('"DEX 8+" = 1', '"DEX 8+" = –1', "long dash"),
        ('"DEX 8+"', '"DEX 8"', 'Write it as "INT 8+"'),
        ('{ target = 5, dms = { "END 8+" = 2 } }', "5", "like { target = ... }"),
        ("{ target = 5, ", "{ ", "target is missing. Add target ="),
        ("[2000, 5000,", "[2,000, 5000,", "without commas"),
        ("[2000, 5000,", "[1,500, 5000,", "without commas"),
        ("[2000,", "[Cr2000,", "bare number"),
        ("[2000, 5000,", "[", "has 4 rows"),
        ("[2000,", "[-1,", "cash.row 1: is -1"),
        ('"Streetwise"', '"Streetwize"', "Did you mean Streetwise?"),
        ('"Runner"', '"Run\\u001b[2J"', "control character"),
        ("unique = true", "unique = True", "true or false"),
        ("careers.Courier]", "careers.Mail Courier]", "Put it in quotes"),
        ("careers.Courier]", "careers.Courier", "closing ]"),
        ("[classic.careers.Courier]", "[clasic.careers.Courier]", "Did you mean classic?"),
        ("[classic.careers.Courier]", "[classic.carreers.Courier]", "Did you mean careers?"),
        ("format = 1", "format = 0", "Write format = 1"),
        ("format = 1", "survival = 1", "above any heading"),
    ],
)
def test_a_slip_is_one_fault_with_its_line_and_remedy(old, new, said):
    text, line = edited(old, new)
    (fault,) = faults(text)
    assert fault.startswith(f"house.toml, line {line}: ") and said in fault


def test_every_fault_of_typing_is_reported_at_once():
    text = TEXT.replace('"Runner"', "“Runner”").replace("terms = 4", "terms: 4")
    assert len(faults(text.replace("reenlistment = 5", "reenlistment = 5+"))) == 3


def test_every_fault_of_shape_and_sense_is_reported_at_once():
    text = TEXT.replace("reenlistment = 5", 'reenlistment = "x"\ncolour = 1')
    text = text.replace('"Liaison"', '"Liason"').replace('"Gun",', '"Gnu",')
    found = faults(text + "[justice.crimes.treason]\ndm = true\n")
    for said in ("reenlistment: is", "colour: no such key", "'Liason'", "'Gnu'", "treason.dm"):
        assert sum(said in fault for fault in found) == 1, said


@pytest.mark.parametrize(
    "text",
    [
        '[vocabulary.cascades]\nA = { members = ["B"] }\nB = { members = ["a"] }',
        '[vocabulary.cascades]\nA = { members = ["Pilot", "A or Admin"] }',
        '[vocabulary.cascades."Gun Combat"]\nmembers = ["Gun Combat"]',
    ],
)
def test_a_loop_is_refused(cli, tmp_path, text):
    (tmp_path / "loop.toml").write_text(text)
    for command in (("roll", "--pack"), ("pack", "check")):
        run = cli(*command, tmp_path / "loop.toml")
        assert (run.status, run.out) == (2, "") and "loop" in run.err.replace("loop.toml", "")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "holds no tables"),
        ("format = 2\n[future.things]", "newer Lifepath"),
        ("#" * 1_000_001, "limit of 1 MB"),
        ("a = " + "[" * 100_000, "nested over"),
        ("[classic]\ndraft = " + "[" * 40 + "]" * 40, "nested over"),
        ("a." * 300_000 + "a = 1", "nested over"),
        ("[classic]\ndraft = [" + "1," * 200_000 + "]", "100,000 values"),
        ("[classic]\ndraft = [" + "1," * 1_001 + "]", "1,000 entries"),
        ("[classic]\ndraft = " + "9" * 5_000, "digits"),
        (f"[vocabulary.skills]\n{'x' * 101} = []", "100 characters"),
        ('[vocabulary.skills]\n"" = []', "has no name"),
        ("[vocabulary.skills]\nChess = []\nCHESS = []", "given twice"),
        ("[vocabulary.skills]\nVehicle = []", "also"),
        ('[vocabulary.skills]\nFlying = ["Pilot"]', "also"),
        ("{\\rtf1\\ansi [classic]}", "plain text"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_no_usable_pack_is_refused(text, said):
    assert said in "\n".join(faults(text))


def test_the_later_pack_wins():
    first, second = (
        parse_pack(f"[classic.pension]\n{line}".encode(), name)
        for name, line in (("a", "pay = 1\nterms = 1"), ("b", "pay = 2"))
    )
    book = rulebook(career="Army", upp="FFFFFF", terms=1, packs=[first, second])
    assert 2 in {book.play(1, index).pension for index in range(10)}


def test_packs_of_one_name_are_refused():
    packs = [parse_pack(f"classic.pension.pay = {pay}".encode()) for pay in (1, 2)]
    with pytest.raises(LifepathError, match="Rename one"):
        rulebook(packs=packs)
