"""`lifepath show`."""

import sys
from collections.abc import Iterable
from itertools import chain, islice
from typing import Unpack

import click

from lifepath.api.saved import each_in, stream_characters
from lifepath.api.sheets import Character, Look
from lifepath.cli.options import output_options
from lifepath.cli.output import choose_format, look_options, write_characters

files_argument = click.argument("files", metavar="FILE...", nargs=-1, required=True)


def characters_in(file: str) -> Iterable[Character]:
    """A saved file's characters; "-" is standard input."""
    if file == "-":
        return stream_characters(sys.stdin.buffer, "Standard input")
    characters = each_in(file)
    return chain([next(characters)], characters)  # a bad file is refused before any output


@click.command()
@files_argument
@output_options
@look_options
def show(
    files: tuple[str, ...],
    format_name: str | None,
    output: str | None,
    force: bool,
    **look: Unpack[Look],
) -> None:
    """Show saved characters, in any format.

    The formats are text, history, md, json, jsonl, csv, pdf, foundry, rap-sheet and poster.
    A FILE of - is standard input.
    """
    form = choose_format(format_name, output)
    characters = chain(*map(characters_in, files))
    first = list(islice(characters, 2))
    write_characters(chain(first, characters), form, output, force, len(first) == 1, **look)
