"""`lifepath pack new` and `lifepath pack check`."""

import json
import tomllib

import msgspec
import pytest

from lifepath.api.options import rulebook
from lifepath.api.packs import check_packs, copyable, new_pack, parse_pack
from lifepath.books import BOOKS
from lifepath.rule_systems import SYSTEMS
from lifepath.tables.books import built_in_sections
from lifepath.tables.loader import Loader
from lifepath.tables.packs import pack_of


@pytest.mark.parametrize("book", BOOKS)
def test_every_copy_holds_just_what_was_asked_for(book):
    original = built_in_sections(BOOKS[book])
    assert tomllib.loads(new_pack(book)) == {"format": 1, book: original}
    for section, names in copyable()[book].items():
        assert tomllib.loads(new_pack(book, section))[book] == {section: original[section]}
        for name in names[:: max(len(names) // 6, 1)]:
            copied = tomllib.loads(new_pack(book, section, name))[book]
            assert copied == {section: {name: original[section][name]}}


@pytest.mark.parametrize("book", BOOKS)
def test_a_copy_of_a_whole_book_passes_and_changes_nothing(book):
    pack = parse_pack(new_pack(book).encode())
    assert check_packs(pack).faults == []
    assert Loader([pack]).read(book, BOOKS[book].schema) == Loader().read(book, BOOKS[book].schema)
    system = book if book in SYSTEMS else "classic"
    plain, packed = rulebook(system), rulebook(system, packs=[pack])
    for index in range(10):
        same = msgspec.structs.replace(packed.play(1, index), record=None)
        assert same == msgspec.structs.replace(plain.play(1, index), record=None)


@pytest.mark.parametrize("book", BOOKS)
def test_a_whole_book_reads_the_same_in_capitals(book):
    def shouted(value):
        if isinstance(value, dict):
            return {key.upper(): shouted(each) for key, each in value.items()}
        if isinstance(value, list):
            return [shouted(each) for each in value]
        return value.upper() if isinstance(value, str) else value

    pack = pack_of(BOOKS, "loud.toml", shouted({book: built_in_sections(BOOKS[book])}))
    assert Loader([pack]).read(book, BOOKS[book].schema) == Loader().read(book, BOOKS[book].schema)


@pytest.mark.parametrize(
    ("system", "name"),
    [("classic", "Army"), ("underworld", "Police"), ("t20", "Army")],
)
def test_a_renamed_career_is_added_and_can_be_played(system, name):
    text = new_pack(system, name, new_name='Zoë\'s "Own" Corps')
    packed = rulebook(system, career='zoë\'s "own" corps', packs=[parse_pack(text.encode())])
    served = {line.name for index in range(60) for line in packed.play(1, index).careers}
    assert 'Zoë\'s "Own" Corps' in served
    assert packed.generator.careers().keys() > rulebook(system).generator.careers().keys()


@pytest.mark.parametrize(
    ("system", "name", "field", "attribute"),
    [("t20", "Vargr", "race", "race"), ("aramis", "Pysadi", "world", "birthworld")],
)
def test_a_renamed_race_or_world_is_added_and_tried(system, name, field, attribute):
    pack = parse_pack(new_pack(name, new_name="Zed").encode())
    assert (system, "Zed") in {(each.system, each.subject) for each in check_packs(pack).trials}
    character = rulebook(system, packs=[pack], **{field: "zed"}).play(1, 0)
    assert getattr(character, attribute) == "Zed"


def test_a_copy_leaves_the_originals_other_names_alone():
    pack = parse_pack(new_pack("navy", new_name="Fleet").encode())
    assert rulebook(packs=[pack]).generator.careers()["Naval"].name == "Navy"
    for what in (("vocabulary", "skills", "Admin"), ("vocabulary", "benefits", "Middle Passage")):
        assert check_packs(("a", new_pack(*what, new_name="Other Thing").encode())).faults == []


def test_new_then_check_then_use(cli, tmp_path):
    path = tmp_path / "fleet.toml"
    assert cli("pack", "new", "NAVY", "--as", "Deep Fleet", "-o", path).status == 0
    run = cli("pack", "check", path)
    assert run.status == 0
    assert "Adds to classic.careers: Deep Fleet." in run.out and "asking for Deep Fleet" in run.out
    rolled = cli("roll", "--pack", path, "--want", "career=Deep Fleet", "--format", "json")
    assert json.loads(rolled.out)["careers"][0]["name"] == "Deep Fleet"
    written = path.read_text()
    assert cli("pack", "new", "Army", "-o", path).status == 2 and path.read_text() == written


def test_a_new_crime_is_checked_and_can_be_tried(cli, tmp_path):
    path = tmp_path / "treason.toml"
    cli("pack", "new", "justice", "crimes", "murder", "--as", "treason", "-o", path)
    assert "justice: 200 encounters and trials" in cli("pack", "check", path).out
    run = cli("law", "trial", "--world", "C777777-9", "--crime", "treason", "--pack", path)
    assert run.status == 0


def test_a_faulty_pack_exits_2_with_its_faults(cli, tmp_path):
    (path := tmp_path / "bad.toml").write_text('[classic]\ndraft = "Navy"\npensions = 3')
    run = cli("pack", "check", path, "--format", "json")
    assert run.status == 2 and "Found 2 faults." in run.err
    assert len(json.loads(run.out)["faults"]) == 2


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["Nvay"], "Did you mean Navy?"),
        (["Navy", "--as", "army"], "already"),
        (["Navy", "--as", "A, B"], "no commas"),
        (["IRRC", "--as", "Mine"], "takes only these names: IRRC"),
        (["classic", "--as", "Mine"], "one named entry"),
        (["vocabulary", "Blade"], "vocabulary skills Blade; vocabulary benefits Blade"),
    ],
)
def test_what_cannot_be_copied_is_explained(cli, args, said):
    run = cli("pack", "new", *args)
    assert (run.status, run.out) == (2, "") and said in run.err
