"""`lifepath campaign missions`."""

from typing import TYPE_CHECKING, Any

import click

from lifepath.cli.campaign.clock import follow_the_clock
from lifepath.cli.mission import page_options, write_missions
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

which_argument = click.argument("which", metavar="[MISSION]", required=False)


class _Missions(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """A number alone shows that mission."""
        return super().resolve_command(ctx, ["show", *args] if args[0].isdecimal() else args)


@click.group(cls=_Missions, invoke_without_command=True)
@click.option("--all", "closed", is_flag=True, help="List those that are over too.")
@text_or_json
@campaign_option
@click.pass_context
def missions(context: click.Context, closed: bool, form: str, campaign_path: str | None) -> None:
    """List the missions in hand, and take, finish or drop one.

    MISSION is a number or a part of a title. Leave it out if only one could be meant.
    """
    if context.invoked_subcommand:
        return
    lines = open_campaign(campaign_path).missions(closed=closed)
    if form == "json":
        say_json(lines)
        return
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
    say(*table(header, rows) if rows else ["No mission is in hand. Ask for one: lifepath mission"])


def _tell(report: "Report", form: str) -> None:
    if form == "json":
        say_json(report)
    else:
        say_report(report)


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
    """Show a mission as it stands, or its handout."""
    mission = campaign.mission(which, for_players=for_players, reveal=reveal, packs=packs)
    write_missions([mission], **output)


@missions.command()
@which_argument
@text_or_json
@with_campaign
def take(campaign: "Campaign", which: str | None, form: str) -> None:
    """Take a mission on, and share its advance."""
    _tell(campaign.take_mission(which), form)


@missions.command()
@which_argument
@click.option("--lead", type=int, metavar="N", help="Which of its leads. Otherwise the next.")
@text_or_json
@with_campaign
def clue(campaign: "Campaign", which: str | None, lead: int | None, form: str) -> None:
    """Follow one of a case's leads, and read its clue."""
    _tell(campaign.follow_lead(which, lead), form)


@missions.command()
@which_argument
@click.option("--failed", is_flag=True, help="The party did not bring it off.")
@click.option("--salvage", is_flag=True, help="In a rescue, they took that and left the lives.")
@click.option("--truth", type=int, metavar="N", help="The one you played, if not the one thrown.")
@click.option("--warrant/--no-warrant", default=None, help="Overrule the throw for a warrant.")
@click.option("--time", metavar="TIME", help="How long it took, if not as planned. 0 is no time.")
@pack_option
@text_or_json
@with_campaign
def finish(campaign: "Campaign", which: str | None, form: str, **how: Any) -> None:
    """End a mission: its days pass, the truth is told and the fee is settled."""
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
    """Turn down an offer, or give up a mission and its advance."""
    _tell(campaign.drop_mission(which), form)


@missions.command()
@which_argument
@click.option("--clues", type=int, metavar="N", help="How many the prosecution has, from 0 to 3.")
@seed_option
@pack_option
@text_or_json
@with_campaign
def trial(campaign: "Campaign", which: str | None, form: str, **how: Any) -> None:
    """Try the culprit of a solved case, with its clues as the evidence."""
    from lifepath.api.law import laws
    from lifepath.justice.text.results import report

    result, recorded = campaign.prosecute(which, **how)
    if form == "json":
        say_json(result)
    else:
        click.echo(report(result, laws(how["packs"])))
        say_report(recorded, dice=False)


COMMANDS = (missions,)
