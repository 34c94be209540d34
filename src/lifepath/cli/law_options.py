"""The options of `lifepath law`. Most are keys of `lifepath.api.law.LawAsk`."""

import re
from collections.abc import Callable
from typing import Any

import click

from lifepath.cli.campaign_shared import campaign_option
from lifepath.cli.shared import (
    answer_option,
    output_options,
    pack_option,
    rule_option,
    seed_option,
    together,
    world_options,
)

_MONEY = re.compile(r"([km]?)(?:cr)? *(\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.(\d{1,6}))? *([km]?)")


def _credits(_: click.Context, __: click.Parameter, given: str | None) -> int | None:
    if given is None:
        return None
    match = _MONEY.fullmatch(given.strip().casefold())
    zeros = {"": 0, "k": 3, "m": 6}.get(match[1] + match[4], -1) if match else -1
    if match is None or len(match[3] or "") > zeros:
        raise click.BadParameter(f"{given!r} is no sum. Write 200000, Cr200,000 or KCr200.")
    return int(match[2].replace(",", "") + (match[3] or "").ljust(zeros, "0"))


def _flag(*names: str, help: str) -> Callable[[Any], Any]:
    """None unless it is given, so that a campaign or the referee can still supply it."""
    return click.option(
        *names, is_flag=True, callback=lambda _context, _option, on: on or None, help=help
    )


def _number(name: str, help: str, low: int = 0, high: int = 100) -> Callable[[Any], Any]:
    return click.option(name, type=click.IntRange(low, high), metavar="N", help=help)


party_options = together(
    world_options,
    click.option(
        "--character",
        "characters",
        multiple=True,
        metavar="FILE|NAME",
        help="A saved file, or a name on the campaign's roster. Repeat it for a party.",
    ),
    click.option("--soc", metavar="N", help="Social Standing; 7 if not given."),
    _number("--admin", "Admin skill."),
    _number("--bribery", "Bribery skill."),
    _number("--forgery", "Forgery skill."),
    click.option("--cash", metavar="CR", callback=_credits, help="Cash; enough if not given."),
    _number("--priors", "Earlier arrests.", high=10_000),
    _flag("--local", help="A local, whom the referee may treat differently."),
    click.option(
        "--government",
        metavar="CODE",
        help="The ruling power of a captive world, the local state of a balkanized one, "
        "or a government to use in place of the world's.",
    ),
    click.option("--law-level", metavar="N", help="In place of the world's."),
)

outing_options = together(
    click.option("--tech-level", metavar="N", help="In place of the world's."),
    _number("--attention", "Recent stops on this world, less one for each week.", high=10_000),
    _number("--situation", "How well guarded the destination is.", -2, 2),
    _flag("--wounded", "--wounds", help="Someone is visibly hurt."),
    _flag("--guns", "--guns-shown", help="Guns are on show."),
    _number("--gun-count", "This many guns are on show."),
    _flag("--better-armed", help="The guns on show outclass the patrol's."),
    _flag("--contraband-shown", help="Contraband is carried openly."),
    _flag("--contraband-hidden", help="Contraband is hidden: a search finds it."),
    _flag("--weapon-hidden", help="A banned weapon is hidden: even a patdown finds it."),
    _flag("--no-contraband", help="Any banned weapons on the sheets were left behind."),
    _flag("--wanted", help="Wanted here, for the --crime or else for public disorder."),
    _flag("--released", help="Out under surveillance, with a case still open."),
    _flag("--met-at-random", help="The police came up as a random encounter."),
    _flag("--trial", "run_on", help="Take an arrest on to its trial."),
    _flag("--patrol", help="Roll the police as characters, even if nobody resists."),
)

court_options = together(
    click.option(
        "--crime",
        multiple=True,
        metavar="NAME",
        help="The charge: petty-theft, serious-theft, disorder, murder, mass-murder, "
        "minor-contraband, major-contraband, arson, piracy or forgery. Of several, the worst.",
    ),
    click.option("--lawyer", metavar="CR", callback=_credits, help="The fee: Cr100,000 or more."),
    click.option(
        "--patron",
        multiple=True,
        metavar="NAME",
        help="Who intercedes: from the patron table (Noble, Diplomat) or from the sheet.",
    ),
    _number("--patron-dm", "What the patron is worth, if the referee says.", high=5),
    _number("--evidence", "Pieces of evidence for the defence."),
    _flag("--repentant", help="An extreme show of repentance is accepted."),
    click.option(
        "--line",
        type=click.Choice(("theft", "murder", "disorder"), case_sensitive=False),
        help="Sentence the crime as this one.",
    ),
)

running_options = together(
    click.option("--odds", is_flag=True, help="Give the exact chances in place of a result."),
    click.option(
        "--play", is_flag=True, help="Make each decision yourself. It is saved as you go."
    ),
    click.option("--manual-dice", is_flag=True, help="Play, and throw your own dice."),
    _flag("--judge-skills", help="In play, let the referee rule on each use of a skill."),
    campaign_option,
    click.option("--remember", is_flag=True, help="Use and update the default campaign."),
    seed_option,
    rule_option,
    answer_option,
    pack_option,
    output_options,
)
