"""Benchmark rows: campaign actions on a roster of 10,000, and the web page's saves."""

import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median

from measure import Row, cpu, lifepath, milliseconds, wall
from msgspec.structs import replace

from lifepath.api.campaign import Campaign, MissingError, read_characters
from lifepath.api.rolling import roll_many
from lifepath.api.saved import load

SIZE = 10_000
JURY, BUREAU = "Juris B564746-7", "Paper B564796-7"
TARGET = "under 250"


def slowest(campaign: Campaign, actions: dict[str, Callable[[], object]]) -> tuple[str, float]:
    """Each action is undone again, and the undo is timed as well."""
    times = {"undo": 0.0}
    for name, action in actions.items():
        runs = sorted((wall(action), wall(campaign.undo)) for _ in range(3))
        times[name], times["undo"] = runs[1][0], max(times["undo"], runs[1][1])
    name = max(times, key=lambda each: times[each])
    return name, times[name] * 1000


def misspelt(campaign: Campaign) -> None:
    with suppress(MissingError):
        campaign.member("Ilsa Marow")


def saves(campaign: Campaign, moves: int = 40) -> list[float]:
    game = campaign.games.create("life", b"{}")

    def click() -> None:
        campaign.games.save(game.id, bytes(4000), move=campaign.games.get(game.id).move)

    return [wall(click) for _ in range(moves)]


LINES = [f"Week {n:04}: " + "seen at the starport, asking about a berth. " * 2 for n in range(1000)]
GROWING: dict[str, Callable[[Campaign, int], object]] = {
    "notes": lambda c, n: c.note(1, LINES[n]),
    "notes sent whole": lambda c, n: c.note(1, "\n".join(LINES[: n + 1]), replace=True),
    "amendments": lambda c, n: c.amend(1, cash="+1"),
    "benefits": lambda c, n: c.amend(1, benefits=["High Passage"]),
    "payments of a debt": lambda c, n: c.pay_debt(1, amount=1),
}


def grown(act: Callable[[Campaign, int], object], times: int) -> tuple[float, int]:
    """The CPU and the bytes of file that so many changes to one character take."""
    with tempfile.TemporaryDirectory() as folder:
        campaign = Campaign(Path(folder) / "campaign.sqlite")
        campaign.add(replace(each, benefits=[]) for each in roll_many(count=1, seed=1))
        campaign.amend(1, cash=5000, debt=5000)
        size = campaign.path.stat().st_size
        taken = sum(cpu(partial(act, campaign, n)) for n in range(times))
        return taken, campaign.path.stat().st_size - size


def growth() -> Iterator[Row]:
    for name, act in GROWING.items():
        few, many = sorted(grown(act, 100) for _ in range(3))[1], grown(act, 1000)
        for cost, of_few, of_many in zip(("CPU", "file"), few, many, strict=True):
            yield f"1,000 {name} against 100, {cost}", of_many / of_few, "times", "about 10"


def precinct(seed: int) -> None:
    """As a referee would, command by command."""
    with tempfile.TemporaryDirectory() as folder:
        saved, path = Path(folder) / "precinct.json", ("--campaign", Path(folder) / "c.sqlite")
        lifepath("party", "precinct", "--seed", seed, "-o", saved)
        lifepath("campaign", "add", saved, *path)
        lifepath("campaign", "cast", *range(1, len(load(saved)) + 1), *path)
        lifepath("campaign", "export", "-o", Path(folder) / "precinct.pdf", *path)


def journal() -> Iterator[Row]:
    """Each year a thousand are wanted, fifty are tried, and the referee writes a line."""
    with tempfile.TemporaryDirectory() as folder:
        campaign = Campaign(Path(folder) / "campaign.sqlite")
        campaign.add(roll_many(count=SIZE, seed=1))
        campaign.set_party(range(1, 7))
        for year in range(10):
            campaign.set_wanted(JURY, "arson", range(1000 * year + 1, 1000 * year + 1001))
            campaign.trial(JURY, range(1000 * year + 101, 1000 * year + 151), seed=year)
            campaign.write_line(LINES[year])
            campaign.advance("1y", auto=True)
        size = f"a journal of {len(campaign.journal().entries):,} entries"
        for copy, hidden in (("", False), (", for the players", True)):
            taken = milliseconds(partial(campaign.journal, last=10, for_players=hidden))
            yield f"The last 10 of {size}{copy}", taken, "ms", "under 50"
        yield f"The whole of {size}", milliseconds(campaign.journal, 3), "ms", "under 1000"


def rows() -> Iterator[Row]:
    taken = median(wall(partial(precinct, seed)) for seed in range(1, 6))
    yield "A precinct with its contacts, cast and printed", taken, "s", "under 2"
    yield from growth()
    yield from journal()
    with tempfile.TemporaryDirectory() as folder:
        campaign = Campaign(Path(folder) / "campaign.sqlite")
        rolled = list(roll_many(count=SIZE, seed=1))
        yield f"Add {SIZE:,} characters to a campaign", wall(lambda: campaign.add(rolled)), "s", ""
        campaign.trial(BUREAU, range(101, 111), crime="arson", seed=1)
        campaign.trial(JURY, range(201, 251), crime="murder", seed=1)
        changes: dict[str, Callable[[], object]] = {
            "add": lambda: campaign.add(roll_many(count=1, seed=2)),
            "type": lambda: campaign.add(read_characters("Navy Bo 777777 Pilot-1").characters),
            "amend": lambda: campaign.amend(9000, cash="+1"),
            "note": lambda: campaign.note(9000, "Limps."),
            "rename": lambda: campaign.rename(9000, "Bo"),
            "remove": lambda: campaign.remove(9000),
            "encounter": lambda: campaign.encounter(JURY, range(1, 7), seed=1, run_on=True),
            "trial": lambda: campaign.trial(JURY, range(1, 7), crime="arson", seed=1),
            "jailbreak": lambda: campaign.jailbreak(101),
            "pardon": lambda: campaign.pardon(101),
            "advance": lambda: campaign.advance("1w"),
        }
        name, taken = slowest(campaign, changes)
        yield f"Slowest change to a roster of {SIZE:,} ({name})", taken, "ms", TARGET
        taken = slowest(campaign, {"year": lambda: campaign.advance("1y")})[1]
        yield "Advance a year, with 10 detained and 50 sentenced", taken, "ms", TARGET
        reads: dict[str, Callable[[], object]] = {
            "list all": lambda: campaign.roster(limit=None),
            "last page": lambda: campaign.roster(order="name", offset=SIZE - 50),
            "search": lambda: campaign.roster("navy pilot-2"),
            "misspelt name": lambda: misspelt(campaign),
            "status": campaign.status,
        }
        taken, name = max((milliseconds(read, 3), name) for name, read in reads.items())
        yield f"Slowest look at a roster of {SIZE:,} ({name})", taken, "ms", TARGET
        path = ("--campaign", campaign.path)
        start = milliseconds(lambda: lifepath("--version"), 5)
        taken = milliseconds(lambda: lifepath("campaign", "advance", "1w", *path), 5)
        yield "`lifepath campaign advance 1w`, beyond start-up", taken - start, "ms", TARGET
        for players, target in ((1, "under 50"), (8, "under 200")):
            with ThreadPoolExecutor(players) as pool:
                times = sorted(t for each in pool.map(saves, [campaign] * players) for t in each)
            slow = times[len(times) * 95 // 100] * 1000
            yield f"Load and save a game, {players} at once, 95th percentile", slow, "ms", target
