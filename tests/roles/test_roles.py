"""The catalogue, plain words, and the people that they give."""

import json
import re

import pytest

import lifepath
from lifepath.errors import LifepathError, TableError
from lifepath.roles.making import Maker
from lifepath.rule_systems.common.vocabulary import Vocabulary

MAKER = Maker()
ROLES = MAKER.book.roles
HIGH, STONE_AGE, ROCK = "Hub A788899-C", "Eden X766600-0", "Rock E100200-8"
# The people of Cepheus's random and patron encounter tables, as it words them.
CEPHEUS = """Adventurers, Alien Starship Crew, Ambushing Brigands, Bandits, Beggars, Belters,
Drunken Crew, Fugitives, Government Officials, Guards, Hunters and Guides, Law Enforcers on Patrol,
Local Performers, Merchants, Military Personnel on Leave, Noble with Retinue, Peasants,
Political Dissident, Potential Patron, Public Demonstration, Religious Pilgrims, Reporters,
Researchers, Riotous Mob, Security Troops, Soldiers on Patrol, Street Vendors, Technicians, Thugs,
Tourists, Traders, Vigilantes, Workers, Agent, Athlete, Barbarian, Broker, Bureaucrat, Celebrity,
Colonist, Con Artist, Corporate Executive, Courier, Diplomat, Drifter, Educator, Entertainer,
Financier, Hijacker, Marine, Mercenary, Navy, Physician, Pirate, Politician, Rogue, Scientist,
Scout, Smuggler, System Defense Officer, Terrorist"""


def test_every_role_has_words_of_its_own():
    assert len(ROLES) >= 150
    said = []
    for role in ROLES.values():
        assert (len(role.now), len(role.route), len(role.tales)) >= (3, 2, 3)
        said += [*role.now, *role.route, *role.tales, *role.motives, *role.sways]
    assert len(said) == len(set(said))
    assert not [each for each in said if re.search(r"(?<!\{)\b(he|him|his)\b", each)]


def test_every_word_for_a_role_is_read_as_that_role():
    for name, role in ROLES.items():
        for words in (name, *role.like):
            assert MAKER.read(words).roles == [name], words


def test_the_people_of_the_encounter_tables_are_known():
    for words in CEPHEUS.split(","):
        assert "no role is named" not in str(MAKER.read(words)), words


@pytest.mark.parametrize(
    ("words", "role", "qualities"),
    [
        ("old bent customs officer", "customs officer", ["old", "corrupt"]),
        ("a bent-backed farmer", "farmer", ["stooped"]),
        ("not corrupt cop", "police officer", ["honest"]),
        ("a judge who is not very honest", "judge", ["corrupt"]),
        ("ex-marine", "marine", ["retired"]),
        ("ex-con", "ex-convict", []),
        ("veteran", "veteran", []),
        ("veteran pilot", "pilot", ["seasoned"]),
        ("noble doctor", "doctor", ["titled"]),
        ("doctor, drunk", "doctor", ["drunken"]),
        ("drunk noble", "noble", ["drunken"]),
        ("Barmaids", "bartender", ["female"]),
        ("drug baron", "crime boss", []),
        ("a noble's bodyguard", "bodyguard", []),
        ("bodyguard of a noble", "bodyguard", []),
        ("ex-marine bartender", "bartender", []),
    ],
)
def test_words_are_read_as_people_mean_them(words, role, qualities):
    asked = MAKER.read(words)
    assert (asked.roles, asked.qualities) == ([role], qualities)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("cstm", "Unknown word “cstm”. The nearest known: .*“customs”"),
        ("young old cook", "does not go with young"),
        ("not a cop", "Not cop"),
        ("12 year old thief", "An age runs from 18"),
        ("servant robot", "A robot has no life path"),
        ("", "Say whom you want"),
    ],
)
def test_what_cannot_be_read_is_refused(words, complaint):
    with pytest.raises(LifepathError, match=complaint):
        lifepath.npc(words)


def test_every_quality_that_is_asked_for_is_on_the_sheet():
    who = lifepath.npc("rich strong Vargr woman, 61 years old, a cook with Pilot-2", seed=1)
    assert (who.role, who.gender, who.age, who.people) == ("Cook", "female", 61, "Vargr")
    assert who.cash >= 500_000
    assert who.characteristics["STR"] >= 10
    assert who.skills["Pilot"] >= 2
    assert lifepath.verify(who).ok


def test_a_closing_clause_that_is_not_understood_is_named_and_kept_as_a_note():
    crowd = lifepath.npcs("old cook who hates the cats", seed=1)
    assert crowd.characters[0].notes == "who hates the cats"
    assert "Unknown words “hates”, “cats”" in crowd.remarks[0]


def test_competence_moves_the_roles_skill():
    green, usual, expert = (
        lifepath.npc(f"{word} lawyer", seed=1).skills["Legal"] for word in ("inept", "", "expert")
    )
    assert (green, usual, expert) == (0, 3, 5)


def test_someone_retired_no_longer_does_the_work():
    who = lifepath.npc("retired judge", seed=1)
    assert who.role == "Former judge"
    assert not set(who.work.now) & set(ROLES["judge"].now)
    assert all("a judge" in each for each in who.work.now)


@pytest.mark.parametrize("world", [HIGH, STONE_AGE, ROCK])
def test_every_role_is_found_on_a_world_or_says_why_not(world):
    weapons, refusals = MAKER.loader.load(Vocabulary).weapons, []
    for seed, (name, role) in enumerate(ROLES.items()):
        try:
            who = lifepath.npc(name, world=world, seed=seed)
        except LifepathError as error:
            refusals.append(str(error))
            continue
        assert (who.alive, who.work.name) == (True, name)
        assert role.ages[0] <= who.age <= role.ages[1], name
        assert not who.title or role.standing[1] > 10, name
        assert len(lifepath.render(who, "glance").splitlines()) == 8
        assert "{" not in lifepath.bio(who)
        assert lifepath.verify(who).ok, name
        if who.homeworld and world == STONE_AGE:
            assert not any(weapons[each].gun for each in who.skills if each in weapons), name
    assert all(f"is to be found on {world}: " in each for each in refusals)
    assert bool(refusals) == (world != HIGH)


def test_a_batch_shares_no_motive_sway_or_tale():
    people = lifepath.npcs("five thugs", seed=1).characters
    assert len(people) == 5
    assert all(lifepath.verify(each).ok for each in people)
    for part in (lambda c: c.face.motive, lambda c: c.work.sway, lambda c: c.work.tales):
        assert len(set(map(part, people))) == 5


def test_the_players_glance_has_no_want_or_sway():
    who = lifepath.npc("corrupt spy", seed=1)
    shown = lifepath.render(lifepath.for_players(who), "glance").decode()
    assert len(shown.splitlines()) == 6
    assert not re.search("Wants|Swayed|corrupt|Spy", shown)


def test_a_pack_adds_a_role():
    text = """[roles.roles."rat catcher"]\nlike = ["ratter"]\nskills = ["Hunting-2"]
    now = ["{he} catch{es} rats"]\nroute = ["{he} was bitten"]"""
    who = lifepath.npc("old ratter", packs=[lifepath.parse_pack(text, "rats")], seed=1)
    assert (who.role, who.skills["Hunting"]) == ("Rat catcher", 2)
    with pytest.raises(TableError, match="Did you mean Hunting"):
        lifepath.npc("cook", packs=[lifepath.parse_pack(text.replace("Hunting", "Huntng"), "r")])


def test_a_party_file_may_name_a_role():
    (who,) = lifepath.party(b'[[role]]\nrole = "old judge"', seed=1).characters
    assert (who.role, who.work.name, who.age >= 60) == ("Old judge", "judge", True)


def test_the_command_uses_the_partys_world_and_saves(cli, tmp_path):
    campaign = lifepath.Campaign(tmp_path / "c.sqlite")
    campaign.set_location(HIGH)
    done = cli("npc", "bent", "cop", "--save", "--format=json", "--campaign", campaign.path)
    (who,) = json.loads(done.out)
    assert (who["role"], who["homeworld"]) == ("Police officer", HIGH)
    assert "“bent” as corrupt" in done.err
    assert campaign.character(1).name == who["name"]


def test_someone_older_than_the_aging_throws_allow_is_still_found():
    assert lifepath.npc("judge aged 99", seed=1).age == 99


COVERT = ["spy", "assassin", "informant", "con artist", "undercover officer", "deserter", "psion"]


@pytest.mark.parametrize("role", COVERT)
def test_a_players_copy_does_not_tell_of_covert_work(role):
    person = lifepath.npc(role, seed=5)
    assert role in lifepath.bio(person)
    for form in ("json", "md", "glance"):
        assert role.encode() not in lifepath.render(person, form, for_players=True).lower()


def test_a_players_copy_shows_only_the_weapon_of_a_covert_kit():
    spy = lifepath.npc("spy", seed=3)
    assert spy.particulars["kit"] == ["Body Pistol, two sets of papers, cipher book"]
    copy = lifepath.for_players(spy)
    assert copy.particulars["kit"] == ["Body Pistol"]
    assert lifepath.for_players(copy) == copy
    for form in ("json", "text", "md", "glance", "foundry", "csv"):
        assert b"cipher" not in lifepath.render(spy, form, for_players=True)
    assert b"cipher" in lifepath.render(spy, "glance")


def test_no_covert_role_leaves_its_own_things_in_a_players_copy():
    circles = MAKER.book.circles
    covert = [name for name, role in ROLES.items() if role.covert or circles[role.circle].covert]
    assert len(covert) > 30
    for name in covert:
        copy = lifepath.for_players(lifepath.npc(name, seed=2))
        shown = {*copy.particulars.get("kit", ()), *copy.extra.get("kit", ())}
        assert shown <= set(MAKER.loader.load(Vocabulary).weapons), name


@pytest.mark.parametrize(("role", "hidden"), [("thief", True), ("police officer", False)])
def test_the_history_in_a_players_copy_names_a_duty_kit_only_for_open_work(role, hidden):
    people = [lifepath.npc(role, seed=seed) for seed in range(6)]
    issued = [(p, each.what) for p in people for each in p.events if each.outcome == "kit"]
    assert issued
    for person, kit in issued:
        for form in ("json", "md", "history"):
            own, copy = (
                " ".join(lifepath.render(person, form, for_players=each).decode().split())
                for each in (False, True)
            )
            assert kit in own and (kit not in copy) == hidden


def test_a_players_copy_tells_of_an_open_trade():
    assert "bartender" in lifepath.bio(lifepath.for_players(lifepath.npc("bartender", seed=5)))


def test_a_misspelt_option_gives_no_copy_at_all(tmp_path):
    with pytest.raises(LifepathError, match=r"no option 'for_player'.*for_players"):
        lifepath.save(lifepath.npc("spy", seed=5), tmp_path / "spy.md", for_player=True)
    assert not list(tmp_path.iterdir())


def test_a_campaign_takes_back_what_the_library_gives(tmp_path):
    campaign = lifepath.Campaign(tmp_path / "campaign.sqlite")
    added = campaign.add(lifepath.npcs("three thugs", seed=1))
    campaign.set_party(added[:2])
    assert campaign.players() == added[:2]
    assert campaign.character(added[2]).name == added[2].name
