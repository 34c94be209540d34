"""Worker processes.

They are plain child interpreters. `multiprocessing` would import the caller's script again in
each, which breaks any script that lacks a `__main__` guard.
"""

import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from time import perf_counter
from typing import IO, Any, cast

from lifepath.analysis.workers import Job, R, Spans
from lifepath.errors import LifepathError

_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from lifepath.analysis.crew import serve; serve()"
)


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
            raise LifepathError("A worker stopped early. Try again with --workers 1.") from None

    def close(self) -> None:
        self.process.wait()
        self.replies.close()
        with suppress(OSError):
            self.requests.close()


def share(job: Job[R], spans: Spans, workers: int) -> Iterator[tuple[int, R]]:
    """Each span's stop and result, in order. Only a few are ever in hand at once."""
    crew: list[_Worker] = []
    idle: SimpleQueue[_Worker] = SimpleQueue()
    waiting: deque[tuple[tuple[int, int], Future[Any]]] = deque()
    threads = ThreadPoolExecutor(workers)
    pickled = pickle.dumps(job)

    def do(span: tuple[int, int]) -> Any:
        worker = idle.get()
        try:
            return worker.do(span)
        finally:
            idle.put(worker)

    try:
        for _ in range(workers):
            crew.append(_Worker(pickled))
            idle.put(crew[-1])
        while spans.left() or waiting:
            while spans.left() and len(waiting) < 3 * workers:
                span = spans.take()
                waiting.append((span, threads.submit(do, span)))
            (start, stop), reply = waiting.popleft()
            result, seconds = reply.result()
            spans.pace(stop - start, seconds)
            yield stop, result
    finally:
        for worker in crew:
            worker.process.kill()
        threads.shutdown(cancel_futures=True)
        for worker in crew:
            worker.close()
