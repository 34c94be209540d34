"""Mongoose's names for skills: read, counted and written."""

import json
import tomllib

import pytest
from msgspec.structs import replace

import lifepath
from lifepath.characters.restating import restated, table_named, tables_of_play
from lifepath.characters.stat_blocks.reading import read_stat_blocks
from lifepath.errors import TableError
from lifepath.justice.effects import person_of
from lifepath.rule_systems.meanings import meanings_on
from lifepath.rule_systems.mongoose.mapping import Names
from lifepath.rule_systems.mongoose.pages import pages
from lifepath.tables.books import Pack
from lifepath.tables.loader import loader_for

TOVIN = "Pilot (Spacecraft) 2, Astrogation 1, Engineer (J-drive) 1, Gun Combat (Slug) 1"
NAMES = loader_for(()).load(Names)


@pytest.fixture
def campaign(tmp_path):
    return lifepath.Campaign(tmp_path / "campaign.db")


def typed(skills, packs=()):
    [who] = read_stat_blocks(f"Tovin Marr 797A85\n{skills}", packs=packs).characters
    return who


def reopened(character):
    [who] = lifepath.loads(lifepath.render(character, "json"))
    return who


def jobs(campaign, character):
    campaign.set_party([each.id for each in campaign.add([character])])
    return {job.name for job in campaign.party_sheet().jobs if job.covered}


def pack(text):
    return Pack("house", str(hash(text)), tomllib.loads(text), text)


@pytest.mark.parametrize(
    ("skills", "filled"),
    [
        (TOVIN, {"Pilot", "Navigator", "Engineer", "Fighter"}),
        (
            "Sensors 1, Gunner (turrets) 1, Drive (Wheeled) 1",
            {"Computers and comms", "Gunner", "Driver"},
        ),
        ("Navigation 2, Pilot (small craft) 1, Carouse 1", {"Scout", "Talker"}),
        ("Navigation-1, Rifle-1, Mechanic-1", {"Navigator", "Fighter", "Mechanic"}),
    ],
)
def test_skills_of_either_edition_fill_jobs(campaign, skills, filled):
    assert jobs(campaign, typed(skills)) == filled
    assert "the mapping by which Mongoose's skills count" in campaign.party_sheet().closing


def test_a_typed_sheet_keeps_its_names_in_their_proper_case():
    who = typed("Medic 1, Leadership 0, Comms 1, Engineer (jump drive) 2, Language (Vilani) 1")
    kept = {"Medic": 1, "Leadership": 0, "Comms": 1, "Engineer (Jump Drive)": 2}
    assert who.system == "mongoose"
    assert who.skills == reopened(who).skills == kept | {"Language (Vilani)": 1}


def test_every_name_is_read_and_explained():
    for name in NAMES.usual:
        who = typed(f"Astrogation 1, Carouse 1, {name} 1")
        assert (who.system, who.skills[name], who.notes) == ("mongoose", 1, ""), name
        assert meanings_on(who)[name], name


def test_navigation_means_what_the_sheets_own_game_means():
    reading = read_stat_blocks("Bo 777777 Navigation 1, Carouse 1")
    assert "surface" in meanings_on(reading.characters[0])["Navigation"]
    assert any("write Astrogation" in each for each in reading.remarks)
    assert "jumps" in meanings_on(typed("Navigation-1, Medic-1"))["Navigation"]


def test_the_best_stand_in_counts_in_court():
    seen = person_of(typed("Advocate 2, Admin 1, Diplomat 0, Deception 1, Persuade 0"))
    assert (seen.admin, seen.forgery, seen.bribery) == (2, 1, 0)
    assert person_of(typed("Advocate 1, Admin 3")).admin == 3
    assert person_of(typed(TOVIN)).forgery is None


@pytest.mark.parametrize(
    ("system", "wanted"),
    [
        ("classic", {"Pilot": 2, "Navigation": 1, "Engineering": 1, "Rifle": 1}),
        ("cepheus", {"Piloting": 2, "Navigation": 1, "Slug Rifle": 1, "Life Sciences": 3}),
    ],
)
def test_a_further_chapter_counts_them_as_its_own(system, wanted):
    past = typed(f"Scout (2 terms)\n{TOVIN}, Science (Biology) 3")
    later = lifepath.roll(system, past=past, terms=1, seed=1)
    assert later.system == system
    assert all(later.skills[name] >= level for name, level in wanted.items())
    assert "Astrogation" not in reopened(later).skills


def test_an_amendment_finds_a_skill_and_adds_one_by_its_name(campaign):
    [member] = campaign.add([typed(TOVIN)])
    campaign.amend(member.id, skills={"engineer (jump drive)": "+1", "medic": 1, "gambler": 0})
    skills = campaign.character(member.id).skills
    assert (skills["Engineer (J-drive)"], skills["Medic"], skills["Gambler"]) == (2, 1, 0)


def test_restating_says_what_was_merged_or_left_out(sheet):
    old = sheet(skills={"Rifle": 1, "Revolver": 2, "Navigation": 1, "Instruction": 1})
    new = lifepath.restate(old, "mongoose")
    assert (new.system, new.skills) == ("mongoose", {"Astrogation": 1, "Gun Combat (Slug)": 2})
    assert new.particulars["restated"][1:] == [
        "no equivalent, so left out: Instruction-1",
        "merged: Rifle-1 into Gun Combat (Slug)",
    ]
    assert lifepath.restate(new, "mongoose") == new
    assert lifepath.restate(new, "classic").skills == {"Navigation": 1, "Rifle": 2}


@pytest.mark.parametrize("table", ["classic", "cepheus"])
def test_every_skill_but_instruction_has_a_name_and_every_name_leads_to_a_skill(sheet, table):
    known = table_named(table).words.vocabulary(loader_for(())).skills
    for name in {each.name for each in known.values() if not each.members} - {"Instruction"}:
        assert lifepath.restate(sheet(system=table, skills={name: 1}), "mongoose").skills, name
    assert {getattr(each, table) for each in NAMES.book.skills.values()} <= {"", *known}


@pytest.mark.parametrize("system", ["classic", "underworld", "sappers", "aramis", "cepheus"])
def test_a_restated_sheet_reopens_and_its_text_reads_back(system):
    for old in lifepath.roll_many(system, 6, seed=2, workers=1):
        new = lifepath.restate(old, "mongoose")
        assert reopened(new) == new
        assert set(new.skills) <= set(NAMES.book.skills)
        [back] = lifepath.read_characters(lifepath.render(new, "text").decode()).characters
        assert (back.name, back.upp, back.skills) == (new.name, new.upp, new.skills)
        told = [x.removesuffix(", by a project-made mapping") for x in new.particulars["restated"]]
        assert (back.gender, back.particulars["restated"]) == (new.gender, told)


def test_show_party_and_the_page_offer_it(cli, sheet, tmp_path):
    lifepath.save(sheet(skills={"Medical": 2}), tmp_path / "a.json")
    assert "Medic-2" in str(cli("show", tmp_path / "a.json", "--as", "mongoose"))
    crew = lifepath.party("free-trader", seed=1, restate_as="mongoose", workers=1).characters
    assert crew[0].skills["Pilot (Spacecraft)"] >= 1
    assert tables_of_play()["mongoose"].title == "Mongoose Traveller"


def test_foundry_gets_the_names_of_its_2e_pack():
    actor = json.loads(lifepath.render(replace(typed(TOVIN), benefits=["Revolver"]), "foundry"))
    names = [item["name"] for item in actor["items"]]
    assert {"Pilot: Spacecraft", "Engineer: Jump Drive", "Astrogation"} <= set(names)
    assert (
        actor["items"][-1]["system"]["skill"]
        == actor["items"][names.index("Gun Combat: Slug")]["_id"]
    )


def test_a_pack_changes_the_mapping_and_the_sheet_remembers(campaign, sheet):
    house = pack(
        '[mongoose.skills]\nCarouse = { classic = "Steward", in_court = "Bribery" }\n'
        '[mongoose.from_classic]\nInstruction = "Leadership"\n'
    )
    who = reopened(typed("Carouse 2", [house]))
    assert (person_of(who).bribery, jobs(campaign, who)) == (2, {"Steward"})
    teacher = restated(sheet(skills={"Instruction": 1}), table_named("mongoose"), [house])
    assert teacher.skills == {"Leadership": 1}
    assert ["Instruction", "Leadership"] in pages(loader_for([house]))[1].rows


def test_a_name_in_a_pack_that_leads_nowhere_is_a_fault(sheet):
    house = pack('[mongoose.from_classic]\nPilot = "Astrogaton"\n')
    with pytest.raises(TableError, match=r"line 2.*Did you mean Astrogation"):
        restated(sheet(), table_named("mongoose"), [house])


def test_someone_who_musters_out_on_the_way_takes_the_new_names_too():
    serving = lifepath.restate(lifepath.roll("underworld", serving=True, seed=3), "mongoose")
    assert "Gun Combat (Slug)" in serving.skills
    later = lifepath.roll("classic", past=serving, seed=1)
    assert later.skills["Rifle"] >= serving.skills["Gun Combat (Slug)"]
    assert "Gun Combat (Slug)" not in later.skills


def test_rules_lists_the_mapping_and_a_pack_file_is_checked(cli, tmp_path):
    path = tmp_path / "house.toml"
    path.write_text('format = 1\n[mongoose.from_classic]\nInstruction = "Profession"\n')
    listed = cli("rules", "classic", "mongoose", "--pack", path).out
    assert ["Instruction", "Profession"] in [line.split() for line in listed.splitlines()]
    assert not lifepath.check_packs(path).faults
    path.write_text('format = 1\n[mongoose.from_classic]\nPilot = "Astrogaton"\n')
    assert "Did you mean Astrogation" in lifepath.check_packs(path).faults[0]
