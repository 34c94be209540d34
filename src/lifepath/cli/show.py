"""`lifepath show`."""

import sys
from typing import Unpack

import click

from lifepath.api.saved import LARGEST_FILE, load, loads
from lifepath.api.sheets import Character, Look
from lifepath.cli.options import output_options
from lifepath.cli.output import choose_format, look_options, write_characters

files_argument = click.argument("files", metavar="FILE...", nargs=-1, required=True)


def characters_in(file: str) -> list[Character]:
    """A saved file's characters; "-" is standard input."""
    if file == "-":
        return loads(sys.stdin.buffer.read(LARGEST_FILE + 1), "Standard input")
    return load(file)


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

    The formats are text, history, md, json, jsonl, csv, pdf and foundry.
    A FILE of - is standard input.
    """
    form = choose_format(format_name, output)
    characters = [character for file in files for character in characters_in(file)]
    write_characters(characters, form, output, force, len(characters) == 1, **look)
