from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from lifepath.analysis.intervals import share
from lifepath.api.odds import chart, compare, odds
from lifepath.rendering.reports.panels import panels
from lifepath.rule_systems import SYSTEMS

SVG = "{http://www.w3.org/2000/svg}"
BLUE, ORANGE, RED = "#4a86b4", "#d9953f", "#cc3340"


def drawn(figures):
    return ElementTree.fromstring(chart(figures))


def lengths(svg, colour):
    """Of the bars of that colour. Typst draws each as `M 0 0 v HEIGHT h WIDTH ...`."""
    bars = [each.get("d") for each in svg.iter(f"{SVG}path") if each.get("fill") == colour]
    return [float(path.split("h")[1].split("v")[0]) for path in bars]


def grouped(*groups):
    return replace(compare(by="policy", count=1, seed=1), groups=dict(groups))


def test_bars_are_as_long_as_their_shares():
    found = odds(count=20, seed=1)
    figures = grouped(*((str(n), replace(found, alive=share(n, 20))) for n in (5, 10, 20)))
    quarter, half, whole = lengths(drawn(figures), BLUE)
    assert (quarter / whole, half / whole) == pytest.approx((0.25, 0.5))


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_bar_is_drawn_in_the_colour_of_those_whom_it_counts_or_of_harm(system):
    found = odds(system, 40, seed=1)
    svg = drawn(found)
    for colour, whose in ((BLUE, "of all lives"), (ORANGE, "of survivors")):
        bars = [bar for each in panels(found) if whose in each.note for bar in each.bars]
        bars = [bar for bar in bars if bar.label not in ("dead", "written off")]
        assert len(lengths(svg, colour)) == sum(bar.value > 0 for bar in bars) > 0
    assert len(lengths(svg, RED)) == bool(found.dead.count) + bool(found.written_off.count)


def test_a_group_with_no_survivor_has_no_mean():
    lives = [odds(count=1, seed=seed, career="Scout") for seed in range(20)]
    fates = {"dead" if each.dead.count else "alive": each for each in lives}
    age = next(each for each in panels(grouped(*fates.items())) if each.title == "Age")
    assert {bar.label: bar.figure == "-" for bar in age.bars} == {"alive": False, "dead": True}


@pytest.mark.parametrize(
    "label", ['#panic("x") ] $ */ @a <b>', "</desc><script>&amp;", "Жуков ب", "W" * 500]
)
def test_a_label_is_never_read_as_typst_or_svg(label):
    svg = drawn(grouped((label + "\x1b\uffff", odds(count=5, seed=1))))
    assert label in svg.find(f"{SVG}desc").text
    assert not list(svg.iter(f"{SVG}script"))


def test_a_drawing_is_titled_and_the_same_each_time():
    found = odds(count=30, seed=4)
    assert drawn(found).find(f"{SVG}title").text == "classic: 30 lives, seed 4"
    assert chart(found) == chart(odds(count=30, seed=4))
