"""`lifepath campaign`: the file as a whole, its clock and its history."""

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from lifepath.cli import Group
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
    status,
    travel,
)
from lifepath.cli.campaign.clock import auto_option, follow_the_clock
from lifepath.cli.campaign.who import people_argument
from lifepath.cli.next_steps import say_next_steps
from lifepath.cli.options import (
    campaign_option,
    dice_option,
    open_campaign,
    pack_option,
    text_or_json,
    with_campaign,
)
from lifepath.cli.output import say_written
from lifepath.cli.printing import say, say_json, say_report
from lifepath.errors import LifepathError

if TYPE_CHECKING:
    from lifepath.api.campaign import Action, Campaign


@click.group(
    cls=Group,
    invoke_without_command=True,
    jobs={
        "Run an evening": (
            "begin",
            "status",
            "missions",
            "jump",
            "advance",
            "journal",
            "undo",
            "redo",
        ),
        "Set up the party": ("party", "at", "add", "type", "party-sheet", "rejoin", "share"),
        "Keep the roster": ("list", "show", "amend", "note", "rename", "age", "export", "remove"),
        "Say who knows whom": ("links", "link", "unlink", "cast", "cross", "group", "ungroup"),
        "Follow trouble with the law": ("cases", "worlds", "defend", "pay"),
        "Overrule the law": (
            "wanted",
            "pardon",
            "commute",
            "jailbreak",
            "recapture",
            "leave-monastery",
            "attention",
            "clear-state",
        ),
        "Look after the campaign": ("log", "date", "rules", "backup", "restore"),
    },
    commands=beginning.COMMANDS
    + status.COMMANDS
    + roster.COMMANDS
    + party.COMMANDS
    + party_sheet.COMMANDS
    + travel.COMMANDS
    + journal.COMMANDS
    + missions.COMMANDS
    + contacts.COMMANDS
    + cases.COMMANDS
    + sharing.COMMANDS,
)
@campaign_option
def campaign(campaign_path: str | None) -> None:
    """Keep a party, its travels, its missions and its trouble with the law.

    A campaign is one file, which the first change creates, and every change can be undone. New
    people come from `lifepath npc`, new jobs from `lifepath mission`, and police stops and trials
    from `lifepath law`. `lifepath play --from NAME` gives a member a further career.

    $ lifepath campaign begin --roll 4
    $ lifepath campaign status
    $ lifepath campaign advance 2 weeks
    """
    if not click.get_current_context().invoked_subcommand:
        status.say_status(open_campaign(campaign_path))
        say("For all that a campaign can do:", "  lifepath campaign --help", err=True)


@campaign.command()
@click.argument(
    "today",
    metavar="[DATE]",
    required=False,
    help="Give an Imperial date, which is the day of the year and then the year.",
)
@with_campaign
def date(campaign: "Campaign", today: str | None) -> None:
    """Show the date, or set it with no time passing.

    Every sentence still has as long to run. To let time pass, use `lifepath campaign advance`.

    $ lifepath campaign date
    $ lifepath campaign date 120-1105
    """
    say(campaign.set_date(today) if today else campaign.date())


@campaign.command()
@click.argument(
    "time",
    nargs=-1,
    help="Give a length of time, such as 10d, 3 weeks or 1y 6m. The word `next` runs to "
    "whatever falls due first, such as a release from prison.",
)
@click.option(
    "--to", default="", metavar="DATE", help="Advance to this Imperial date, such as 120-1105."
)
@click.option(
    "--seed",
    type=int,
    metavar="N",
    help="Throw other dice. Without this, doing it again after an undo gives the same result.",
)
@auto_option
@pack_option
@dice_option
@text_or_json
@with_campaign
def advance(
    campaign: "Campaign", time: tuple[str, ...], to: str, dice: bool, form: str, **how: Any
) -> None:
    """Let time pass.

    Police attention fades, the party ages, cases come to trial and sentences run. The clock stops
    when a player has something to decide, and asks. With no TIME, it goes on from such a stop.

    $ lifepath campaign advance 3 weeks
    $ lifepath campaign advance next
    $ lifepath campaign advance --to 001-1106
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
@people_argument
@click.option("--years", type=int, required=True, help="Add this many years.")
@click.option(
    "--seed",
    type=int,
    metavar="N",
    help="Throw other dice. Without this, doing it again after an undo gives the same result.",
)
@pack_option
@with_campaign
def age(
    campaign: "Campaign", who: tuple[str, ...], years: int, seed: int | None, packs: tuple[str, ...]
) -> None:
    """Add years to some characters, with their aging throws.

    They must be free, and the clock does not move. Someone who has already appeared in play is away
    until the clock catches up.

    $ lifepath campaign age ilsa --years 4
    """
    say_report(campaign.age(who, years, seed=seed, packs=packs))


@campaign.command()
@click.argument(
    "file",
    required=False,
    help="Name the copy. Otherwise it is a new file in this folder, named for today's date.",
)
@click.option("--force", is_flag=True, help="Replace FILE. Another campaign is never replaced.")
@with_campaign
def backup(campaign: "Campaign", file: str | None, force: bool) -> None:
    """Copy the whole campaign to a file.

    The copy has the cases, links and history too. Open it with --campaign FILE, or put it back with
    `lifepath campaign restore`.

    $ lifepath campaign backup
    $ lifepath campaign backup copy.sqlite
    """
    from lifepath.api.backup import names

    file = file or next(name for name in names() if not os.path.lexists(name))
    campaign.backup(file, overwrite=force)
    say_written(f"the whole campaign to {file}")


@campaign.command()
@click.argument("file")
@click.option("--preview", is_flag=True, help="Only show what would be replaced.")
@click.option("--yes", is_flag=True, help="Do not ask first, even at a keyboard.")
@text_or_json
@with_campaign
def restore(campaign: "Campaign", file: str, preview: bool, yes: bool, form: str) -> None:
    """Put a backup in the campaign's place.

    The campaign that it replaces is kept in a new file, which you can restore in turn.

    $ lifepath campaign restore copy.sqlite --preview
    $ lifepath campaign restore copy.sqlite
    """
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


def _turn(campaign: "Campaign", done: str, turn: "Callable[[], Action]") -> None:
    before = campaign.date()
    say(f"{done}: {turn().text}")
    if (today := campaign.date()) != before:
        say(f"It is now {today}.")
    say_next_steps(campaign)


@campaign.command()
@with_campaign
def undo(campaign: "Campaign") -> None:
    """Take back the last action.

    Repeat it to go further back. `lifepath campaign log` lists the actions.

    $ lifepath campaign undo
    """
    _turn(campaign, "Undone", campaign.undo)


@campaign.command()
@with_campaign
def redo(campaign: "Campaign") -> None:
    """Do again the action that was last undone.

    This works until you do something new.

    $ lifepath campaign redo
    """
    _turn(campaign, "Redone", campaign.redo)


@campaign.command()
@click.option(
    "--limit",
    type=click.IntRange(1),
    default=30,
    metavar="N",
    help="List this many actions. The default is 30.",
)
@text_or_json
@with_campaign
def log(campaign: "Campaign", limit: int, form: str) -> None:
    """List the latest actions, which undo would take back.

    For the story, use `lifepath campaign journal`.

    $ lifepath campaign log --limit 10
    """
    actions = campaign.history(limit)[::-1]
    if form == "json":
        say_json(actions)
    else:
        say(*[f"{each.date}  {'(undone) ' if each.undone else ''}{each.text}" for each in actions])
