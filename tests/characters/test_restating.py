"""A 2D6 character in the words of the other table."""

import io
import json

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

import lifepath
from lifepath.characters.aging import AgingRecord, grown_older
from lifepath.rendering.sheets.form import sheet as printed
from lifepath.rendering.sheets.formats import FORMATS, POLICE_PAPERS


def said(character):
    return "; ".join(character.particulars["restated"])


def boxes(character):
    rows = [part["cells"] for part in printed(character)["parts"] if part["kind"] == "boxes"]
    return {label: value for row in rows for label, value, _ in row}


def test_skills_merge_at_the_best_level_and_the_rest_are_named(sheet):
    skills = {"Rifle": 1, "Carbine": 3, "SMG": 2, "Forgery": 2, "Pilot": 1}
    new = lifepath.restate(sheet(skills=skills), "cepheus")
    assert (new.system, new.skills) == ("cepheus", {"Piloting": 1, "Slug Rifle": 3})
    assert said(new).endswith(
        "left out: Forgery-2; merged: SMG-2 into Slug Rifle, Rifle-1 into Slug Rifle"
    )


def test_benefits_and_titles_take_the_other_tables_names(sheet):
    owned = ["TAS", "Middle Passage", "Scout Ship", "Cutlass", "Yacht"]
    new = lifepath.restate(replace(sheet(soc=10), benefits=owned), "cepheus")
    assert new.benefits[:3] == ["Explorers' Society", "Mid Passage", "Courier Vessel"]
    assert said(new).endswith("but kept: Yacht")
    assert new.title in ("Lord", "Lady")
    back = lifepath.restate(new, "classic")
    assert (back.benefits, back.title) == (owned, "")


def test_classic_cuts_a_score_to_fifteen_and_has_no_species():
    bird = lifepath.roll("cepheus", race="Avian", terms=0, seed=1)
    bird.characteristics["DEX"] = 18
    new = lifepath.restate(bird, "classic")
    assert new.characteristics["DEX"] == 15
    assert all(each in said(new) for each in ("DEX 18 to 15", "species Avian", "Athletics-0"))


def test_a_sheet_in_the_right_words_is_left_alone_and_a_d20_one_is_refused():
    rogue = lifepath.roll("underworld", seed=1)
    assert lifepath.restate(rogue, "classic") == rogue
    with pytest.raises(lifepath.LifepathError, match="other characteristics"):
        lifepath.restate(lifepath.roll("t20", seed=1), "cepheus")
    with pytest.raises(lifepath.LifepathError, match="cepheus"):
        lifepath.restate(rogue, "cephus")


@pytest.mark.parametrize("system", ["classic", "underworld", "sappers", "aramis", "cepheus"])
def test_a_restated_sheet_opens_and_prints_but_never_verifies(system):
    table = "classic" if system == "cepheus" else "cepheus"
    for old in lifepath.roll_many(system, 5, seed=2, workers=1):
        [new] = lifepath.loads(lifepath.render(lifepath.restate(old, table), "json"))
        assert lifepath.verify(old).ok
        verdict = lifepath.verify(new)
        assert (verdict.status, "restated" in verdict.message) == ("no-record", True)
        for name, form in (FORMATS | POLICE_PAPERS).items():
            if not name.startswith("poster") and ".pdf" not in form.endings:
                shown = lifepath.render(new, name, for_players=name == "md")
                assert name == "rap-sheet" or b"mapping" in shown, name


def test_later_chapters_do_not_verify_a_restated_sheet():
    twice = lifepath.roll("cepheus", past=lifepath.roll("classic", terms=1, seed=1), seed=1)
    new = lifepath.restate(twice, "classic")
    assert lifepath.verify(new).status == "no-record"
    assert lifepath.verify(lifepath.roll("underworld", past=new, seed=1)).status == "no-record"


def test_going_on_in_another_system_renames_benefits_too(sheet):
    member = replace(sheet(), benefits=["TAS", "Middle Passage"])
    later = lifepath.roll("cepheus", past=member, terms=1, seed=1)
    assert later.benefits[:2] == ["Explorers' Society", "Mid Passage"]


@pytest.mark.parametrize(("race", "metres"), [("Human", 6), ("Avian", 4.5), ("Insectan", 9)])
def test_a_foundry_actor_walks_at_the_speed_of_its_species(race, metres):
    actor = lifepath.render(lifepath.roll("cepheus", race=race, seed=1), "foundry")
    assert json.loads(actor)["system"]["movement"]["walk"] == metres


def test_show_and_party_restate(cli, sheet, tmp_path):
    lifepath.save(sheet(skills={"Medical": 2}), tmp_path / "a.json")
    assert "Medicine-2" in str(cli("show", tmp_path / "a.json", "--as", "cepheus"))
    crew = lifepath.party("free-trader", seed=1, restate_as="cepheus", workers=1).characters
    assert {each.system for each in crew} == {"cepheus"}
    assert crew[0].skills["Piloting"] >= 1


def test_a_cepheus_pdf_has_its_own_words_and_notice(sheet):
    skills = {"Slug Rifle": 3, "Slug Pistol": 2, "Slashing Weapons": 1, "Zero-G": 1}
    owned = ["Explorers' Society", "Courier Vessel"]
    scout = replace(sheet(system="cepheus", skills=skills), benefits=owned)
    wanted = {
        "Preferred weapon": "Slug Rifle-3",
        "Preferred pistol": "Slug Pistol-2",
        "Preferred blade": "Slashing Weapons-1",
        "Equipment qualified on": "Zero-G",
        "Explorers' Society member": "Yes",
        "Vehicles": "Courier Vessel",
    }
    assert wanted.items() <= boxes(scout).items()
    assert (
        "Samardan" in PdfReader(io.BytesIO(lifepath.render(scout, "pdf"))).pages[0].extract_text()
    )


def test_prison_teaches_a_cepheus_prisoner_by_cepheus_names_and_limits(sheet):
    bird = replace(sheet(system="cepheus", skills={"Natural Weapons": 0}), race="Avian", age=22)
    bird.characteristics |= {"STR": 9, "END": 9}
    years = [grown_older(bird, AgingRecord(years=1, seed=n, served=0), ()) for n in range(30)]
    assert {(each.characteristics["STR"], each.characteristics["END"]) for each, _ in years} == {
        (9, 9)
    }
    assert not any("Brawling" in each.skills for each, _ in years)
    fighter, year = next(pair for pair in years if pair[0].skills["Natural Weapons"])
    assert fighter.skills["Slashing Weapons"] == 0
    assert "Natural Weapons-1" in year.events[0].text
