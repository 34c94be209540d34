"""The commands of `lifepath campaign` that say who the party is, and where."""

from typing import TYPE_CHECKING

import click

from lifepath.cli.campaign.party_sheet import say_sheet
from lifepath.cli.options import rule_option, with_campaign
from lifepath.cli.printing import say, table
from lifepath.errors import LifepathError

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign


@click.command()
@click.argument("who", nargs=-1)
@click.option("--clear", is_flag=True, help="Have no party.")
@with_campaign
def party(campaign: "Campaign", who: tuple[str, ...], clear: bool) -> None:
    """Show the party sheet, or say who the players' characters are.

    They age with the clock, which stops for their decisions.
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


@click.command()
@click.argument("world", nargs=-1)
@click.option("--sector", metavar="FILE", help="The campaign keeps it, so give it only once.")
@with_campaign
def at(campaign: "Campaign", world: tuple[str, ...], sector: str | None) -> None:
    """Show where the party is, or move it: to a UWP, or a name or hex in the sector."""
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


@click.command()
@rule_option
@with_campaign
def rules(campaign: "Campaign", rules: dict[str, str]) -> None:
    """Show the campaign's optional rules, or set one: --rule jail_skills=on."""
    from lifepath.api.campaign import SWITCHES

    now = campaign.set_rules(dict(rules)) if rules else campaign.rules()
    say(*[f"{each.name}={now[each.name]}\n  {each.help}" for each in SWITCHES])


COMMANDS = (party, at, rules)
