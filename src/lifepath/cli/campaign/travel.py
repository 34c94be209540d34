"""The commands of `lifepath campaign` that take the party from world to world."""

from typing import TYPE_CHECKING, Any

import click

from lifepath.cli import Command
from lifepath.cli.campaign.clock import auto_option, follow_the_clock
from lifepath.cli.campaign.who import maybe_people_argument
from lifepath.cli.next_steps import say_next_steps
from lifepath.cli.options import (
    campaign_given,
    dice_option,
    pack_option,
    text_or_json,
    with_campaign,
)
from lifepath.cli.output import Step, say_next
from lifepath.cli.printing import say, say_json, say_report, table
from lifepath.errors import LifepathError

if TYPE_CHECKING:
    from lifepath import Passage, Reach, Stop
    from lifepath.api.campaign import Campaign


def _say_stops(stops: "list[Stop]", *, dated: bool) -> None:
    rows = [
        [s.date if dated else "", s.world.hex, s.world.label, str(s.parsecs), s.in_words]
        for s in stops
    ]
    say(*table(["Date", "Hex", "World", "Parsecs", "Standing"], rows))
    if cautions := [str(each) for stop in stops for each in stop.cautions]:
        say("", *cautions)


def _say_reach(reach: "Reach") -> None:
    assert reach.origin is not None
    within = f"within jump-{reach.jump} of {reach.origin.called}"
    say(f"The worlds {within}:" if reach.worlds else f"No world is {within}.")
    _say_stops(reach.worlds, dated=False)


def _say_passage(passage: "Passage") -> None:
    say(*passage.staying, passage.summary, "")
    _say_stops(passage.stops, dated=True)


def _offer_jump(why: str, goal: str, parsecs: int | None, seed: int | None) -> None:
    given = {"--jump": parsecs, "--seed": seed}
    options = [word for pair in given.items() if pair[1] is not None for word in pair]
    say_next([Step(why, ("campaign", "jump", goal, *options))], campaign_given())


@click.command(cls=Command)
@click.argument(
    "world",
    nargs=-1,
    help="Give a name or hex in the party's sector. Leave it out to list the worlds "
    "within one jump.",
)
@click.option(
    "--jump",
    "parsecs",
    type=int,
    metavar="N",
    help="The ship can jump this many parsecs, from 1 to 6. It is 2 until you travel "
    "with another, which is then kept.",
)
@click.option(
    "--preview", is_flag=True, help="Only show the route, its dates and what waits at each stop."
)
@click.option(
    "--for-players",
    is_flag=True,
    help="Leave secret warrants and police attention out of a list or a preview.",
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
def jump(
    campaign: "Campaign",
    world: tuple[str, ...],
    parsecs: int | None,
    preview: bool,
    for_players: bool,
    dice: bool,
    form: str,
    **how: Any,
) -> None:
    """Travel to another world, or list those in reach.

    Each jump takes about a week, and a far world is reached by several. Whoever is in custody,
    under surveillance, under vows or away stays behind. If the clock stops for a player's decision,
    `lifepath campaign advance` takes the party on.

    $ lifepath campaign jump
    $ lifepath campaign jump Dovetail --preview
    $ lifepath campaign jump Dovetail
    """
    goal, as_json = " ".join(world), form == "json"
    reach = campaign.in_reach(parsecs, for_players=for_players)
    if reach.obstacle:
        now = campaign.status()
        placing = "at WORLD --sector FILE" if now.location else "begin"
        how_to = "advance" if now.voyage else placing
        raise LifepathError(f"{reach.obstacle} To do so: lifepath campaign {how_to}", "world")
    if not goal:
        (say_json if as_json else _say_reach)(reach)
        if not campaign.the_party.at_large():
            say_next_steps(campaign, form)
        elif reach.worlds and not as_json:
            first = reach.worlds[0].world
            _offer_jump(f"travel to one, such as {first.called}", first.hex, parsecs, None)
    elif preview:
        passage = campaign.route(goal, parsecs, seed=how["seed"], for_players=for_players)
        (say_json if as_json else _say_passage)(passage)
        if not as_json:
            _offer_jump("make the voyage", goal, parsecs, how["seed"])
    elif for_players:
        raise LifepathError("A jump's report is the referee's. Add --preview.", "for_players")
    elif as_json:
        say_json(campaign.jump(goal, parsecs, **how))
    else:
        follow_the_clock(campaign, campaign.jump(goal, parsecs, **how), dice, how)


@click.command(cls=Command)
@maybe_people_argument
@with_campaign
def rejoin(campaign: "Campaign", who: tuple[str, ...]) -> None:
    """Bring back to the party those who were left on another world.

    They must be free, and no time passes. With no WHO, it brings all who can come.

    $ lifepath campaign rejoin
    """
    say_report(campaign.rejoin(who))
    say_next_steps(campaign)


COMMANDS = (jump, rejoin)
