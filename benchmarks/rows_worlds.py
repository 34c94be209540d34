"""Benchmark rows: reading sector files, drawing their worlds, and the map."""

import random
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from measure import Row, lifepath, milliseconds
from starlette.testclient import TestClient

from lifepath.api.campaign import Campaign
from lifepath.jobs.runner import Runner
from lifepath.web.app import create_app
from lifepath.worlds.reading import parse_sector

SMALL, LARGE = 25_000, 250_000
HEXES = 32 * 40
SECTOR = 439  # worlds

LAYOUTS: dict[str, tuple[str, Callable[[str, str, str, int], str]]] = {
    "tab": (
        "Sector\tHex\tName\tUWP\tBases\tRemarks\tZone\tPBG\tAllegiance\tStars\n",
        lambda place, name, uwp, n: f"S{n}\t{place}\t{name}\t{uwp}\tN\tAg Ni\tA\t302\tNaHu\tG2 V\n",
    ),
    "column": (
        "Hex  Name           UWP       Remarks B Z PBG A    Stellar Sector\n"
        "---- -------------- --------- ------- - - --- ---- ------- ------\n",
        lambda place, name, uwp, n: f"{place} {name:14} {uwp} Ag Ni   N A 302 NaHu G2 V    S{n}\n",
    ),
    # With no sector column, nearly every row also repeats a hex and is reported.
    "legacy": (
        "",
        lambda place, name, uwp, n: f"{name:14}{place} {uwp}  N Ag Ni           A  302 Na G2 V\n",
    ),
}


def invented(layout: str, count: int) -> bytes:
    header, row = LAYOUTS[layout]
    lines = (
        row(f"{i % 32 + 1:02}{i // 32 % 40 + 1:02}", f"Wörld {i}", f"B{i:06}-9", i // HEXES)
        for i in range(count)
    )
    return (header + "".join(lines)).encode()


def seconds(layout: str, count: int) -> float:
    data = invented(layout, count)
    started = time.process_time()
    sector = parse_sector(data, layout)
    taken = time.process_time() - started
    assert len(sector.worlds) == count
    return taken


def scattered() -> bytes:
    draws, (header, row) = random.Random(1), LAYOUTS["tab"]
    lines = []
    for place in draws.sample(range(HEXES), SECTOR):
        digits = "".join(draws.choices("0123456789A", k=6))
        uwp = f"{draws.choice('ABCDEX')}{digits}-{draws.choice('23456789ABCD')}"
        lines.append(row(f"{place % 32 + 1:02}{place // 32 + 1:02}", f"World {place}", uwp, 0))
    return (header + "".join(lines)).encode()


def _one_sector() -> Iterator[Row]:
    data = scattered()
    with tempfile.TemporaryDirectory() as folder:
        path, campaign = Path(folder, "invented.tab"), Campaign(Path(folder, "c.sqlite"))
        path.write_bytes(data)
        campaign.files.put("sector", path.name, data)
        client = TestClient(create_app(campaign, runner=Runner()), base_url="http://127.0.0.1")
        chosen = {"world": parse_sector(data, "").worlds[0].hex}
        taken = milliseconds(lambda: client.get("/law/map", params=chosen).raise_for_status())
        yield f"The map of a {SECTOR}-world sector, with a world chosen", taken, "ms", "under 50"
        roll = partial(lifepath, "roll", "aramis", "--sector", path, "--world", "random")
        yield "A native of a random world of it, cold", milliseconds(roll), "ms", "under 300"
        by_hex = sorted(parse_sector(data, "").worlds, key=lambda world: world.hex)
        first, last = by_hex[0].hex, by_hex[-1].hex
        campaign.set_location(first, path)
        campaign.set_rules({"warrant_news": "on"})
        campaign.set_wanted(first, "piracy")
        taken = max(milliseconds(partial(campaign.route, last, jump)) for jump in (3, 6))
        yield f"A route across it, {first} to {last}, with its warnings", taken, "ms", "under 50"
        yield "The worlds in reach", milliseconds(partial(campaign.in_reach, 6)), "ms", "under 50"


def rows() -> Iterator[Row]:
    yield from _one_sector()
    for layout in LAYOUTS:
        small = sorted(seconds(layout, SMALL) for _ in range(3))[1]
        large = seconds(layout, LARGE)
        yield f"Read {LARGE:,} worlds, {layout} format", large, "s", ""
        growth = (large / LARGE) / (small / SMALL)
        yield f"Time per row, {LARGE:,} against {SMALL:,}, {layout}", growth, "x", "about 1"
