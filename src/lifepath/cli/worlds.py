"""`lifepath worlds`: the worlds of a sector file."""

from typing import TYPE_CHECKING

import click

from lifepath.cli import Command
from lifepath.cli.options import OUTPUT, under
from lifepath.cli.printing import table
from lifepath.errors import LifepathError, NotFoundError

if TYPE_CHECKING:
    from lifepath.worlds.sector import Sector, World

FORMATS = ("text", "json", "csv")
PROBLEMS_SHOWN = 100
HEADERS = {
    "hex": "Hex",
    "name": "Name",
    "uwp": "UWP",
    "remarks": "Remarks",
    "bases": "Bases",
    "zone": "Zone",
    "pbg": "PBG",
    "allegiance": "Allegiance",
    "stars": "Stars",
    "subsector": "SS",
    "sector": "Sector",
}
TEXT_COLUMNS = ("hex", "name", "uwp", "subsector", "bases", "zone", "allegiance", "remarks")


@click.command(cls=Command)
@click.argument(
    "file",
    type=click.Path(),
    help="Give a Traveller Map export (tab, column or legacy SEC), or one saved by a spreadsheet.",
)
@click.option(
    "--name", default="", help="List only worlds with this in their name, or at this hex."
)
@click.option("--subsector", default="", help="List only one subsector: A to P, or its name.")
@click.option(
    "--near",
    default="",
    metavar="WORLD",
    help="List only the worlds near this one, the nearest first.",
)
@click.option(
    "--jump", type=int, metavar="N", help="With --near, reach this many parsecs. The default is 1."
)
@under(
    OUTPUT,
    click.option(
        "--format",
        "form",
        type=click.Choice(FORMATS, case_sensitive=False),
        help="The format is text, unless this or the ending of -o says otherwise.",
    ),
    click.option("-o", "--output", type=click.Path(), help="Write to this file."),
    click.option("--force", is_flag=True, help="Overwrite the file if it exists."),
)
def worlds(
    file: str,
    name: str,
    subsector: str,
    near: str,
    jump: int | None,
    form: str | None,
    output: str | None,
    force: bool,
) -> None:
    """List the worlds of a sector file.

    Damaged rows are reported by their line numbers, and the rest still load. For the worlds near a
    campaign's party, use `lifepath campaign jump`.

    $ lifepath worlds sector.sec --subsector A
    $ lifepath worlds sector.sec --near Brightwater --jump 2
    """
    from lifepath.api.worlds import read_sector, worlds_near
    from lifepath.cli.output import say_written
    from lifepath.files import writing

    if jump is not None and not near:
        raise LifepathError("Say which world to measure from, with --near WORLD.", "near")
    form = form or _format_of(output)
    sector = read_sector(file)
    _report(sector)
    chosen = sector.select(name=name, subsector=subsector)
    away: dict[World, int] = {}
    if near:
        parsecs, matching = 1 if jump is None else jump, set(chosen)
        if not (away := dict(worlds_near(sector, near, parsecs))):
            raise NotFoundError(f"No world is within jump-{parsecs} of {near}.")
        chosen = [world for world in away if world in matching]
    if not chosen:
        raise NotFoundError(f"None of the {len(sector.worlds):,} worlds in {sector.source} match.")
    text = _text(chosen, away) if form == "text" else {"json": _json, "csv": _csv}[form](chosen)
    if output is None:
        click.echo(text if form == "text" else text.encode(), nl=False)
        return
    with writing(output, overwrite=force) as target:
        # Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
        target.write(text.encode("utf-8-sig" if form == "csv" else "utf-8"))
    say_written(output)


def _format_of(output: str | None) -> str:
    ending = (output or ".txt").rpartition(".")[2].lower().replace("txt", "text")
    if ending not in FORMATS:
        raise LifepathError(f"End {output} in .txt, .json or .csv, or add --format.", "format")
    return ending


def _report(sector: "Sector") -> None:
    # If the list must be cut short, the rows that were lost matter most.
    shown = sorted(sector.problems, key=lambda problem: problem.loaded)[:PROBLEMS_SHOWN]
    for problem in sorted(shown, key=lambda problem: problem.line):
        click.echo(f"{sector.source}, {problem}", err=True)
    if more := len(sector.problems) - len(shown):
        skipped = sum(not problem.loaded for problem in sector.problems)
        click.echo(f"{more:,} more faults not shown; {skipped:,} rows skipped in all.", err=True)


def _text(chosen: list["World"], away: dict["World", int]) -> str:
    header = [HEADERS[field] for field in TEXT_COLUMNS]
    rows = ([getattr(world, field) for field in TEXT_COLUMNS] for world in chosen)
    if away:
        header = ["Parsecs", *header]
        rows = ([str(away[world]), *row] for world, row in zip(chosen, rows, strict=True))
    lines = table(header, rows, ruled=True)
    return "\n".join(lines) + "\n"


def _json(chosen: list["World"]) -> str:
    from msgspec import json

    return json.format(json.encode(chosen), indent=2).decode() + "\n"


def _csv(chosen: list["World"]) -> str:
    import csv
    import io
    from operator import attrgetter

    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(HEADERS.values())
    for cells in map(attrgetter(*HEADERS), chosen):
        # The apostrophe stops a spreadsheet from running the cell as a formula.
        writer.writerow([f"'{c}" if c.startswith(("=", "+", "-", "@")) else c for c in cells])
    return text.getvalue()
