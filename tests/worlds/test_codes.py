"""Trade codes, base codes and distances."""

import pytest

from lifepath.worlds.codes import parsecs
from lifepath.worlds.sector import World


@pytest.mark.parametrize(
    ("uwp", "remarks", "codes"),
    [
        ("C000632-9", "", {"As", "Na", "Ni", "Va"}),
        ("C4766D7-4", "Cp RsG O:0101 (Old Ri folk)", {"Ag", "Ni", "Cp", "Rs"}),
        ("C4766D7-4", "Ag", {"Ag"}),
        ("???????-?", "", set()),
    ],
)
def test_trade_codes_come_from_the_uwp_where_the_row_gives_none(uwp, remarks, codes):
    assert set(World("", "", uwp, remarks).trade_codes) == codes


def test_a_legacy_letter_can_mean_two_bases():
    assert World("", "", "A788899-C", bases="A").base_codes == "NS"


@pytest.mark.parametrize(
    ("centre", "ring"),
    [("0303", "0202 0203 0302 0304 0402 0403"), ("0403", "0303 0304 0402 0404 0503 0504")],
)
def test_even_columns_lie_half_a_hex_lower(centre, ring):
    hexes = [f"{x:02}{y:02}" for x in range(1, 9) for y in range(1, 11)]
    assert [each for each in hexes if parsecs(centre, each) == 1] == ring.split()
