"""What the campaign's commands share."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar

import click

from lifepath.naming import plain

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign, Report

R = TypeVar("R")

MOST_EVENTS = 16  # shown for one happening; JSON has them all

campaign_option = click.option(
    "--campaign",
    "campaign_path",
    metavar="PATH",
    help="The campaign file. Otherwise LIFEPATH_CAMPAIGN, or one in your data folder.",
)
dice_option = click.option("--dice/--no-dice", default=True, help="Show the throws.")
text_or_json = click.option(
    "--format",
    "form",
    type=click.Choice(("text", "json"), case_sensitive=False),
    default="text",
    help="The output format.",
)


def with_campaign(command: Callable[..., R]) -> Callable[..., R]:
    """Pass the campaign first. --campaign may stand before the command's name or after it."""

    @campaign_option
    @wraps(command)
    def run(campaign_path: str | None, **options: Any) -> R:
        return command(open_campaign(campaign_path), **options)

    return run


def open_campaign(path: str | None) -> "Campaign":
    from lifepath.api.campaign import Campaign

    parent = click.get_current_context().parent
    return Campaign(path or (parent.params.get("campaign_path") if parent else None))


def say(*lines: str, err: bool = False) -> None:
    if lines:
        click.echo("\n".join(map(plain, lines)), err=err)


def say_report(report: "Report", *, dated: bool = False, dice: bool = True) -> None:
    from lifepath.sheets.history import event_lines

    for each in report.happenings:
        say(f"{each.date}  {each.text}" if dated else each.text)
        events = each.events[-MOST_EVENTS:] if dice else []
        if events and (earlier := len(each.events) - len(events)):
            say(f"  ({earlier:,} earlier events are not shown.)")
        say(*event_lines(events))


def say_json(value: object) -> None:
    from msgspec import json

    click.echo(json.format(json.encode(value), indent=2))


def table(header: Sequence[str], rows: Iterable[Sequence[str]], widest: int = 40) -> list[str]:
    """Lines in columns, without those that are empty."""
    columns = [column for column in zip(header, *rows, strict=True) if any(column[1:])]
    widths = [min(widest, max(map(len, column))) for column in columns]
    return [
        "  ".join(map(str.ljust, cells, widths)).rstrip() for cells in zip(*columns, strict=True)
    ]
