"""`lifepath roll`."""

import sys
from typing import Any

import click

from lifepath.api.options import rulebook, seed_or_new
from lifepath.cli.shared import life_options, output_options
from lifepath.sheets.formats import format_named


@click.command()
@life_options
@click.option("--count", type=click.IntRange(min=0), default=1)
@output_options
def roll(system: str, seed: int | None, count: int, format_name: str | None, **ask: Any) -> None:
    """Roll finished characters."""
    del ask["output"], ask["force"]
    book, form, seed = (
        rulebook(system, **ask),
        format_named(format_name or "text"),
        seed_or_new(seed),
    )
    lives = (book.play(seed, index, story=form.story) for index in range(count))
    sys.stdout.writelines(form.join(map(form.render, lives)))
