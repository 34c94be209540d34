"""A worker process, from both ends of its pipes.

It is a plain child interpreter. `multiprocessing` would import the caller's script again in it,
which breaks any script that lacks a `__main__` guard. Futures are avoided too: Ctrl-C can strike
while the main thread holds a future's lock, and then nothing can end. SimpleQueue is safe.
"""

import os
import pickle
import subprocess
import sys
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any, cast

from lifepath.errors import LifepathError
from lifepath.jobs.spans import Job, R, Work, overtime, timed

_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from lifepath.jobs.worker import serve; serve()"
)

_job = b""  # in a worker, the job that it was sent last, pickled


def _send(stream: IO[bytes], message: object) -> None:
    pickle.dump(message, stream)
    stream.flush()


@cache
def _work() -> Work[Any]:
    """A job that cannot be opened fails in the same way for each of its spans."""
    job: Job[Any] = pickle.loads(_job)
    return job.open()


def _span(job: bytes, start: int, stop: int) -> tuple[Any, float]:
    global _job
    if job:
        _job = job
        _work.cache_clear()
    return timed(_work(), start, stop)


def serve() -> None:
    """A worker's whole life. It ends when its parent dies, even in the middle of a call."""
    calls: SimpleQueue[bytes] = SimpleQueue()
    replies, sys.stdout = sys.stdout.buffer, sys.stderr

    def listen() -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                calls.put(pickle.load(sys.stdin.buffer))
        os._exit(0)

    Thread(target=listen, daemon=True).start()
    try:
        while True:
            try:
                outcome = pickle.loads(calls.get())()
            except LifepathError as error:
                outcome = error
            with suppress(OSError):
                _send(replies, outcome)
    except BaseException:
        traceback.print_exc()
        os._exit(1)  # an orderly exit would wait for the listener's hold on standard input


class Worker:
    """It takes calls in turn. Each has a reply, which waits for the outcome."""

    def __init__(self) -> None:
        # In a group of its own, so that Ctrl-C reaches only the parent, which then stops it.
        # Not a session of its own, against which Linux would ignore its low priority.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._calls = cast(IO[bytes], self._process.stdin)
        self._job: object = None
        self.unanswered: deque[SimpleQueue[Any]] = deque()
        self.alive = True
        _send(self._calls, sys.path)
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self) -> None:
        with cast(IO[bytes], self._process.stdout) as replies, suppress(Exception):
            while True:
                outcome = pickle.load(replies)
                self.unanswered.popleft().put(outcome)
        self.alive = False
        for reply in list(self.unanswered):
            reply.put(_stopped_early())

    def send(self, call: Callable[[], R], seconds: float | None) -> Callable[[], R]:
        message, reply = pickle.dumps(call), SimpleQueue[Any]()
        self.unanswered.append(reply)
        with suppress(OSError, ValueError):  # the listener sees that it has gone
            _send(self._calls, message)
        if not self.alive:
            reply.put(_stopped_early())

        def wait() -> R:
            try:
                outcome = reply.get(timeout=seconds)
            except Empty:
                raise overtime(seconds or 0) from None
            if isinstance(outcome, LifepathError):
                raise outcome
            return cast(R, outcome)

        return wait

    def span(
        self, job: Job[R], start: int, stop: int, seconds: float | None
    ) -> Callable[[], tuple[R, float]]:
        """The job itself is sent only with its first span."""
        unsent, self._job = b"" if job is self._job else pickle.dumps(job), job
        return self.send(partial(_span, unsent, start, stop), seconds)

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        self._listener.join()
        with suppress(OSError):
            self._calls.close()


def _stopped_early() -> LifepathError:
    return LifepathError("A worker stopped early.", "", "try again", "use {workers=1}")
