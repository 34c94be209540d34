"""Distances and routes."""

import random

import pytest

from lifepath import parse_sector
from lifepath.worlds.routes import distance, route, within


def chart(*rows, header="Hex Name UWP Zone"):
    text = "\n".join("\t".join(row.split()) for row in (header, *rows))
    return parse_sector(text.encode(), "chart.tab")


def neighbours(place):
    """As printed: an even column lies half a hex lower."""
    x, y = place
    side = y + 1 if x % 2 == 0 else y - 1
    return {(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y), (x - 1, side), (x + 1, side)}


def spread(places, steps):
    for _ in range(steps):
        places = places.union(*map(neighbours, places))
    return places


@pytest.mark.parametrize("seed", range(6))
def test_reach_and_fewest_jumps_agree_with_walking_the_hexes(seed):
    jump, draws = seed % 3 + 1, random.Random(seed)
    places = draws.sample([(x, y) for x in range(1, 13) for y in range(1, 13)], 60 // jump)
    sector = chart(*(f"{x:02}{y:02} W{x}x{y} A788899-C -" for x, y in places))
    at, origin = dict(zip(sector.worlds, places, strict=True)), sector.worlds[0]
    near = spread({places[0]}, jump) & set(places[1:])
    assert {at[world] for world in within(sector, origin, jump)} == near
    fewest = {places[0]: 0}
    for count in range(1, 30):
        fewest = dict.fromkeys(spread(set(fewest), jump) & set(places), count) | fewest
    for goal in sector.worlds[1:]:
        stops = route(sector, origin, goal, jump)
        assert (stops and len(stops)) == fewest.get(at[goal])
        legs = zip([origin, *(stops or ())], stops or (), strict=False)
        assert all(at[there] in spread({at[here]}, jump) for here, there in legs)


@pytest.mark.parametrize("worse", ["X400000-0 -", "A788899-C R", "A788899-C A"])
@pytest.mark.parametrize("hexes", [("0201", "0202"), ("0202", "0201")])
def test_a_route_prefers_fuel_and_green_zones(worse, hexes):
    ends = ("0102 From A788899-C -", "0302 To A788899-C -")
    sector = chart(*ends, f"{hexes[0]} Bad {worse}", f"{hexes[1]} Good A788899-C -")
    assert [each.name for each in route(sector, *sector.worlds[:2], 1)] == ["Good", "To"]


def test_worlds_of_two_sectors_are_never_in_reach():
    sector = chart("0101 A A788899-C One", "0102 B A788899-C Two", header="Hex Name UWP Sector")
    assert within(sector, sector.worlds[0], 6) == [] and route(sector, *sector.worlds, 6) is None


def test_hexes_that_are_numbered_by_subsector_are_put_in_their_places():
    sector = chart("0801 A A788899-C A", "0101 B A788899-C B", header="Hex Name UWP SS")
    assert distance(*sector.worlds) == 1
