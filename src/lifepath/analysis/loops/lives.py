"""The loops that play lives by the million."""

from collections.abc import Callable
from contextlib import suppress
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from lifepath.analysis.loops.goal import Goal
from lifepath.analysis.loops.outlook import Outlook
from lifepath.analysis.loops.tally import Tally
from lifepath.engine.data.record import Input
from lifepath.engine.generator import Generator
from lifepath.engine.plugs import Question, Source, Throw
from lifepath.engine.replay import Paused, Replay


def seek(generator: Generator, goal: Goal, seed: i64, start: i64, stop: i64) -> i64:
    """The first index that meets the goal, or else `stop`. That life is left in the generator."""
    generator.life.logging = False
    for index in range(start, stop):
        generator.run(seed, index)
        if goal.met(generator.pc):
            return index
    return stop


def gather(
    generator: Generator,
    goal: Goal | None,
    story: bool,
    take: Callable[[], object],
    seed: i64,
    start: i64,
    stop: i64,
    most: i64,
) -> tuple[list[int], list[object]]:
    """The indexes that meet the goal, if any, and what `take` makes of each as it is played."""
    indexes: list[int] = []
    found: list[object] = []
    while start < stop and len(found) < most:
        if goal is not None:
            start = seek(generator, goal, seed, start, stop)
            if start == stop:
                break
        if story or goal is None:
            generator.life.logging = story
            generator.run(seed, start)
        indexes.append(start)
        found.append(take())
        start += 1
    return indexes, found


def unbroken(indexes: list[int], after: int, limit: int) -> int:
    """How many of the finds come before a run of `limit` lives without one."""
    for place, index in enumerate(indexes):
        if index - after >= limit:
            return place
        after = index + 1
    return len(indexes)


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
    generator: Generator, outlook: Outlook, past: "Past", seed: i64, lives: i64
) -> None:
    """Count further lives that share a past, and go on with the seed's dice."""
    life = generator.life
    life.logging = False
    life.past = past.outcomes
    for index in range(outlook.lives, outlook.lives + lives):
        generator.run(seed, index)
        outlook.add(generator.pc)
    life.past = vec[i64]()


@final
class Past(Source):
    """A record and one more answer, replayed once and kept in the form that `Life.past` takes."""

    def __init__(self, generator: Generator, inputs: list[Input], seed: i64) -> None:
        super().__init__()
        self.outcomes = vec[i64]()
        self._replay: Final = Replay(inputs, True, True)
        life = generator.life
        life.source, life.logging = self, False
        with suppress(Paused):
            generator.run(seed, 0)
        life.source = None

    def faces(self, throw: Throw, drawn: tuple[int, ...]) -> tuple[int, ...]:
        faces = self._replay.faces(throw, drawn)
        for face in faces:
            self.outcomes = append(append(self.outcomes, throw.sides), face)
        return faces

    def answer(self, question: Question) -> int:
        answer = self._replay.answer(question)
        self.outcomes = append(append(self.outcomes, len(question.options)), answer)
        return answer
