"""The commands of `lifepath campaign` that show and overrule the law."""

from typing import TYPE_CHECKING, Any

import click

from lifepath.cli import Command
from lifepath.cli.campaign.who import maybe_people_argument, maybe_who_argument
from lifepath.cli.next_steps import say_next_steps
from lifepath.cli.options import answer_option, pack_option, text_or_json, together, with_campaign
from lifepath.cli.printing import say, say_json, say_report, table
from lifepath.errors import LifepathError

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign, Case

# Gives `who` and `case`.
defendant = together(
    maybe_people_argument,
    click.option(
        "--case",
        type=int,
        metavar="N",
        help="Act on this case only, by its number in `lifepath campaign cases`.",
    ),
)
# Gives `world` and `sector`.
one_world = together(
    click.option(
        "--world",
        required=True,
        metavar="WORLD",
        help="Name the world, by its name, its hex or its profile (UWP).",
    ),
    click.option(
        "--sector",
        metavar="FILE",
        help="Look in this sector file, for a world that the campaign does not know.",
    ),
)


def case_lines(listed: "list[Case]") -> list[str]:
    rows = [
        [str(c.id), c.since, c.name, f"{c.text}; has {c.defence}" if c.defence else c.text]
        for c in listed
    ]
    return table(["Case", "Since", "Who", "Standing"], rows) or ["No case is open."]


@click.command(cls=Command)
@maybe_who_argument
@click.option("--all", "closed", is_flag=True, help="List closed cases too.")
@text_or_json
@with_campaign
def cases(campaign: "Campaign", who: str | None, closed: bool, form: str) -> None:
    """List warrants, arrests, sentences and banishments.

    $ lifepath campaign cases
    $ lifepath campaign cases ilsa --all
    """
    listed = campaign.cases(who, closed=closed)
    if form == "json":
        say_json(listed)
    else:
        say(*case_lines(listed))


@click.command(cls=Command)
@text_or_json
@with_campaign
def worlds(campaign: "Campaign", form: str) -> None:
    """List what each world's police remember.

    To list the sector's worlds or describe one, use `lifepath worlds`.

    $ lifepath campaign worlds
    """
    records = campaign.worlds()
    if form == "json":
        say_json(records)
        return
    rows = [
        [
            each.world,
            str(each.attention),
            str(each.arrests),
            str(len(each.cases)),
            each.government,
            ", ".join(f"{case.name} ({case.crime})" for case in each.wanted),
        ]
        for each in records
    ]
    header = ["World", "Attention", "Arrests", "Open cases", "Local state", "Wanted"]
    say(*table(header, rows) or ["No world remembers anyone yet."])


@click.command(cls=Command)
@maybe_people_argument
@one_world
@click.option(
    "--crime",
    default="",
    metavar="NAME",
    help="Issue a warrant for this crime, such as murder, piracy or serious-theft. "
    "`lifepath law trial --help` lists them all.",
)
@click.option("--clear", is_flag=True, help="Withdraw the warrants.")
@pack_option
@with_campaign
def wanted(
    campaign: "Campaign",
    who: tuple[str, ...],
    world: str,
    sector: str | None,
    crime: str,
    clear: bool,
    packs: tuple[str, ...],
) -> None:
    """Issue or withdraw a warrant on a world.

    The police there arrest a wanted person on sight. With no WHO, the warrant holds for any party.

    $ lifepath campaign wanted ilsa --world Dovetail --crime piracy
    $ lifepath campaign wanted ilsa --world Dovetail --clear
    """
    if clear == bool(crime):
        raise LifepathError("Give either --crime NAME or --clear.", "crime")
    place = campaign.courts.place(world, sector)
    if clear:
        say_report(campaign.clear_wanted(place, who))
    else:
        say_report(campaign.set_wanted(place, crime, who, packs=packs))


@click.command(cls=Command)
@click.argument("level", type=int)
@one_world
@with_campaign
def attention(campaign: "Campaign", level: int, world: str, sector: str | None) -> None:
    """Set how closely a world's police are watching.

    LEVEL is the number of recent stops there. It makes another stop likelier, and falls by 1 each
    week.

    $ lifepath campaign attention 2 --world Dovetail
    """
    say_report(campaign.set_attention(campaign.courts.place(world, sector), level))


@click.command("clear-state", cls=Command)
@one_world
@with_campaign
def clear_state(campaign: "Campaign", world: str, sector: str | None) -> None:
    """Forget which state of a balkanized world the party is in.

    The next meeting with the law there throws for a new one.

    $ lifepath campaign clear-state --world Dovetail
    """
    say_report(campaign.clear_state(campaign.courts.place(world, sector)))


@click.command(cls=Command)
@defendant
@with_campaign
def pardon(campaign: "Campaign", **which: Any) -> None:
    """End a character's open cases.

    Their debts to the court and banishments end too. The arrests stay on the record.

    $ lifepath campaign pardon ilsa
    """
    say_report(campaign.pardon(**which))
    say_next_steps(campaign)


@click.command(cls=Command)
@defendant
@click.option(
    "--to",
    required=True,
    metavar="TIME",
    help="Leave this long to serve, such as 6m or 2y. With 0, the time has been served.",
)
@with_campaign
def commute(campaign: "Campaign", **which: Any) -> None:
    """Change the length of a sentence or banishment.

    A death sentence becomes that long in prison.

    $ lifepath campaign commute ilsa --to 6m
    """
    say_report(campaign.commute(**which))
    say_next_steps(campaign)


@click.command(cls=Command)
@defendant
@click.option(
    "--crime",
    default="disorder",
    metavar="NAME",
    help="Charge the escape as this crime. The default is disorder.",
)
@pack_option
@with_campaign
def jailbreak(campaign: "Campaign", **which: Any) -> None:
    """Record an escape from custody.

    The sentence stops running, and the fugitive is wanted on that world.

    $ lifepath campaign jailbreak ilsa
    """
    say_report(campaign.jailbreak(**which))
    say_next_steps(campaign)


@click.command(cls=Command)
@defendant
@with_campaign
def recapture(campaign: "Campaign", **which: Any) -> None:
    """Return a fugitive to custody.

    The rest of the sentence runs again.

    $ lifepath campaign recapture ilsa
    """
    say_report(campaign.recapture(**which))
    say_next_steps(campaign)


@click.command("leave-monastery", cls=Command)
@defendant
@with_campaign
def leave_monastery(campaign: "Campaign", **which: Any) -> None:
    """Give up the monastic vows that suspended a sentence.

    The sentence must then be served.

    $ lifepath campaign leave-monastery ilsa
    """
    say_report(campaign.leave_monastery(**which))
    say_next_steps(campaign)


@click.command(cls=Command)
@defendant
@click.option("--amount", metavar="CR", help="Pay this many credits. Otherwise all of it is paid.")
@click.option(
    "--from", "payer", metavar="WHO", help="Take it from the cash of this character on the roster."
)
@click.option(
    "--friend", default="", metavar="NAME", help="Name someone who pays from outside the roster."
)
@with_campaign
def pay(campaign: "Campaign", **which: Any) -> None:
    """Pay off a character's debt or fine.

    Someone who is working off a fine in a collar goes free once it is paid.

    $ lifepath campaign pay ilsa --from khugi
    $ lifepath campaign pay ilsa --friend "Aunt Oon" --amount 500
    """
    say_report(campaign.pay_debt(**which))


@click.command(cls=Command)
@defendant
@click.option(
    "--lawyer", metavar="CR", help="Pay a lawyer up to this many credits. The least fee is 100,000."
)
@click.option(
    "--evidence",
    type=int,
    metavar="N",
    help="The defence has this many pieces of evidence. A number below 0 counts for the "
    "prosecution.",
)
@answer_option
@with_campaign
def defend(campaign: "Campaign", **which: Any) -> None:
    """Prepare the defence of someone who is waiting weeks for a trial.

    A bureaucracy holds the accused until a weekly throw brings the trial. The clock does not stop
    for a question that you answer here, such as weekly_skill=Admin or go_out=no. With the answer
    `ask`, it stops every week.

    $ lifepath campaign defend ilsa --evidence 2 --answer weekly_skill=Admin
    """
    say_report(campaign.defend(**which))


COMMANDS = (
    *(cases, worlds, wanted, attention, clear_state),
    *(pardon, commute, jailbreak, recapture, leave_monastery, pay, defend),
)
