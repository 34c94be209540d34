"""Benchmark rows: the cost of a life, and of a throw in each system, with no output."""

from collections.abc import Iterator
from statistics import median

from measure import FASTEST_PEER, ROUNDS, Row, cpu, in_yardsticks

from lifepath.api.options import rulebook
from lifepath.engine.generator import Generator
from lifepath.rule_systems import SYSTEMS

BOOK_1 = ("Navy", "Marines", "Army", "Scout", "Merchant", "Other")
LIVES = 30_000
CLOSER_GOALS = {"cepheus": "1.5x"}


def play(generator: Generator) -> None:
    run = generator.run
    for index in range(LIVES):
        run(7, index)


def a_throw(generator: Generator) -> float:
    before = generator.life.throws
    return cpu(lambda: play(generator)) / (generator.life.throws - before)


def rows() -> Iterator[Row]:
    services = {name: rulebook(career=name).generator for name in BOOK_1}
    cost = in_yardsticks(lambda: [play(each) for each in services.values()], LIVES * len(BOOK_1))
    yield "Book 1 lives, the six services alike", FASTEST_PEER / cost, "x the fastest peer", "2x"
    others = {f"classic {name}": each for name, each in services.items() if name != "Navy"}
    for name, generator in (others | {name: rulebook(name).generator for name in SYSTEMS}).items():
        ratio = median(a_throw(generator) / a_throw(services["Navy"]) for _ in range(ROUNDS))
        goal = "about 1" if name in others else CLOSER_GOALS.get(name, "2x")
        yield f"A throw in {name}", ratio, "x a Navy throw", goal
