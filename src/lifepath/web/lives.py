"""What Roll, Play, Odds and the roster share: a life's options, and keeping its character."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from msgspec.structs import replace
from starlette.responses import Response

from lifepath.api.catalogue import systems
from lifepath.api.options import rulebook
from lifepath.api.reports import file_stem
from lifepath.api.rules import Manual
from lifepath.api.sheets import Character
from lifepath.api.text import HIGHEST_LEVEL, MOST_TERMS, find
from lifepath.errors import LifepathError
from lifepath.web import tasks
from lifepath.web.forms import blaming
from lifepath.web.request import PageRequest, as_file
from lifepath.web.site import Done, digest

_TEXTS = ("upp", "abilities", "race", "name", "gender", "world", "policy")
_BOUNDS = {"oldest": "age<=", "rank": "rank>="}


def system_chosen(v: PageRequest) -> str:
    names = {each.name: each.name for each in systems()}
    return find(v.text("system") or "classic", names, "system", "system")


def manual_for(v: PageRequest, system: str) -> Manual:
    """What the form offers. Packs that cannot be used are reported, and left out."""
    try:
        with blaming("pack"):
            return v.site.manual(system, v.packs())
    except LifepathError as error:
        v.error = v.error or error
        return v.site.manual(system, v.site.packs)


def life_ask(v: PageRequest) -> dict[str, Any]:
    """The options of the form, checked, as the API takes them."""
    system = system_chosen(v)
    ask: dict[str, Any] = {name: v.text(name) for name in _TEXTS if v.text(name)}
    ask |= {
        "career": v.listed("career") + v.listed("then"),
        "terms": v.number("terms", 0, MOST_TERMS),
        "level": v.number("level", 0, HIGHEST_LEVEL),
        "rules": v.prefixed("rule."),
        "answers": v.prefixed("answer."),
        "steer": not v.flag("unsteered"),
        "packs": v.packs(),
    }
    if v.text("world"):
        ask["sector"] = v.site.sector(v.text("sector"))
    wants = {"skills": v.listed("skills"), "want": v.listed("want")}
    wants["served"] = [f"career={name}" for name in v.texts("served")]
    for name, test in _BOUNDS.items():
        wants[name] = [f"{test}{v.number(name, 0, 999)}"] * bool(v.text(name))
    ask["want"] = []
    rulebook(system, **ask)
    for field, conditions in wants.items():
        if conditions:
            ask["want"] += conditions
            with blaming(field):
                rulebook(system, **ask)
    return ask | {"seed": v.number("seed")}


def job_key(*parts: object, ask: dict[str, Any]) -> str:
    """Jobs are the same if their options are, down to the content of the packs."""
    return digest(*parts, ask | {"packs": [(each.name, each.digest) for each in ask["packs"]]})


def cancel(v: PageRequest, path: str) -> Response:
    """Stop a job, and go back to the form that began it."""
    v.site.jobs.cancel(v.text("job"))
    return v.go(Done(v.link(path, "job", "seed", "go"), ["That was cancelled."]))


def download(v: PageRequest, sheets: Sequence[bytes], title: str = "") -> Response:
    cards = v.text("format") == "cards"
    form = "pdf" if cards else v.text("format") or "pdf"
    file = v.site.errands.run(tasks.download, sheets, form, v.text("paper") or "a4", cards)
    if title and len(sheets) > 1:
        file = replace(file, name=file_stem(title) + PurePath(file.name).suffix)
    return as_file(file)


def enrol(v: PageRequest, characters: list[Character]) -> Done:
    """Add characters to the roster. One who is there already is only opened."""
    if len(characters) != 1:
        v.campaign.add(characters)
        return v.undoable("/roster")
    (new,) = characters
    if member := v.campaign.find(new):
        return Done(f"/roster/{member.id}", [f"{member.name} is on the roster already."])
    return v.undoable(f"/roster/{v.campaign.add(new)[0].id}")
