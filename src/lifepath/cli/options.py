"""The options that several commands share."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import click

from lifepath.engine.data.life_option import Group, Kind
from lifepath.engine.data.record import DEFAULTS, LIFE_OPTIONS
from lifepath.errors import LifepathError
from lifepath.rule_systems import DEFAULT_SYSTEM, SYSTEMS
from lifepath.text.naming import plain

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign

F = TypeVar("F", bound=Callable[..., Any])

# Headings that the help of many commands shares. They come after a command's own, in this order.
OUTPUT = "Output"
HANDOUTS = "PDFs and handouts"
RULES = "Rules"
OTHER = "Other options"
LAST_HEADINGS = (OUTPUT, HANDOUTS, RULES, OTHER)
EVERYDAY = ""
_HEADINGS: dict[Group, str] = {
    "career": EVERYDAY,
    "goal": "Conditions to meet",
    "job": "Someone still in the job",
    "who": "Who they are, and where from",
    "rules": RULES,
    "player": RULES,
}


class Decorator(Protocol):
    def __call__(self, command: F, /) -> F: ...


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


def under(heading: str, *options: Callable[[Any], Any]) -> Decorator:
    """Options that help lists under this heading, in place of any that they had."""

    def apply(command: F) -> F:
        earlier = len(getattr(command, "__click_params__", ()))
        for option in vars(together(*options)(command))["__click_params__"][earlier:]:
            option.heading = heading
        return command

    return apply


def heading_of(option: click.Option) -> str:
    return getattr(option, "heading", EVERYDAY)


def _declared(field: str) -> Decorator:
    """A life's option, made from its declaration."""
    option = LIFE_OPTIONS[field]
    keyword = option.keyword or field
    flag = (option.flag or keyword).replace("_", "-")
    if option.kind == "flag":
        on = getattr(DEFAULTS, field)
        flags = f"--{flag}/--no-{flag}" if on else f"--{flag}"
        return click.option(flags, keyword, is_flag=True, default=on, help=option.help)
    by_kind: dict[Kind, dict[str, Any]] = {
        "number": {"type": int, "metavar": option.metavar or "N"},
        "choice": {"metavar": "|".join(option.values)},
        "names": {"multiple": True, "callback": lambda _context, _option, given: ",".join(given)},
        "conditions": {"multiple": True},
        "pairs": {"multiple": True, "callback": pairs},
    }
    how: dict[str, Any] = {"metavar": option.metavar} | by_kind.get(option.kind, {})
    return click.option(f"--{flag}", keyword, help=option.help, **how)


def _of_groups(*groups: Group) -> list[Decorator]:
    return [
        under(_HEADINGS[group], _declared(field))
        for group in groups
        for field, option in LIFE_OPTIONS.items()
        if option.group == group
    ]


seed_option = click.option(
    "--seed",
    type=int,
    metavar="N",
    help="Use this seed. The same number gives the same dice again.",
)
rule_option = under(RULES, _declared("rules"))
answer_option = under(RULES, _declared("answers"))
pack_option = under(
    RULES,
    click.option(
        "--pack",
        "packs",
        multiple=True,
        metavar="PATH",
        help="Use the house rules in this file. Repeat it for several. See `lifepath pack`.",
    ),
)
as_option = click.option(
    "--as",
    "restate_as",
    default="",
    metavar="SYSTEM",
    help="Restate the sheets in the skills of classic, cepheus or mongoose.",
)
_sector_option = click.option(
    "--sector",
    metavar="FILE",
    help="Look for the world in this sector file, as exported from Traveller Map.",
)
_draw_options = together(
    click.option(
        "--subsector",
        metavar="X",
        help="With --world random, draw from one subsector: A to P, or its name.",
    ),
    click.option(
        "--weight",
        metavar="population|even",
        help="With --world random, favour populous worlds (the default) or give all the same "
        "chance.",
    ),
)
world_options = together(_declared("world"), _sector_option)
homeworld_options = together(world_options, _draw_options)

SYSTEM_NAMES = f"{DEFAULT_SYSTEM} (the default), {', '.join(SYSTEMS[1:-1])} or {SYSTEMS[-1]}."
# Gives `system`, `seed`, and the keys of `lifepath.api.options.Ask`.
life_options = together(
    click.argument(
        "system",
        default=DEFAULT_SYSTEM,
        help=f"The rules to use: {SYSTEM_NAMES} `lifepath rules` describes each.",
    ),
    *_of_groups("career", "goal", "job", "who"),
    under(_HEADINGS["who"], _sector_option, _draw_options),
    seed_option,
    *_of_groups("rules", "player"),
    pack_option,
)


def written_as(formats: str) -> Decorator:
    """Gives `format_name`, `output` and `force`. `formats` is the help of --format."""
    return under(
        OUTPUT,
        click.option("--format", "format_name", metavar="FORMAT", help=formats),
        click.option(
            "-o",
            "--output",
            metavar="PATH",
            help="Write to this file. Its ending sets the format, unless you give --format.",
        ),
        click.option("--force", is_flag=True, help="Overwrite the file if it exists."),
    )


SHEET_FORMATS = (
    "The format is text (a stat block), glance (eight lines for the table), bio (a "
    "short life story), history (the life with every die), md, json, jsonl, csv, "
    "pdf, foundry (actors for Foundry VTT), rap-sheet (a criminal record) or poster "
    "(a wanted poster). The last two print as rap-sheet-pdf and poster-pdf. "
    "Only json and jsonl can be opened again."
)
output_options = written_as(SHEET_FORMATS)
handout_options = written_as("The format is text (the default), md, json or pdf. A PDF needs -o.")


R = TypeVar("R")
campaign_option = under(
    OTHER,
    click.option(
        "--campaign",
        "campaign_path",
        metavar="PATH",
        help="Use this campaign file. Otherwise it is the one that LIFEPATH_CAMPAIGN names, "
        "or the one in your data folder.",
    ),
)
dice_option = under(
    OUTPUT,
    click.option(
        "--dice/--no-dice", default=True, help="Show the throws, as is usual, or leave them out."
    ),
)
text_or_json = under(
    OUTPUT,
    click.option(
        "--format",
        "form",
        type=click.Choice(("text", "json"), case_sensitive=False),
        default="text",
        help="Print text for people (the default), or JSON for programs.",
    ),
)


def with_campaign(command: Callable[..., R]) -> Callable[..., R]:
    """Pass the campaign first. --campaign may stand before the command's name or after it."""

    @campaign_option
    @wraps(command)
    def run(campaign_path: str | None, **options: Any) -> R:
        return command(open_campaign(campaign_path), **options)

    return run


def campaign_given() -> str | None:
    """The --campaign of this command, or of a group that it is in."""
    context: click.Context | None = click.get_current_context()
    while context and not context.params.get("campaign_path"):
        context = context.parent
    return context.params["campaign_path"] if context else None


def open_campaign(path: str | None) -> "Campaign":
    from lifepath.api.campaign import Campaign

    return Campaign(path or campaign_given())


def with_kept_sector(make: Callable[..., R], ask: dict[str, Any], campaign_path: str | None) -> R:
    """Call `make` with these options. If it fails for want of a sector, lend the campaign's."""
    try:
        return make(**ask)
    except LifepathError as error:
        if ask["sector"] or not any("{sector}" in each for each in error.remedies):
            raise
        if not (sector := open_campaign(campaign_path).sector(ask["world"] or "")):
            raise
    click.echo(plain(f"Using the campaign's sector, {sector.source}."), err=True)
    return make(**ask | {"sector": sector})
