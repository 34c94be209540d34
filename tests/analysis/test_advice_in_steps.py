import pytest

from lifepath.api.playing import play
from lifepath.rule_systems import SYSTEMS


@pytest.mark.parametrize("want", [None, "terms>=2"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_advice_is_the_same_however_its_lives_are_divided(system, want):
    life = play(system, seed=11, **({"want": want} if want else {}))
    whole, pieces = life.weighing(), life.weighing()
    whole.play(12)
    for lives in (1, 2, 9):
        pieces.play(lives)
        assert pieces.advice().lives == pieces.played
    assert pieces.advice() == whole.advice()
