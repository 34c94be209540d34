"""Progress on a terminal, and the options of long jobs."""

import sys
from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING

import click

from lifepath.analysis.goals.search import LIMIT
from lifepath.cli.options import OTHER, under

if TYPE_CHECKING:
    from rich.progress import Progress

PATIENCE = 0.5  # seconds before a bar is worth showing

workers_option = under(
    OTHER,
    click.option(
        "--workers",
        type=int,
        metavar="N",
        help="Use this many processor cores for a big job. The default is all of them.",
    ),
)
limit_option = under(
    OTHER,
    click.option(
        "--limit",
        type=int,
        default=LIMIT,
        metavar="N",
        help="Give up after this many lives in a row fail the conditions. The default is "
        f"{LIMIT:,}.",
    ),
)


class Bar:
    """A progress callback. It draws on standard error, for a slow job on a terminal."""

    def __init__(self, label: Callable[[int, int], str]) -> None:
        self.label = label
        self.due = monotonic() + PATIENCE
        self.live = sys.stderr.isatty()
        self.shown: Progress | None = None

    def __enter__(self) -> "Bar":
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()

    def __call__(self, done: int, total: int) -> None:
        if not self.live or monotonic() < self.due:
            return
        self.due = monotonic() + 0.1
        if self.shown is None:
            self.shown = _start()
        task = self.shown.task_ids[0]
        label = self.label(done, total)
        self.shown.update(task, completed=done, total=total, description=label, refresh=True)

    def hide(self) -> None:
        """Clear the bar, so that output can use the terminal. It returns if the job goes quiet."""
        if self.shown is not None:
            self.shown.stop()
            self.shown = None
        self.due = monotonic() + PATIENCE


def _start() -> "Progress":
    from rich import progress
    from rich.console import Console

    shown = progress.Progress(
        progress.BarColumn(24),
        progress.TaskProgressColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    shown.add_task("")
    shown.start()
    return shown
