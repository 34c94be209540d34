"""The same jobs through the library, the command line and the web, small and ten times as large."""

import time
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Any

import httpx
from measure import Row, milliseconds
from measure import lifepath as command
from rows_web import connect, served

import lifepath

ROUNDS = 3
# What each job is called, its command, its options and its usual size.
JOBS = (
    ("Roll", "roll", {"system": "aramis"}, 20),
    ("Search for", "roll", {"system": "underworld", "want": "Forgery-3"}, 10),
    ("Odds over", "odds", {"system": "t20", "career": "Scout"}, 100_000),
)

seeds = count(9000)  # the server keeps results, so none is asked for twice


def library(job: str, ask: dict[str, Any], size: int) -> None:
    if job == "odds":
        lifepath.odds(count=size, seed=next(seeds), **ask)
    else:
        lifepath.render(list(lifepath.roll_many(count=size, seed=next(seeds), **ask)), "json")


def command_line(job: str, ask: dict[str, Any], size: int) -> None:
    options = [f"--{name}={value}" for name, value in ask.items() if name != "system"]
    command(job, ask["system"], *options, "--count", size, "--seed", next(seeds), "--format=json")


def web(client: httpx.Client, job: str, ask: dict[str, Any], size: int) -> None:
    fields = ask | {"count": size, "seed": next(seeds)}
    while client.get(f"/api/{job}", params=fields).raise_for_status().status_code == 202:
        time.sleep(0.02)


def rows() -> Iterator[Row]:
    with served() as url, connect(url) as client:
        ways = {"library": library, "command line": command_line, "web": partial(web, client)}
        for label, job, ask, usual in JOBS:
            for size in (usual, usual * 10):
                for name, way in ways.items():
                    figure = milliseconds(partial(way, job, ask, size), ROUNDS)
                    yield f"{label} {size:,} in {ask['system']}, {name}", figure, "ms", ""
