"""`lifepath tech`: using a skill at another tech level."""

from typing import TYPE_CHECKING

import click

from lifepath.cli import Command
from lifepath.cli.options import seed_option, text_or_json
from lifepath.errors import LifepathError
from lifepath.text.naming import find, plain
from lifepath.text.quantities import percent

if TYPE_CHECKING:
    from lifepath.api.tech import TechOdds
    from lifepath.engine.data.character import Character


@click.command(cls=Command)
@click.argument("file", help="Give a JSON file that Lifepath saved, or - for standard input.")
@click.option("--skill", required=True, help="Name the skill that is being used.")
@click.option(
    "--tl", required=True, metavar="N", help="Give the tech level of the task, such as 3, 11 or B."
)
@click.option(
    "--learned",
    metavar="N",
    help="Give the tech level at which the skill was learnt, if not the sheet's.",
)
@click.option("--name", default="", help="Name the character, if the file holds several.")
@click.option("--odds", is_flag=True, help="Give the exact chance in place of a throw.")
@seed_option
@text_or_json
def tech(
    file: str,
    skill: str,
    tl: str,
    learned: str | None,
    name: str,
    odds: bool,
    seed: int | None,
    form: str,
) -> None:
    """Check a saved character's skill at another tech level.

    They must throw the difference between the two tech levels or more: on 2D if the task is the
    more advanced, and on 3D if it is the less.

    $ lifepath tech hero.json --skill Pilot --learned 12 --tl 8
    """
    from msgspec import json

    from lifepath.api.tech import tech_check, tech_odds
    from lifepath.cli.show import characters_in

    character = _one(list(characters_in(file)), name)
    if odds:
        result = tech_odds(character, skill, tl, learned=learned)
    else:
        result = tech_check(character, skill, tl, learned=learned, seed=seed)
    if form == "json":
        click.echo(json.format(json.encode(result, enc_hook=str), indent=2))
    else:
        click.echo("\n".join(plain(line) for line in _lines(character.name, result)))


def _one(characters: list["Character"], name: str) -> "Character":
    if name:
        return find(name, {each.name: each for each in characters}, "character", "name")
    if len(characters) != 1:
        raise LifepathError(
            f"The file holds {len(characters):,} characters. Pick one with --name.", "name"
        )
    return characters[0]


def _lines(name: str, result: "TechOdds") -> list[str]:
    from lifepath.api.tech import TechCheck

    skill = f"{result.skill}-{result.level}"
    head = f"{name}: {skill}, learnt at TL {result.learned}, used at TL {result.task}."
    if not result.dice:
        return [head, "The tech levels are the same, so no throw is needed."]
    chance = f"{result.chance} ({percent(result.chance, 1)})"
    lines = [
        head,
        f"Needs {result.target}+ on {result.dice}D. The chance of no trouble is {chance}.",
    ]
    if isinstance(result, TechCheck):
        faces = " ".join(map(str, result.faces))
        lines.append(f"Threw [{faces}] = {sum(result.faces)}, with seed {result.seed}.")
        lines.append(
            f"No trouble: {skill} applies in full."
            if result.success
            else f"Trouble: it counts as {result.skill}-0 for this task (the project's ruling)."
        )
    return lines
