"""Compounds, clauses, slips of the pen and other people, in a description."""

import pytest

import lifepath
from lifepath.engine.names import built_in_names
from lifepath.errors import LifepathError, TableError
from lifepath.roles.making import Maker

MAKER = Maker()


@pytest.mark.parametrize(
    ("words", "role", "qualities"),
    [
        ("naval intelligence officer", "intelligence officer", []),
        ("salvage crew boss", "salvager", []),
        ("old hotel workers", "concierge", ["old"]),
        ("starport security chief", "security chief", []),
        ("army engineer", "civil engineer", []),
        ("navy engineer", "ship engineer", []),
        ("bounty hunter captain", "bounty hunter", []),
        ("deputy director", "corporate executive", []),
        ("police cadet", "police officer", ["green"]),
        ("bodyguard of a rich old noble", "bodyguard", []),
        ("farmer with a sick wife", "farmer", []),
        ("woman in her 50s, a bartender", "bartender", ["female", "fifties"]),
        ("someone who can fix a jump drive", "ship engineer", []),
        ("woman who fixes radios", "mechanic", ["female"]),
        ("pilot, a woman", "pilot", ["female"]),
        ("judge who was drunk", "judge", ["drunken"]),
    ],
)
def test_the_person_is_found_among_the_words(words, role, qualities):
    asked = MAKER.read(words)
    assert (asked.roles, asked.qualities) == ([role], qualities)


def test_whoever_is_looked_for_is_someone_else():
    asked = MAKER.read("woman looking for a young pilot")
    assert (asked.roles, asked.qualities) == (MAKER.read("someone").roles, ["female"])


@pytest.mark.parametrize(
    ("link", "formerly"), [("who was", True), ("who used to be", True), ("who is secretly", False)]
)
def test_a_clause_may_give_a_second_role(link, formerly):
    asked = MAKER.read(f"bartender {link} a spy")
    assert (asked.roles, asked.life_of, asked.formerly) == (["bartender"], "spy", formerly)


@pytest.mark.parametrize(
    ("words", "role", "note"),
    [
        ("kidnapped heiress", "heir", "kidnapped"),
        ("murdered merchant", "merchant", "murdered"),
        ("scholar studying the Ancients", "scholar", "studying the Ancients"),
        ("spy posing as a rich noble", "spy", "posing as a rich noble"),
        ("nurse with a child", "nurse", "with a child"),
    ],
)
def test_what_leaves_the_role_plain_is_named_and_kept_as_a_note(words, role, note):
    asked = MAKER.read(words)
    assert (asked.roles, asked.note, asked.life_of) == ([role], note, "")
    assert f"“{note}” is only kept as a note" in str(asked)


@pytest.mark.parametrize("slip", ["prosecuter", "prosecutr", "prosecuttor", "prosectuor"])
def test_a_slip_in_a_long_word_is_read_and_said(slip):
    assert str(MAKER.read(slip)) == f"“{slip}” is taken for “prosecutor”; prosecutor (role)"


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("circus", "“circus” is no role"),
        ("police zorbler", "Unknown word “zorbler”. The nearest known"),
        ("grumpy zorbler", "Unknown word “zorbler”"),
        ("prosector", "Unknown word"),  # one letter from two roles
        ("female male cook", "does not go with"),
    ],
)
def test_a_role_is_not_guessed(words, complaint):
    with pytest.raises(LifepathError, match=complaint):
        MAKER.read(words)


def test_kin_share_the_standing_and_purse_of_the_family():
    high, low = (lifepath.npc(words, seed=1) for words in ("duke's wife", "wife of a beggar"))
    assert (high.work.name, high.gender, low.work.name) == ("spouse", "female", "spouse")
    assert high.characteristics["SOC"] > 10 > low.characteristics["SOC"]
    assert high.cash > 10_000 > 100 > low.cash
    assert lifepath.verify(high).ok


def test_a_field_must_name_real_roles():
    pack = lifepath.parse_pack('[roles.fields]\ncircus.posts.chief = "entertaner"', "circus")
    with pytest.raises(TableError, match="Did you mean entertainer"):
        lifepath.npc("cook", packs=[pack])


def test_every_trade_without_a_role_is_said_to_get_only_the_nearest():
    for name, role in MAKER.book.roles.items():
        for words in role.near:
            asked = MAKER.read(words)
            assert asked.roles == [name], words
            assert f"{name} stands in (the nearest role known)" in str(asked), words
        for words in (name, *role.like):
            assert "nearest" not in str(MAKER.read(words)), words


@pytest.mark.parametrize("words", ["two old baristas", "ex-piercer pirate", "library director"])
def test_a_stand_in_is_named_as_a_plural_a_past_or_a_post(words):
    assert "(the nearest role known)" in str(MAKER.read(words))


@pytest.mark.parametrize("role", ["barista", '"coffee maker"'])
def test_a_packs_own_role_outranks_a_stand_in(role):
    text = f'[roles.roles.{role}]\nlike = ["barista"]\nnow = ["it drips"]\nroute = ["it burst"]'
    asked = Maker([lifepath.parse_pack(text, "cafes")]).read("barista")
    assert asked.roles == [role.strip('"')]
    assert "nearest" not in str(asked)


@pytest.mark.parametrize(
    ("words", "slip", "meant", "role"),
    [
        ("old bounty huntr", "huntr", "hunter", "bounty hunter"),
        ("custms officer", "custms", "customs", "customs officer"),
        ("prison gaurd", "gaurd", "guard", "prison guard"),
    ],
)
def test_a_slip_in_a_short_word_is_read_where_one_phrase_fits(words, slip, meant, role):
    asked = MAKER.read(words)
    assert (asked.roles, asked.said[0]) == ([role], f"“{slip}” is taken for “{meant}”")


@pytest.mark.parametrize(
    ("words", "role", "qualities"),
    [
        ("guy who runs the noodle stand", "street vendor", ["male"]),
        ("woman who runs the old hotel", "innkeeper", ["female"]),
        ("old man in charge of the starport", "port director", ["old", "male"]),
        ("old lady running a boarding house", "innkeeper", ["old", "female"]),
        ("someone who runs the docks", "port director", []),
        ("judge who owns a casino", "judge", []),
    ],
)
def test_whoever_runs_a_place_has_its_role_unless_another_is_named(words, role, qualities):
    asked = MAKER.read(words)
    assert (asked.roles, asked.qualities) == ([role], qualities)


def test_whoever_runs_an_unknown_place_is_not_just_anyone():
    assert "business owner stands in" in str(MAKER.read("guy who runs the zeppelin"))


def test_the_list_of_roles_gives_the_trades_that_each_stands_in_for(cli):
    (driver,) = (each for each in lifepath.known_roles() if each.name == "driver")
    assert "bus driver" in driver.near
    assert "bus driver" not in driver.like
    assert f"(the nearest for: {', '.join(driver.near)})" in cli("npc", "--list").out


@pytest.mark.parametrize(
    ("words", "role", "qualities"),
    [
        ("robotics engineer", "roboticist", []),
        ("electronics engineer", "technician", []),
        ("refuelling tech", "refueller", []),
        ("combat medic", "combat medic", []),
        ("mad scientist", "scientist", ["eccentric"]),
        ("Aslan warrior", "warrior", ["Aslan"]),
        ("rogue psion", "psion", ["renegade"]),
        ("nosy cook", "cook", ["nosy"]),
        ("smugler", "smuggler", []),
    ],
)
def test_the_word_before_a_role_keeps_its_meaning(words, role, qualities):
    asked = MAKER.read(words)
    assert (asked.roles, asked.qualities) == ([role], qualities)


@pytest.mark.parametrize(
    ("words", "skill"),
    [("marine sergeant", "Leader"), ("salvage crew boss", "Leader"), ("ace", "Ship's Boat")],
)
def test_a_rank_brings_its_skill(words, skill):
    assert lifepath.npc(words, seed=1).skills[skill] >= 2


def test_standing_and_age_come_from_every_word_that_implies_them():
    assert lifepath.npc("imperial ambassador", seed=1).characteristics["SOC"] >= 11
    assert lifepath.npc("the duke's wife", seed=1).characteristics["SOC"] == 15
    dowager = lifepath.npc("dowager countess", seed=1)
    assert (dowager.age >= 60, dowager.characteristics["SOC"]) == (True, 14)


@pytest.mark.parametrize("words", ["nun", "king", "queen"])
def test_a_role_is_called_by_its_name_for_that_gender(words):
    who = lifepath.npc(words, seed=1)
    assert (who.role, bool(who.title)) == (words.capitalize(), False)


def test_a_species_that_no_rules_make_is_refused_by_name():
    with pytest.raises(LifepathError, match="“ael yael” cannot be given"):
        MAKER.read("Ael Yael trader")


@pytest.mark.parametrize(
    ("words", "lack"), [("psion", "talents are not rolled"), ("Droyne cook", "caste is not rolled")]
)
def test_the_reading_says_what_such_a_person_would_have_and_is_not_given(words, lack):
    assert lack in str(MAKER.read(words))


def test_a_note_names_its_unknown_words_and_suggests_none():
    assert str(MAKER.read("scholar studying stars")).count("nearest") == 0
    assert "“studying”" in str(MAKER.read("scholar studying stars"))


@pytest.mark.parametrize(
    ("words", "role"),
    [
        ("audio engineer", "technician"),
        ("combat engineer", "demolitions expert"),
        ("procurement officer", "administrator"),
        ("circus boss", "impresario"),
        ("zeppelin captain", "ship captain"),
        ("head of the museum", "curator"),
        ("orchard owner", "business owner"),
        ("cheesemaker", "artisan"),
        ("cryoarchaeologist", "archaeologist"),
        ("old woman selling flowers", "street vendor"),
        ("someone who can forge papers", "forger"),
        ("woman at the ticket counter", "ticket agent"),
        ("customs guy", "customs officer"),
    ],
)
def test_a_trade_that_is_not_listed_gets_the_nearest_and_says_so(words, role):
    asked = MAKER.read(words)
    assert asked.roles == [role]
    assert f"{role} stands in (the nearest role known)" in str(asked)


@pytest.mark.parametrize("words", ["museum guard", "attorney admiral", "pageant queen"])
def test_a_compound_that_is_not_listed_is_said_to_be_read_by_its_last_word(words):
    assert f"“{words}” is not listed" in str(MAKER.read(words))


@pytest.mark.parametrize(
    ("words", "role"),
    [("huntress", "hunter"), ("salesgirl", "salesperson"), ("doorwoman", "bouncer")],
)
def test_a_word_for_a_woman_is_known_by_the_word_for_a_man(words, role):
    asked = MAKER.read(words)
    assert (asked.roles, asked.qualities) == ([role], ["female"])


@pytest.mark.parametrize(
    ("words", "count"),
    [("a couple of guards", 2), ("half a dozen rioters", 6), ("20 rioters", 20), ("20 cook", None)],
)
def test_words_may_say_how_many(words, count):
    assert MAKER.read(words).count == count


@pytest.mark.parametrize(
    ("words", "qualities", "note"),
    [
        ("farmer from a poor world", [], "from a poor world"),
        ("man in a grey suit", ["male"], "in a grey suit"),
        ("spy for the Zhodani", [], "for the Zhodani"),
        ("pilot with no ship", [], "with no ship"),
        ("cook with 3 sons", [], "with 3 sons"),
        ("clerk who hates cats, in her 50s", ["female", "fifties"], "who hates cats, in her 50s"),
        ("merchant, fat, hates Vargr", ["fat"], "hates Vargr"),
        ("left-handed Vargr", ["Vargr"], "left handed"),
    ],
)
def test_what_is_said_of_something_else_is_not_given_to_the_person(words, qualities, note):
    asked = MAKER.read(words)
    assert (asked.qualities, asked.note, asked.age) == (qualities, note, None)


@pytest.mark.parametrize(
    ("slip", "meant"),
    [("sargent", "sergeant"), ("dective", "detective"), ("corupt cop", "corrupt")],
)
def test_a_usual_slip_is_read_and_said(slip, meant):
    assert f"is taken for “{meant}”" in str(MAKER.read(slip))


@pytest.mark.parametrize("words", ["patent lawyer", "tractor mechanic"])
def test_a_real_word_before_the_role_is_not_taken_for_a_slip(words):
    assert MAKER.read(words).note == words.split()[0]


def test_a_typed_quality_outranks_an_implied_one():
    assert MAKER.read("female baron").qualities == ["female", "baronial"]


def test_a_dukes_daughter_is_no_duchess():
    who = lifepath.npc("the duke's daughter", seed=1)
    assert (who.role, who.title, who.characteristics["SOC"]) == ("Duke's daughter", "", 10)


@pytest.mark.parametrize(
    ("world", "flown"),
    [
        ("Old C766666-5", {"Prop-driven Fixed Wing"}),
        ("Jet C766666-7", {"Jet-driven Fixed Wing"}),
        ("Rock C100666-9", {"Ship's Boat"}),
    ],
)
def test_a_fighter_pilot_flies_what_the_world_has(world, flown):
    skills = lifepath.npc("fighter pilot", world=world, seed=1).work.skills
    assert {each for each in skills if "Wing" in each or "Boat" in each} == flown


@pytest.mark.parametrize("species", ["Vargr", "Aslan", "Avian", "Insectan", "Reptilian", "Merfolk"])
def test_an_alien_has_no_human_name(species):
    human = built_in_names("solomani").either + built_in_names("vilani").either
    people = lifepath.npcs(f"{species} cook", 3, seed=1).characters
    assert not {each.name.split()[0] for each in people} & set(human)


@pytest.mark.parametrize(
    ("words", "genders"),
    [
        ("belter down on his luck", ["male"]),
        ("miner drowning her sorrows", ["female"]),
        ("barmaid drowning his sorrows", ["female"]),
        ("cook who robbed a duke of his dog", []),
    ],
)
def test_a_pronoun_of_their_own_gives_the_gender(words, genders):
    assert [each for each in MAKER.read(words).qualities if "male" in each] == genders


def test_a_two_bit_thug_is_one_thug():
    assert MAKER.read("two-bit thug").count is None


@pytest.mark.parametrize("seed", range(5))
def test_people_are_dressed_for_their_work_until_they_leave_it(seed):
    assert "uniform" in lifepath.npc("prison guard", seed=seed).face.look
    assert "uniform" not in lifepath.npc("retired prison guard", seed=seed).face.look


def test_most_people_of_fifty_five_are_fit_for_their_work():
    people = lifepath.npcs("clerk aged 55", 40, seed=1).characters
    assert sum(each.characteristics["STR"] > 4 for each in people) > 20


def test_nobody_is_given_a_name_that_the_party_has(cli):
    first = lifepath.npc("cook", seed=1).name.split()[0]
    campaign = lifepath.Campaign()
    campaign.add(lifepath.read_characters(f"{first} Marrow 777777 Age 30").characters)
    campaign.set_party([1])
    assert first not in cli("npc", "cook", "--seed", 1).out
