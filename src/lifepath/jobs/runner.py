"""The one runner of long work: inline, or with worker processes."""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from lifepath.errors import LifepathError
from lifepath.jobs.spans import SPAN_SECONDS, Job, R, Spans, Work, timed

if TYPE_CHECKING:
    from lifepath.jobs.worker import Worker

MOST_WORKERS = 256
MOST_IDLE = 6
WORTH_SHARING = 0.5  # seconds of work that repay the starting of workers

Shared = Generator[tuple[int, R], None, None]
Guess = Callable[[], float] | None


class Runner:
    """Does everything in the caller's thread. It never starts a thread or a process."""

    inline = True

    def call(self, function: Callable[..., R], *args: Any, seconds: float | None = None) -> R:
        """A call that is made elsewhere is stopped after `seconds`."""
        return function(*args)

    def share(
        self, job: Job[R], spans: Spans, work: Work[R] | None = None, expected: Guess = None
    ) -> Shared[R]:
        """Each span's stop and result, in order. Closing the iterator lets any workers go.

        `work` is the job, if it is open here already. `expected` guesses how many more lives
        will be needed, where that is not all of them.
        """
        return spans.in_turn(partial(timed, work or job.open()))

    def warm(self) -> None:
        """Get ready for the first work."""

    def close(self) -> None:
        """Stop all work."""


class ProcessRunner(Runner):
    """Shares a job that proves long between `workers` processes; None is one for each core.

    With `apart`, short work is done in a worker too. With `standby`, each worker makes that call
    as it starts, and is kept for the next work. No span may take over `seconds`.
    """

    inline = False

    def __init__(
        self,
        workers: int | None = None,
        apart: bool = False,
        standby: Callable[[], None] | None = None,
        seconds: float | None = None,
    ) -> None:
        if workers is None:
            usable = getattr(os, "sched_getaffinity", None)
            workers = min(len(usable(0)) if usable else os.cpu_count() or 1, MOST_WORKERS)
        if not 1 <= workers <= MOST_WORKERS:
            raise LifepathError(f"Workers run from 1 to {MOST_WORKERS}, not {workers}.", "workers")
        self.workers = workers if sys.executable else 1
        self.apart = apart
        self.standby = standby
        self.seconds = seconds
        self._started: set[Worker] = set()
        self._idle: deque[Worker] = deque()

    def call(self, function: Callable[..., R], *args: Any, seconds: float | None = None) -> R:
        if not self.apart:
            return function(*args)
        with self._worker() as worker:
            return worker.send(partial(function, *args), seconds or self.seconds)()

    def share(
        self, job: Job[R], spans: Spans, work: Work[R] | None = None, expected: Guess = None
    ) -> Shared[R]:
        with ExitStack() as held:
            if self.apart:
                team = [held.enter_context(self._worker())]
                alone = spans.in_turn(lambda a, b: team[0].span(job, a, b, self.seconds)())
            else:
                team, alone = [], super().share(job, spans, work)
            for outcome in alone:
                yield outcome
                if self.workers > 1 and spans.spent > 2 * SPAN_SECONDS:
                    ahead = min(spans.left(), expected()) if expected else spans.left()
                    ahead *= spans.spent / (spans.next - spans.start)
                    if ahead > WORTH_SHARING:
                        more = min(self.workers, int(2 * ahead / WORTH_SHARING)) - len(team)
                        team += [held.enter_context(self._worker(new=True)) for _ in range(more)]
                        yield from self._together(job, spans, team)

    def _together(self, job: Job[R], spans: Spans, team: list["Worker"]) -> Shared[R]:
        """Only a few spans are ever in hand at once."""
        waiting: deque[tuple[int, int, Callable[[], tuple[R, float]]]] = deque()
        while spans.left() or waiting:
            while spans.left() and len(waiting) < 3 * len(team):
                span, worker = spans.take(), min(team, key=lambda each: len(each.unanswered))
                waiting.append((*span, worker.span(job, *span, self.seconds)))
            start, stop, reply = waiting.popleft()
            result, seconds = reply()
            spans.pace(stop - start, seconds)
            yield stop, result

    def warm(self) -> None:
        self._idle += [self._start(), self._start()]

    def close(self) -> None:
        self.standby = None
        for worker in list(self._started):
            worker.stop()

    def _start(self) -> "Worker":
        from lifepath.jobs.worker import Worker

        self._started.add(worker := Worker())
        if self.standby:
            worker.send(self.standby, None)
        return worker

    @contextmanager
    def _worker(self, new: bool = False) -> Iterator["Worker"]:
        try:
            worker = self._start() if new else self._idle.pop()
            if not new and not self._idle:  # a spare, so that quick work need not wait for a start
                self._idle.appendleft(self._start())
        except IndexError:
            worker = self._start()
        try:
            yield worker
        finally:
            fit = worker.alive and not worker.unanswered
            if self.standby and fit and len(self._idle) < MOST_IDLE:
                self._idle.append(worker)
            else:
                self._started.discard(worker)
                worker.stop()
