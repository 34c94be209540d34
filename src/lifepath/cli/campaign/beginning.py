"""`lifepath campaign begin`."""

from typing import TYPE_CHECKING, Any

import click

from lifepath.cli import Command
from lifepath.cli.next_steps import say_next_steps
from lifepath.cli.options import SYSTEM_NAMES, pack_option, text_or_json, with_campaign
from lifepath.cli.printing import say, say_json, table
from lifepath.rule_systems import DEFAULT_SYSTEM

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign


@click.command(cls=Command)
@click.argument(
    "world",
    nargs=-1,
    help="Begin on this world of the sector. Otherwise it is the best-connected starport.",
)
@click.option(
    "--roll",
    type=int,
    default=0,
    metavar="N",
    help="Roll this many travellers for the party, up to 8.",
)
@click.option(
    "--who",
    multiple=True,
    metavar="WHO",
    help="Put this character from the roster in the party. Repeat it for several.",
)
@click.option(
    "--sector",
    metavar="FILE",
    help="Use this Traveller Map sector file, in place of the invented sector.",
)
@click.option(
    "--system",
    default=DEFAULT_SYSTEM,
    metavar="NAME",
    help=f"Roll the party by these rules: {SYSTEM_NAMES}",
)
@click.option(
    "--seed",
    type=int,
    metavar="N",
    help="Use this seed. The same number gives the same party again.",
)
@pack_option
@text_or_json
@with_campaign
def begin(campaign: "Campaign", world: tuple[str, ...], form: str, **how: Any) -> None:
    """Begin a campaign, with a sector, a first world and a party.

    For the players' own characters, first put them on the roster with `lifepath campaign type` or
    `add`, and then name each with --who. To keep a second campaign, give every command --campaign
    FILE.

    $ lifepath campaign begin --roll 4
    $ lifepath campaign begin Goshawk --sector sector.sec --roll 3 --system cepheus
    """
    report = campaign.begin(" ".join(world), **how)
    if form == "json":
        say_json(report)
        return
    say(*report.lines, "")
    rows = [[f"#{m.id}", m.name, m.upp, m.calling, m.skills] for m in campaign.players()]
    if rows:
        say(*table(["No.", "Name", "UPP", "Career", "Skills"], rows))
    else:
        say("There is no party yet.")
    say_next_steps(campaign)


COMMANDS = (begin,)
