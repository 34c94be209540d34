"""The options that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


def pairs(_: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    """Repeated NAME=VALUE options as a dict."""
    for each in given:
        if "=" not in each:
            raise click.BadParameter(f"{each!r} should be written {option.metavar}.")
    return {name.strip(): value.strip() for name, _, value in (p.partition("=") for p in given)}


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


seed_option = click.option("--seed", type=int, help="The same seed gives the same dice.")
rule_option = click.option(
    "--rule", "rules", multiple=True, metavar="NAME=VALUE", callback=pairs, help="Set a switch."
)
answer_option = click.option(
    "--answer",
    "answers",
    multiple=True,
    metavar="QUESTION=OPTION",
    callback=pairs,
    help="A standing answer. Of several options, with commas, the first on offer is taken.",
)
pack_option = click.option("--pack", "packs", multiple=True, metavar="PATH", help="House rules.")
world_options = together(
    click.option("--world", metavar="W", help="A UWP, or a name or hex in the sector file."),
    click.option("--sector", metavar="FILE", help="A Traveller Map sector file."),
)

# Gives `system`, `seed`, and the keys of `lifepath.api.options.Ask`.
life_options = together(
    click.argument("system", default="classic"),
    click.option(
        "--career",
        multiple=True,
        metavar="A[,B...]",
        callback=lambda _context, _option, given: ",".join(given),
        help="Careers to try, in order. The dice may still refuse them.",
    ),
    click.option("--terms", type=int, help="Stay this many terms if allowed, then leave."),
    click.option("--upp", metavar="777777", help="Starting characteristics."),
    click.option("--abilities", metavar="STR=12,...", help="Starting abilities (t20)."),
    click.option("--race", help="The character's race (t20)."),
    click.option("--level", type=int, help="Start at this level, with no history (t20)."),
    click.option("--name", help="Otherwise made up."),
    click.option("--gender", help="Otherwise made up."),
    world_options,
    seed_option,
    click.option(
        "--want",
        multiple=True,
        metavar="COND",
        help="A condition to meet: Pilot-2, 'age<40', 'SOC>=B', career=Navy, TAS.",
    ),
    click.option("--steer/--no-steer", default=True, help="Steer choices toward the conditions."),
    rule_option,
    answer_option,
    click.option("--policy", default="sensible", help="The automatic player: sensible or random."),
    pack_option,
)

# Gives `format_name`, `output` and `force`.
output_options = together(
    click.option("--format", "format_name", metavar="F", help="The output format."),
    click.option("-o", "--output", metavar="PATH", help="Write here; the ending sets the format."),
    click.option("--force", is_flag=True, help="Overwrite the output file."),
)
