"""Benchmark rows: the cost of a throw in each system, with no output."""

from collections.abc import Iterator
from statistics import median

from measure import ROUNDS, Row, cpu

from lifepath.api.options import rulebook
from lifepath.engine.generator import Generator
from lifepath.rule_systems import SYSTEMS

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
    classic = rulebook("classic").generator
    for name in SYSTEMS:
        if name != "classic":
            generator = rulebook(name).generator
            ratio = median(a_throw(generator) / a_throw(classic) for _ in range(ROUNDS))
            yield f"A throw in {name}", ratio, "x a Classic throw", CLOSER_GOALS.get(name, "2x")
