"""The commands of `lifepath campaign` that say who the party is, and where."""

from typing import TYPE_CHECKING

import click

from lifepath.cli import Command
from lifepath.cli.campaign.party_sheet import say_sheet
from lifepath.cli.campaign.who import maybe_people_argument
from lifepath.cli.next_steps import say_next_steps
from lifepath.cli.options import pairs, with_campaign
from lifepath.cli.printing import say, table
from lifepath.errors import LifepathError

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign


@click.command(cls=Command)
@maybe_people_argument
@click.option("--clear", is_flag=True, help="Leave the campaign with no party.")
@with_campaign
def party(campaign: "Campaign", who: tuple[str, ...], clear: bool) -> None:
    """Say who the players' characters are, or show them.

    Those that you name become the whole party, and must be on the roster. They age with the clock,
    which stops for their decisions. With no WHO, it shows the party sheet.

    $ lifepath campaign party ilsa khugi
    $ lifepath campaign party
    """
    if who and clear:
        raise LifepathError("Name the party or --clear it, not both.", "who")
    members = campaign.set_party(who) if who or clear else campaign.players()
    if members and not who:
        say_sheet(campaign.party_sheet())
        say(*[f"{each}: {each.status}" for each in members if each.status])
        return
    rows = [[f"#{each.id}", each.name, str(each.age), each.status] for each in members]
    say(*table(["No.", "The party", "Age", "Standing"], rows, 80) or ["There is no party."])
    say_next_steps(campaign)


@click.command(cls=Command)
@click.argument(
    "world",
    nargs=-1,
    help="Give a name or hex in the sector, or a profile (UWP) with or without a name before it.",
)
@click.option(
    "--sector",
    metavar="FILE",
    help="Use this Traveller Map sector file. The campaign keeps it, so give it only once.",
)
@with_campaign
def at(campaign: "Campaign", world: tuple[str, ...], sector: str | None) -> None:
    """Put the party on a world with no time passing, or show where it is.

    To travel there, use `lifepath campaign jump`.

    $ lifepath campaign at Goshawk --sector sector.sec
    $ lifepath campaign at "Harrow B564746-7"
    """
    if sector and not world:
        raise LifepathError("Name the party's world in that sector too.", "world")
    if world:
        campaign.set_location(" ".join(world), sector)
    now = campaign.status()
    if now.voyage:
        say(str(now.voyage))
    else:
        say(
            f"The party is at {now.location.label}."
            if now.location
            else "The party's world is not set."
        )
    say(*map(str, now.behind))
    say_next_steps(campaign)


@click.command(cls=Command)
@click.option(
    "--rule",
    "rules",
    multiple=True,
    metavar="NAME=VALUE",
    callback=pairs,
    help="Turn a rule on or off. Repeat it for several.",
)
@with_campaign
def rules(campaign: "Campaign", rules: dict[str, str]) -> None:
    """Show or set the campaign's optional rules.

    With no option, it lists each rule and what it does.

    $ lifepath campaign rules
    $ lifepath campaign rules --rule jail_skills=on
    """
    from lifepath.api.campaign import SWITCHES

    now = campaign.set_rules(dict(rules)) if rules else campaign.rules()
    say(*[f"{each.name}={now[each.name]}\n  {each.help}" for each in SWITCHES])


COMMANDS = (party, at, rules)
