"""Lines, tables and reports on the terminal."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import click

from lifepath.text.naming import plain

if TYPE_CHECKING:
    from lifepath.api.campaign import Report, Status


MOST_EVENTS = 16  # shown for one happening; JSON has them all

WIDEST_CELL = 40


def say(*lines: str, err: bool = False) -> None:
    if lines:
        click.echo("\n".join(map(plain, lines)), err=err)


def say_report(report: "Report", *, dated: bool = False, dice: bool = True) -> None:
    from lifepath.rendering.sheets.text.history import event_lines

    for each in report.happenings:
        say(f"{each.date}  {each.text}" if dated else each.text)
        events = each.events[-MOST_EVENTS:] if dice else []
        if events and (earlier := len(each.events) - len(events)):
            say(f"  ({earlier:,} earlier events are not shown.)")
        say(*event_lines(events))


def say_stop(status: "Status") -> None:
    """Where the clock has stopped short."""
    if status.waiting or status.until:
        say(f"The clock has stopped{f' short of {status.until}' if status.until else ''}.")


def say_json(value: object) -> None:
    from msgspec import json

    click.echo(json.format(json.encode(value), indent=2))


def clipped(cell: str) -> str:
    """Cut to fit a table's column."""
    return cell if len(cell) <= WIDEST_CELL else f"{cell[: WIDEST_CELL - 3].rstrip()}..."


def table(
    header: Sequence[str],
    rows: Iterable[Sequence[str]],
    widest: int = WIDEST_CELL,
    *,
    ruled: bool = False,
) -> list[str]:
    """Lines in columns, without those that are empty."""
    columns = [column for column in zip(header, *rows, strict=True) if any(column[1:])]
    widths = [min(widest, max(map(len, column))) for column in columns]
    cells = list(zip(*columns, strict=True))
    if ruled:
        cells.insert(1, tuple("-" * width for width in widths))
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
