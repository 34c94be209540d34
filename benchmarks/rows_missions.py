"""Benchmark rows: missions, through the library, the command line and the server."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from measure import Row, cpu, lifepath, milliseconds
from rows_web import connect, served

import lifepath as library

SECTOR = Path(__file__).parents[1] / "examples" / "lantern-reach.sec"
SEEDS = range(1, 41)
PLAYED = 100  # missions behind the long campaign
SYSTEMS = ("classic", "underworld", "aramis", "cepheus")


def _campaign(path: Path, played: int) -> library.Campaign:
    campaign = library.Campaign(path)
    campaign.set_party([m.id for m in campaign.add(library.roll(s, seed=1) for s in SYSTEMS)])
    campaign.set_location("Brightwater", SECTOR)
    for seed in range(played):
        (mission,) = campaign.offer_missions(seed=1000 + seed)
        campaign.save_missions(mission, take=True)
        campaign.set_location(mission.destination)
        campaign.finish_mission(warrant=False, time=0)
    return campaign


def rows() -> Iterator[Row]:
    """The slowest is the worst of forty seeds."""
    with TemporaryDirectory() as folder:
        for label, played in (("a new party", 0), (f"after {PLAYED} missions", PLAYED)):
            campaign = _campaign(Path(folder, f"{played}.sqlite"), played)
            campaign.offer_missions(8, seed=0)  # each system's tables are loaded once
            costs = {seed: cpu(partial(campaign.offer_missions, seed=seed)) for seed in SEEDS}
            slowest = max(costs, key=costs.__getitem__)
            yield f"mission: {label}, mean, warm", mean(costs.values()) * 1000, "ms", ""
            command = partial(lifepath, "mission", "--seed", slowest, "--campaign", campaign.path)
            yield f"mission: {label}, slowest, cold", milliseconds(command), "ms", "under 500"
            with served(campaign.path) as url, connect(url) as client:
                page = partial(client.get, "/missions", params={"seed": slowest})
                taken = milliseconds(lambda page=page: page().raise_for_status())
            yield f"mission: {label}, slowest, on the server", taken, "ms", ""
