"""`lifepath show`."""

import sys
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Unpack

import click

from lifepath.api.options import load_packs
from lifepath.api.restating import restate
from lifepath.api.saved import each_in
from lifepath.characters.opening import stream_characters
from lifepath.cli import Command
from lifepath.cli.options import as_option, output_options, pack_option
from lifepath.cli.output import choose_format, look_options, write_characters
from lifepath.engine.data.character import Character
from lifepath.errors import LifepathError
from lifepath.rendering.sheets.look import Look

files_argument = click.argument(
    "files",
    metavar="FILE...",
    nargs=-1,
    required=True,
    help="Give JSON files that Lifepath saved, or - for standard input.",
)


def characters_in(file: str) -> Iterable[Character]:
    """A saved file's characters; "-" is standard input."""
    if file == "-":
        return stream_characters(sys.stdin.buffer, "Standard input")
    characters = each_in(file)
    return chain([next(characters)], characters)  # a bad file is refused before any output


@click.command(cls=Command)
@files_argument
@as_option
@pack_option
@output_options
@look_options
def show(
    files: tuple[str, ...],
    restate_as: str,
    packs: tuple[str, ...],
    format_name: str | None,
    output: str | None,
    force: bool,
    **look: Unpack[Look],
) -> None:
    """Show saved characters, or convert them to another format.

    For someone on a campaign's roster, use `lifepath campaign show`.

    $ lifepath show hero.json --format history
    $ lifepath show hero.json -o hero.pdf
    $ lifepath show hero.json --as mongoose
    """
    form = choose_format(format_name, output)
    characters: Iterator[Character] = chain(*map(characters_in, files))
    if restate_as:
        characters = map(partial(restate, system=restate_as, packs=load_packs(packs)), characters)
    elif packs:
        raise LifepathError("A pack matters only in restating. Add --as, or drop --pack.")
    first = list(islice(characters, 2))
    write_characters(chain(first, characters), form, output, force, len(first) == 1, **look)
