"""`lifepath odds`."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import click

from lifepath.api import odds as api
from lifepath.cli import Command
from lifepath.cli.options import (
    OTHER,
    campaign_option,
    life_options,
    under,
    with_kept_sector,
    written_as,
)
from lifepath.cli.output import say_written, write_text
from lifepath.cli.progress import Bar, workers_option
from lifepath.errors import LifepathError
from lifepath.files import writing
from lifepath.rendering.reports.chances import lives
from lifepath.rendering.reports.odds import odds_csv, odds_text
from lifepath.rendering.sheets.formats import json_document
from lifepath.text.naming import find

_FORMATS: dict[str, Callable[[Any], str]] = {
    "text": odds_text,
    "json": json_document,
    "csv": odds_csv,
}
_ENDINGS = {"": "text", ".txt": "text", ".json": "json", ".csv": "csv"}


@click.command(cls=Command)
@life_options
@click.option(
    "--count",
    type=int,
    metavar="N",
    help=f"Play this many lives. The default is {api.LIVES:,}, or {api.GROUP_LIVES:,} for "
    "each group of --by.",
)
@click.option(
    "--by",
    metavar="WHAT[=A,B]",
    help="Compare groups by career, homeworld, race, terms, policy or the name of an "
    "optional rule. Add =A,B to pick the groups.",
)
@click.option("--plot", metavar="FILE", help="Also draw a chart, as .png or .svg.")
@under(
    OTHER,
    click.option(
        "--keep-dead",
        is_flag=True,
        expose_value=False,
        help="This changes nothing, since the odds always count the dead.",
    ),
)
@campaign_option
@workers_option
@written_as("The format is text (the default), json or csv.")
def odds(
    system: str,
    count: int | None,
    by: str | None,
    plot: str | None,
    campaign_path: str | None,
    format_name: str | None,
    output: str | None,
    force: bool,
    **ask: Any,
) -> None:
    """Play many lives, and see what becomes of them.

    It counts deaths, ranks, skills and money. With --want, it says how often the conditions are
    met. For the odds in court, use `lifepath law trial --odds`.

    $ lifepath odds --career Scout --count 2000
    $ lifepath odds --by career=Navy,Army --count 2000 --plot careers.svg
    """
    ending = Path(output or "").suffix.lower()
    if not format_name and ending not in _ENDINGS:
        raise LifepathError(
            f"Odds are written as .txt, .json or .csv, not {ending}. For a chart, use --plot."
        )
    render = find(format_name or _ENDINGS[ending], _FORMATS, "odds format", "format")
    picture = Path(plot or "").suffix.lower()[1:]
    if plot is not None and picture not in ("png", "svg"):
        raise LifepathError(f"A chart's name ends in .png or .svg, unlike {plot!r}.", "plot")
    if count is not None:
        ask["count"] = count

    def report() -> Iterator[str]:
        """Lazy, so that a file that cannot be written is refused before the work is done."""
        with ExitStack() as files:
            file = files.enter_context(writing(plot, overwrite=force)) if plot else None
            with Bar(lambda done, total: f"{done:,} of {lives(total)}") as bar:
                count_up: Callable[..., Any] = (
                    partial(api.odds, system) if by is None else partial(api.compare, system, by)
                )
                figures = with_kept_sector(count_up, ask | {"progress": bar}, campaign_path)
            if file:
                file.write(api.chart(figures, picture))
        yield render(figures)

    write_text(report(), output, force)
    if plot:
        say_written(plot)
