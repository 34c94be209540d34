"""`lifepath campaign journal`."""

from typing import TYPE_CHECKING

import click

from lifepath.cli import Command
from lifepath.cli.options import handout_options, under, with_campaign
from lifepath.cli.output import handout_form, paper_option, write_handout
from lifepath.cli.printing import say, say_json
from lifepath.errors import LifepathError

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign


@click.command(cls=Command)
@click.argument(
    "text", nargs=-1, help="Add this as a line, dated today. Leave it out to read the journal."
)
@under(
    "Your own lines",
    click.option(
        "--date",
        default="",
        metavar="DATE",
        help="Give your line an earlier date, such as 120-1104.",
    ),
    click.option("--secret", is_flag=True, help="Keep your line out of the players' copy."),
    click.option(
        "--remove", type=int, metavar="N", help="Strike out your own line of this number."
    ),
)
@click.option(
    "--who",
    multiple=True,
    metavar="WHO",
    help="Read only what concerns this character, group or `party`.",
)
@click.option("--last", type=int, metavar="N", help="Read only this many of the latest entries.")
@click.option("--for-players", is_flag=True, help="Make the players' copy, which has no secrets.")
@handout_options
@paper_option
@with_campaign
def journal(
    campaign: "Campaign",
    text: tuple[str, ...],
    date: str,
    secret: bool,
    remove: int | None,
    who: tuple[str, ...],
    last: int | None,
    for_players: bool,
    format_name: str | None,
    output: str | None,
    force: bool,
    paper: str,
) -> None:
    """Read what has happened, or add a line of your own.

    Missions, jumps, arrests, trials and birthdays are entered for you.

    $ lifepath campaign journal --last 10
    $ lifepath campaign journal "Ilsa sold the air/raft to a priest."
    $ lifepath campaign journal --for-players -o journal.pdf
    """
    from lifepath.api.campaign.journal import journal_handout, numbered

    reading = who or last is not None or for_players or output
    if sum(map(bool, (text, remove is not None, reading))) > 1:
        raise LifepathError("Read the journal, add a line or remove one: one at a time.", "text")
    if (date or secret) and not text:
        raise LifepathError("--date and --secret are for a new line. Give its text.", "text")
    form = handout_form(format_name, output, force)
    if text:
        entry = campaign.write_line(" ".join(text), date=date, secret=secret)
        if form == "json":
            say_json(entry)
        else:
            say(f"{entry.date}  {entry.text}{' (Secret.)' if secret else ''} {numbered(entry)}")
    elif remove is not None:
        campaign.strike_line(remove)
        say(campaign.history(1)[0].text)
    else:
        story = campaign.journal(who, last=last, for_players=for_players)
        write_handout(journal_handout(story, form, paper=paper), output, force)


COMMANDS = (journal,)
