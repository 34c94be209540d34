"""Exact chances, found by running a real rule once for every way that its dice can total."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import TypeVar

from lifepath.engine.chance import ways
from lifepath.engine.life import Life
from lifepath.engine.plugs import Source, Throw
from lifepath.engine.replay import faces_for

R = TypeVar("R", bound=Hashable)

MOST_PATHS = 2_000_000

_Branch = tuple[tuple[int, ...], int]  # faces, and the number of ways to throw their total


class _TooDeepError(Exception):
    pass


class _Walk(Source):
    """Follows one path through the tree of totals, and then steps to the next."""

    def __init__(self, horizon: int) -> None:
        super().__init__()
        self.horizon = horizon
        self.path: list[list[_Branch]] = []  # at each throw, the branches left, current last
        self.depth = 0
        self.ways = 1
        self.out_of = 1

    def faces(self, throw: Throw, drawn: tuple[int, ...]) -> tuple[int, ...]:
        if self.depth == len(self.path):
            if self.depth == self.horizon:
                raise _TooDeepError
            shape = throw.dice, throw.sides, throw.keep
            self.path.append([(faces_for(t, *shape), n) for t, n in ways(*shape).items()])
        faces, count = self.path[self.depth][-1]
        self.depth += 1
        self.ways *= count
        self.out_of *= int(throw.sides) ** int(throw.dice)
        return faces

    def advance(self) -> bool:
        self.depth, self.ways, self.out_of = 0, 1, 1
        while self.path:
            self.path[-1].pop()
            if self.path[-1]:
                return True
            self.path.pop()
        return False


def distribution(life: Life, rule: Callable[[], R], horizon: int = 50) -> dict[R, Fraction]:
    """The chance of each result of `rule`, which is called on a fresh life each time.

    The automatic player answers. Paths of more than `horizon` throws are left out,
    so the chances may sum to less than 1.
    """
    walk = _Walk(horizon)
    weights: dict[tuple[R, int], int] = {}
    source, logging = life.source, life.logging
    life.source, life.logging = walk, False
    try:
        for _ in range(MOST_PATHS):
            life.begin(0, 0)
            try:
                result = rule()
            except _TooDeepError:
                pass
            else:
                weights[result, walk.out_of] = weights.get((result, walk.out_of), 0) + walk.ways
            if not walk.advance():
                break
        else:
            raise OverflowError(f"The rule has over {MOST_PATHS:,} paths.")
    finally:
        life.source, life.logging = source, logging
    chances: dict[R, Fraction] = {}
    for (result, out_of), count in weights.items():
        chances[result] = chances.get(result, Fraction()) + Fraction(count, out_of)
    return chances
