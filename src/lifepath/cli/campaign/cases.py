"""The commands of `lifepath campaign` that show and overrule the law."""

from typing import TYPE_CHECKING, Any

import click

from lifepath.cli.options import answer_option, pack_option, text_or_json, together, with_campaign
from lifepath.cli.printing import say, say_json, say_report, table
from lifepath.errors import LifepathError

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign, Case

# Gives `who` and `case`.
defendant = together(
    click.argument("who", nargs=-1),
    click.option("--case", type=int, metavar="N", help="One case, by its number in `cases`."),
)
# Gives `world` and `sector`.
one_world = together(
    click.option("--world", required=True, metavar="W", help="A UWP, or a world's name or hex."),
    click.option("--sector", metavar="FILE", help="Needed only for a world that is new here."),
)


def case_lines(listed: "list[Case]") -> list[str]:
    rows = [
        [str(c.id), c.since, c.name, f"{c.text}; has {c.defence}" if c.defence else c.text]
        for c in listed
    ]
    return table(["Case", "Since", "Who", "Standing"], rows) or ["No case is open."]


@click.command()
@click.argument("who", required=False)
@click.option("--all", "closed", is_flag=True, help="Closed cases too.")
@text_or_json
@with_campaign
def cases(campaign: "Campaign", who: str | None, closed: bool, form: str) -> None:
    """List warrants, detentions, sentences and banishments."""
    listed = campaign.cases(who, closed=closed)
    if form == "json":
        say_json(listed)
    else:
        say(*case_lines(listed))


@click.command()
@text_or_json
@with_campaign
def worlds(campaign: "Campaign", form: str) -> None:
    """List what each world remembers."""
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


@click.command()
@click.argument("who", nargs=-1)
@one_world
@click.option("--crime", default="", metavar="NAME", help="Issue a warrant for this.")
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
    """Set or clear wanted status. With no names, it holds for any party."""
    if clear == bool(crime):
        raise LifepathError("Give either --crime NAME or --clear.", "crime")
    place = campaign.courts.place(world, sector)
    if clear:
        say_report(campaign.clear_wanted(place, who))
    else:
        say_report(campaign.set_wanted(place, crime, who, packs=packs))


@click.command()
@click.argument("level", type=int)
@one_world
@with_campaign
def attention(campaign: "Campaign", level: int, world: str, sector: str | None) -> None:
    """Set the police attention on a world."""
    say_report(campaign.set_attention(campaign.courts.place(world, sector), level))


@click.command("clear-state")
@one_world
@with_campaign
def clear_state(campaign: "Campaign", world: str, sector: str | None) -> None:
    """Forget which state of a balkanized world the party is in."""
    say_report(campaign.clear_state(campaign.courts.place(world, sector)))


@click.command()
@defendant
@with_campaign
def pardon(campaign: "Campaign", **which: Any) -> None:
    """End a character's open cases. The arrests stay on the record."""
    say_report(campaign.pardon(**which))


@click.command()
@defendant
@click.option("--to", required=True, metavar="TIME", help="The time left to serve: 6m, 2y, or 0.")
@with_campaign
def commute(campaign: "Campaign", **which: Any) -> None:
    """Change the length of a sentence or banishment, or stay an execution."""
    say_report(campaign.commute(**which))


@click.command()
@defendant
@click.option("--crime", default="disorder", metavar="NAME", help="The charge for the escape.")
@pack_option
@with_campaign
def jailbreak(campaign: "Campaign", **which: Any) -> None:
    """Record an escape. The term stops running, and the fugitive is wanted."""
    say_report(campaign.jailbreak(**which))


@click.command()
@defendant
@with_campaign
def recapture(campaign: "Campaign", **which: Any) -> None:
    """Return a fugitive to custody."""
    say_report(campaign.recapture(**which))


@click.command("leave-monastery")
@defendant
@with_campaign
def leave_monastery(campaign: "Campaign", **which: Any) -> None:
    """Give up monastic vows. The suspended sentence revives."""
    say_report(campaign.leave_monastery(**which))


@click.command()
@defendant
@click.option("--amount", metavar="CR", help="A part of it; otherwise all.")
@click.option("--from", "payer", metavar="WHO", help="Take it from this character's cash.")
@click.option("--friend", default="", metavar="NAME", help="Who pays, from outside the roster.")
@with_campaign
def pay(campaign: "Campaign", **which: Any) -> None:
    """Let a friend pay a debt. A collar comes off when its fine is paid."""
    say_report(campaign.pay_debt(**which))


@click.command()
@defendant
@click.option("--lawyer", metavar="CR", help="The most to pay a lawyer.")
@click.option(
    "--evidence", type=int, metavar="N", help="Pieces of evidence; below 0, the prosecution's."
)
@answer_option
@with_campaign
def defend(campaign: "Campaign", **which: Any) -> None:
    """Prepare for the trial that a bureaucracy has yet to grant.

    An --answer stands, so that the clock does not stop for it: weekly_skill=Admin, go_out=no.
    With the answer `ask`, it stops every time.
    """
    say_report(campaign.defend(**which))


COMMANDS = (
    *(cases, worlds, wanted, attention, clear_state),
    *(pardon, commute, jailbreak, recapture, leave_monastery, pay, defend),
)
