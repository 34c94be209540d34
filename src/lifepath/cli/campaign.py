"""`lifepath campaign`: the file as a whole, its clock and its history."""

from typing import TYPE_CHECKING

import click

from lifepath.cli import campaign_roster
from lifepath.cli.campaign_shared import (
    campaign_option,
    say,
    say_json,
    text_or_json,
    with_campaign,
)

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign


@click.group(commands=campaign_roster.COMMANDS)
@campaign_option
def campaign(campaign_path: str | None) -> None:
    """Keep a roster, a clock and a police record.

    WHO is a roster number, a name, or a part of a name. Every change can be undone.
    """


@campaign.command()
@click.argument("today", metavar="[DATE]", required=False)
@with_campaign
def date(campaign: "Campaign", today: str | None) -> None:
    """Show the Imperial date, or set it (120-1105) with no time passing."""
    say(campaign.set_date(today) if today else campaign.date())


@campaign.command()
@with_campaign
def undo(campaign: "Campaign") -> None:
    """Take back the last action."""
    say(f"Undone: {campaign.undo().text}")


@campaign.command()
@with_campaign
def redo(campaign: "Campaign") -> None:
    """Restore the action that was last undone."""
    say(f"Redone: {campaign.redo().text}")


@campaign.command()
@click.option("--limit", type=click.IntRange(1), default=30, metavar="N", help="How many.")
@text_or_json
@with_campaign
def log(campaign: "Campaign", limit: int, form: str) -> None:
    """List the latest actions."""
    actions = campaign.history(limit)[::-1]
    if form == "json":
        say_json(actions)
    else:
        say(*[f"{each.date}  {'(undone) ' * each.undone}{each.text}" for each in actions])
