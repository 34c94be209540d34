"""`lifepath worlds`: the worlds of a sector, or one of them in plain words."""

import os
import re
from contextlib import suppress
from textwrap import fill
from typing import TYPE_CHECKING

import click

from lifepath.cli import Command
from lifepath.cli.options import OUTPUT, campaign_option, open_campaign, under
from lifepath.cli.output import Step, say_next, say_written
from lifepath.cli.printing import table
from lifepath.errors import LifepathError, NotFoundError
from lifepath.text.naming import plain
from lifepath.text.quantities import counted

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign
    from lifepath.worlds.sector import Sector, World

FORMATS = ("text", "json", "csv")
PROBLEMS_SHOWN = 100
WIDTH, MARGIN = 100, 13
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
    "words",
    metavar="[FILE] [WORLD]",
    nargs=-1,
    help="FILE is a Traveller Map export (tab, column or legacy SEC), or one saved by a "
    "spreadsheet. Without one, it is the campaign's sector. WORLD is a name, a hex or a UWP.",
)
@click.option("--sector", "file", metavar="FILE", help="This is another way to give FILE.")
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
@campaign_option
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
    words: tuple[str, ...],
    file: str | None,
    name: str,
    subsector: str,
    near: str,
    jump: int | None,
    campaign_path: str | None,
    form: str | None,
    output: str | None,
    force: bool,
) -> None:
    """Describe a world, or list those of a sector.

    A file's damaged rows are reported by their line numbers, and the rest still load. For the
    worlds that the party can reach, use `lifepath campaign jump`.

    $ lifepath worlds
    $ lifepath worlds Fenwick
    $ lifepath worlds sector.sec --subsector A
    $ lifepath worlds sector.sec --near Goshawk --jump 2
    """
    from lifepath.api.worlds import read_sector

    if jump is not None and not near:
        raise LifepathError("Say which world to measure from, with --near WORLD.", "near")
    form = form or _format_of(output)
    if file is None and words and _is_file(words[0]):
        file, words = words[0], words[1:]
    if sector := None if file is None else read_sector(file):
        _report(sector)
    if words and (name or subsector or near):
        raise LifepathError("--name, --subsector and --near are for a list. Drop them, or WORLD.")
    if words:
        campaign = None if sector else open_campaign(campaign_path)
        _write(_described(" ".join(words), sector, campaign, form), form, output, force)
        return
    listed = sector or open_campaign(campaign_path).sector(near)
    if listed is None:
        raise LifepathError(
            "The campaign has no sector yet. Name a sector file or a UWP, or get one with: "
            "lifepath campaign begin"
        )
    chosen, away = _chosen(listed, name, subsector, near, jump)
    text = _text(chosen, away) if form == "text" else {"json": _json, "csv": _csv}[form](chosen)
    _write(text, form, output, force)
    if form == "text" and not (sector or output):
        first = chosen[0]
        step = Step(f"look at one, such as {first.called}", ("worlds", first.hex))
        say_next([step], campaign_path)


def _is_file(word: str) -> bool:
    """It is there, or else it is written as no world's name is."""
    return os.path.exists(word) or bool(re.search(r"[/\\]|\.\w+$", word))


def _world_in(campaign: "Campaign", asked: str) -> "World":
    """One of its sectors' worlds, or else one that it knows only by a name and a UWP."""
    from lifepath.api.worlds import resolve_world

    sector = campaign.sector(asked)
    try:
        return resolve_world(asked, sector)
    except LifepathError as error:
        with suppress(LifepathError):
            return resolve_world(campaign.world_record(asked).world)
        if sector or not error.remedies:
            raise
    raise LifepathError(
        f"{asked[:80]!r} is not a file or a UWP, and the campaign has no sector to find it in. "
        "Name a sector file before it, or give a UWP such as C4766D7-4."
    )


def _from_the_party(campaign: "Campaign", world: "World") -> dict[str, str]:
    if not (here := campaign.location()):
        return {}
    (stop,) = campaign.travel.standings([world])
    lines = {}
    if voyage := campaign.status().voyage:
        lines["Distance"] = str(voyage)
    elif here.label == world.label:
        lines["Distance"] = "The party is here."
    elif stop.parsecs is not None:
        lines["Distance"] = f"{counted(stop.parsecs, 'parsec')} from the party, on {here.called}."
    standing = " ".join(str(each) for each in stop.cautions if each.kind != "red zone")
    return lines | {"Standing": standing or "Its police have nothing against the party."}


def _described(asked: str, sector: "Sector | None", campaign: "Campaign | None", form: str) -> str:
    from lifepath.api.worlds import describe_world, natives, resolve_world
    from lifepath.text.english import capital

    world = _world_in(campaign, asked) if campaign else resolve_world(asked, sector)
    if form == "csv":
        return _csv([world])
    lines = describe_world(world) | (_from_the_party(campaign, world) if campaign else {})
    if form == "json":
        return _json({"world": world, "description": lines})
    shown = [plain(f"{world.label}, hex {world.hex}" if world.hex else world.label)]
    if about := natives(world).about:
        shown.append(fill(plain(f"{capital(about)}."), WIDTH))
    shown += [
        fill(plain(text), WIDTH, initial_indent=f"{name:{MARGIN}}", subsequent_indent=" " * MARGIN)
        for name, text in lines.items()
    ]
    return "\n".join(shown) + "\n"


def _chosen(
    sector: "Sector", name: str, subsector: str, near: str, jump: int | None
) -> tuple[list["World"], dict["World", int]]:
    """With each one's distance, if they are to be near a world."""
    from lifepath.api.worlds import worlds_near

    chosen = sector.select(name=name, subsector=subsector)
    away: dict[World, int] = {}
    if near:
        parsecs, matching = 1 if jump is None else jump, set(chosen)
        if not (away := dict(worlds_near(sector, near, parsecs))):
            raise NotFoundError(f"No world is within jump-{parsecs} of {near}.")
        chosen = [world for world in away if world in matching]
    if not chosen:
        raise NotFoundError(f"None of the {len(sector.worlds):,} worlds in {sector.source} match.")
    return chosen, away


def _write(text: str, form: str, output: str | None, force: bool) -> None:
    from lifepath.files import writing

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


def _json(chosen: object) -> str:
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
