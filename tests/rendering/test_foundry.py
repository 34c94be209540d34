"""An actor's items and effects, as twodsix's own generator makes them."""

import json

import pytest
from msgspec.structs import replace

import lifepath
from lifepath.engine.data.state import Kit
from lifepath.rendering.people.making import FOES, people_of


def actor(character):
    return json.loads(lifepath.render(character, "foundry"))


def of_type(character, kind):
    return {each["name"]: each for each in actor(character)["items"] if each["type"] == kind}


def test_possessions_and_kit_are_weapons_armor_or_equipment(sheet):
    cop = sheet(benefits=["Cutlass", "TAS", "Mesh", "Long Bow", "Jacket"])
    Kit(["Revolver", "cloth armour", "vacc suit", "handcuffs"]).store(cop)
    assert set(of_type(cop, "weapon")) == {"Cutlass", "Long Bow", "Revolver"}
    assert set(of_type(cop, "armor")) == {"Mesh", "Cloth armour", "Vacc suit"}
    assert set(of_type(cop, "equipment")) == {"TAS", "Jacket", "Handcuffs"}


@pytest.mark.parametrize(
    ("system", "skill", "called"),
    [
        ("classic", "Revolver", "Gun Combat (Revolver)"),
        ("cepheus", "Slug Pistol", "Gun Combat (Slug Pistol)"),
    ],
)
def test_a_weapon_is_tied_to_its_skill_or_else_to_untrained(sheet, system, skill, called):
    armed = sheet(system=system, skills={"Admin": 1, skill: 2}, benefits=["Revolver", "Sword"])
    skills, weapons = of_type(armed, "skills"), of_type(armed, "weapon")
    gun = weapons["Revolver"]["system"]
    assert (gun["skill"], gun["associatedSkillName"]) == (skills[called]["_id"], called)
    assert weapons["Sword"]["system"]["skill"] == skills["Untrained"]["_id"]
    assert {len(each["_id"]) for each in skills.values()} == {16}


def test_only_the_dead_have_the_dead_status(sheet):
    dead = replace(sheet(), alive=False, fate="dead")
    assert [each["statuses"] for each in actor(dead)["effects"]] == [["dead"]]
    assert actor(sheet())["effects"] == []


def test_contacts_have_the_people_of_the_life_and_the_players_copy_has_no_foe():
    kinds = set()
    for life in lifepath.roll_many("underworld", 12, seed=1, workers=1):
        whole = actor(life)["system"]["contacts"]
        shown = actor(lifepath.for_players(life))["system"]["contacts"]
        for each in people_of(life):
            kinds.add((each.kind in FOES, each.project_made))
            words = each.why if each.project_made else each.words
            assert words in whole and (words in shown) == (each.kind not in FOES)
    assert len(kinds) == 4


def test_a_species_has_its_traits():
    merman = lifepath.roll("cepheus", race="Merfolk", terms=0, seed=1)
    wanted = ["Amphibious", "Aquatic", "Natural Swimmer", "Water Dependent"]
    assert list(of_type(merman, "trait")) == wanted
