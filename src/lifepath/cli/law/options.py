"""The options of `lifepath law`. Most are made from the law's own definition of them."""

from collections.abc import Callable, Iterator
from typing import Any

import click

from lifepath.api.law import LAW_OPTIONS
from lifepath.cli.options import (
    RULES,
    answer_option,
    campaign_option,
    pack_option,
    rule_option,
    seed_option,
    together,
    under,
    world_options,
    written_as,
)

_WHERE_AND_WHO = "Another world, or other people"
_HEADINGS = {
    "party": "Figures in place of the sheets' and the world's",
    "outing": "The outing",
    "standing": "What the police remember (a campaign supplies these)",
    "court": "In court",
    "play": RULES,
}
_METAVARS = {"number": "N", "digit": "N", "credits": "CR", "names": "NAME"}
_ALIASES = {"wounded": ["--wounds"], "guns": ["--guns-shown"]}


def _flag(*names: str, help: str) -> Callable[[Any], Any]:
    """None unless it is given, so that a campaign or the referee can still supply it."""
    return click.option(
        *names, is_flag=True, callback=lambda _context, _option, on: on or None, help=help
    )


def _of_groups(*groups: str) -> Iterator[Callable[[Any], Any]]:
    for name, option in LAW_OPTIONS.items():
        names = [name, f"--{name.replace('_', '-')}", *_ALIASES.get(name, [])]
        if option.group in groups and option.kind == "flag":
            yield under(_HEADINGS[option.group], _flag(*names, help=option.help))
        elif option.group in groups:
            metavar = "|".join(option.values) or _METAVARS[option.kind]
            many = option.kind == "names"
            declared = click.option(*names, metavar=metavar, multiple=many, help=option.help)
            yield under(_HEADINGS[option.group], declared)


party_options = together(
    under(
        _WHERE_AND_WHO,
        world_options,
        click.option(
            "--character",
            "characters",
            multiple=True,
            metavar="FILE|NAME",
            help="Use this saved file, or this name on the campaign's roster. Repeat it for a "
            "party.",
        ),
        click.option(
            "--remember",
            is_flag=True,
            help="With --world or --character, read the campaign and record the result in it.",
        ),
    ),
    *_of_groups("party"),
)
outing_options = together(
    _flag("--trial", "run_on", help="Take an arrest straight on to its trial."),
    *_of_groups("outing"),
    under(
        _HEADINGS["outing"],
        click.option(
            "--gun-count",
            type=click.IntRange(0, 100),
            metavar="N",
            help="This many guns are on show.",
        ),
        _flag("--contraband-shown", help="Contraband is carried openly."),
        _flag(
            "--contraband-hidden",
            help="Goods are hidden. A search finds them, but a patdown does not.",
        ),
        _flag("--weapon-hidden", help="A banned weapon is hidden. Even a patdown finds it."),
        _flag("--no-contraband", help="Any banned weapons on the sheets were left behind."),
        _flag("--patrol", help="Roll the police as characters, even if nobody resists."),
    ),
    *_of_groups("standing"),
)
court_options = together(
    click.option(
        "--crime",
        multiple=True,
        metavar="NAME",
        help="Name the charge: petty-theft, serious-theft, disorder, murder, mass-murder, "
        "minor-contraband, major-contraband, arson, piracy, forgery, or the "
        "project-made assault, kidnapping, vice, fraud, computer-crime, extortion or "
        "terrorism. If you repeat it, the worst is tried.",
    ),
    *_of_groups("court"),
)
result_options = written_as(
    "The format is text (the default), history (which shows every week of a "
    "detention) or json. A trial's verdict can also be a pdf, with -o verdict.pdf."
)
running_options = together(
    click.option(
        "--odds", is_flag=True, help="Give the exact chances. Nothing is thrown or recorded."
    ),
    click.option(
        "--in-full",
        is_flag=True,
        help="With --odds, give each defendant's sentences, and what would change them.",
    ),
    click.option(
        "--play", is_flag=True, help="Make each decision yourself. It is saved as you go."
    ),
    click.option(
        "--manual-dice", is_flag=True, help="Make each decision yourself, and throw your own dice."
    ),
    *_of_groups("play"),
    campaign_option,
    seed_option,
    rule_option,
    answer_option,
    pack_option,
    result_options,
)
