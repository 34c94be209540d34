"""`lifepath mission`, and printing missions."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from lifepath.cli.options import (
    campaign_option,
    open_campaign,
    output_options,
    pack_option,
    seed_option,
    together,
)
from lifepath.cli.output import handout_form, paper_option, write_handout
from lifepath.cli.printing import say

if TYPE_CHECKING:
    from lifepath.api.missions import Mission

# Gives `for_players` and `reveal`, and the keywords of `write_missions`.
page_options = together(
    click.option("--for-players", is_flag=True, help="The players' handout, with no secrets."),
    click.option("--reveal", is_flag=True, help="Say which truth was thrown."),
    output_options,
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


@click.command()
@click.option("--kind", default="", metavar="KIND", help="errand, case, heist or rescue.")
@click.option("--count", type=int, default=1, metavar="N", help="How many to choose from.")
@click.option("--save", is_flag=True, help="Keep it on offer, and put its people on the roster.")
@click.option("--take", is_flag=True, help="Save it, and have the party take it on.")
@click.option("--world", default="", metavar="WORLD", help="Where it is offered, if not here.")
@click.option("--sector", metavar="FILE", help="A sector file, so that it can lead elsewhere.")
@click.option("--jump", type=int, metavar="N", help="The ship's range, in parsecs.")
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
    """Give the party a job, with its people and its secrets.

    It is offered on the party's world, and prefers people from their past. Formats are text, md,
    json and pdf. To play alone, add --for-players.
    """
    from lifepath.api.options import seed_or_new

    campaign, seed = open_campaign(campaign_path), seed_or_new(ask.pop("seed"))
    shown: dict[str, Any] = {"for_players": for_players, "reveal": reveal}
    if not (save or take):
        missions = campaign.offer_missions(count, seed=seed, **ask, **shown)
        write_missions(missions, format_name, output, force, paper)
        say(f"To keep it, ask again with: --seed {seed} --save (or --take)", err=True)
        return
    handout_form(format_name, output, force)  # a fault in the output must not leave it saved
    offers = campaign.offer_missions(count, seed=seed, **ask)
    saved = campaign.save_missions(offers, take=take, packs=ask["packs"])
    missions = [campaign.mission(each.number, packs=ask["packs"], **shown) for each in saved]
    write_missions(missions, format_name, output, force, paper)
    say(campaign.history(1)[0].text, err=True)
