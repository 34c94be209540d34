"""`lifepath party`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import click
from msgspec.structs import replace

from lifepath.analysis.party_file import example_parties
from lifepath.api import party as api
from lifepath.cli import Command
from lifepath.cli.options import (
    as_option,
    campaign_option,
    homeworld_options,
    output_options,
    pack_option,
    seed_option,
    under,
    with_kept_sector,
)
from lifepath.cli.output import (
    choose_format,
    look_options,
    needs_look,
    take_look,
    write_characters,
    write_text,
)
from lifepath.cli.progress import Bar, limit_option, workers_option
from lifepath.errors import LifepathError
from lifepath.files import decode
from lifepath.rendering.reports.chances import one_in
from lifepath.rendering.sheets.formats import Format
from lifepath.text.naming import plain

_EXAMPLES = ", ".join(example_parties())


@click.command(cls=Command)
@click.argument(
    "file", required=False, help=f"Give your own party file, or one of these: {_EXAMPLES}."
)
@click.option("--copy", is_flag=True, help="Print the party file itself, as a start for your own.")
@seed_option
@under("Where they are from", homeworld_options)
@click.option("--rarity", is_flag=True, help="Say how rare each role's people are.")
@as_option
@pack_option
@campaign_option
@limit_option
@workers_option
@output_options
@look_options
def party(
    file: str | None,
    copy: bool,
    world: str | None,
    campaign_path: str | None,
    format_name: str | None,
    output: str | None,
    force: bool,
    **ask: Any,
) -> None:
    """Roll a whole crew or squad from a list of roles.

    To say who the players' characters are in a campaign, use `lifepath campaign party`.

    $ lifepath party free-trader
    $ lifepath party free-trader --copy -o crew.toml
    """
    look = take_look(ask)
    if file is None:
        raise LifepathError(f"Name a party file, or one of the examples: {_EXAMPLES}.")
    if copy:
        lines = decode(api.party_file(file)).splitlines()
        write_text((plain(line) + "\n" for line in lines), output, force)
        return
    form = choose_format(format_name, output)
    with Bar(lambda done, total: f"{done:,} of {total:,} members") as bar:
        filled = with_kept_sector(
            partial(api.party, file, progress=bar), ask | {"world": world or ""}, campaign_path
        )
    if form.name in ("text", "history") and not needs_look(form, look):
        write_text(_by_role(filled, form), output, force)
    else:
        write_characters(filled.characters, form, output, force, False, **look)
    if output or form.name not in ("text", "history"):
        click.echo(plain(" ".join([f"Seed {filled.seed}.", *filled.remarks])), err=True)


def _by_role(filled: api.Party, form: Format) -> Iterator[str]:
    for line in (f"{filled.title} (seed {filled.seed})", *filled.remarks):
        yield plain(line) + "\n"
    for post in filled.posts:
        if not post.characters:
            continue
        yield f"\n== {plain(post.role)} ==\n"
        if post.rarity:
            wants, steered = ", ".join(post.want), "" if post.steer else "un"
            yield plain(f"{wants} ({steered}steered): {one_in(post.rarity.share)}") + "\n"
        yield "\n"
        yield from form.join(form.render(replace(each, role="")) for each in post.characters)
