"""`lifepath verify`."""

import click

from lifepath.api import saved
from lifepath.api.options import load_packs
from lifepath.characters.verify import Verdict
from lifepath.cli import Command
from lifepath.cli.options import pack_option
from lifepath.cli.show import characters_in, files_argument
from lifepath.rendering.sheets.formats import json_document
from lifepath.text.naming import plain
from lifepath.text.quantities import counted

_HEADINGS = {
    "verified": "verified",
    "altered": "ALTERED",
    "other-rules": "made under other rules",
    "no-record": "cannot be verified",
}


def _lines(verdict: Verdict) -> list[str]:
    lines = [f"{verdict.name}: {_HEADINGS[verdict.status]}. {verdict.message}"]
    if verdict.status != "no-record":
        undos, typed = counted(verdict.undos, "undo"), counted(verdict.typed_dice, "throw")
        lines.append(f"  {undos}; {typed} typed in.")
    lines += [f"  {note}" for note in verdict.notes]
    return lines + [f"  Amended {amendment}" for amendment in verdict.amendments]


@click.command(cls=Command)
@files_argument
@pack_option
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    help="Print text for people (the default), or JSON for programs.",
)
def verify(files: tuple[str, ...], packs: tuple[str, ...], format_name: str) -> int:
    """Confirm that saved characters follow from their dice.

    The exit status is 1 if any was altered, was made under other rules, or has no record.

    $ lifepath verify hero.json
    """
    house_rules = load_packs(packs)
    characters = [character for file in files for character in characters_in(file)]
    verdicts = [saved.verify(character, house_rules) for character in characters]
    passed = sum(verdict.ok for verdict in verdicts)
    if format_name == "json":
        click.echo(json_document(verdicts), nl=False)
    else:
        click.echo("\n".join(plain(line) for verdict in verdicts for line in _lines(verdict)))
        if len(verdicts) > 1:
            click.echo(f"{passed:,} of {len(verdicts):,} verified.")
    return 0 if passed == len(verdicts) else 1
