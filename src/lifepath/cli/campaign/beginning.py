"""`lifepath campaign begin`."""

from typing import TYPE_CHECKING, Any

import click

from lifepath.cli.options import pack_option, text_or_json, with_campaign
from lifepath.cli.printing import say, say_json, table
from lifepath.rule_systems import DEFAULT_SYSTEM

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign


@click.command()
@click.argument("world", nargs=-1)
@click.option("--roll", type=int, default=0, metavar="N", help="Roll a party of N travellers.")
@click.option("--who", multiple=True, metavar="WHO", help="Put one of the roster in the party.")
@click.option("--sector", metavar="FILE", help="Your own sector, in place of the invented one.")
@click.option("--system", default=DEFAULT_SYSTEM, metavar="NAME", help="The rules to roll by.")
@click.option("--seed", type=int, help="The same seed gives the same party.")
@pack_option
@text_or_json
@with_campaign
def begin(campaign: "Campaign", world: tuple[str, ...], form: str, **how: Any) -> None:
    """Begin a campaign, with a sector, a first world and a party.

    For example: lifepath campaign begin --roll 4

    With no WORLD, it begins at the sector's best-connected starport.
    """
    report = campaign.begin(" ".join(world), **how)
    if form == "json":
        say_json(report)
        return
    say(*report.lines, "")
    rows = [[f"#{m.id}", m.name, m.upp, m.calling, m.skills] for m in campaign.players()]
    if rows:
        say(*table(["No.", "Name", "UPP", "Career", "Skills"], rows), "", "Next: lifepath mission")
    else:
        say("There is no party yet. Next: lifepath campaign begin --roll 4")


COMMANDS = (begin,)
