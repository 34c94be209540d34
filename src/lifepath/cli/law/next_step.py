"""The command that takes an arrest on to its trial."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from lifepath.api.law import LAW_OPTIONS, Filing, LawResult
from lifepath.cli.options import open_campaign
from lifepath.cli.printing import say


def _words(options: dict[str, Any]) -> Iterator[str]:
    for name, given in options.items():
        for value in given if isinstance(given, tuple | list) else [given]:
            if value is None or value is False or value == "":
                continue
            yield f"--{name.replace('_', '-')}"
            if value is not True:
                bare = all(each.isalnum() or each in "-_./=" for each in str(value))
                yield str(value) if bare else f'"{value}"'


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


def say_what_is_next(result: LawResult, filing: Filing | None, campaign: str | Path | None) -> None:
    """One command for each defendant. One whose sheet cannot be named is typed in."""
    met, party = result.encounter, result.record.spec.party
    if met is None or not met.arrested or result.cases:
        return
    typed = click.get_current_context().params
    numbers = ("soc", "admin", "bribery", "forgery", "cash", "priors", "local")
    files, commands = typed.get("characters", ()), []
    for place in met.arrested:
        options = {"crime": met.charges[place], **_carried(result, typed)}
        sheet: object = files[place] if len(files) == len(party) else None
        if filing is not None:
            kept = open_campaign(str(campaign) if campaign else None)
            sheet = who = filing.who[place] if filing.who else None
            if who is not None and not isinstance(who, int):
                member = kept.find(who)
                sheet = member and member.id
            options["campaign"] = kept.path
        options["character"] = sheet
        for name in numbers:
            own = getattr(party[place], name)
            options[name] = typed.get(name) if sheet or (typed.get("world") and not files) else own
        commands.append(" ".join(["  lifepath law trial", *_words(options)]))
    say("The trial is next. Run:", *commands, err=True)
