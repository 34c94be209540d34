"""Sending results to standard output or to a file."""

import sys
from collections.abc import Iterable
from typing import Unpack

import click

from lifepath.cli.shared import together
from lifepath.engine.saved import Character
from lifepath.errors import LifepathError
from lifepath.sheets.formats import PAPERS, Format, Look
from lifepath.sheets.saving import format_for, rendered, save_characters, save_text

# Gives the keys of `Look`.
look_options = together(
    click.option(
        "--paper",
        type=click.Choice(PAPERS, case_sensitive=False),
        default=PAPERS[0],
        help="The page size of a PDF.",
    ),
    click.option("--cards", is_flag=True, help="A PDF of compact cards, several to a page."),
)


def _to_file(output: str | None) -> str | None:
    return None if output == "-" else output


def choose_format(format_name: str | None, output: str | None) -> Format:
    """The format named, or else the one for the output's ending, or else text."""
    return format_for(format_name, _to_file(output), "text")


def write_text(pieces: Iterable[str], output: str | None, force: bool) -> None:
    if path := _to_file(output):
        save_text(pieces, path, force)
    else:
        sys.stdout.writelines(pieces)


def write_characters(
    characters: Iterable[Character],
    form: Format,
    output: str | None,
    force: bool,
    single: bool,
    **look: Unpack[Look],
) -> None:
    """`single` says that one character was asked for, and not a batch that may hold one."""
    if look.get("cards") and form.name != "pdf":
        raise LifepathError("Cards come as a PDF. Add -o cards.pdf.", "cards")
    if path := _to_file(output):
        save_characters(characters, form, path, force, single, look)
    elif form.streams or (single and form.name == "foundry"):
        sys.stdout.writelines(form.pieces(characters, single))
    elif sys.stdout.isatty():
        example = "-o sheet.pdf" if form.name == "pdf" else "-o FOLDER or -o actors.zip"
        raise LifepathError(f"This {form.name} output needs a file. Add {example}.", "output")
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(rendered(characters, form, single, look))
