"""`lifepath campaign status`: the referee's screen."""

from textwrap import shorten
from typing import TYPE_CHECKING

import click

from lifepath.cli import Command
from lifepath.cli.campaign.cases import case_lines
from lifepath.cli.campaign.missions import mission_lines
from lifepath.cli.next_steps import say_next_steps
from lifepath.cli.options import text_or_json, with_campaign
from lifepath.cli.printing import clipped, say, say_json, say_stop, table
from lifepath.text.quantities import counted

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign, Status
    from lifepath.worlds.sector import World

WIDTH = 100
LATEST = 5  # entries of the journal


def _law(world: "World") -> str:
    from lifepath.api.law import encounter_spec, laws
    from lifepath.justice.text.results import world_line

    if None in (world.profile.law, world.profile.government):
        return f"{world.label}: its law is not fully known."
    return world_line(encounter_spec(world, tech_level=0), laws())


def _standing(status: str, left_on: "World | None") -> str:
    if left_on is None:
        return status or "free"
    where = "" if left_on.called in status else f" on {left_on.called}"
    return f"{status or 'free'}; left behind{where}"


def _other_cases(now: "Status") -> list[str]:
    """Those that the party's own table does not tell in full."""
    told = {each.id: each.status for each in now.party}
    cases = [c for c in now.cases if c.defence or c.text not in told.get(c.member, "")]
    return case_lines(cases) if cases else []


def _party(now: "Status") -> list[str]:
    behind = {each.member: each.world for each in now.behind}
    rows = [
        [
            f"#{each.id}",
            clipped(each.name),
            each.upp,
            str(each.age),
            f"Cr{each.cash:,}",
            _standing(each.status, behind.get(each.id)),
        ]
        for each in now.party
    ]
    return table(["No.", "Name", "UPP", "Age", "Cash", "Standing"], rows)


def _journal(campaign: "Campaign") -> list[str]:
    from lifepath.api.campaign.journal import EARLIER, journal_handout

    story = campaign.journal(last=LATEST)
    lines = [each for each in journal_handout(story).decode().splitlines() if each != EARLIER]
    return ["The latest of the journal:", *lines] if story.entries else []


def say_status(campaign: "Campaign") -> None:
    now = campaign.status()
    say(f"{now.date}. {counted(now.characters, 'character')} in {campaign.path}.")
    here = None if now.voyage else now.location
    if now.party or now.location:
        where = f", at {here.label}" if here else ""
        say(f"The party: {', '.join(map(str, now.party)) or 'nobody'}{where}.")
    if here:
        say(_law(here), *filter(None, [here.caution]))
    if now.voyage:
        say(str(now.voyage))
    say(*map(str, now.news), *[each.text for each in now.waiting])
    say_stop(now)
    parts = [
        _party(now),
        table(["World", "Attention"], [[w, str(n)] for w, n in now.attention.items()]),
        _other_cases(now),
        mission_lines(campaign.missions()),
        _journal(campaign),
        [shorten(f"Last action: {now.last.text}", WIDTH, placeholder="...")] if now.last else [],
    ]
    for lines in filter(None, parts):
        say("", *lines)
    say_next_steps(campaign)


@click.command(cls=Command)
@text_or_json
@with_campaign
def status(campaign: "Campaign", form: str) -> None:
    """Show where things stand, and what to do next.

    This is the referee's screen. It has the date, the world and its law, the party, the open cases,
    the missions in hand and the latest of the journal.

    $ lifepath campaign status
    """
    if form == "json":
        say_json(campaign.status())
    else:
        say_status(campaign)


COMMANDS = (status,)
