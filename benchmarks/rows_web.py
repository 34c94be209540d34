"""Clicks in Play against the real server on loopback: alone, and at a busy table."""

import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from html import unescape
from itertools import count
from pathlib import Path
from statistics import quantiles

import httpx
from measure import Row, milliseconds

from lifepath.api import playing
from lifepath.api.saved import render
from lifepath.rule_systems import SYSTEMS

PLAYERS = 8
CLICKS = 60  # for each player
THINKING = 0.25  # seconds between a player's clicks
ADVISED = 4  # a player waits for advice on one question in so many
LIVE = {"X-Live": "1"}


@contextmanager
def served(campaign: Path | None = None) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        file = campaign or Path(folder, "c.sqlite")
        options = ["--no-browser", "--port", "0", "--campaign", str(file)]
        command = [sys.executable, "-m", "lifepath", "serve", *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield re.search(r"http://\S+", server.stdout.readline())[0]
            finally:
                server.terminate()


def connect(url: str) -> httpx.Client:
    return httpx.Client(base_url=url, trust_env=False, timeout=120)


def player(url: str, first: int, clicks: int, thinking: float) -> tuple[list[float], list[tuple]]:
    """Each click's milliseconds, and each life with its answers. The systems take turns."""
    times, lives = [], []
    with connect(url) as client, connect(url) as adviser, ThreadPoolExecutor(1) as aside:
        advice = []
        for seed in count(first):
            if len(times) >= clicks:
                break
            system, answers = SYSTEMS[seed % len(SYSTEMS)], []
            life = client.post("/api/play", data={"system": system, "seed": seed}).json()["id"]
            page = client.get(f"/play/{life}").text
            while len(times) < clicks and (
                button := re.search(r'value="([^"]*)" class="choice suggested"', page)
            ):
                if thinking and len(times) % ADVISED == 0:
                    advice.append(aside.submit(adviser.get, f"/play/{life}?advice={len(answers)}"))
                time.sleep(thinking)
                move = {"move": len(answers), "answer": unescape(button[1])}
                began = time.perf_counter()
                page = client.post(f"/play/{life}", data=move, headers=LIVE).raise_for_status().text
                times.append((time.perf_counter() - began) * 1000)
                answers.append(move["answer"])
            lives.append((life, system, seed, answers))
        for each in advice:
            each.result().raise_for_status()
    return times, lives


def lost(client: httpx.Client, life: str, system: str, seed: int, answers: list[str]) -> bool:
    """Whether the stored life differs from the library's, given the same answers."""
    expected = playing.play(system, seed=seed)
    for answer in answers:
        expected.answer(answer)
    stored = client.get(f"/api/play/{life}").json()
    wanted = render(expected.character(), "json")
    return stored["move"] != len(answers) or stored["character"] != json.loads(wanted)


def p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


def rows() -> Iterator[Row]:
    with served() as url, connect(url) as client:
        times, lives = player(url, 0, 300, 0)
        yield "Web: a click in Play, 95th percentile", p95(times), "ms", "under 50"
        yield "Web: roll a character", milliseconds(lambda: client.get("/roll?seed=5")), "ms", ""
        fees = count(100_000)
        trial = "/law?kind=trial&world=A788947-C&crime=arson&lawyer="
        odds = milliseconds(lambda: client.get(f"{trial}{next(fees)}").raise_for_status())
        yield "Web: a trial's odds after a change", odds, "ms", ""

        job = client.get("/api/odds?seed=1&by=career&count=10000000").json()["job"]
        with ThreadPoolExecutor(PLAYERS) as table:
            seats = [table.submit(player, url, 1001 * n, CLICKS, THINKING) for n in range(PLAYERS)]
            played = [seat.result() for seat in seats]
        assert client.get(f"/api/jobs/{job}").json()["state"] == "running"
        client.post(f"/api/jobs/{job}/cancel")
        busy = p95([each for times, _ in played for each in times])
        yield "Web: the same click, with 8 players and an odds job", busy, "ms", "under 200"
        lives += [life for _, theirs in played for life in theirs]
        yield (
            "Web: stored lives that differ from the library's",
            sum(lost(client, *each) for each in lives),
            "",
            "0",
        )
