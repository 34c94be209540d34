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
        _declared(field)
        for group in groups
        for field, option in LIFE_OPTIONS.items()
        if option.group == group
    ]


seed_option = click.option("--seed", type=int, help="The same seed gives the same dice.")
rule_option = _declared("rules")
answer_option = _declared("answers")
pack_option = click.option("--pack", "packs", multiple=True, metavar="PATH", help="House rules.")
as_option = click.option(
    "--as",
    "restate_as",
    default="",
    metavar="SYSTEM",
    help="Restate for classic, cepheus or mongoose.",
)
_sector_option = click.option("--sector", metavar="FILE", help="A Traveller Map sector file.")
_draw_options = together(
    click.option("--subsector", metavar="X", help="With --world random: a letter or name."),
    click.option("--weight", metavar="BY", help="With --world random: population, or even."),
)
world_options = together(_declared("world"), _sector_option)
homeworld_options = together(world_options, _draw_options)

# Gives `system`, `seed`, and the keys of `lifepath.api.options.Ask`.
life_options = together(
    click.argument("system", default=DEFAULT_SYSTEM),
    *_of_groups("career", "job", "who"),
    _sector_option,
    _draw_options,
    seed_option,
    *_of_groups("goal", "rules", "player"),
    pack_option,
)

# Gives `format_name`, `output` and `force`.
output_options = together(
    click.option("--format", "format_name", metavar="F", help="The output format."),
    click.option("-o", "--output", metavar="PATH", help="Write here; the ending sets the format."),
    click.option("--force", is_flag=True, help="Overwrite the output file."),
)


R = TypeVar("R")
campaign_option = click.option(
    "--campaign",
    "campaign_path",
    metavar="PATH",
    help="The campaign file. Otherwise LIFEPATH_CAMPAIGN, or one in your data folder.",
)
dice_option = click.option("--dice/--no-dice", default=True, help="Show the throws.")
text_or_json = click.option(
    "--format",
    "form",
    type=click.Choice(("text", "json"), case_sensitive=False),
    default="text",
    help="The output format.",
)


def with_campaign(command: Callable[..., R]) -> Callable[..., R]:
    """Pass the campaign first. --campaign may stand before the command's name or after it."""

    @campaign_option
    @wraps(command)
    def run(campaign_path: str | None, **options: Any) -> R:
        return command(open_campaign(campaign_path), **options)

    return run


def open_campaign(path: str | None) -> "Campaign":
    from lifepath.api.campaign import Campaign

    parent = click.get_current_context().parent
    while parent and not path:
        path, parent = parent.params.get("campaign_path"), parent.parent
    return Campaign(path)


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


def about(summary: str, more: str = "") -> str:
    """The help of a command that takes a system."""
    first, *others, last = SYSTEMS
    return f"{summary}\n\nSYSTEM is {first} (the default), {', '.join(others)} or {last}. {more}"
