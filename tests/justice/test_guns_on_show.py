"""An outing says what its guns are taken to be, and whether they are legal."""

import pytest

from lifepath.api.law import encounter_spec


@pytest.mark.parametrize(
    ("law", "owned", "said"),
    [
        (5, ["Blade"], "on no sheet, and are taken to be of a kind that law level 5 allows"),
        (8, ["Blade"], "taken to be licensed, since law level 8 bans every gun"),
        (5, ["Rifle"], "Law level 5 allows the guns on show, which are the party's Rifle."),
        (6, ["Rifle"], "Law level 6 bans the party's Rifle."),
    ],
)
def test_guns_on_show_are_explained(sheet, law, owned, said):
    (note,) = encounter_spec(f"B56474{law}-7", party=sheet(benefits=owned), guns=True).notes
    assert said in note


def test_nothing_is_assumed_of_guns_that_the_referee_calls_contraband():
    assert not encounter_spec("B564748-7", guns=True, contraband="shown").notes
