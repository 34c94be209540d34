"""Benchmark rows: anyone, from a cold start and on the server."""

from collections.abc import Iterator
from functools import partial
from statistics import mean

from measure import Row, cpu, lifepath, milliseconds
from rows_web import connect, served

from lifepath.api.npc import known_roles, npc

WORLD = "Hub A788899-C"
USUAL = ("customs officer", 1)
SEEDS = range(1, 6)


def _cost(name: str, seed: int) -> float:
    return cpu(partial(npc, name, world=WORLD, seed=seed))


def rows() -> Iterator[Row]:
    """The slowest is the worst draw of any role, not only the role that is slow on the whole."""
    names = [role.name for role in known_roles()]
    for name in names:  # each system's tables are loaded once
        _cost(name, 0)
    costs = {(name, seed): _cost(name, seed) for name in names for seed in SEEDS}
    slowest = max(costs, key=costs.__getitem__)
    yield f"npc: mean of {len(names)} roles, warm", mean(costs.values()) * 1000, "ms", ""
    with served() as url, connect(url) as client:
        for label, (name, seed) in (("a usual role", USUAL), ("the slowest", slowest)):
            command = partial(lifepath, "npc", name, "--world", WORLD, "--seed", seed)
            yield f"npc: {label} ({name}), cold", milliseconds(command), "ms", "under 300"
            page = partial(client.get, "/npc", params={"words": name, "world": WORLD, "seed": seed})
            taken = milliseconds(lambda page=page: page().raise_for_status())
            yield f"npc: {label} ({name}), on the server", taken, "ms", "under 50"
