"""Cutting a long run of lives into spans, and sharing them between cores."""

import os
import sys
from collections.abc import Callable, Generator
from time import perf_counter

from lifepath.errors import LifepathError
from lifepath.jobs.spans import SPAN_SECONDS, Job, R, Spans, Work

MOST_WORKERS = 256
WORTH_SHARING = 0.5  # seconds of work that repay the starting of workers


def cores(workers: int | None) -> int:
    """The number of workers asked for; None means one for each core."""
    if workers is None:
        usable = getattr(os, "sched_getaffinity", None)
        workers = min(len(usable(0)) if usable else os.cpu_count() or 1, MOST_WORKERS)
    if not 1 <= workers <= MOST_WORKERS:
        raise LifepathError(f"Workers run from 1 to {MOST_WORKERS}, not {workers}.", "workers")
    return workers if sys.executable else 1


def run(
    job: Job[R],
    start: int,
    stop: int,
    workers: int,
    *,
    apart: bool = False,
    work: Work[R] | None = None,
    expected: Callable[[], float] | None = None,
) -> Generator[tuple[int, R], None, None]:
    """Each span's stop and result, in order. Closing the iterator stops any workers.

    The job starts here, as `work` if that is given, and moves to workers if it proves long.
    With `apart` it is in other processes throughout. `expected` guesses how many more lives
    will be needed, where that is not all of them.
    """
    spans = Spans(start, stop)
    spent = 0.0
    while spans.left() and not apart:
        work = work or job.open()
        first, last = spans.take()
        began = perf_counter()
        result = work(first, last)
        seconds = perf_counter() - began
        spent += seconds
        spans.pace(last - first, seconds)
        yield last, result
        if workers > 1 and spent > 2 * SPAN_SECONDS:
            ahead = min(spans.left(), expected()) if expected else spans.left()
            ahead *= spent / (last - start)
            apart = ahead > WORTH_SHARING
            if apart:
                workers = min(workers, int(2 * ahead / WORTH_SHARING))
    if spans.left():
        from lifepath.jobs.process_pool import share

        yield from share(job, spans, workers)
