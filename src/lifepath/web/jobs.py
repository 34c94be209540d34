"""Long work, with progress and cancelling. The same request always leads to the same job."""

import threading
import time
from collections.abc import Callable
from typing import Any

from lifepath.api.campaign import MissingError
from lifepath.errors import LifepathError
from lifepath.web.workers import BusyError, Workers

MOST_JOBS = 4
MOST_KEPT = 12
LONGEST = 20 * 60  # seconds
UNWATCHED = 150  # seconds; a tab in the background may look only once a minute
BRIEF = 1.0  # a job that ends this soon needs no progress page


class Job:
    def __init__(self, key: str) -> None:
        self.key = key
        self.done = self.total = 0
        self.result: Any = None
        self.error: LifepathError | None = None
        self.cancelled = False
        self.over = threading.Event()
        self.watched = time.monotonic()

    def status(self) -> dict[str, object]:
        state = "running" if not self.over.is_set() else "failed" if self.error else "finished"
        state = "cancelled" if self.cancelled else state
        return {"job": self.key, "state": state, "done": self.done, "total": self.total}

    def watch(self, progress: tuple[int, int] | None) -> None:
        if progress:
            self.done, self.total = progress
        if self.cancelled or time.monotonic() - self.watched > UNWATCHED:
            self.cancelled = True
            raise LifepathError("That was cancelled.")


class UnfinishedError(Exception):
    """The answer is still being worked out."""

    def __init__(self, job: Job) -> None:
        self.job = job


class Jobs:
    def __init__(self) -> None:
        self.workers = Workers(MOST_JOBS, LONGEST)
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()

    def result(self, key: str, function: Callable[..., Any], *args: Any) -> Any:
        """Start the job if need be. Raises UnfinishedError while it runs."""
        with self._lock:
            job = self._jobs.get(key)
            fresh = job is None or job.cancelled
            if job is None or fresh:
                job = self._start(key, function, args)
            job.watched = time.monotonic()
        if not job.over.wait(BRIEF if fresh else 0):
            raise UnfinishedError(job)
        if job.error:
            with self._lock:
                self._jobs.pop(key, None)
            raise job.error
        return job.result

    def find(self, key: str) -> Job:
        if (job := self._jobs.get(key)) is None:
            raise MissingError("There is no such job.", "job")
        job.watched = time.monotonic()
        return job

    def cancel(self, key: str) -> None:
        if (job := self._jobs.get(key)) and not job.over.is_set():
            job.cancelled = True

    def _start(self, key: str, function: Callable[..., Any], args: tuple[Any, ...]) -> Job:
        ended = [job for job in self._jobs.values() if job.over.is_set() or job.cancelled]
        if len(self._jobs) - len(ended) >= MOST_JOBS:
            raise BusyError(f"{MOST_JOBS} long jobs are running. Cancel one, or let one finish.")
        for old in sorted(ended, key=lambda job: job.watched)[:-MOST_KEPT]:
            del self._jobs[old.key]
        job = self._jobs[key] = Job(key)

        def work() -> None:
            try:
                job.result = self.workers.run(function, *args, watch=job.watch)
            except LifepathError as error:
                job.error = error
            finally:
                job.over.set()

        threading.Thread(target=work, daemon=True).start()
        return job
