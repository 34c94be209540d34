"""The commands of `lifepath campaign` for the party sheet."""

from typing import TYPE_CHECKING

import click

from lifepath.cli import Command
from lifepath.cli.campaign.contacts import link_line
from lifepath.cli.options import handout_options, with_campaign
from lifepath.cli.output import paper_option, say_written
from lifepath.cli.printing import say
from lifepath.errors import LifepathError

if TYPE_CHECKING:
    from lifepath import PartySheet
    from lifepath.api.campaign import Campaign


def say_sheet(sheet: "PartySheet", form: str = "text") -> None:
    from lifepath.api.campaign.party_sheet import party_handout

    click.echo(party_handout(sheet, form).decode(), nl=False)
    if sheet.crossings and form == "text":
        number = sheet.crossings[0].number
        say(f"To make one a link: lifepath campaign cross {number}", err=True)


@click.command("party-sheet", cls=Command)
@handout_options
@paper_option
@click.option("--for-players", is_flag=True, help="Use only what the players may see.")
@with_campaign
def party_sheet(
    campaign: "Campaign",
    format_name: str | None,
    output: str | None,
    force: bool,
    paper: str,
    for_players: bool,
) -> None:
    """Show who has each skill, and where the party's lives crossed.

    $ lifepath campaign party-sheet
    $ lifepath campaign party-sheet -o party.pdf
    """
    from lifepath.api.campaign.party_sheet import handout_format, save_party_handout

    sheet = campaign.party_sheet(for_players=for_players)
    if output and output != "-":
        save_party_handout(sheet, output, format_name or "", paper, force)
        say_written(output)
    elif (form := handout_format(format_name or "text")) == "pdf":
        raise LifepathError("A PDF goes to a file. Add -o party.pdf.", "output")
    else:
        say_sheet(sheet, form)


@click.command(cls=Command)
@click.argument("number", type=int)
@with_campaign
def cross(campaign: "Campaign", number: int) -> None:
    """Link two of the party whose lives crossed.

    NUMBER is one of the suggestions on `lifepath campaign party-sheet`.

    $ lifepath campaign cross 1
    """
    say(link_line(campaign.link_crossing(number)))


COMMANDS = (party_sheet, cross)
