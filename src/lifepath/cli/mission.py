"""`lifepath mission`, and printing missions."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from lifepath.cli import Command
from lifepath.cli.next_steps import BEGIN, say_next_steps
from lifepath.cli.options import (
    campaign_option,
    handout_options,
    open_campaign,
    pack_option,
    seed_option,
    together,
    under,
)
from lifepath.cli.output import (
    Step,
    asked_again,
    command_line,
    handout_form,
    paper_option,
    say_next,
    write_handout,
)
from lifepath.cli.printing import say
from lifepath.errors import LifepathError

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign
    from lifepath.api.missions import Mission

# Gives `for_players` and `reveal`, and the keywords of `write_missions`.
page_options = together(
    click.option(
        "--for-players", is_flag=True, help="Make the players' handout, which has no secrets."
    ),
    click.option("--reveal", is_flag=True, help="Say which of the six truths was thrown."),
    handout_options,
    paper_option,
)


def write_missions(
    missions: Sequence["Mission"],
    format_name: str | None,
    output: str | None,
    force: bool,
    paper: str,
) -> None:
    from lifepath.api.missions import render_missions

    form = handout_form(format_name, output, force)
    write_handout(render_missions(missions, form, paper=paper), output, force)


def _say_how_to_keep(seed: int, count: int, campaign: "Campaign", path: str | None) -> None:
    save = Step("keep what is shown on offer", asked_again("--seed", seed, "--save"))
    take = Step("have the party take it on", asked_again("--seed", seed, "--take"))
    if campaign.players():
        say_next([take, save] if count == 1 else [save], path)
    else:
        say_next([save, BEGIN], path)


@click.command(cls=Command)
@click.option(
    "--kind",
    default="",
    metavar="KIND",
    help="Ask for an errand, case, heist or rescue. Otherwise it may be any.",
)
@click.option("--count", type=int, default=1, metavar="N", help="Make this many, to choose from.")
@click.option(
    "--save",
    is_flag=True,
    help="Keep it on offer in the campaign, and put its people on the roster.",
)
@click.option("--take", is_flag=True, help="Save it, and have the party take it on.")
@under(
    "Where it is offered",
    click.option(
        "--world",
        default="",
        metavar="WORLD",
        help="Offer it on this world, and not on the party's. Give a profile (UWP), a name "
        "or hex in the sector, or random.",
    ),
    click.option(
        "--sector",
        metavar="FILE",
        help="Use this sector file, and not the campaign's, so that the job can lead to "
        "other worlds.",
    ),
    click.option(
        "--jump", type=int, metavar="N", help="The ship can jump this many parsecs, from 1 to 6."
    ),
)
@page_options
@seed_option
@pack_option
@campaign_option
def mission(
    count: int,
    save: bool,
    take: bool,
    for_players: bool,
    reveal: bool,
    campaign_path: str | None,
    format_name: str | None,
    output: str | None,
    force: bool,
    paper: str,
    **ask: Any,
) -> None:
    """Make a job for the party, with its people and its secrets.

    It is offered on the party's world, and prefers people from their past. The referee's page ends
    with six versions of what is really going on, of which one has been thrown. To play alone, add
    --for-players.

    Nothing is kept unless you add --save or --take. After that, `lifepath campaign missions` runs
    it.

    $ lifepath mission
    $ lifepath mission --kind heist --take
    $ lifepath mission --for-players -o handout.pdf
    """
    from lifepath.api.options import seed_or_new

    campaign, seed = open_campaign(campaign_path), seed_or_new(ask.pop("seed"))
    shown: dict[str, Any] = {"for_players": for_players, "reveal": reveal}
    form = handout_form(format_name, output, force)  # a fault here must not leave it saved
    if not (save or take):
        missions = campaign.offer_missions(count, seed=seed, **ask, **shown)
        write_missions(missions, format_name, output, force, paper)
        if form == "json":
            say(f"Seed {seed}.", err=True)
        else:
            _say_how_to_keep(seed, count, campaign, campaign_path)
        return
    if take and not campaign.players():
        begin = command_line(BEGIN.words, campaign_path)
        raise LifepathError(f"The campaign has no party yet to take it. To begin one: {begin}")
    offers = campaign.offer_missions(count, seed=seed, **ask)
    saved = campaign.save_missions(offers, take=take, packs=ask["packs"])
    missions = [campaign.mission(each.number, packs=ask["packs"], **shown) for each in saved]
    write_missions(missions, format_name, output, force, paper)
    say(campaign.history(1)[0].text, err=True)
    if form != "json" and not (for_players or reveal):
        show = command_line(("campaign", "missions", "show", saved[0].number), campaign_path)
        say(f"For the players' handout: {show} --for-players", err=True)
        say(f"For the truth that was thrown: {show} --reveal", err=True)
    say_next_steps(campaign, form)
