"""`lifepath pack`: house rules."""

from textwrap import fill

import click
import msgspec

from lifepath.api.packs import PackReport, check_packs, copyable, new_pack
from lifepath.cli import Group
from lifepath.cli.options import OUTPUT, text_or_json, under
from lifepath.errors import LifepathError, TableError
from lifepath.files import writing
from lifepath.text.naming import find, plain
from lifepath.text.quantities import counted

WIDTH = 96


@click.group(cls=Group, jobs={"Commands": ("new", "check")})
def pack() -> None:
    """Write and check house rules.

    A pack is a TOML file that replaces or adds to the built-in tables. Copy a table, edit it, check
    it, and then give it to any command with --pack.

    $ lifepath pack new Navy -o mine.toml
    $ lifepath pack check mine.toml
    $ lifepath roll --pack mine.toml
    """


@pack.command()
@click.argument(
    "what",
    nargs=-1,
    help="Name what to copy. Put its system and section first if several have that name.",
)
@click.option(
    "--as",
    "--name",
    "new_name",
    default="",
    metavar="NAME",
    help="Give the copy this name, so that it is added and replaces nothing.",
)
@click.option(
    "--sector", metavar="FILE", help="Make a setting from the worlds of this sector file."
)
@click.option(
    "--subsector",
    default="",
    metavar="X",
    help="With --sector, use this subsector: A to P, or its name.",
)
@click.option("--list", "listing", is_flag=True, help="List what can be copied.")
@under(
    OUTPUT,
    click.option("-o", "--output", metavar="FILE", help="Write to this file."),
    click.option("--force", is_flag=True, help="Overwrite the file if it exists."),
)
def new(
    what: tuple[str, ...],
    new_name: str,
    sector: str | None,
    subsector: str,
    listing: bool,
    output: str | None,
    force: bool,
) -> None:
    """Start a pack from a copy of a built-in career, table, crime, race, world or setting.

    $ lifepath pack new Navy --as "System Defence" -o defence.toml
    $ lifepath pack new justice crimes
    $ lifepath pack new aramis --sector sector.sec --subsector A -o setting.toml
    $ lifepath pack new --list
    """
    if listing or not (what or output or sector or subsector):
        _list(what)
        return
    if not what:
        raise LifepathError("Say what to copy, such as Navy. See: lifepath pack new --list")
    text = new_pack(*what, new_name=new_name, sector=sector, subsector=subsector)
    if output in (None, "-"):
        click.echo(text, nl=False)
        return
    with writing(str(output), overwrite=force) as file:
        file.write(text.encode())
    click.echo(plain(f"Wrote {output}. Edit it, then run: lifepath pack check {output}"), err=True)


def _list(what: tuple[str, ...]) -> None:
    books = copyable()
    for book in [find(what[0], {name: name for name in books}, "book")] if what else books:
        click.echo(book)
        for section, names in books[book].items():
            line = f"{section}: {', '.join(names)}" if names else section
            click.echo(fill(line, WIDTH, initial_indent="  ", subsequent_indent="      "))
    click.echo("\nCopy a whole book, a section or one name: lifepath pack new classic careers Navy")


@pack.command()
@click.argument("files", nargs=-1, required=True)
@text_or_json
def check(files: tuple[str, ...], form: str) -> None:
    """Report every fault in a pack, and then give it a short trial run.

    Several FILES are checked as if they were used together.

    $ lifepath pack check mine.toml
    """
    report = check_packs(*files)
    if form == "json":
        click.echo(msgspec.json.encode(report))
    if report.faults:
        raise TableError([*report.faults, f"Found {counted(len(report.faults), 'fault')}."])
    if form == "text":
        click.echo("\n".join(map(plain, _summary(report))))


def _summary(report: PackReport) -> list[str]:
    groups: dict[str, list[str]] = {}
    for each in report.alterations:
        title = f"{'Replaces' if each.replaces else 'Adds to'} {each.book}.{each.section}"
        groups.setdefault(title, []).extend([each.name] if each.name else [])
    lines = [
        f"{title}: {', '.join(names)}." if names else f"{title}." for title, names in groups.items()
    ]
    lines += ["", "Trial run, with choices made at random:"]
    for trial in report.trials:
        label = f"{trial.system}, asking for {trial.subject}" if trial.subject else trial.system
        outcome = "encounters and trials" if trial.alive is None else f"lives, {trial.alive} alive"
        lines.append(f"  {label}: {trial.runs} {outcome}")
    if report.warnings:
        lines += ["", *(f"Warning: {each}" for each in report.warnings)]
        return [
            *lines,
            "",
            f"No faults found, but see {counted(len(report.warnings), 'warning')} above.",
        ]
    return [*lines, "", "No faults found."]
