"""Homeworlds that are derived from a UWP, on invented worlds."""

import pickle
import re

import pytest

import lifepath
from lifepath.api.options import rulebook
from lifepath.api.packs import check_packs, new_pack, parse_pack
from lifepath.api.worlds import natives
from lifepath.errors import LifepathError, TableError
from lifepath.worlds.reading import parse_sector
from lifepath.worlds.sector import World

# The article's rows, under no names, and its careers-by-world grid in the same order.
FIVE = {
    "Pysadi": World("", "", "C4766D7-4", "Ag Ni"),
    "Vanejen": World("", "", "C686854-5", "Ri Rs"),
    "Natoko": World("", "", "B582211-8", "Ni Lo", "N"),
    "Patinir": World("", "", "C000632-9", "As Na An"),
    "Aramis": World("", "", "A6B0556-B", "Ni Cp De", "NS"),
}
GRID = {
    "Army": ".xx.x", "Belter": "...xx", "Bureaucrat": "xxxxx", "Diplomat": "xx.xx",
    "Doctor": "xxxxx", "Flyer": "xx..x", "Hunter": "xx...", "Law Enforcer": "xxxxx",
    "Marines": ".xx.x", "Merchant": "x.xxx", "Navy": "..xxx", "Noble": ".x..x", "Other": "xxxxx",
    "Pirate": "...x.", "Rogue": "xx.xx", "Sailor": "xx...", "Scientist": "xx.xx", "Scout": "..x.x",
}  # fmt: skip
SECTOR = """Hex\tName\tUWP\tBases\tRemarks\tAllegiance
0505\tHearth\tC565644-7\t\t\tImDd
0506\tRival\tA565744-B\tK\t\tZhIN
0507\tKeel\tA565744-C\tN\t\tImDd
0509\tLamp\tB333444-9\tS\t\tImDd
0604\tTomb\tX565000-0\tN\t\tImDd
0702\tKeel\tB200544-A\tN\t\tImDd
0801\tFog\t???????-?\t\t\t
3240\tFaraway\tA565744-C\tNS\t\tImDd
2001\tNatoko\tB582211-8\tN\t\tImDd
2040\tNatoko\tC8879AB-9\t\t\tImDd
"""
OCEAN, DESERT, BELT, VACUUM, IRON = "C56A644-7", "C560644-7", "C000644-9", "C500644-9", "C565644-2"


@pytest.fixture
def sector():
    return parse_sector(SECTOR.encode(), "invented.tab")


def lives(world, count=150, **options):
    book = rulebook("aramis", world=world, **options)
    return [book.play(1, index, story=False) for index in range(count)]


def served(people, career):
    return sum(any(each.name == career for each in who.careers) for who in people)


def test_the_articles_five_worlds_are_derived_with_two_misses_in_ninety_cells():
    misses = [
        (name, career)
        for column, (name, world) in enumerate(FIVE.items())
        for career, row in GRID.items()
        if (career in natives(world).careers) != (row[column] == "x")
    ]
    assert len(misses) <= 0.15 * 90
    assert misses == [("Vanejen", "Merchant"), ("Patinir", "Noble")]


def test_the_derivation_names_no_world():
    assert not [name for name in FIVE if name in new_pack("aramis", "traits")]


def test_seas_make_sailors():
    assert served(lives(OCEAN), "Sailor") > 15
    assert served(lives(DESERT), "Sailor") == 0


def test_belts_make_belters():
    assert served(lives(BELT), "Belter") > 5
    assert served(lives(OCEAN), "Belter") == 0


def test_a_childhood_in_vacuum_teaches_vacc_suit():
    assert sum("Vacc Suit" in who.skills for who in lives(VACUUM, terms=0)) > 15
    assert not any("Vacc Suit" in who.skills for who in lives("C565644-9", terms=0))


@pytest.mark.parametrize("policy", ["sensible", "random"])
def test_tech_level_two_teaches_no_computer_to_those_who_stay(policy):
    def programmers(world):
        people = lives(world, 300, policy=policy)
        return sum("Computer" in who.skills for who in people if who.homeworld == world)

    assert programmers(IRON) == 0
    assert programmers("C565644-9") > 15


def test_the_draft_posts_to_the_nearest_inhabited_bases_of_the_worlds_own_flag(sector):
    posts = {}
    for who in lives("Hearth", sector=sector, career="Draft", terms=1):
        if who.homeworld != "Hearth":
            posts.setdefault(who.careers[0].name, set()).add(who.homeworld)
    assert posts["Navy"] == {"Keel 0507", "Keel 0702"}
    assert posts["Scout"] == {"Lamp"}


def test_a_typed_world_is_drafted_to_an_unnamed_base():
    assert {who.homeworld for who in lives(OCEAN, career="Draft")} == {OCEAN, "an offworld base"}


def test_a_native_is_found_by_station_and_replayed_without_the_sector_file(sector):
    who = lifepath.roll("aramis", world="Hearth", sector=sector, want="homeworld=Lamp", seed=1)
    assert any("Lamp" in event.text for event in who.events)
    (opened,) = lifepath.loads(lifepath.render(who, "json"))
    assert lifepath.verify(opened).ok
    book = rulebook("aramis", world="Hearth", sector=sector)
    assert pickle.loads(pickle.dumps(book)).play(1, 3) == book.play(1, 3)


def test_a_printed_world_keeps_its_lives_and_its_namesake_is_derived(sector):
    printed = lifepath.roll("aramis", world="Natoko", seed=5)
    assert lifepath.roll("aramis", world="2001", sector=sector, seed=5) == printed
    namesake = lifepath.roll("aramis", world="2040", sector=sector, seed=5)
    assert namesake.particulars["world tables"] == ["project-made, from C8879AB-9"]
    assert "world tables" not in printed.particulars


def test_the_bio_describes_the_birthworld():
    bio = lifepath.render(lifepath.roll("aramis", world=OCEAN, seed=1), "bio").decode()
    bio = " ".join(bio.split())
    assert "an ocean world" in bio


@pytest.mark.parametrize(
    ("name", "reason"), [("Tomb", "is empty"), ("Fog", "tech level .* unknown")]
)
def test_a_world_with_no_natives_is_explained(sector, name, reason):
    assert natives(sector.find(name)).obstacle
    with pytest.raises(LifepathError, match=reason):
        rulebook("aramis", world=name, sector=sector)


def test_unknown_digits_are_never_read_as_zero():
    zeros, unknown = natives(World("", "", "C000500-9")), natives(World("", "", "C???5??-9"))
    assert {"Belter", "Pirate"} <= set(zeros.careers)
    assert not {"Belter", "Pirate"} & set(unknown.careers)
    assert unknown.about == "a little-known world where thousands live on fusion power"
    who = lifepath.roll("aramis", world="C???5??-9", seed=1)
    assert "taking law level 7" in who.particulars["world tables"][0]


def test_a_subsector_pack_gives_the_childhoods_of_its_derived_worlds(sector):
    pack = parse_pack(new_pack("aramis", sector=sector, subsector="A").encode())
    report = check_packs(pack)
    assert (report.faults, report.warnings) == ([], [])
    born = {who.birthworld for who in lives("", packs=[pack])}
    assert born == {"Hearth", "Rival", "Keel 0507", "Keel 0702", "Lamp"}
    written, derived = (
        lives("Lamp", 30, terms=0, **way) for way in ({"packs": [pack]}, {"sector": sector})
    )
    assert [who.skills for who in written] == [who.skills for who in derived]


def test_pack_check_warns_of_a_skill_that_its_world_cannot_teach(tmp_path):
    path = tmp_path / "low.toml"
    path.write_text(new_pack("Vanejen", new_name="Low").replace('"Swimming"', '"Gravitics"'))
    (warning,) = check_packs(path).warnings
    assert "low.toml, line" in warning and "Gravitics, which Low cannot teach below TL 8" in warning


def test_a_pack_changes_the_derivation():
    pack = parse_pack(
        b'[aramis.traits.Wreckers]\nwhen = [{ hydrographics = "A" }]\npriority = 1\n'
        b'says.land = "a wreckers\' world"\ncareers.pirate = {}\n'
    )
    assert natives(World("", "", OCEAN), [pack]).about.startswith("a wreckers' world")
    assert served(lives(OCEAN, packs=[pack]), "Pirate")
    assert "Pirate" not in natives(World("", "", DESERT), [pack]).careers


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('when = [{ law = "9-2" }]', "is no range"),
        ('when = [{}]\ntrades = ["Pilto"]', "not a skill"),
        ('when = [{}]\nschools = ["Colege"]', "Unknown school"),
    ],
)
def test_a_faulty_trait_is_reported_with_its_line(text, fault):
    pack = parse_pack(f"[aramis.traits.Odd]\n{text}".encode())
    assert fault in check_packs(pack).faults[0]
    with pytest.raises(TableError, match=r"line \d"):
        rulebook("aramis", world=OCEAN, packs=[pack])


def test_a_saved_game_goes_on_without_the_sector_file(sector):
    game = lifepath.play("aramis", world="Hearth", sector=sector, career="Draft", seed=3)
    resumed = lifepath.resume(game.dumps())
    game.finish()
    resumed.finish()
    assert resumed.character() == game.character()
    assert resumed.character().homeworld.startswith(("Keel", "Lamp"))


def _natives(world, count=40, **ask):
    sector = parse_sector(SECTOR.encode(), "reach.tab")
    return list(lifepath.roll_many("aramis", count, seed=1, world=world, sector=sector, **ask))


def test_a_native_goes_on_at_home_or_at_the_station_that_became_home():
    lives = _natives("Hearth", terms=1, career="Draft") + _natives(IRON, terms=1, career="Draft")
    homes = {each.homeworld: each for each in lives}
    assert {"Hearth", "an offworld base"} < homes.keys() and any("Keel" in each for each in homes)
    for home, past in homes.items():
        later = lifepath.roll("aramis", seed=2, past=past, answers={"volunteer": "no"}, terms=0)
        assert later.homeworld.split()[0] == home.split()[0]
        assert lifepath.verify(later).status == "verified"


@pytest.mark.parametrize("system", ["aramis", "classic"])
def test_an_underworld_chapter_is_under_the_law_of_the_stored_homeworld(system):
    past = lifepath.roll(system, seed=1, world="Strict C56569C-7", terms=0)
    later = lifepath.roll("underworld", seed=1, past=past)
    assert later.chapters[-1].record["options"]["world"] == "Strict C56569C-7"
    assert (later.homeworld, later.birthworld) == (past.homeworld, past.birthworld)


def test_a_search_of_a_sector_knows_a_career_that_only_one_world_has():
    rows = [f"01{n:02}\tW{n}\tC565644-{2 if n == 9 else 7}\t\t\t" for n in range(1, 10)]
    sector = parse_sector("\n".join([SECTOR.splitlines()[0], *rows]).encode(), "reach.tab")
    for ask in ({"want": "career=Barbarian"}, {"career": "Barbarian"}):
        found = lifepath.roll("aramis", seed=1, world="random", sector=sector, **ask)
        assert (found.birthworld or found.homeworld) == "W9"


def test_every_bio_describes_the_birthworld_and_an_iron_age_one_has_no_machines():
    from lifepath.rendering.bio.prose import bio

    for text in map(bio, _natives(IRON, 150, answers={"volunteer": "no"}, want="drafted=0")):
        assert re.search(r"on \S+, an? [\w ]*world", text)
        assert not re.search(r" lift with|stalled lift| car\.| trams?\b", text)


def test_one_met_in_the_job_has_no_skill_beyond_the_world_unless_it_was_wanted():
    ask = {"seed": 1, "world": IRON, "serving": True}
    people = list(lifepath.roll_many("underworld", 60, **ask))
    assert any(each.amendments for each in people)
    assert not any("Computer" in each.skills for each in people)
    assert "Computer" in lifepath.roll("underworld", want="Computer-1", **ask).skills
