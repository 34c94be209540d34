"""The loops that play lives by the million."""

from typing import final

from mypy_extensions import i64

from lifepath.analysis.loops.goal import Goal
from lifepath.analysis.loops.outlook import Outlook
from lifepath.analysis.loops.tally import Tally
from lifepath.engine.generator import Generator
from lifepath.engine.life import Life
from lifepath.engine.plugs import Question, Source, Throw
from lifepath.engine.replay import Replay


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
    counts = [0] * (len(goal.conditions) + 1)
    for index in range(start, stop):
        generator.run(seed, index)
        pc = generator.pc
        if pc.alive():
            counts[-1] += 1
            for place, condition in enumerate(goal.conditions):
                if condition.holds(pc):
                    counts[place] += 1
    return counts


def count(generator: Generator, tally: Tally, seed: i64, start: i64, stop: i64) -> None:
    generator.life.logging = False
    for index in range(start, stop):
        generator.run(seed, index)
        tally.add(generator.pc)


def count_futures(
    generator: Generator, outlook: Outlook, past: Replay, seed: i64, lives: i64, first: i64 = 0
) -> None:
    """Count lives that share a past, which ends in an answer, and go on with the seed's dice."""
    life = generator.life
    life.logging = False
    source = _Past(life, past)
    for index in range(first, first + lives):
        past.used = 0
        life.source = source
        life.steerer = None
        generator.run(seed, index)
        outlook.add(generator.pc)
    life.source = None
    life.steerer = source.steerer


@final
class _Past(Source):
    """A replay that holds the steerer back until it runs out, and then unplugs itself."""

    def __init__(self, life: Life, replay: Replay) -> None:
        super().__init__()
        self.life = life
        self.replay = replay
        self.steerer = life.steerer

    def faces(self, throw: Throw, drawn: tuple[int, ...]) -> tuple[int, ...]:
        if self.replay.used < len(self.replay.names):
            return self.replay.faces(throw, drawn)
        self.life.unplug()
        return drawn

    def answer(self, question: Question) -> int:
        answer = self.replay.answer(question)
        if self.replay.used == len(self.replay.names):
            self.life.steerer = self.steerer
        return answer
