"""What leaves the program: notes, roles, offences, letters, large batches and Foundry actors."""

import errno
import io
import json
import sys
import zipfile

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

import lifepath
from lifepath.characters import opening
from lifepath.rendering import typesetting
from lifepath.rendering.sheets.formats import FORMATS
from lifepath.rendering.sheets.text import details


def words(data):
    if data.startswith(b"%PDF"):
        return "".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages)
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        return archive.read(archive.namelist()[0]).decode()
    return data.decode()


@pytest.mark.parametrize("form", [*FORMATS, "cards"])
def test_only_a_backup_has_the_notes_unasked_and_all_have_the_role(form, sheet, cli, tmp_path):
    ada, backup = sheet(notes="SECRET", role="Purser"), form.startswith("json")
    form, cards = ("pdf", True) if form == "cards" else (form, False)
    shown = words(lifepath.render(ada, form, cards=cards))
    assert ("SECRET" in shown, "Purser" in shown) == (backup, True)
    lifepath.Campaign().add(ada)
    path = tmp_path / ("out" + (*FORMATS[form].endings, ".txt")[0])
    export = ["campaign", "export", "--format", form, "-o", path, "--force", *["--cards"] * cards]
    assert ("holds the referee's notes" if backup else "left out") in cli(*export).err
    assert ("SECRET" in words(path.read_bytes())) == backup
    cli(*export, "--notes")
    assert "SECRET" in words(path.read_bytes())
    if FORMATS[form].streams:
        assert ("SECRET" in cli("campaign", "show", 1, "--format", form).out) == backup


@pytest.mark.parametrize("system", ["underworld", "t20", "aramis"])
def test_each_conviction_of_a_life_is_told_as_an_offence(system):
    for each in lifepath.roll_many(system, 300, seed=1, keep_dead=True):
        told = [line[:3] for line in details.offences(each)]
        assert told == ["Age"] * each.facts.get("convictions", 0)


def test_a_later_conviction_fills_the_offences_box(sheet):
    result = lifepath.law.trial("Harrow B564746-7", "arson", sheet(), seed=1)
    text = words(lifepath.render(lifepath.law.apply(sheet(), result, 0, "001-1105"), "pdf"))
    assert "001-1105" in text.partition("OFFENCES")[2].partition("PSIONICS")[0]


def test_a_score_over_nine_has_its_upp_letter(sheet):
    assert b"| 7 | 10 (A) |" in lifepath.render(sheet(soc=10), "md")


def test_a_letter_that_no_font_has_is_named(sheet, monkeypatch):
    shipped = typesetting._fonts(False)
    monkeypatch.setattr(typesetting, "_fonts", lambda _: shipped)
    with pytest.raises(lifepath.LifepathError, match=r"U\+0E2A.*Ada"):
        lifepath.render(sheet("Ada สมชาย"), "pdf")


@pytest.mark.parametrize("name", ["big.json", "big.jsonl"])
@pytest.mark.parametrize(("limit", "most"), [("LARGEST_FILE", 5000), ("MOST_CHARACTERS", 3)])
def test_a_batch_past_the_limits_opens(name, limit, most, cli, tmp_path, monkeypatch):
    path = tmp_path / name
    cli("roll", "--seed", 1, "--count", 9, "-o", path)
    monkeypatch.setattr(opening, limit, most)
    assert cli("show", path).out == cli("roll", "--seed", 1, "--count", 9).out
    path.write_bytes(path.read_bytes()[:-2])
    assert cli("show", path).status == 2


def test_a_closed_pipe_on_windows_is_quiet(cli, monkeypatch):
    with monkeypatch.context() as patch:

        def closed(*_, **__):
            patch.setattr(sys, "platform", "win32")
            raise OSError(errno.EINVAL, "Invalid argument")

        patch.setattr("lifepath.cli.roll.write_characters", closed)
        patch.setattr("lifepath.cli._silence", lambda: None)
        assert cli("roll") == (0, "", "")


# The types of twodsix 7.5.2's traveller, for the fields that a character can fill.
SCORES = "strength dexterity endurance intelligence education socialStanding psionicStrength"
TEXTS = "gender homeWorld species description bio notes contacts untrainedSkill"
TRAVELLER = {
    **dict.fromkeys(TEXTS.split(), str),
    "characteristics": {name: {"value": int} for name in SCORES.split()},
    "age": {"value": int},
    "hits": {"value": int, "max": int},
    "movement": {"walk": int, "units": str},
    "finances": dict.fromkeys(("cash", "pension", "debt"), str),
    "financeValues": dict.fromkeys(("cash", "pension", "debt"), int),
}
ITEMS = {"skills": {"value": int, "characteristic": str}, "equipment": {"quantity": int}}


def types(value):
    return {k: types(v) for k, v in value.items()} if isinstance(value, dict) else type(value)


def test_an_actor_has_all_that_an_import_replaces(sheet):
    ada = replace(sheet(skills={"Pilot": 1}, benefits=["TAS"]), particulars={"patron": ["a duke"]})
    ada.characteristics["STR"] = 10
    actor = json.loads(lifepath.render(ada, "foundry"))
    system, token = actor["system"], actor["prototypeToken"]
    assert types(system) == TRAVELLER
    for item in actor["items"]:
        assert {"description": str} | types(item["system"]) == {"description": str} | ITEMS[
            item["type"]
        ]
    assert (system["hits"], system["movement"]["walk"]) == ({"value": 24, "max": 24}, 25)
    assert "a duke" in system["contacts"]
    assert (
        actor["img"] == token["texture"]["src"] == "systems/twodsix/assets/icons/default_actor.png"
    )
    assert (token["name"], token["disposition"], token["displayBars"]) == ("Ada Voss", 1, 40)
    assert (token["sight"]["enabled"], token["bar1"]["attribute"]) == (True, "hits")
