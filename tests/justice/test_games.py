"""Playing, replaying and applying results; house rules; and bad input."""

import random

import msgspec
import pytest

from lifepath.api import law
from lifepath.api.law import Person
from lifepath.api.rolling import roll
from lifepath.api.saved import verify
from lifepath.books import BOOKS
from lifepath.characters.amendments import taken_back
from lifepath.engine.data.record import Input
from lifepath.engine.phrases import phrase_key
from lifepath.errors import LifepathError, ReplayError, TableError
from lifepath.justice.rulebook import LawRulebook
from lifepath.tables.words import words_of

GOVERNMENTS = "0123456789ABCDEF"


def any_spec(chance):
    """An encounter or a trial, with its circumstances drawn at random."""
    pick = chance.choice
    party = [
        Person(
            name=f"Number {place}",
            soc=chance.randint(0, 15),
            admin=pick([None, 2, 4]),
            bribery=pick([None, 0, 2]),
            forgery=pick([None, 1]),
            cash=pick([None, 0, 150, 9000, 10**7]),
            patrons=pick([(), ("a judge", "Noble")]),
            weapons=pick([(), ("Rifle",), ("Sword", "Body Pistol")]),
            local=pick([False] * 5 + [True]),
        )
        for place in range(pick([1, 1, 2]))
    ]
    world = f"A7777{pick(GOVERNMENTS)}{pick('0369C')}-{pick('0149')}"
    ask = {"weeks": 12, "rules": {"release": pick(["lasting", "weekly"])}}
    ask["judge_skills"] = pick([False, False, True])
    if pick([True, False]):
        return law.trial_spec(world, pick(list(law.laws().crimes)), party, **ask)
    for flag in ("wanted", "released", "guns", "wounded", "met_at_random"):
        ask[flag] = pick([None] * 4 + [True])
    ask["contraband"] = pick([None, None, "hidden", "shown"])
    return law.encounter_spec(world, party, run_on=True, **ask)


def test_any_answers_give_a_worded_result_that_replays():
    chance, asked, told = random.Random(1), set(), set()
    words = words_of(BOOKS["justice"])
    for seed in range(2500):
        spec = any_spec(chance)
        docket = LawRulebook(spec)
        docket.generator.life.random_player = True
        result = docket.run(seed)
        menus = docket.generator.menus()
        for given in result.record.inputs:
            if isinstance(given.value, str):
                assert given.value in [option.name for option in menus[given.name]]
                asked.add(given.name)
        assert all(docket.narrator.phrases_for(event) for event in result.events)
        told |= {phrase_key(event) for event in result.events}
        for person, effects in zip(spec.party, result.effects, strict=True):
            assert person.cash is None or effects.paid <= person.cash
        if seed % 10 == 0:
            stored = msgspec.json.decode(msgspec.json.encode(result), type=law.LawResult)
            assert law.replay(stored.record) == stored == result
    assert asked == set(menus) == set(words.questions)
    cited = {key for ruling in words.rulings.values() for key in ruling.events}
    rare = {"detention.unresolved", "local_state.again", "prospects.hopeless"}
    assert cited - told <= rare | {"patron.linked"}  # only a campaign has linked patrons


def test_a_game_with_the_suggested_answers_is_the_automatic_result():
    chance = random.Random(2)
    for seed in range(60):
        spec = any_spec(chance)
        playing = law.LawGame(spec, seed)
        while question := playing.game.question:
            assert not playing.result().finished
            playing.game.answer(question.options[question.suggested].name)
            playing = law.LawGame(spec, seed, playing.result().record.inputs)
        played, automatic = playing.result(), law.run(spec, seed)
        assert (played.events, played.cases) == (automatic.events, automatic.cases)
        assert (played.effects, played.standing) == (automatic.effects, automatic.standing)


def test_undo_takes_back_a_fee_and_own_dice_are_counted(sheet):
    spec = law.trial_spec("A777746-7", "disorder", evidence=0, cash=100_000)
    playing = law.LawGame(spec, 1, own_dice=True)
    playing.game.answer("+1")
    assert playing.result().effects[0].paid == 100_000
    with pytest.raises(LifepathError, match="not over"):
        law.apply(sheet(), playing.result(), 0, "001-1105")
    playing.game.undo()
    playing.game.answer("none")
    playing.game.enter_dice([11])
    result = playing.result()
    assert (result.cases[0].verdict, result.effects[0].paid) == ("exonerated", 0)
    assert (result.record.undos, result.record.typed_dice) == (1, 1)


def test_replay_notices_a_changed_die_and_a_short_record():
    record = law.trial("A777746-7", "murder", seed=5).record
    dice = record.inputs[-1]
    forged = Input(dice.name, (dice.value[0] % 6 + 1, *dice.value[1:]))
    for inputs in ([*record.inputs[:-1], forged], record.inputs[:-1], [*record.inputs, dice]):
        with pytest.raises(ReplayError):
            law.replay(msgspec.structs.replace(record, inputs=inputs))


def test_a_court_case_is_an_amendment_that_leaves_the_life_intact():
    born = roll("classic", seed=11)
    result = law.trial("A777716-7", "mass-murder", [Person(name="Another"), born], seed=1)
    fined = law.apply(born, result, 1, "001-1105")
    (amendment,) = fined.amendments
    assert (fined.cash, fined.facts["convictions"]) == (0, 1)
    assert fined.debt == result.cases[1].sentence.fine - born.cash
    assert born.name in amendment.text
    assert {event.career for event in amendment.events} == {born.name}
    assert taken_back(fined) == born
    assert verify(fined).ok


def test_a_quiet_outing_leaves_no_amendment(outing, sheet):
    ada = sheet()
    assert law.apply(ada, outing({"law": [2]}, party=ada).result, 0, "001-1105") is ada


def test_the_patrol_is_rolled_police_with_the_worlds_kit(outing):
    rolls = {"law": [8], "patrol": [2], "backup": [3]}
    result = outing(rolls, {"resist": ["resist"]}, wanted=True).result
    officers = law.patrol(result)
    assert len({each.index for each in officers}) == 5
    assert all(each.alive and each.careers[-1].name == "Police" for each in officers)
    assert {each.particulars["kit"][0] for each in officers} == {"Auto Pistol, Cloth"}
    assert law.patrol(result) == officers
    assert {(each.careers[0].rank, each.title) for each in officers[1:]} == {(1, "")}
    assert law.patrol(outing({"law": [2]}).result) == []


@pytest.mark.parametrize(
    ("tech", "weapons"),
    [
        (0, {"Club"}),
        (1, {"Pike"}),
        (2, {"Halberd"}),
        (4, {"Club", "Revolver"}),
        (9, {"Auto Pistol"}),
    ],
)
def test_a_patrol_is_serving_and_trained_in_what_it_carries(outing, tech, weapons):
    for officer in law.patrol(outing({"law": [4]}, tech=tech).result):
        assert (officer.careers[-1].ended, officer.role) == ("serving", "Patrol officer")
        assert all(officer.skills[each] >= 1 for each in weapons)
        assert ("Auto Pistol" in officer.skills) == (tech >= 5)


def test_dead_characters_are_refused(sheet):
    with pytest.raises(LifepathError, match="dead"):
        law.encounter("A777746-7", sheet(alive=False, fate="dead"))


@pytest.mark.parametrize(
    ("ask", "field", "message"),
    [
        ({"crime": "murdr"}, "crime", "Did you mean murder"),
        ({"crime": ""}, "crime", "needs a charge"),
        ({"patron": "Nobel"}, "patron", "Did you mean Noble"),
        ({"lawyer": 200}, "lawyer", "cheapest"),
        ({"lawyer": 100_000, "cash": 5}, "lawyer", "cannot pay"),
        ({"priors": -1}, "priors", "0 to 10,000"),
        ({"situation": 3}, "situation", "-2 to 2"),
        ({"soc": "high"}, "soc", "not a SOC"),
        ({"government": "G"}, "government", "no procedure"),
        ({"answers": {"monastry": "yes"}}, "answers", "monastery"),
        ({"rules": {"release": "never"}}, "rules", "lasting"),
        ({"party": [Person()] * 51}, "character", "at most 50"),
    ],
)
def test_bad_input_names_its_field(ask, field, message):
    with pytest.raises(LifepathError, match=message) as caught:
        law.trial("A777746-7", **{"crime": "arson"} | ask)
    assert caught.value.field == field


HOUSE_RULES = """
[justice.crimes.heresy]
dm = -5
line = "murder"

[justice.patrons.Archbishop]
row = 5

[justice.kit.lasers]
tech = 9
weapons = ["Laser Carbine"]
guns = true

[justice.governments.g]
name = "Machine Rule"
courts = ["Machine"]

[justice.courts.machine]
title = "the machine"
status = true
harsh.any = { kind = "labour", dice = 2, unit = "weeks" }
lenient.any = { kind = "choice", choices = ["Exile"] }
"""


def test_a_pack_adds_crimes_patrons_kit_and_governments(tmp_path, court):
    pack = tmp_path / "house.toml"
    pack.write_text(HOUSE_RULES)
    rolls = {"trial": [7], "sentence": [(2, 2)]}
    played = court("G", "Heresy", rolls, patron="archbishop", packs=[pack])
    assert played.modifiers("trial") == {"heresy": -5, "patron": 4}
    assert played.sentence.text == "4 weeks of forced labour"
    met = law.encounter("A777746-9", met_at_random=True, packs=[pack]).encounter
    assert met.weapons == ["Laser Carbine"]
    with pytest.raises(LifepathError, match="pack"):
        law.replay(played.result.record)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('governments.G = { name = "X", courts = ["jurry"] }', "Did you mean jury"),
        ('governments.G = { name = "X" }', "exactly one"),
        ('governments.G = { name = "X", ruled_as = "6" }', "no government with courts"),
        ('governments.GG = { name = "X", courts = ["jury"] }', "not a government digit"),
        ('courts.loop = { title = "X", waits_for = "loop" }', "no court that tries cases"),
        ('courts.bare = { title = "X" }', "no harsh sentence"),
        ('punishments.jail = { kind = "prison" }', "needs dice"),
        ('kit.club = { tech = 3, weapons = ["Club"] }', "tech level 0"),
        ('verdict = [{ max = 6, result = "harsh" }]', "no row covers a total of 7"),
        ("crimes.heresy = { dm = -5, lin = 1 }", "Did you mean line"),
    ],
)
def test_a_faulty_pack_is_refused_with_its_place(tmp_path, text, message):
    pack = tmp_path / "house.toml"
    pack.write_text(f"[justice]\n{text}\n")
    with pytest.raises(TableError, match=rf"house\.toml, line 2: justice\..*{message}"):
        law.laws([pack])


def test_the_manual_lists_every_option():
    menus = LawRulebook(law.trial_spec("A777746-7", "arson")).generator.menus()
    for name, prompt in words_of(BOOKS["justice"]).questions.items():
        assert list(prompt.options) == [option.name for option in menus[name]]
