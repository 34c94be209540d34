"""A long run of lives, cut into spans."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

R = TypeVar("R")
SPAN_SECONDS = 0.04
# Called with the lives done and the lives in all (or the characters found and wanted).
Progress = Callable[[int, int], None]
Work = Callable[[int, int], R]


class Job(Generic[R]):
    """`prepare(*args)` makes a function of (start, stop). Each worker prepares its own."""

    def __init__(self, prepare: Callable[..., Work[R]], *args: Any) -> None:
        self.prepare = prepare
        self.args = args

    def open(self) -> Work[R]:
        return self.prepare(*self.args)


class Spans:
    """Consecutive spans, sized by the pace so far. No result may depend on where they fall."""

    def __init__(self, start: int, stop: int) -> None:
        self.next = start
        self.stop = stop
        self.size = 1

    def left(self) -> int:
        return self.stop - self.next

    def take(self) -> tuple[int, int]:
        start, self.next = self.next, min(self.next + self.size, self.stop)
        return start, self.next

    def pace(self, lives: int, seconds: float) -> None:
        fitting = int(lives * SPAN_SECONDS / max(seconds, 1e-6))
        self.size = max(1, min(fitting, self.size * 4))
