"""`lifepath campaign`: the file as a whole, its clock and its history."""

import sys
from typing import TYPE_CHECKING, Any

import click

from lifepath.cli.campaign import (
    beginning,
    cases,
    contacts,
    journal,
    missions,
    party,
    party_sheet,
    roster,
    sharing,
    travel,
)
from lifepath.cli.campaign.clock import auto_option, follow_the_clock
from lifepath.cli.options import (
    campaign_option,
    dice_option,
    pack_option,
    text_or_json,
    with_campaign,
)
from lifepath.cli.output import say_written
from lifepath.cli.printing import say, say_how_to_go_on, say_json, say_report, table
from lifepath.errors import LifepathError
from lifepath.text.quantities import counted

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign


@click.group(
    commands=beginning.COMMANDS
    + roster.COMMANDS
    + party.COMMANDS
    + party_sheet.COMMANDS
    + travel.COMMANDS
    + journal.COMMANDS
    + missions.COMMANDS
    + contacts.COMMANDS
    + cases.COMMANDS
    + sharing.COMMANDS
)
@campaign_option
def campaign(campaign_path: str | None) -> None:
    """Keep a roster, a clock and a police record.

    WHO is a roster number, a name, or a part of a name; in WHO... it may be a group, or `party`.
    Every change can be undone.
    """


@campaign.command()
@click.argument("today", metavar="[DATE]", required=False)
@with_campaign
def date(campaign: "Campaign", today: str | None) -> None:
    """Show the Imperial date, or set it (120-1105) with no time passing."""
    say(campaign.set_date(today) if today else campaign.date())


@campaign.command()
@click.argument("time", nargs=-1)
@click.option("--to", default="", metavar="DATE", help="Advance to this date.")
@click.option("--seed", type=int, help="Other dice. Without it, each case keeps its own.")
@auto_option
@pack_option
@dice_option
@text_or_json
@with_campaign
def advance(
    campaign: "Campaign", time: tuple[str, ...], to: str, dice: bool, form: str, **how: Any
) -> None:
    """Let time pass: 10d, 3 weeks, 1y 6m, or `next` for whatever falls due.

    Attention fades, the party ages, detention throws are made, and sentences and banishments run.
    The clock stops for a player's decision, and plays it. With no TIME, it goes on from a stop.
    """
    now = campaign.status()
    if not (time or to or now.until or now.waiting):
        raise LifepathError("Say how much time passes, as in 10d, '3 weeks' or next.", "time")
    report = campaign.advance(" ".join(time), to=to, **how)
    if form == "json":
        say_json(report)
    else:
        follow_the_clock(campaign, report, dice, how)


@campaign.command()
@click.argument("who", nargs=-1, required=True)
@click.option("--years", type=int, required=True, help="How many.")
@click.option("--seed", type=int, help="Other dice.")
@pack_option
@with_campaign
def age(
    campaign: "Campaign", who: tuple[str, ...], years: int, seed: int | None, packs: tuple[str, ...]
) -> None:
    """Add years to free characters, with their aging throws."""
    say_report(campaign.age(who, years, seed=seed, packs=packs))


@campaign.command()
@text_or_json
@with_campaign
def status(campaign: "Campaign", form: str) -> None:
    """Show the date, police attention and every open case."""
    now = campaign.status()
    if form == "json":
        say_json(now)
        return
    say(f"{now.date}. {counted(now.characters, 'character')} in {campaign.path}.")
    if now.party or now.location:
        where = f", at {now.location.label}" if now.location and not now.voyage else ""
        say(f"The party: {', '.join(map(str, now.party)) or 'nobody'}{where}.")
    if now.voyage:
        say(str(now.voyage))
    say(*map(str, now.behind))
    say(*map(str, now.news), *[each.text for each in now.waiting])
    say_how_to_go_on(campaign)
    if now.attention:
        say("", *table(["World", "Attention"], [[w, str(n)] for w, n in now.attention.items()]))
    say("", *cases.case_lines(now.cases))
    if now.last:
        say("", f"Last action: {now.last.text}")


@campaign.command()
@click.argument("file")
@click.option("--force", is_flag=True, help="Replace FILE, unless it is a campaign or a backup.")
@with_campaign
def backup(campaign: "Campaign", file: str, force: bool) -> None:
    """Copy the whole campaign, with its cases, links and history."""
    campaign.backup(file, overwrite=force)
    say_written(f"the whole campaign to {file}")


@campaign.command()
@click.argument("file")
@click.option("--preview", is_flag=True, help="Only show what would be replaced.")
@click.option("--yes", is_flag=True, help="Do not ask first, even at a keyboard.")
@text_or_json
@with_campaign
def restore(campaign: "Campaign", file: str, preview: bool, yes: bool, form: str) -> None:
    """Make a backup the campaign. The one that it replaces is kept in a new file."""
    at_keyboard = sys.stdin.isatty() and sys.stdout.isatty()
    asking = at_keyboard and form == "text" and not (yes or preview)
    done = campaign.restore(file, preview=preview or asking)
    if form == "json":
        say_json(done)
        return
    say(f"The backup:  {done.backup}", f"It replaces: {done.replaced}")
    if asking and click.confirm("Restore it? What it replaces will be kept."):
        done = campaign.restore(file)
    say(f"Restored {file} as {done.campaign}." if done.restored else "Nothing was changed.")
    if done.kept:
        say(f"What it replaced is kept as {done.kept}. Restore that file to go back.")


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
        say(*[f"{each.date}  {'(undone) ' if each.undone else ''}{each.text}" for each in actions])
