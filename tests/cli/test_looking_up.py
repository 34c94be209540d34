"""A world, a rule, a skill or a table is found by its name."""

import json

import pytest

import lifepath


@pytest.fixture
def begun(cli):
    cli("campaign", "type", "Ilsa Marrow 8A7965 Age 30")
    cli("campaign", "begin", "--who", "ilsa")
    cli("campaign", "at", "Kestrel")


def words(run):
    assert run.status == 0, run.err
    return " ".join(run.out.split())


def test_worlds_alone_lists_the_campaigns_sector(cli, begun):
    assert "0403 Fenwick D675551-5" in words(cli("worlds"))
    assert "2 0403 Fenwick" in words(cli("worlds", "--near", "Kestrel", "--jump", 2))


def test_a_world_is_described_with_its_distance_and_the_partys_standing(cli, begun):
    cli("campaign", "wanted", "ilsa", "--world", "Fenwick", "--crime", "arson")
    said = words(cli("worlds", "fenwick"))
    for part in ("Class D", "9,600 km", "filter mask", "50%", "Hundreds of thousands", "Feudal"):
        assert part in said
    assert "2 parsecs from the party" in said and "Ilsa Marrow is wanted on Fenwick" in said
    assert "Tanaka's Fall" in words(cli("worlds", "Tanaka's", "Fall"))


def test_a_world_that_is_in_no_sector_is_known_by_its_name(cli, begun):
    cli("campaign", "at", "Harrow B564746-7")
    assert "The party is here." in words(cli("worlds", "Harrow"))


@pytest.mark.parametrize("uwp", ["X000000-0", "???????-?", "YZZZZZZ-Z", "FS00S6S-1"])
def test_any_uwp_is_described_with_no_campaign(cli, uwp):
    assert json.loads(cli("worlds", uwp, "--format", "json").out)["description"]["Law"]
    assert words(cli("worlds", uwp)) and not lifepath.Campaign().path.exists()


@pytest.mark.parametrize(
    ("law", "bans"),
    [
        (0, "no weapon"),
        (1, "the Body Pistol"),
        (6, "every gun but the Shotgun"),
        (7, "every gun"),
        (8, "every weapon but the Club, Cudgel and Dagger"),
        (9, "every weapon"),
    ],
)
def test_a_law_level_says_what_it_bans(law, bans):
    assert lifepath.describe_world(f"B56474{law}-7")["Law"] == f"Level {law}, which bans {bans}."


def test_what_is_neither_a_file_nor_a_world_is_refused_as_what_it_looks_like(cli):
    assert "No such file" in cli("worlds", "absent.sec").err
    assert "no sector" in cli("worlds", "Fenwick").err and "no sector" in cli("worlds").err


def test_a_skill_is_found_once_for_all_the_systems_that_have_it(cli):
    *_, found = json.loads(cli("rules", "bribery", "--format", "json").out)
    (skill,) = (row for row in found["rows"] if row[2].startswith("A skill."))
    assert skill is found["rows"][0] and "classic" in skill[1] and "cepheus" in skill[1]


@pytest.mark.parametrize(
    ("asked", "cell"),
    [
        ("justice bribery", "law level or less"),
        ("bribery", "law level or less"),
        ("police reaction", "A patdown"),
    ],
)
def test_the_few_tables_that_fit_are_shown_whole(cli, asked, cell):
    assert cell in words(cli("rules", *asked.split()))


def test_a_misspelt_system_is_still_suggested(cli):
    assert "Did you mean classic?" in cli("rules", "clasic").err


@pytest.mark.parametrize(
    ("guess", "meant"),
    [("law odds", "lifepath law trial --odds"), ("campaign save", "lifepath campaign backup")],
)
def test_a_likely_guess_at_a_command_is_told_what_to_type(cli, guess, meant):
    assert meant in cli(*guess.split()).err


def test_a_role_in_place_of_a_name_is_told_who_has_it(cli):
    name = cli("npc", "bartender", "--seed", 1, "--save").out.partition(":")[0]
    assert f"Did you mean {name} (#1)?" in cli("campaign", "show", "bartender").err
