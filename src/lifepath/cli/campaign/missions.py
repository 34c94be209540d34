"""`lifepath campaign missions`."""

from typing import TYPE_CHECKING, Any

import click

from lifepath.cli import Group
from lifepath.cli.campaign.clock import follow_the_clock
from lifepath.cli.mission import page_options, write_missions
from lifepath.cli.next_steps import say_next_steps
from lifepath.cli.options import (
    campaign_option,
    open_campaign,
    pack_option,
    seed_option,
    text_or_json,
    with_campaign,
)
from lifepath.cli.printing import say, say_json, say_report, table

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign, Report
    from lifepath.api.campaign.missions import MissionLine

which_argument = click.argument(
    "which",
    metavar="[MISSION]",
    required=False,
    help="Give the mission's number, or a part of its title. Leave it out if only one "
    "could be meant.",
)


def mission_lines(lines: "list[MissionLine]") -> list[str]:
    header = ["No.", "Mission", "Kind", "State", "Where", "For", "Fee", "Until"]
    rows = [
        [
            str(m.number),
            m.title,
            m.kind,
            m.state,
            m.destination.called,
            m.patron,
            f"Cr{m.fee:,}",
            m.due,
        ]
        for m in lines
    ]
    return table(header, rows)


class _Missions(Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """A number alone shows that mission."""
        return super().resolve_command(ctx, ["show", *args] if args[0].isdecimal() else args)


@click.group(
    cls=_Missions,
    jobs={
        "Run a mission, in this order": ("take", "clue", "finish", "trial"),
        "At any time": ("show", "drop"),
    },
    invoke_without_command=True,
)
@click.option("--all", "closed", is_flag=True, help="List the missions that are over too.")
@text_or_json
@campaign_option
@click.pass_context
def missions(context: click.Context, closed: bool, form: str, campaign_path: str | None) -> None:
    """List the missions in hand, and take, finish or drop one.

    A new mission comes from `lifepath mission`. Once the party has taken it, jump to its world,
    play it at the table, and then finish it.

    $ lifepath mission --save
    $ lifepath campaign missions
    $ lifepath campaign missions take 1
    $ lifepath campaign missions show 1
    """
    if context.invoked_subcommand:
        return
    campaign = open_campaign(campaign_path)
    lines = campaign.missions(closed=closed)
    if form == "json":
        say_json(lines)
        return
    say(*mission_lines(lines) or ["No mission is in hand."])
    say_next_steps(campaign)


def _tell(campaign: "Campaign", report: "Report", form: str) -> None:
    if form == "json":
        say_json(report)
    else:
        say_report(report)
    say_next_steps(campaign, form)


@missions.command()
@which_argument
@page_options
@pack_option
@with_campaign
def show(
    campaign: "Campaign",
    which: str | None,
    for_players: bool,
    reveal: bool,
    packs: tuple[str, ...],
    **output: Any,
) -> None:
    """Show a mission as it stands, or the players' handout.

    $ lifepath campaign missions show 1 --reveal
    $ lifepath campaign missions show 1 --for-players -o handout.pdf
    """
    mission = campaign.mission(which, for_players=for_players, reveal=reveal, packs=packs)
    write_missions([mission], **output)


@missions.command()
@which_argument
@text_or_json
@with_campaign
def take(campaign: "Campaign", which: str | None, form: str) -> None:
    """Take on a mission that is on offer.

    Those of the party who are present and free share a fifth of the fee in advance.

    $ lifepath campaign missions take 1
    """
    _tell(campaign, campaign.take_mission(which), form)


@missions.command()
@which_argument
@click.option(
    "--lead", type=int, metavar="N", help="Follow this lead, from 1 to 3. Otherwise it is the next."
)
@text_or_json
@with_campaign
def clue(campaign: "Campaign", which: str | None, lead: int | None, form: str) -> None:
    """Follow a lead, and read its clue. Only a case has leads.

    A case has three. Each clue counts as evidence if the culprit is tried.

    $ lifepath campaign missions clue
    $ lifepath campaign missions clue 2 --lead 3
    """
    _tell(campaign, campaign.follow_lead(which, lead), form)


@missions.command()
@which_argument
@click.option(
    "--failed", is_flag=True, help="The party did not bring it off. They keep only the advance."
)
@click.option(
    "--salvage",
    is_flag=True,
    help="In a rescue, the party took the salvage and did not save the lives.",
)
@click.option(
    "--truth",
    type=int,
    metavar="N",
    help="You played this truth, from 1 to 6, and not the one that was thrown.",
)
@click.option(
    "--warrant/--no-warrant",
    default=None,
    help="Say whether the police issue a warrant, in place of the throw.",
)
@click.option(
    "--time",
    metavar="TIME",
    help="The work took this long, such as 3d or 2w. With 0, no time passes.",
)
@pack_option
@text_or_json
@with_campaign
def finish(campaign: "Campaign", which: str | None, form: str, **how: Any) -> None:
    """End a mission, tell the truth and settle the fee.

    The party must have reached its world. The days of work pass, and the party makes friends and
    enemies. If the job was a crime there, the police may issue a warrant.

    $ lifepath campaign missions finish
    $ lifepath campaign missions finish 2 --failed
    """
    report = campaign.finish_mission(which, **how)
    if form == "json":
        say_json(report)
    else:
        follow_the_clock(campaign, report, True, {"packs": how["packs"]})


@missions.command()
@which_argument
@text_or_json
@with_campaign
def drop(campaign: "Campaign", which: str | None, form: str) -> None:
    """Turn down an offer, or give up a mission.

    A party that gives up returns the advance, and may make an enemy of the patron.

    $ lifepath campaign missions drop 1
    """
    _tell(campaign, campaign.drop_mission(which), form)


@missions.command()
@which_argument
@click.option(
    "--clues", type=int, metavar="N", help="The prosecution has this many clues, from 0 to 3."
)
@seed_option
@pack_option
@text_or_json
@with_campaign
def trial(campaign: "Campaign", which: str | None, form: str, **how: Any) -> None:
    """Try the culprit of a solved case.

    Each clue that the party found is a piece of the prosecution's evidence. If they followed no
    lead here, all three count.

    $ lifepath campaign missions trial
    """
    from lifepath.api.law import laws
    from lifepath.justice.text.results import report

    result, recorded = campaign.prosecute(which, **how)
    if form == "json":
        say_json(result)
    else:
        click.echo(report(result, laws(how["packs"])))
        say_report(recorded, dice=False)
    say_next_steps(campaign, form)


COMMANDS = (missions,)
