"""`lifepath law`."""

from pathlib import Path
from typing import Any

import click
import msgspec

from lifepath.api import law as api
from lifepath.api.options import load_packs
from lifepath.cli.campaign_shared import open_campaign, say
from lifepath.cli.law_options import court_options, outing_options, party_options, running_options
from lifepath.cli.law_party import Party
from lifepath.cli.output import write_text
from lifepath.errors import LifepathError
from lifepath.naming import find
from lifepath.rules.shelf import Pack
from lifepath.sheets import law_text

FORMATS = ("text", "history", "json")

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
    form = _format(format_name, output, force)
    packs = ask["packs"] = load_packs(ask["packs"])
    campaign = open_campaign(campaign_path) if campaign_path or remember else None
    if campaign is not None and output and campaign.is_file(output):
        raise LifepathError(f"{output} is the campaign itself. Write the result to another file.")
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

    if play or manual_dice:
        from lifepath.cli.law_play import play_out

        result = play_out(spec, seed, packs, manual_dice, form == "json" and not output)
        if result is None:
            say("Stopped before the end. Nothing was recorded.", err=True)
            return
    else:
        result = api.run(spec, seed, packs)
    resisted = result.encounter is not None and result.encounter.resisted
    officers = api.patrol(result, packs) if patrol or resisted else []
    remarks = party.record(result, packs)

    if form == "json":
        text = _json(msgspec.to_builtins(result) | ({"patrol": officers} if officers else {}))
    elif (play or manual_dice) and not output:
        text = "\n" + law_text.upshot(result)
    else:
        text = law_text.report(result, api.laws(packs), whole=form == "history")
    if officers and form != "json":
        text += "\n".join(["", "The police", *law_text.patrol_lines(officers), ""])
    write_text([text], output, force)
    if result.encounter is not None and result.encounter.arrested and not result.cases:
        remarks.append(f"The trial is next: law trial --crime {result.encounter.charge}.")
    say(*result.notes, *remarks, err=True)


def _format(name: str | None, output: str | None, force: bool) -> str:
    """The format, with the output checked before anything is played or recorded."""
    if output and output != "-":
        path = Path(output)
        if path.exists() and not force:
            raise LifepathError(f"{output} already exists. Choose another name, or add --force.")
        if path.is_dir() or not path.parent.is_dir():
            raise LifepathError(f"Cannot write {output}: name a file in a folder that exists.")
        if not name and path.suffix.casefold() not in ("", ".txt", ".json"):
            raise LifepathError(f"Law results are saved as .txt or .json, not as {path.suffix}.")
        name = name or ("json" if path.suffix.casefold() == ".json" else "text")
    return find(name or "text", {each: each for each in FORMATS}, "format", "format")


def _json(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=2).decode() + "\n"


def _odds(spec: api.Spec, packs: list[Pack], form: str) -> str:
    from lifepath.sheets.law_odds import odds_text

    members = range(len(spec.party) if spec.kind == "trial" else 1)
    each = [api.odds(spec, packs, member) for member in members]
    say(*dict.fromkeys(note for odds in each for note in odds.notes), err=True)
    if form == "json":
        return _json(each if len(each) > 1 else each[0])
    laws = api.laws(packs)
    return law_text.world_line(spec, laws) + "\n" + "".join(odds_text(o, laws) for o in each)
