import re
import tomllib
import zipfile
from pathlib import Path

import pytest
from msgspec.structs import replace

import lifepath
from lifepath.api.campaign import Campaign
from lifepath.errors import LifepathError
from lifepath.justice.load import Laws
from lifepath.rendering.people.causes import causes, circles
from lifepath.rendering.people.making import people_of
from lifepath.roles.contacts import part_for
from lifepath.roles.making import Maker
from lifepath.rule_systems import SYSTEMS as SYSTEM_NAMES
from lifepath.rule_systems.system import every_system
from lifepath.tables.loader import loader_for

OLIGARCHY = "Harrow B564736-7"
SYSTEMS = Path(lifepath.__file__).parent / "rule_systems"


def rolled_words():
    """Every patron and enemy that a table of any system names."""
    found = set()

    def walk(key, value):
        if isinstance(value, dict):
            for inner, each in value.items():
                walk(inner, each)
        elif isinstance(value, list):
            for each in value:
                walk(key, each)
        elif key in ("patrons", "enemies", "patron", "enemy") and isinstance(value, str):
            found.add(value)

    for path in SYSTEMS.rglob("*.toml"):
        if path.name != "words.toml":
            walk("", tomllib.loads(path.read_text(encoding="utf-8")))
    return found


def knowing(table, *enemies, age=34):
    (sheet,) = lifepath.read_characters(f"Ilsa Marrow 777777 Age {age} Cr500").characters
    return table.campaign.add(replace(sheet, particulars={"enemy": list(enemies)}))[0].id


def test_every_contact_of_a_table_names_a_role():
    words, maker = rolled_words(), Maker()
    assert len(words) >= 26
    assert not [
        w for w in (*words, *loader_for([]).load(Laws).book.patrons) if not part_for(w, maker)
    ]


def test_every_project_made_person_names_a_role():
    maker, every = (
        Maker(),
        [c for s in every_system() for cs in causes(s.books).values() for c in cs],
    )
    words = {word for cause in every if isinstance(cause.who, list) for word in cause.who}
    for circle in circles().values():
        words.update(circle.senior, circle.peer, circle.opponent, circle.outsider)
    assert len(words) > 80 and not [each for each in words if not part_for(each, maker)]


@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_anyone_newly_made_has_people_to_cast_with_their_own_reasons(campaign, system):
    campaign.add(sheet := lifepath.roll(system, seed=24))
    people, done = people_of(sheet), campaign.cast(1)
    assert people and not done.unmatched
    for known, link in zip(people, done.links, strict=True):
        assert (link.kind, link.words) == (known.kind, known.words)
        assert link.why == known.why or not known.project_made
        assert link.one.age - (sheet.age - known.age) >= 18
    assert all(each.person for each in campaign.contacts(1)) and not campaign.cast(1).links


def test_a_project_made_patron_speaks_in_court_only_once_cast(campaign):
    lives = lifepath.roll_many(seed=24, count=20)
    campaign.add(next(life for life in lives if people_of(life)[0].kind == "patron"))
    assert spoken(campaign) == []
    campaign.cast(1)
    assert [ruling for _, ruling in spoken(campaign)] == ["justice/linked-patrons"]


def test_a_contact_is_a_living_person_in_the_role_who_verifies(table, campaign):
    (link,) = campaign.cast(knowing(table, "a casino owner")).links
    person = campaign.character(link.one.id)
    assert (person.alive, person.role) == (True, "Casino owner")
    assert person.cash >= 500_000
    assert lifepath.verify(person).ok


@pytest.mark.parametrize("age", [22, 38, 70])
def test_contacts_fit_their_words(table, campaign, age):
    words = "a former partner", "a minor noble", "a dead suspect's sister"
    done = campaign.cast(knowing(table, *words, age=age))
    partner, noble, sister = campaign.characters(link.one.id for link in done.links)
    assert abs(partner.age - age) <= 2
    assert noble.characteristics["SOC"] in (11, 12)
    assert sister.gender == "female"
    assert lifepath.verify(partner).ok


def test_a_grudge_is_dated_in_the_year_that_the_life_gave_it(campaign):
    sheet = lifepath.roll("underworld", seed=2, want=["enemy", "age>30"])
    campaign.add(sheet)
    link = next(each for each in campaign.cast(1).links if each.kind == "enemy")
    (then,) = [event.age for event in sheet.events if event.what == link.words]
    assert int(link.date[4:]) == 1105 - (sheet.age - then)
    assert link.one.age - (sheet.age - then) >= 18


def test_casting_is_repeatable_once_only_and_one_action(table, campaign):
    who = knowing(table, "a smuggler", "a smuggler", "someone dangerous")
    first = [link.one.name for link in campaign.cast(who).links]
    assert len(set(first)) == 3
    campaign.unlink(2, "", who)
    assert (campaign.cast(who).links, campaign.roster().total) == ([], 4)
    campaign.undo()
    campaign.undo()
    assert (campaign.roster().total, campaign.links()) == (1, [])
    assert [link.one.name for link in campaign.cast(who).links] == first
    campaign.remove(first[2])
    (other,) = campaign.cast(who, seed=5).links
    assert other.one.name != first[2]


def test_typed_words_are_matched_or_reported(table, campaign):
    bo = table.type("Bo Ng 777777")
    words = "Lady Oon", "a corrupt judge", "Bo Ng", "Mr Finch", "the judge's aunt"
    done = campaign.cast(who := knowing(table, *words))
    lady, judge, known = (link.one for link in done.links)
    assert (lady.name, campaign.character(lady.id).gender) == ("Oon", "female")
    assert (campaign.character(judge.id).role, known.id) == ("Judge", bo)
    assert [each.words for each in done.unmatched] == list(words[3:])
    with pytest.raises(LifepathError, match="nearest known: “banker”"):
        campaign.cast(who, like={"Mr Finch": "a bnkr"})
    assert campaign.cast(who, like={"mr finch": "banker"}).links[0].one.name == "Mr Finch"


def test_links_follow_a_rename_and_go_and_return_with_a_member(table, campaign):
    table.type("Al Ash 777777"), table.type("Bo Ng 777777")
    campaign.link("bo", "client of", "al")
    campaign.link("al", "Friend", "bo")
    campaign.link("bo", "friend", "al", why="School.", date="010-1090")
    campaign.group("Crew", "al")
    campaign.rename("al", "Cy Ash")
    held = ["Cy Ash (#1) is a patron of Bo Ng (#2)", "Cy Ash (#1) is a friend of Bo Ng (#2)"]
    assert list(map(str, campaign.links())) == held
    assert (campaign.links()[1].date, campaign.links()[1].why) == ("010-1090", "School.")
    campaign.remove("Crew")
    assert (campaign.links(), campaign.groups()) == ([], [])
    campaign.undo()
    assert (list(map(str, campaign.links())), campaign.group("crew").members) == (held, [1])
    heir = campaign.replace(1, lifepath.roll(seed=1)).id
    assert (campaign.links()[0].one.id, campaign.group("crew").members) == (heir, [heir])
    with pytest.raises(LifepathError, match="joins two people"):
        campaign.link(2, "friend", "bo")


def test_a_group_stands_for_its_members_but_never_for_a_namesake(table, campaign):
    table.type("Al Ash 777777"), table.type("Bo Ng 777777")
    campaign.group("Crew", [2, 1])
    assert [each.name for each in campaign.characters(["crew"])] == ["Bo Ng", "Al Ash"]
    assert len(campaign.trial(OLIGARCHY, "Crew", crime="disorder", seed=1)[0].cases) == 2
    for wrong, message in (("Bo Ng", "is a character"), ("12", "A number")):
        with pytest.raises(LifepathError, match=message):
            campaign.group(wrong, 1)
    with pytest.raises(LifepathError, match="is a group"):
        campaign.member("Crew")
    table.type("Name: Crew 777777")
    with pytest.raises(LifepathError, match="@Crew"):
        campaign.remove("Crew")
    campaign.ungroup("Crew", 2)
    assert [member.id for member in campaign.people.members("@Crew")] == [1]


def spoken(campaign, **ask):
    spec, _ = campaign.law_spec("trial", OLIGARCHY, 1, crime="arson", **ask)
    events = lifepath.law.run(spec, 1).events
    return [(e.amount or 0, e.ruling) for e in events if e.step == "patron"]


@pytest.mark.parametrize(
    ("patron", "dm"),
    [("Bo 777773", 0), ("Bo 777779", 3), ("Bo 77777E", 5), ("Navy Commander Bo 777775", 3)],
)
def test_a_linked_patron_speaks_with_their_own_standing(table, campaign, patron, dm):
    table.type("Ilsa Marrow 777777"), table.type(patron)
    campaign.link(2, "patron", 1)
    assert spoken(campaign) == spoken(campaign, patron="Bo") == [(dm, "justice/linked-patrons")]
    assert spoken(campaign, patron="none") == []
    campaign.amend(2, fate="dead")
    assert spoken(campaign) == []


def test_a_cast_patron_replaces_the_words_in_court(table, campaign):
    table.type("Ilsa Marrow 777777\nPatrons: a minor noble")
    campaign.cast(1)
    campaign.link(table.type("Bo Ng 777771"), "friend", 1)
    campaign.amend(2, characteristics={"SOC": 7})
    ((dm, ruling),) = spoken(campaign, patron="a minor noble")
    assert (dm < 5, ruling) == (True, "justice/linked-patrons")


def test_every_link_of_a_vault_resolves(cli, tmp_path):
    campaign, sheet = Campaign(tmp_path / "c.sqlite"), lifepath.roll(seed=1)
    names = ["Bo Ng", "bo ng", "Bo Ng (2)", "../a|b]] [[c#d^e", "CON", "???", "!!!", "Zoë", "ZOË"]
    campaign.add([replace(sheet, name=name, notes="A secret.") for name in names])
    for number in range(2, len(names) + 1):
        campaign.link(number, "[[owes]]", 1, why="See [[Nowhere]].")
    campaign.group("The [[Crew]]", [1, 4])
    cli(
        "campaign",
        "export",
        "--format",
        "md",
        "-o",
        tmp_path / "v.zip",
        "--campaign",
        campaign.path,
    )
    with zipfile.ZipFile(tmp_path / "v.zip") as archive:
        notes = {name: archive.read(name).decode() for name in archive.namelist()}
    assert len({name.casefold() for name in notes}) == len(names) + 1
    assert not re.search(r"[/\\|#^\[\]?]|^CON\.", "\n".join(notes), re.MULTILINE)
    text = "".join(notes.values())
    assert {f"{title}.md" for title in re.findall(r"\[\[(.*?)\]\]", text)} == notes.keys()
    assert "secret" not in text
    assert b"[[" not in campaign.vault(2)["bo ng (2).md"]
