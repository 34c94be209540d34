"""The loops that play lives by the million."""

from mypy_extensions import i64

from lifepath.analysis.goal import Goal
from lifepath.engine.generator import Generator


def seek(generator: Generator, goal: Goal, seed: i64, start: i64, stop: i64) -> i64:
    """The first index that meets the goal, or else `stop`. That life is left in the generator."""
    generator.life.logging = False
    for index in range(start, stop):
        generator.run(seed, index)
        if goal.met(generator.pc):
            return index
    return stop


def passes(generator: Generator, goal: Goal, seed: i64, start: i64, stop: i64) -> list[int]:
    """How many lives meet each condition, and last how many end alive."""
    generator.life.logging = False
    pc = generator.pc
    counts = [0] * (len(goal.conditions) + 1)
    for index in range(start, stop):
        generator.run(seed, index)
        if pc.alive():
            counts[-1] += 1
            for place, condition in enumerate(goal.conditions):
                if condition.holds(pc):
                    counts[place] += 1
    return counts
