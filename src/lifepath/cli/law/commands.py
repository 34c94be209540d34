"""`lifepath law`."""

import os
import sys
from typing import Any, Literal

import click

from lifepath.api import law as api
from lifepath.api.law import Filing
from lifepath.api.options import load_packs
from lifepath.cli import Group
from lifepath.cli.law.next_step import say_after_odds, say_what_is_next
from lifepath.cli.law.options import (
    court_options,
    outing_options,
    party_options,
    result_options,
    running_options,
)
from lifepath.cli.law.party import party_named, the_party_abroad
from lifepath.cli.law.results import (
    Output,
    as_json,
    checked_format,
    record,
    show,
)
from lifepath.cli.options import campaign_option, open_campaign
from lifepath.cli.output import paper_option, write_text
from lifepath.cli.printing import say
from lifepath.engine.data.character import Character
from lifepath.errors import LifepathError
from lifepath.justice.text import results as law_text
from lifepath.tables.books import Pack
from lifepath.worlds.sector import World

_CONTRABAND = {
    "contraband_shown": "shown",
    "weapon_hidden": "weapon",
    "contraband_hidden": "hidden",
    "no_contraband": "none",
}


@click.group(
    cls=Group,
    jobs={"Meet the law": ("encounter", "trial"), "Go on with an unfinished case": ("resume",)},
)
def law() -> None:
    """Throw for police stops, arrests, trials and sentences.

    With no --world, these commands use the campaign's party on its own world, and record the
    result. The rules are severe, so look at --odds first.

    To pardon someone, issue a warrant or let a sentence run, see `lifepath campaign --help`.

    $ lifepath law encounter
    $ lifepath law trial
    $ lifepath law trial --world B564746-7 --crime arson --odds
    """


@law.command()
@outing_options
@court_options
@party_options
@running_options
def encounter(**options: Any) -> None:
    """See whether the police stop the party on one outing.

    Throw once for each trip that the party makes on a world. With no --world, it is the campaign's
    party where they are, and the result is recorded. At a keyboard it stops for the players'
    decisions; otherwise they submit, and pay no bribe.

    $ lifepath law encounter
    $ lifepath law encounter --guns --odds
    $ lifepath law encounter --met-at-random --contraband-shown
    $ lifepath law encounter --world A788947-C --character hero.json
    """
    carried = [way for flag, way in _CONTRABAND.items() if options.pop(flag)]
    carried += filter(None, [options["contraband"]])
    if "none" in carried and len(set(carried)) > 1:
        raise LifepathError("--no-contraband contradicts the other contraband options. Drop one.")
    options["contraband"] = carried[0] if carried else None
    options["guns"] = options.pop("gun_count") or options["guns"]
    _hold("encounter", **options)


@law.command()
@court_options
@party_options
@running_options
@paper_option
def trial(**options: Any) -> None:
    """Try a case in a world's courts, and pass sentence.

    With no --world, it tries those of the campaign's party who are under arrest where they are, and
    records the result. They need no --crime. A sentence then runs as you use `lifepath campaign
    advance`.

    For the culprit of a mission, use `lifepath campaign missions trial`.

    $ lifepath law trial --odds
    $ lifepath law trial
    $ lifepath law trial --character ilsa --crime arson --remember
    $ lifepath law trial --world B564746-7 --crime murder --soc B --odds
    """
    _hold("trial", **options)


@law.command()
@click.argument(
    "name", default="", help="Name the case, as --list shows it. Otherwise it is the latest."
)
@click.option(
    "--manual-dice/--no-manual-dice",
    default=None,
    help="From here on, throw your own dice, or leave them to Lifepath.",
)
@click.option("--list", "listing", is_flag=True, help="List the unfinished cases.")
@click.option("--discard", is_flag=True, help="Delete the case called NAME.")
@campaign_option
@result_options
@paper_option
def resume(
    name: str,
    manual_dice: bool | None,
    listing: bool,
    discard: bool,
    campaign_path: str | None,
    format_name: str | None,
    output: str | None,
    force: bool,
    paper: str,
) -> None:
    """Go on with an unfinished encounter or trial.

    $ lifepath law resume
    $ lifepath law resume --list
    """
    from lifepath.cli.law import playing

    if listing:
        playing.list_cases(campaign_path)
    elif discard:
        playing.discard_case(name, campaign_path)
    else:
        out = Output(checked_format(format_name, output, force), output, force, paper)
        playing.resume_case(name, campaign_path, manual_dice, out)


def _hold(
    kind: Literal["encounter", "trial"],
    *,
    world: str | None,
    sector: str | None,
    characters: tuple[str, ...],
    crime: tuple[str, ...],
    odds: bool,
    in_full: bool,
    play: bool,
    manual_dice: bool,
    campaign_path: str | None,
    remember: bool,
    seed: int | None,
    format_name: str | None,
    output: str | None,
    force: bool,
    patrol: bool | None = None,
    paper: str = "a4",
    **ask: Any,
) -> None:
    place: str | World = world or ""
    if not world:
        # Characters who are named with no campaign are never recorded in one.
        on_roster = odds and not any(map(os.path.exists, characters))
        allowed = bool(remember or campaign_path or on_roster or not characters)
        place, characters = the_party_abroad(kind, characters, campaign_path, sector, allowed)
        remember = True
    if odds and (play or manual_dice):
        raise LifepathError("--odds gives chances and plays nothing. Drop it, or --play.")
    if in_full and not odds:
        raise LifepathError("--in-full is for the odds. Add --odds, or drop it.")
    form = checked_format(format_name, output, force)
    if form == "pdf" and (odds or kind != "trial"):
        raise LifepathError("Only a trial's verdict prints as a PDF. Use .txt or .json.", "output")
    packs = ask["packs"] = load_packs(ask["packs"])
    campaign = open_campaign(campaign_path) if campaign_path or remember else None
    party, filing = party_named(characters, campaign), None
    ask["crime" if kind == "trial" else "charge"] = crime
    if campaign is None:
        make = api.trial_spec if kind == "trial" else api.encounter_spec
        sheets = [each for each in party if isinstance(each, Character)]
        spec = make(place, party=sheets, sector=sector, **ask)
    else:
        spec, seen = campaign.law_spec(kind, place, party, sector=sector, **ask)
        filing = Filing(who=party, seen=seen)
    if odds:
        write_text([_odds(spec, packs, form, in_full)], output, force)
        if form != "json" and not output:
            say_after_odds(kind, campaign_path)
        return

    out = Output(form, output, force, paper)
    result = None if play or manual_dice else api.run(spec, seed, packs)
    if result is None or (result.unasked and _at_keyboard()):
        from lifepath.cli.law.playing import begin_case

        playing = api.LawGame(
            spec, result.seed if result else seed, packs=packs, own_dice=manual_dice
        )
        playing.filing, playing.patrol = filing, bool(patrol)
        begin_case(playing, campaign_path, out, players_only=result is not None)
        return
    show(result, packs, bool(patrol), record(result, campaign_path, filing, packs), out)
    say_what_is_next(result, filing, campaign_path, form)


def _at_keyboard() -> bool:
    """Whether someone can be shown a question, and answer it."""
    return bool(sys.stdin) and sys.stdin.isatty() and (sys.stdout.isatty() or sys.stderr.isatty())


def _odds(spec: api.Spec, packs: list[Pack], form: str, in_full: bool) -> str:
    from lifepath.justice.text.odds import odds_line, odds_text

    members = range(len(spec.party) if spec.kind == "trial" else 1)
    each = [api.odds(spec, packs, member) for member in members]
    say(*dict.fromkeys(note for odds in each for note in odds.notes), err=True)
    if form == "json":
        return as_json(each if len(each) > 1 else each[0])
    laws = api.laws(packs)
    if len(each) > 1 and not in_full:
        say("For the sentences, and what would change them, add --in-full.", err=True)
        return "\n".join([law_text.world_line(spec, laws), "", *map(odds_line, each), ""])
    return law_text.world_line(spec, laws) + "\n" + "".join(odds_text(o, laws) for o in each)
