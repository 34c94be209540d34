"""What follows an encounter or a trial: above all, the trial of whoever was arrested."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lifepath.api.law import LAW_OPTIONS, Filing, LawResult
from lifepath.cli.next_steps import SEVERE, say_next_steps
from lifepath.cli.options import open_campaign
from lifepath.cli.output import Step, asked_again, say_next

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign

_NUMBERS = ("soc", "admin", "bribery", "forgery", "cash", "priors", "local")


def _words(options: dict[str, Any]) -> Iterator[str]:
    for name, given in options.items():
        for value in given if isinstance(given, tuple | list) else [given]:
            if value is None or value is False or value == "":
                continue
            yield f"--{name.replace('_', '-')}"
            if value is not True:
                yield str(value)


def _carried(result: LawResult, typed: dict[str, Any]) -> dict[str, Any]:
    """What was said for the outing, and holds for the trial."""
    spec, sector = result.record.spec, typed.get("sector")
    court = [name for name, option in LAW_OPTIONS.items() if option.group == "court"]
    return {
        "world": result.world,
        "sector": sector,
        "government": result.standing.government,
        "law_level": spec.law_level,
        **{name: getattr(spec.brief, name) for name in court},
        "rule": [f"{name}={value}" for name, value in dict(typed.get("rules") or {}).items()],
        "answer": [f"{name}={value}" for name, value in spec.answers.items()],
        "pack": typed.get("packs"),
    }


def _trials(result: LawResult, filing: Filing | None, kept: "Campaign | None") -> Iterator[Step]:
    """One for each defendant. One whose sheet cannot be named is typed in."""
    met, party = result.encounter, result.record.spec.party
    if met is None or result.cases:
        return
    typed = click.get_current_context().params
    files = typed.get("characters", ())
    for place in met.arrested:
        options = {"crime": met.charges[place], **_carried(result, typed)}
        sheet: object = files[place] if len(files) == len(party) else None
        if filing is not None and kept is not None:
            sheet = who = filing.who[place] if filing.who else None
            if who is not None and not isinstance(who, int):
                member = kept.find(who)
                sheet = member and member.id
            options["campaign"] = kept.path
        options["character"] = sheet
        for name in _NUMBERS:
            own = getattr(party[place], name)
            options[name] = typed.get(name) if sheet or (typed.get("world") and not files) else own
        yield Step(f"hold the trial of {party[place].name}", ("law", "trial", *_words(options)))


def _is_the_partys_outing(result: LawResult, filing: Filing, kept: "Campaign") -> bool:
    """Whether `law trial` alone would try them, with nothing lost of what was typed."""
    typed, here = click.get_current_context().params, kept.location()
    said = _carried(result, typed) | {name: typed.get(name) for name in _NUMBERS} | {"world": None}
    players = [each.id for each in kept.players()]
    only_players = bool(filing.who) and all(who in players for who in filing.who)
    return (
        only_players and here is not None and here.label == result.world and not any(_words(said))
    )


def say_after_odds(kind: str, campaign: str | None) -> None:
    """The same command with no --odds, and for a trial the ways to better them."""
    words = ("law", *(each for each in asked_again() if each not in ("--odds", "--in-full")))
    steps = [Step(f"throw for the {kind}", words)]
    if kind == "trial":
        why = "choose any lawyer, bribe or forgery as it goes (or give --lawyer CR)"
        steps.append(Step(why, (*words, "--play")))
    say_next(steps, campaign)


def say_what_is_next(
    result: LawResult, filing: Filing | None, campaign: str | Path | None, form: str
) -> None:
    if form == "json":
        return
    kept = None if filing is None else open_campaign(str(campaign) if campaign else None)
    trials = list(_trials(result, filing, kept))
    if trials and not (filing and kept and _is_the_partys_outing(result, filing, kept)):
        for trial in trials:
            odds = Step(f"see the odds, {SEVERE}", (*trial.words, "--odds"))
            say_next([odds, trial])
    elif kept and kept.players():
        say_next_steps(kept)
