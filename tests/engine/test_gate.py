"""The gate, the record and the game."""

from collections import Counter
from fractions import Fraction

import msgspec
import pytest
from librt.random import Random

from lifepath.analysis.odds.exact import distribution
from lifepath.api.options import rulebook
from lifepath.characters.amendments import amend, taken_back
from lifepath.engine.chance import chance
from lifepath.engine.data.history import Correction
from lifepath.engine.data.record import Event, Input
from lifepath.engine.game import Game
from lifepath.engine.life import INDEXES, SEEDS, Life, stream_key
from lifepath.engine.logged import Logged
from lifepath.engine.replay import Replay
from lifepath.engine.traveller import CHARACTERISTICS
from lifepath.errors import LifepathError, ReplayError
from scripted import scripted


def test_the_random_stream_has_not_drifted():
    """A golden value: if this changes, so does the meaning of every seed."""
    draws = Random(stream_key(1, 2, 0))
    assert [draws.randrange(36) for _ in range(8)] == [5, 8, 7, 28, 0, 13, 23, 28]


def test_the_largest_key_fits_63_bits():
    assert stream_key(SEEDS - 1, INDEXES - 1, 3) == 2**63 - 1


@pytest.mark.parametrize(("dice", "sides"), [(2, 6), (1, 6), (1, 20), (3, 4)])
def test_dice_are_fair(dice, sides):
    life = Life(CHARACTERISTICS)
    life.logging = True
    life.begin(1, 0)
    cells = sides**dice
    for _ in range(cells * 200):
        life.roll("test", dice, sides)
    counts = Counter(event.dice for event in life.events)
    assert len(counts) == cells
    chi_squared = sum((count - 200) ** 2 / 200 for count in counts.values())
    assert chi_squared < cells + 5 * (2 * cells) ** 0.5


def test_targets_are_met_exactly_and_modifiers_serve_one_throw():
    life = Life(CHARACTERISTICS)
    with scripted(life, {"over": [7, 7], "under": [7, 8], "best": [(2, 6, 2, 5)]}):
        life.dm("luck", 1)
        assert [life.throw("over", 8), life.throw("over", 8)] == [True, False]
        assert [life.check("under", 7), life.check("under", 7)] == [True, False]
        assert life.best("best", 4, 3) == 13
    assert life.events[0].modifiers == (("luck", 1),)
    assert sorted(life.events[-1].kept) == [2, 5, 6]


def test_exact_chances():
    assert chance(2, 6, 1, 8) == Fraction(21, 36)
    assert chance(3, 6, 0, 4, under=True) == Fraction(4, 216)
    life = Life(CHARACTERISTICS)
    assert distribution(life, lambda: life.best("x", 3, 2))[12] == Fraction(16, 216)

    def sixes():
        return 1 + sixes() if life.roll("x") == 6 else 0

    assert distribution(life, sixes, horizon=2) == {0: Fraction(5, 6), 1: Fraction(5, 36)}


def test_the_player_and_the_name_do_not_disturb_the_dice():
    asks = [{}, {"policy": "random"}, {"name": "Kit", "gender": "f"}]
    assert len({str(rulebook(**ask).play(9, 4).initial) for ask in asks}) == 1


def test_a_typed_throw_uses_up_the_draw_that_it_replaces():
    book = rulebook(career="Army")
    seeded = book.play(9, 4)
    book.generator.life.source = Replay([Input("characteristic", (6, 6), "person")])
    typed = book.play(9, 4)
    assert typed.initial == seeded.initial | {"STR": 12}
    assert typed.record.typed_dice == 1


@pytest.mark.parametrize(
    ("wrong", "says"),
    [
        (Input("survival", (1, 1)), "call for characteristic"),
        (Input("characteristic", (7, 1)), "shows 7"),
        (Input("characteristic", (1,)), "takes 2 dice"),
    ],
)
def test_a_record_that_does_not_fit_is_named(wrong, says):
    with pytest.raises(ReplayError, match=says):
        Game(rulebook().generator, 1, 0, [wrong])


def test_a_refused_move_changes_nothing_and_undo_rewinds():
    game = Game(rulebook().generator, 1, 0, [])
    start = list(game.inputs)
    with pytest.raises(LifepathError, match="Did you mean Navy"):
        game.answer("Navvy")
    game.answer("army")
    once = list(game.inputs)
    game.undo()
    assert (game.inputs, game.undos, game.can_undo) == (start, 1, False)
    game.answer("Army")
    assert game.inputs == once


def test_own_dice_as_faces_or_a_total():
    game = Game(rulebook().generator, 1, 0, [], own_dice=True)
    for bad in ([1], [13], [0, 3], [1, 2, 3]):
        with pytest.raises(LifepathError):
            game.enter_dice(bad)
    game.enter_dice([7])
    game.enter_dice([6, 5])
    assert list(game.generator.pc.stats)[:3] == [7, 11, 0]


def test_finishing_automatically_is_the_rolled_life():
    game = Game((book := rulebook()).generator, 1, 0, [])
    game.finish()
    assert book.character().events == rulebook().play(1, 0).events


def test_a_standing_answer_takes_the_first_option_on_offer():
    book = rulebook(
        career="Navy",
        upp="777777",
        answers={"SKILL TABLE": "advanced education 8+, service skills"},
    )
    tables = {e.table for i in range(20) for e in book.play(1, i).events if e.step == "training"}
    assert tables == {"Service Skills"}


def test_amendments_can_be_taken_back_and_must_agree_with_the_sheet():
    character = rulebook().play(1, 0)
    changed = msgspec.structs.replace(character, cash=5, skills={"Pilot": 9})
    amended = amend(character, changed, Correction(text="Edited."))
    assert (amended.cash, taken_back(amended)) == (5, character)
    with pytest.raises(ReplayError, match="cash"):
        taken_back(msgspec.structs.replace(amended, cash=6))


def test_each_field_of_the_log_reaches_the_same_field_of_the_event():
    logged = Logged("step", 18, "career", "assignment")
    given = {
        "dice": (1, 2),
        "dm": 3,
        "target": 4,
        "success": True,
        "kept": (2,),
        "sides": 8,
        "modifiers": (("luck", 3),),
        "typed": True,
        "table": "table",
        "table_id": "id",
        "outcome": "outcome",
        "what": "what",
        "amount": 5,
        "dice_total": 6,
        "dice_count": 7,
    }
    for field, value in given.items():
        setattr(logged, field, value)
    assert logged.event() == Event("step", 18, "career", "assignment", **given)
    unread = set(Event.__struct_fields__) - set(dir(logged))
    assert unread == {"ruling"}


def test_events_read_during_a_life_keep_their_words_and_follow_later_changes():
    life = Life(CHARACTERISTICS)
    life.logging = True
    life.begin(1, 0)
    life.event("first")
    life.event("second")
    life.events[0].text = "Told."
    life.tell("won")
    life.event("third")
    assert [event.outcome for event in life.events] == [None, "won", None]
    life.last_logged().career = "Navy"
    life.swap_last_two()
    assert [(event.step, event.career, event.text) for event in life.events] == [
        ("first", None, "Told."),
        ("third", "Navy", ""),
        ("second", None, ""),
    ]
