"""Odds, search, steering, advice and workers."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from statistics import mean, median

import measure
from measure import Row

from lifepath.analysis.goals.steering import steer_to_goal
from lifepath.analysis.loops.goal import Goal
from lifepath.analysis.loops.lives import count, seek
from lifepath.analysis.loops.tally import Tally
from lifepath.analysis.party_file import example_parties
from lifepath.api.advice import advice_text, advise
from lifepath.api.odds import odds
from lifepath.api.options import rulebook
from lifepath.api.party import party
from lifepath.api.rolling import roll
from lifepath.engine.game import Game
from lifepath.rule_systems import SYSTEMS

LIVES = 300_000
BIG_JOB = 5_000_000
ADVISED_LIVES = 5
STEERED = (("classic", "Pilot-3"), ("classic", "Medical-3"), ("underworld", "Hacking-2"))
RARE = ["Pilot-4", "SOC>=C", "INT>=B", "DEX>=9", "END>=8"]

# Prints the peak memory of a command, workers included, in the system's own unit.
PEAK = (
    "import resource, subprocess, sys;"
    "subprocess.run([sys.executable, '-m', 'lifepath', *sys.argv[1:]], check=True,"
    " stdout=subprocess.DEVNULL);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def _tally() -> Iterator[Row]:
    generator = rulebook(career="Navy").generator
    never = steer_to_goal(rulebook(want="age>=999"))
    extra = median(
        measure.cpu(lambda: count(generator, Tally(Goal([]), []), 1, 0, LIVES))
        - measure.cpu(lambda: seek(generator, never, 1, 0, LIVES))
        for _ in range(15)
    )
    yield "What the tally adds to a life", extra / LIVES * 1e9, "ns", "under 150"


def _workers() -> Iterator[Row]:
    job = partial(measure.lifepath, "odds", "--seed", 1, "--count", BIG_JOB, "--workers")
    gain = median(measure.wall(partial(job, 1)) / measure.wall(partial(job, 2)) for _ in range(3))
    yield f"Two workers against one, on {BIG_JOB:,} lives", gain, "x", "1.7x"


def _peak(*args: object) -> float:
    command = [sys.executable, "-c", PEAK, *map(str, args)]
    return float(subprocess.run(command, check=True, capture_output=True).stdout)


def _memory() -> Iterator[Row]:
    if sys.platform == "win32":
        return
    for command, large in (("odds", 10_000_000), ("roll", 1_000_000)):
        growth = _peak(command, "--count", large) / _peak(command, "--count", 100_000)
        yield f"Peak memory of `{command}`, {large:,} against 100,000", growth, "x", "flat"


def _search() -> Iterator[Row]:
    rarity = 1 / odds("classic", BIG_JOB, seed=0, want=RARE).wanted.p
    yield f"Rarity of {', '.join(RARE)}: 1 in", rarity, "lives", "about 100,000"
    seconds = mean(
        measure.wall(partial(roll, seed=seed, want=RARE, workers=1)) for seed in range(1, 31)
    )
    yield "Finding one on one core, mean of 30 seeds", seconds, "s", "about 1"
    for system, want in STEERED:
        steered, plain = (
            odds(system, LIVES, seed=1, want=want, steer=steer).wanted.p for steer in (True, False)
        )
        yield f"Steering toward {want} ({system})", steered / plain, "x fewer lives", "5x"
    for name in example_parties():
        yield f"`party {name}`", measure.milliseconds(partial(party, name, seed=1), 3), "ms", ""


def _advice_times(system: str, want: list[str]) -> Iterator[tuple[float, str]]:
    """CPU seconds for every question of a few lives. One that looks slow is timed again."""
    book, slowest = rulebook(system, want=want), 0.0
    for index in range(ADVISED_LIVES):
        game = Game(book.generator, 1, index, [])
        while question := game.question:
            ask = partial(measure.cpu, lambda game=game: advice_text(advise(book, game.inputs)))
            if (taken := ask()) > slowest:
                taken = median([taken, ask(), ask()])
            slowest = max(slowest, taken)
            yield taken, f"{system}, {question.name}"
            game.answer(question.options[question.suggested].name)


def _advice() -> Iterator[Row]:
    wants = ([], ["Pilot-2"])
    times = [each for system in SYSTEMS for want in wants for each in _advice_times(system, want)]
    taken, where = max(times)
    yield f"Advice, slowest question of any system ({where})", taken * 1000, "ms", "50"
    yield f"Advice, median of those {len(times):,}", median(t for t, _ in times) * 1000, "ms", ""


def rows() -> Iterator[Row]:
    for group in (_tally, _workers, _memory, _search, _advice):
        yield from group()
