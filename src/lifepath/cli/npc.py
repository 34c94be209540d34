"""`lifepath npc`."""

import sys
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any

import click

from lifepath.api import npc as api
from lifepath.cli import Command
from lifepath.cli.options import (
    campaign_option,
    open_campaign,
    output_options,
    pack_option,
    seed_option,
    with_kept_sector,
    world_options,
)
from lifepath.cli.output import (
    Step,
    asked_again,
    look_options,
    say_next,
    take_look,
    write_characters,
    write_text,
)
from lifepath.rendering.sheets.formats import json_document
from lifepath.rendering.sheets.saving import format_for
from lifepath.text.naming import plain


@click.command(cls=Command)
@click.argument(
    "words",
    nargs=-1,
    help="Give a role, with any age, gender, species, wealth, standing, competence, "
    "honesty or skill.",
)
@click.option("--count", type=int, metavar="N", help="Make this many people.")
@world_options
@seed_option
@click.option("--save", is_flag=True, help="Add them to the campaign's roster.")
@click.option(
    "--list", "listing", is_flag=True, help="List the roles, and the other words for each."
)
@pack_option
@campaign_option
@output_options
@look_options
def npc(
    words: tuple[str, ...],
    save: bool,
    listing: bool,
    campaign_path: str | None,
    format_name: str | None,
    output: str | None,
    force: bool,
    **ask: Any,
) -> None:
    """Make anyone, from plain words.

    They are on the party's world, unless --world names another or is "any". They are shown at a
    glance unless you give --format, and are kept only if you add --save.

    $ lifepath npc old bent customs officer
    $ lifepath npc three thugs --save
    $ lifepath npc ex-marine bartender --format bio
    $ lifepath npc --list
    """
    look = take_look(ask)
    path = None if output == "-" else output
    form = format_for(format_name, path, "text" if listing else "glance")
    if listing:
        roles = api.known_roles(ask["packs"])
        write_text([json_document(roles)] if form.is_backup else _listed(roles), output, force)
        return
    if not (ask["world"] or ask["sector"]):
        campaign = open_campaign(campaign_path)
        ask |= {"world": campaign.location(), "unlike": [each.name for each in campaign.players()]}
    ask["world"] = ask["world"] or ""
    crowd = with_kept_sector(partial(api.npcs, " ".join(words)), ask, campaign_path)
    single = ask["count"] is None and len(crowd.characters) == 1 and form.name != "json"
    write_characters(crowd.characters, form, output, force, single, **look)
    sys.stdout.flush()
    if not (look["for_players"] and path is None):
        click.echo(plain(" ".join([*crowd.remarks, f"Seed {crowd.seed}."])), err=True)
    if save:
        members = open_campaign(campaign_path).add(crowd.characters)
        click.echo(plain(f"On the roster: {', '.join(map(str, members))}."), err=True)
    elif form.name == "glance" and not look["for_players"]:
        again = asked_again("--seed", crowd.seed, "--save")
        say_next([Step("keep them on the campaign's roster", again)], campaign_path)


def _listed(roles: list[api.KnownRole]) -> Iterator[str]:
    for circle, members in groupby(roles, lambda each: each.circle):
        yield plain(f"== {circle.capitalize()} ==") + "\n"
        for each in members:
            like = f": {', '.join(each.like)}" if each.like else ""
            near = f" (the nearest for: {', '.join(each.near)})" if each.near else ""
            yield plain(f"{each.name}{like}{near}") + "\n"
