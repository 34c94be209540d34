"""Long work, cut into steps, and a long run of lives, cut into spans."""

from collections.abc import Callable, Generator
from contextlib import closing
from time import perf_counter
from typing import Any, Generic, TypeVar

from lifepath.errors import LifepathError

R = TypeVar("R")
SPAN_SECONDS = 0.04
# Called with the lives done and the lives in all (or the characters found and wanted).
Progress = Callable[[int, int], None]
Work = Callable[[int, int], R]
# Long work that yields its progress after each short step. Closing it cancels it.
Steps = Generator[tuple[int, int], None, R]


def finish(steps: Steps[R], progress: Progress | None = None) -> R:
    with closing(steps):
        while True:
            try:
                done, total = next(steps)
            except StopIteration as end:
                result: R = end.value
                return result
            if progress:
                progress(done, total)


def timed(work: Work[R], start: int, stop: int) -> tuple[R, float]:
    began = perf_counter()
    return work(start, stop), perf_counter() - began


def overtime(seconds: float) -> LifepathError:
    return LifepathError(f"That was stopped after {seconds // 60:.0f} minutes. Try less.")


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
        self.start = self.next = start
        self.stop = stop
        self.size = 1
        self.spent = 0.0  # seconds

    def left(self) -> int:
        return self.stop - self.next

    def take(self) -> tuple[int, int]:
        start, self.next = self.next, min(self.next + self.size, self.stop)
        return start, self.next

    def pace(self, lives: int, seconds: float) -> None:
        fitting = int(lives * SPAN_SECONDS / max(seconds, 1e-6))
        self.size = max(1, min(fitting, self.size * 4))
        self.spent += seconds

    def in_turn(self, work: Work[tuple[R, float]]) -> Generator[tuple[int, R], None, None]:
        """Each span's stop and result, from work that times itself."""
        while self.left():
            start, stop = self.take()
            result, seconds = work(start, stop)
            self.pace(stop - start, seconds)
            yield stop, result
