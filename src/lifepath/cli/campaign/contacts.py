"""The commands of `lifepath campaign` that say who knows whom."""

from typing import TYPE_CHECKING, Any

import click

from lifepath.cli import Command
from lifepath.cli.campaign.who import maybe_people_argument, people_argument
from lifepath.cli.options import pack_option, pairs, text_or_json, with_campaign
from lifepath.cli.output import say_written
from lifepath.cli.printing import say, say_json, table
from lifepath.errors import LifepathError
from lifepath.text.quantities import counted

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign
    from lifepath.api.campaign.contacts import Link


def link_line(link: "Link") -> str:
    words = f", {link.known_as}," if link.known_as else ""
    why = f": {link.why}" if link.why else "."
    return f"{link.one}{words} {link.verb} {link.other}. {link.date}{why}"


def write_vault(notes: dict[str, bytes], output: str, force: bool) -> None:
    from lifepath.api.campaign.contacts import save_notes

    done = save_notes(notes, output, force)
    say_written(f"{counted(len(notes), 'linked note')} to {output}")
    if done.removed:
        say(
            f"Removed {counted(len(done.removed), 'unedited note')} of an earlier export.", err=True
        )
    say(*[f"Your edits are kept in {name}." for name in done.set_aside], err=True)


@click.command(cls=Command)
@people_argument
@click.option(
    "--like",
    multiple=True,
    metavar="CONTACT=WORDS",
    callback=pairs,
    help='Say who a contact is, in the words that `lifepath npc` takes: "Mr Finch=a banker".',
)
@click.option(
    "--seed",
    type=int,
    metavar="N",
    help="Roll other people. Without this, a sheet always gives the same ones.",
)
@pack_option
@text_or_json
@with_campaign
def cast(campaign: "Campaign", who: tuple[str, ...], form: str, **how: Any) -> None:
    """Roll a character's patrons, enemies, rivals and comrades as people.

    Each joins the roster, linked by a dated favour or grudge, and is rolled only once.

    $ lifepath campaign cast ilsa
    $ lifepath campaign cast ilsa --like "Mr Finch=a banker"
    """
    done = campaign.cast(who, **how)
    if form == "json":
        say_json(done)
    else:
        for each in done.links:
            say(link_line(each), f"  {each.one.career}, {each.one.upp}, age {each.one.age}")
    say(*done.remarks, err=True)
    if done.links:
        say("The roles, favours, grudges and days are project-made.", err=True)
    if done.unmatched:
        example = f"{done.unmatched[0].words}=a banker"
        say(f'Say who that is, as in --like "{example}".', err=True)


@click.command(cls=Command)
@click.argument("one", metavar="A")
@click.argument(
    "kind",
    help="Give patron, enemy, friend, ally, rival, comrade, contact, partner, spouse, "
    "lover, sibling, parent, mentor or employer. Anything else is read as a verb.",
)
@click.argument("other", metavar="B")
@click.option("--why", default="", metavar="TEXT", help="Give the favour, grudge or history.")
@click.option(
    "--date",
    default="",
    metavar="DATE",
    help="Date the link, as in 200-1098. The default is today.",
)
@with_campaign
def link(campaign: "Campaign", one: str, kind: str, other: str, why: str, date: str) -> None:
    """Say how one character knows another.

    It reads as "A is the KIND of B", where A and B are roster numbers or names. Linking them again
    changes --why or --date.

    $ lifepath campaign link ilsa friend khugi --why "Served on one ship."
    $ lifepath campaign link ilsa "owes money to" khugi
    """
    say(link_line(campaign.link(one, kind, other, why=why, date=date)))


@click.command(cls=Command)
@click.argument("words", metavar="A [KIND] B", nargs=-1)
@with_campaign
def unlink(campaign: "Campaign", words: tuple[str, ...]) -> None:
    """Remove a link between two characters.

    A and B are roster numbers or names. With no KIND, every link between them is removed.

    $ lifepath campaign unlink ilsa khugi
    """
    if len(words) not in (2, 3):
        raise LifepathError("Name two people, with any kind of link between their names.")
    gone = campaign.unlink(words[0], "".join(words[1:-1]), words[-1])
    say(*[f"Unlinked: {each}." for each in gone])


@click.command(cls=Command)
@maybe_people_argument
@text_or_json
@with_campaign
def links(campaign: "Campaign", who: tuple[str, ...], form: str) -> None:
    """List who knows whom.

    With no WHO, it lists everyone's links.

    $ lifepath campaign links
    $ lifepath campaign links party
    """
    numbers = {member.id for member in campaign.people.members(who)}
    found = [e for e in campaign.links() if not who or numbers & {e.one.id, e.other.id}]
    if form == "json":
        say_json(found)
    else:
        say(*map(link_line, found) if found else ["There are no links."])


@click.command(cls=Command)
@click.argument("name", required=False)
@maybe_people_argument
@click.option(
    "--search",
    default="",
    metavar="WORDS",
    help="Add everyone whom `lifepath campaign list WORDS` finds.",
)
@click.option("--rename", default="", metavar="NAME", help="Give the group another name.")
@with_campaign
def group(
    campaign: "Campaign", name: str | None, who: tuple[str, ...], search: str, rename: str
) -> None:
    """Put people in a named group, or list the groups.

    The group's NAME then stands for its members in other commands. Write @NAME if a character has
    the same name. With no WHO it shows the group, and with no NAME all the groups.

    $ lifepath campaign group Crew ilsa khugi
    $ lifepath campaign show Crew
    """
    if name is None and (search or rename):
        raise LifepathError("Name the group.")
    if name is None:
        rows = [[each.name, f"{len(each.members):,}"] for each in campaign.groups()]
        say(*table(["Group", "Members"], rows) if rows else ["There are no groups."])
        return
    if rename and (who or search):
        raise LifepathError("Rename the group or add to it, not both at once.")
    matched = [m.id for m in campaign.roster(search, limit=None).members] if search else []
    if search and not matched:
        raise LifepathError("Nobody in the roster matches.")
    found = (
        campaign.ties.rename_group(name, rename)
        if rename
        else campaign.group(name, [*who, *matched])
    )
    say(f"{found.name}: {', '.join(map(str, campaign.people.members(found.members)))}.")


@click.command(cls=Command)
@click.argument("name")
@maybe_people_argument
@with_campaign
def ungroup(campaign: "Campaign", name: str, who: tuple[str, ...]) -> None:
    """Take people out of a group, or disband it.

    With no WHO, the group is disbanded. Everyone stays on the roster.

    $ lifepath campaign ungroup Crew khugi
    """
    campaign.ungroup(name, who)
    say(campaign.history(1)[0].text)


COMMANDS = (cast, link, unlink, links, group, ungroup)
