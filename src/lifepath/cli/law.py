"""`lifepath law`."""

from typing import Any

import click

from lifepath.api import law as api
from lifepath.api import law_unfinished
from lifepath.api.law_unfinished import CaseInPlay, UnfinishedCase
from lifepath.api.options import load_packs
from lifepath.cli.campaign_shared import open_campaign, say
from lifepath.cli.law_options import court_options, outing_options, party_options, running_options
from lifepath.cli.law_party import Party
from lifepath.cli.law_results import (
    Output,
    as_json,
    checked_format,
    record,
    say_what_is_next,
    show,
    spare_campaign,
)
from lifepath.cli.output import write_text
from lifepath.cli.shared import output_options
from lifepath.errors import LifepathError
from lifepath.rules.shelf import Pack
from lifepath.sheets import law_text

_CONTRABAND = {
    "contraband_shown": "shown",
    "weapon_hidden": "weapon",
    "contraband_hidden": "hidden",
    "no_contraband": "none",
}


@click.group()
def law() -> None:
    """Police stops, arrests, trials and sentences."""


@law.command()
@party_options
@outing_options
@court_options
@running_options
def encounter(**options: Any) -> None:
    """Throw for the police on one outing.

    Formats are text, history (every week of a detention) and json.
    """
    carried = [way for flag, way in _CONTRABAND.items() if options.pop(flag)]
    if "none" in carried[1:]:
        raise LifepathError("--no-contraband contradicts the other contraband options. Drop one.")
    options["contraband"] = carried[0] if carried else None
    options["guns"] = options.pop("gun_count") or options["guns"]
    _hold("encounter", **options)


@law.command()
@party_options
@court_options
@running_options
def trial(**options: Any) -> None:
    """Try a case under a world's government, and pass sentence.

    Formats are text, history (every week of a detention) and json.
    """
    _hold("trial", **options)


@law.command()
@click.argument("name", default="")
@click.option(
    "--manual-dice/--no-manual-dice", default=None, help="Change who throws from here on."
)
@click.option("--list", "listing", is_flag=True, help="List the unfinished cases.")
@click.option("--discard", is_flag=True, help="Delete the case called NAME.")
@output_options
def resume(
    name: str,
    manual_dice: bool | None,
    listing: bool,
    discard: bool,
    format_name: str | None,
    output: str | None,
    force: bool,
) -> None:
    """Go on with the latest unfinished encounter or trial, or the one named."""
    if listing:
        lines = [_listed(each) for each in law_unfinished.unfinished_cases()]
        say(*lines or ["There is no unfinished encounter or trial."])
        return
    kept = law_unfinished.find_case(name)
    if discard:
        if kept.name != name.casefold():
            raise LifepathError(f"Give the whole name of the case to delete, such as {kept.name}.")
        kept.discard()
        say(f"Deleted {kept.name}.", err=True)
        return
    case = kept.read()
    if manual_dice is not None:
        case.own_dice = manual_dice
    if case.filing is not None:
        spare_campaign(case.filing.campaign, output)
    _play(kept, case, Output(checked_format(format_name, output, force), output, force))


def _listed(kept: UnfinishedCase) -> str:
    try:
        spec = kept.read().record.spec
        about = f"{', '.join(each.name for each in spec.party)}, on {spec.world}"
    except LifepathError as error:
        about = str(error)
    return f"{kept.name:24} {kept.played:%Y-%m-%d %H:%M}  {about}"


def _hold(
    kind: str,
    *,
    world: str | None,
    sector: str | None,
    characters: tuple[str, ...],
    crime: tuple[str, ...],
    odds: bool,
    play: bool,
    manual_dice: bool,
    campaign_path: str | None,
    remember: bool,
    seed: int | None,
    format_name: str | None,
    output: str | None,
    force: bool,
    patrol: bool | None = None,
    **ask: Any,
) -> None:
    if not world:
        raise LifepathError(
            "Say where this happens: --world UWP, or --sector FILE with --world NAME.", "world"
        )
    if odds and (play or manual_dice):
        raise LifepathError("--odds gives chances and plays nothing. Drop it, or --play.")
    form = checked_format(format_name, output, force)
    packs = ask["packs"] = load_packs(ask["packs"])
    campaign = open_campaign(campaign_path) if campaign_path or remember else None
    if campaign is not None:
        spare_campaign(campaign.path, output)
    party = Party(characters, campaign)
    place = party.world(world, sector)
    ask["standing"] = party.standing(place, kind == "trial")
    ask["weeks"] = None if campaign is None else 0
    if kind == "trial":
        spec = api.trial_spec(place, crime, party.characters, **ask)
    else:
        spec = api.encounter_spec(place, party.characters, charge=crime, **ask)
    if odds:
        write_text([_odds(spec, packs, form)], output, force)
        return

    out, filing = Output(form, output, force), party.filing()
    if play or manual_dice:
        playing = api.LawGame(spec, seed, packs=packs, own_dice=manual_dice)
        _play(*law_unfinished.begin(playing, packs, filing, bool(patrol)), out)
        return
    result = api.run(spec, seed, packs)
    show(result, packs, bool(patrol), record(result, filing, packs), out)
    say_what_is_next(result, filing)


def _play(kept: UnfinishedCase, case: CaseInPlay, out: Output) -> None:
    from lifepath.cli.law_play import play_out

    packs = case.packs()
    result = play_out(kept, case, packs, out.form == "json" and not out.path)
    if result is None:
        return
    try:
        # Once, since an earlier sitting may have been cut off just after recording it.
        remarks = record(result, case.filing, packs, once=True)
        show(result, packs, case.patrol, remarks, out, told=True)
    except LifepathError:
        say(f"The case is saved. To try again: lifepath law resume {kept.name}", err=True)
        raise
    kept.discard()
    say_what_is_next(result, case.filing)


def _odds(spec: api.Spec, packs: list[Pack], form: str) -> str:
    from lifepath.sheets.law_odds import odds_text

    members = range(len(spec.party) if spec.kind == "trial" else 1)
    each = [api.odds(spec, packs, member) for member in members]
    say(*dict.fromkeys(note for odds in each for note in odds.notes), err=True)
    if form == "json":
        return as_json(each if len(each) > 1 else each[0])
    laws = api.laws(packs)
    return law_text.world_line(spec, laws) + "\n" + "".join(odds_text(o, laws) for o in each)
