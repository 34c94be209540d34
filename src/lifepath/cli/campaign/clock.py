"""What the commands that let time pass share."""

from typing import TYPE_CHECKING, Any

import click

from lifepath.cli.next_steps import say_next_steps
from lifepath.cli.printing import say, say_report, say_stop

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign, Report

auto_option = click.option(
    "--auto",
    is_flag=True,
    help="Do not stop for the players' decisions. They then break no law and spend nothing.",
)


def follow_the_clock(
    campaign: "Campaign", report: "Report", dice: bool, how: dict[str, Any]
) -> None:
    """Tell what came about, and play each week at which the clock stops."""
    say_report(report, dated=True, dice=dice)
    while report.waiting:
        from lifepath.cli.law.playing import play_week

        say(f"{report.date}  The clock stops. {report.waiting[0].text}")
        played, now = play_week(campaign.play_week()), campaign.status()
        if not (played and (now.until or now.waiting)):
            break
        report = campaign.advance(**how)
        say_report(report, dated=True, dice=dice)
    say(f"It is now {campaign.date()}.")
    now = campaign.status()
    if now.voyage:
        say(str(now.voyage))
    say_stop(now)
    say_next_steps(campaign)
