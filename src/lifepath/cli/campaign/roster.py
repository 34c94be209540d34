"""The commands of `lifepath campaign` that keep the roster."""

import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from lifepath.cli import Command
from lifepath.cli.campaign.contacts import link_line, write_vault
from lifepath.cli.campaign.who import maybe_people_argument, people_argument, who_argument
from lifepath.cli.next_steps import say_next_steps
from lifepath.cli.options import (
    SHEET_FORMATS,
    output_options,
    pack_option,
    pairs,
    text_or_json,
    under,
    with_campaign,
)
from lifepath.cli.output import (
    choose_format,
    look_options,
    notes_option,
    players_option,
    poster_options,
    write_characters,
)
from lifepath.cli.printing import clipped, say, say_json, table
from lifepath.engine.data.character import Character
from lifepath.engine.data.history import Amendment, Correction, Localised, Posted
from lifepath.errors import LifepathError, NotFoundError
from lifepath.files import read_bytes
from lifepath.rendering.sheets.formats import text as sheet_text
from lifepath.text.naming import plain

if TYPE_CHECKING:
    from lifepath import Reading
    from lifepath.api.campaign import Campaign

MOST_ECHOED = 20

as_typed_option = click.option(
    "--as-typed",
    is_flag=True,
    help="Keep a skill's name as typed, even if it looks like a misspelling.",
)


def _enrol(campaign: "Campaign", readings: "list[Reading]") -> None:
    characters = [each for reading in readings for each in reading.characters]
    remarks = [each for reading in readings for each in reading.remarks]
    done = campaign.people.admit(characters)
    if len(done.added) > MOST_ECHOED:
        say(f"Added {len(done.added):,} characters, #{done.added[0].id} to #{done.added[-1].id}.")
    else:
        for member, character in zip(done.members, characters, strict=True):
            if member in done.added:
                say(f"Added {member}.")
                if character.seed is None:  # typed in, so show how it was read
                    click.echo(sheet_text(character))
    say(*[f"The roster has the new chapter of {member}." for member in done.gone_on])
    known = [f"{member} is on the roster already, and is left unchanged." for member in done.known]
    remarks = known + remarks
    say(*remarks[:MOST_ECHOED], err=True)
    if len(remarks) > MOST_ECHOED:
        say(f"And {len(remarks) - MOST_ECHOED:,} more remarks.", err=True)
    if not campaign.players():
        say_next_steps(campaign)


def _is_one(campaign: "Campaign", who: tuple[str, ...]) -> bool:
    return len(who) == 1 and len(campaign.people.members(who)) == 1


def _standard_input() -> bytes:
    from lifepath.characters.opening import LARGEST_FILE

    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        say(f"Type or paste the stat blocks, then press {end} on a new line.", err=True)
    return sys.stdin.buffer.read(LARGEST_FILE + 1)


def _read(file: str, options: dict[str, Any]) -> "Reading":
    from lifepath import Reading
    from lifepath.api.campaign import read_characters
    from lifepath.api.saved import load
    from lifepath.characters.opening import LARGEST_FILE

    if file == "-":
        return read_characters(_standard_input(), "Standard input", **options)
    if os.path.isfile(file) and os.path.getsize(file) > LARGEST_FILE:  # only a saved batch is
        return Reading(load(file), [])
    return read_characters(read_bytes(file, LARGEST_FILE), file, **options)


@click.command(cls=Command)
@click.argument(
    "files",
    metavar="[FILE]...",
    nargs=-1,
    help="Give characters saved as JSON, stat blocks as text, or a spreadsheet's table "
    "with a UPP column. With no FILE, or with -, they come from standard input.",
)
@pack_option
@as_typed_option
@with_campaign
def add(campaign: "Campaign", files: tuple[str, ...], **reading: Any) -> None:
    """Add characters to the roster from files.

    To make them the players' characters, use `lifepath campaign party` afterwards.

    $ lifepath campaign add hero.json
    """
    _enrol(campaign, [_read(file, reading) for file in files or ("-",)])


@click.command("type", cls=Command)
@click.argument("words", metavar="STAT_BLOCK", nargs=-1)
@pack_option
@as_typed_option
@with_campaign
def type_in(campaign: "Campaign", words: tuple[str, ...], **reading: Any) -> None:
    """Add a character to the roster by typing a stat block.

    Only the six characteristics (the UPP) are needed, first or after the name. Classic's, Cepheus's
    and Mongoose's layouts are all read. Whatever is not understood goes to the notes, and is
    reported.

    $ lifepath campaign type "Bo Ng 8A7965 Age 30 Cr12,000 Admin-1, Revolver-2"
    """
    from lifepath.api.campaign import read_characters

    _enrol(campaign, [read_characters(" ".join(words) or _standard_input(), **reading)])


@click.command("list", cls=Command)
@click.argument(
    "words",
    metavar="[SEARCH]...",
    nargs=-1,
    help="List only those whose name, careers, skills, possessions or notes have every "
    "one of these words.",
)
@click.option(
    "--order",
    default="added",
    metavar="added|newest|name",
    help="Sort them as they were added (the default), the newest first, or by name.",
)
@click.option(
    "--page", type=click.IntRange(1), default=1, metavar="N", help="Show this page of the list."
)
@click.option(
    "--limit",
    type=click.IntRange(1),
    default=50,
    metavar="N",
    help="Put this many people on a page. The default is 50.",
)
@click.option("--all", "whole", is_flag=True, help="Show everyone, on one page.")
@text_or_json
@with_campaign
def list_roster(
    campaign: "Campaign",
    words: tuple[str, ...],
    order: str,
    page: int,
    limit: int,
    whole: bool,
    form: str,
) -> None:
    """List or search the roster.

    $ lifepath campaign list
    $ lifepath campaign list pilot
    """
    offset = 0 if whole else (page - 1) * limit
    search = " ".join(words)
    found = campaign.roster(search, order=order, offset=offset, limit=None if whole else limit)
    pages = 1 if whole else -(-found.total // limit)
    if form == "json":
        say_json(found)
    elif found.members:
        rows = [
            [
                f"{m.id}",
                clipped(m.name),
                clipped(m.calling),
                m.upp,
                f"{m.age}",
                f"Cr{m.cash:,}",
                m.status,
            ]
            for m in found.members
        ]
        say(*table(["#", "Name", "Career", "UPP", "Age", "Cash", "Status"], rows))
        if pages > 1:
            say(f"Page {page} of {pages:,}; {found.total:,} in all. See --page, --all.", err=True)
    elif found.total:
        raise NotFoundError(f"The last page is {pages:,}.")
    elif search:
        raise NotFoundError("Nobody in the roster matches.")
    else:
        say(f"The roster of {campaign.path} is empty. See `lifepath campaign add`.", err=True)


def _sheet(character: Character) -> str:
    from lifepath.rendering.sheets.glance import portrait

    if character.work:
        return portrait(character)
    role = f"{plain(character.role)}: " if character.role else ""
    return role + sheet_text(replace(character, role=""))


def _since_made(character: Character) -> Iterable[Amendment]:
    """Their history, without the steps that fitted them to a role. The sheet shows the result."""
    if not character.work:
        return character.amendments
    entries = enumerate(character.amendments, 1)
    made = max((n for n, each in entries if isinstance(each, Posted | Localised)), default=0)
    return character.amendments[made:]


@click.command(cls=Command)
@people_argument
@click.option("--format", "format_name", metavar="FORMAT", help=SHEET_FORMATS)
@notes_option
@players_option
@poster_options
@with_campaign
def show(campaign: "Campaign", who: tuple[str, ...], format_name: str | None, **look: Any) -> None:
    """Show characters' sheets, with their notes and links.

    With --format it is a handout, which has the notes only if you add --notes. To write a file, use
    `lifepath campaign export`. The seed and index at the foot of a rolled life are what
    `lifepath roll --seed S --index I` needs to roll it again.

    $ lifepath campaign show ilsa
    $ lifepath campaign show party --format glance
    """
    if format_name or look["for_players"]:
        form = choose_format(format_name, None)
        write_characters(
            campaign.characters(who), form, None, False, _is_one(campaign, who), **look
        )
        return
    members = campaign.people.members(who)
    for member, character in zip(members, campaign.characters(m.id for m in members), strict=True):
        click.echo(f"#{member.id} {_sheet(character)}", nl=False)
        if member.status:
            say(f"Status: {member.status}.")
        say(*[f"{each.date}: {each.text}" for each in _since_made(character)])
        say(*map(link_line, campaign.links(member.id)))
        say(*[f"In {each.name}." for each in campaign.groups(member.id)])
        if member is not members[-1]:
            say("")


@click.command(cls=Command)
@maybe_people_argument
@click.option(
    "--search",
    default="",
    metavar="WORDS",
    help="Export those whose name, careers, skills, possessions or notes have all these words.",
)
@output_options
@look_options
@with_campaign
def export(
    campaign: "Campaign",
    who: tuple[str, ...],
    search: str,
    format_name: str | None,
    output: str | None,
    force: bool,
    **look: Any,
) -> None:
    """Write characters to a file, in any format.

    With no WHO it is the whole roster, and with no format it is JSON. With --format md, a folder or
    a .zip gets notes that link to each other, for Obsidian. To copy the links, the journal and the
    date as well, use `lifepath campaign backup`.

    $ lifepath campaign export party -o party.pdf
    $ lifepath campaign export -o roster.json
    $ lifepath campaign export --format md -o vault
    """
    from lifepath.api.campaign.contacts import is_vault

    if who and search:
        raise LifepathError("Name the characters or give --search, not both.", "search")
    if not who and not campaign.roster(search, limit=0).total:
        raise NotFoundError("Nobody in the roster matches." if search else "The roster is empty.")
    markdown = format_name and choose_format(format_name, None).name == "md"
    if markdown and output and output != "-" and is_vault(output):
        write_vault(campaign.vault(who or None, search=search, **look), output, force)
        return
    form = choose_format(format_name or ("json" if output in (None, "-") else None), output)
    characters = campaign.characters(who or None, search=search)
    write_characters(characters, form, output, force, _is_one(campaign, who), **look)


@click.command(cls=Command)
@people_argument
@with_campaign
def remove(campaign: "Campaign", who: tuple[str, ...]) -> None:
    """Take characters off the roster.

    Their cases and links end too. `lifepath campaign undo` brings them back.

    $ lifepath campaign remove khugi
    """
    say(*[f"Removed {member}." for member in campaign.remove(who)])


@click.command(cls=Command)
@who_argument
@click.argument("name", nargs=-1, required=True)
@with_campaign
def rename(campaign: "Campaign", who: str, name: tuple[str, ...]) -> None:
    """Give a character another name.

    $ lifepath campaign rename ilsa "Ilsa Voss"
    """
    say(f"Now {campaign.rename(who, ' '.join(name))}.")


@click.command(cls=Command)
@who_argument
@click.argument("text", nargs=-1)
@click.option(
    "--replace", is_flag=True, help="Replace all the notes with TEXT. With no TEXT, clear them."
)
@with_campaign
def note(campaign: "Campaign", who: str, text: tuple[str, ...], replace: bool) -> None:
    """Add a line to a character's notes, and show them.

    $ lifepath campaign note ilsa "Owes the harbourmaster a favour."
    """
    if text or replace:
        campaign.note(who, " ".join(text), replace=replace)
    say(*campaign.character(who).notes.splitlines())


def _levels(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    from lifepath.characters.edits import skill_edits

    return skill_edits(given)


@click.command(cls=Command)
@who_argument
@click.option("--cash", metavar="CR", help="Set or move their cash.")
@click.option(
    "--skill",
    "skills",
    multiple=True,
    metavar="NAME-N",
    callback=_levels,
    help="Set a skill, as in Pilot-2, or move it, as in Pilot=+1.",
)
@click.option(
    "--stat",
    "characteristics",
    multiple=True,
    metavar="SOC=N",
    callback=pairs,
    help="Set or move one characteristic, as in SOC=9 or STR=-1.",
)
@click.option("--benefit", "benefits", multiple=True, metavar="NAME", help="Add a possession.")
@click.option("--reason", default="", help="Say why, for the character's history.")
@under(
    "The rest of the sheet",
    click.option("--debt", metavar="CR", help="Set or move their debt."),
    click.option("--pension", metavar="CR", help="Set or move their yearly pension."),
    click.option("--age", metavar="N", help="Correct their age. No aging throws are made."),
    click.option("--upp", metavar="777777", help="Set all six characteristics."),
    click.option(
        "--drop-skill", "drop_skills", multiple=True, metavar="NAME", help="Remove a skill."
    ),
    click.option(
        "--drop-benefit",
        "drop_benefits",
        multiple=True,
        metavar="NAME",
        help="Remove a possession.",
    ),
    click.option("--fate", help="Mark them as alive, dead or written-off."),
    as_typed_option,
)
@under(
    "Patrons, enemies and the law",
    click.option("--patron", "patrons", multiple=True, metavar="NAME", help="Add a patron."),
    click.option(
        "--drop-patron", "drop_patrons", multiple=True, metavar="NAME", help="Remove a patron."
    ),
    click.option("--enemy", "enemies", multiple=True, metavar="NAME", help="Add an enemy."),
    click.option(
        "--drop-enemy", "drop_enemies", multiple=True, metavar="NAME", help="Remove an enemy."
    ),
    click.option(
        "--priors", metavar="N", help="Set or move their earlier arrests, which count in court."
    ),
    click.option("--convictions", metavar="N", help="Set or move their convictions."),
)
@under(
    "Who they are",
    click.option("--gender", help="Set their gender."),
    click.option("--homeworld", help="Set their homeworld."),
    click.option("--look", metavar="TEXT", help="Say what people see."),
    click.option("--manner", metavar="TEXT", help="Say how they behave."),
    click.option("--motive", metavar="TEXT", help="Say what they want."),
)
@pack_option
@with_campaign
def amend(campaign: "Campaign", who: str, **edit: Any) -> None:
    """Change a character's cash, skills, possessions or anything else.

    A plain figure sets a value, and +N or -N moves it. Each change is dated and kept in their
    history, so a rolled life can still be verified. Options that name something can be repeated.

    $ lifepath campaign amend ilsa --cash +5000 --reason "A rich cargo"
    $ lifepath campaign amend ilsa --skill Pilot-2 --stat SOC=+1
    """
    character = campaign.amend(who, **edit)
    last = max(at for at, each in enumerate(character.amendments) if isinstance(each, Correction))
    say(*[f"{each.date}: {each.text}" for each in character.amendments[last:]])
    click.echo(sheet_text(character), nl=False)


COMMANDS = (add, type_in, list_roster, show, export, amend, note, rename, remove)
