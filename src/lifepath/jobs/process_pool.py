"""Worker processes.

They are plain child interpreters. `multiprocessing` would import the caller's script again in
each, which breaks any script that lacks a `__main__` guard. Futures are avoided too: Ctrl-C can
strike while the main thread holds a future's lock, and then nothing can end. SimpleQueue is safe.
"""

import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from time import perf_counter
from typing import IO, Any, cast

from lifepath.errors import LifepathError
from lifepath.jobs.spans import Job, R, Spans

_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from lifepath.jobs.process_pool import serve; serve()"
)

_Task = tuple[tuple[int, int], SimpleQueue[Any]]  # a span, and where its reply goes


def _send(stream: IO[bytes], message: object) -> None:
    pickle.dump(message, stream)
    stream.flush()


def serve() -> None:
    """A worker's whole life. It ends when its parent closes the pipe, or dies."""
    with suppress(EOFError, OSError):
        work = pickle.load(sys.stdin.buffer).open()
        with open(sys.stdout.fileno(), "wb", closefd=False) as replies:
            while True:
                start, stop = pickle.load(sys.stdin.buffer)
                began = perf_counter()
                _send(replies, (work(start, stop), perf_counter() - began))


class _Worker:
    def __init__(self, job: bytes) -> None:
        # In a group of its own, so that Ctrl-C reaches only the parent, which then stops it.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.requests = cast(IO[bytes], self.process.stdin)
        self.replies = cast(IO[bytes], self.process.stdout)
        _send(self.requests, sys.path)
        self.unsent = job

    def do(self, span: tuple[int, int]) -> Any:
        try:
            self.requests.write(self.unsent)
            self.unsent = b""
            _send(self.requests, span)
            return pickle.load(self.replies)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise LifepathError(
                "A worker stopped early.", "", "try again", "use {workers=1}"
            ) from None

    def attend(self, tasks: SimpleQueue[_Task | None]) -> None:
        while task := tasks.get():
            span, reply = task
            try:
                reply.put(self.do(span))
            except Exception as error:  # raised again by the thread that waits
                reply.put(error)
        self.close()

    def close(self) -> None:
        self.process.wait()
        self.replies.close()
        with suppress(OSError):
            self.requests.close()


def share(job: Job[R], spans: Spans, workers: int) -> Iterator[tuple[int, R]]:
    """Each span's stop and result, in order. Only a few are ever in hand at once."""
    crew: list[_Worker] = []
    threads: list[Thread] = []
    tasks: SimpleQueue[_Task | None] = SimpleQueue()
    waiting: deque[_Task] = deque()
    pickled = pickle.dumps(job)
    try:
        for _ in range(workers):
            crew.append(_Worker(pickled))
            thread = Thread(target=crew[-1].attend, args=(tasks,), daemon=True)
            thread.start()
            threads.append(thread)
        while spans.left() or waiting:
            while spans.left() and len(waiting) < 3 * workers:
                waiting.append((spans.take(), SimpleQueue()))
                tasks.put(waiting[-1])
            (start, stop), reply = waiting.popleft()
            if isinstance(outcome := reply.get(), Exception):
                raise outcome
            result, seconds = outcome
            spans.pace(stop - start, seconds)
            yield stop, result
    finally:
        for worker in crew:
            worker.process.kill()
            tasks.put(None)
        for thread in threads:
            thread.join()
