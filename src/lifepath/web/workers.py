"""Other processes, for whatever could hold up a page. Compiled loops keep the interpreter lock."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any, TypeVar, cast

from lifepath.errors import LifepathError

R = TypeVar("R")
Watch = Callable[[tuple[int, int] | None], None]  # given any new progress; raises to stop

MOST_WAITING = 10
TICK = 0.1

_pipe: Any = None
_reported = 0.0


class BusyError(LifepathError):
    """Too much is being worked out at once."""


def report(done: int, total: int) -> None:
    """In a worker, tell the server how far the work has come."""
    global _reported
    if _pipe is not None and time.monotonic() - _reported > TICK:
        _reported = time.monotonic()
        _pipe.send(("progress", (done, total)))


def _die_with_server() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _serve(pipe: Any) -> None:
    global _pipe
    _pipe = pipe
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_server, daemon=True).start()
    import_module("lifepath.web.tasks")
    if hasattr(os, "nice"):
        os.nice(10)
    with suppress(EOFError, OSError):
        while True:
            function, args = pipe.recv()
            try:
                pipe.send(("result", function(*args)))
            except LifepathError as error:
                pipe.send(("error", error))


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end,), daemon=True)
        self.process.start()
        far_end.close()

    def stop(self) -> None:
        self.process.kill()
        self.process.join()


class Workers:
    """At most `most` processes, started when needed and kept. A task may take `seconds`."""

    def __init__(self, most: int, seconds: int) -> None:
        self.seconds = seconds
        self._running = threading.Semaphore(most)
        self._admitted = threading.Semaphore(most + MOST_WAITING)
        self._idle: list[_Worker] = []
        self._closed = False

    def warm(self) -> None:
        self._idle.append(_Worker())

    def close(self) -> None:
        self._closed = True
        with suppress(IndexError):
            while True:
                self._idle.pop().stop()

    def run(self, function: Callable[..., R], *args: Any, watch: Watch = lambda _: None) -> R:
        if not self._admitted.acquire(blocking=False):
            raise BusyError("Lifepath is busy. Try again in a moment.")
        try:
            with self._running:
                watch(None)
                kind, value = self._ask((function, args), watch)
        finally:
            self._admitted.release()
        if kind == "error":
            raise value
        return cast(R, value)

    def _ask(self, task: object, watch: Watch) -> tuple[str, Any]:
        try:
            worker = self._idle.pop()
        except IndexError:
            worker = _Worker()
        deadline = time.monotonic() + self.seconds
        try:
            worker.pipe.send(task)
            while not self._closed and time.monotonic() < deadline:
                kind, value = worker.pipe.recv() if worker.pipe.poll(TICK) else ("progress", None)
                if kind != "progress":
                    self._idle.append(worker)
                    return kind, value
                watch(value)
            raise LifepathError(f"That was stopped after {self.seconds // 60} minutes. Try less.")
        except (EOFError, OSError):
            worker.stop()
            raise LifepathError("The work stopped early. Try again.") from None
        except BaseException:
            worker.stop()
            raise
