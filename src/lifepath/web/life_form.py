"""What Roll, Play, Odds and the roster share: a life's options, and keeping its character."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from starlette.responses import Response

from lifepath.api.campaign import StaleError
from lifepath.api.catalogue import systems
from lifepath.api.options import conditions_in, rulebook
from lifepath.api.rules import Manual
from lifepath.api.worlds import resolve_world
from lifepath.engine.data.character import Character
from lifepath.engine.data.life_option import Group, LifeOption
from lifepath.engine.data.record import DEFAULTS, LIFE_OPTIONS
from lifepath.errors import LifepathError
from lifepath.rendering import project_made
from lifepath.rendering.sheets import at_table
from lifepath.rendering.sheets.look import Look
from lifepath.rule_systems import DEFAULT_SYSTEM
from lifepath.rule_systems.system import system_named
from lifepath.text.naming import find
from lifepath.web import long_work, printing
from lifepath.web.forms import blaming
from lifepath.web.request import PageRequest, as_file
from lifepath.web.server_state import Done, digest
from lifepath.web.templating import TEMPLATES

MOST_LOOKED_AT = 50  # of a download's characters, to tell which formats to offer


def system_chosen(request: PageRequest) -> str:
    names = {each.name: each.name for each in systems()}
    return find(request.text("system") or DEFAULT_SYSTEM, names, "system", "system")


def manual_for(request: PageRequest, system: str) -> Manual:
    """What the form offers. Packs that cannot be used are reported, and left out."""
    try:
        with blaming("pack"):
            return request.server.manual(system, request.packs())
    except LifepathError as error:
        request.error = request.error or error
        return request.server.manual(system, request.server.packs)


def past_chosen(request: PageRequest) -> Character | None:
    """The member of the roster whom the life goes on from."""
    if not request.text("past"):
        return None
    with blaming("past"):
        return request.campaign.free_to_go_on(request.text("past"))


def players_world(request: PageRequest) -> str:
    """A player chooses no sector file, so a name is looked for in the campaign's own."""
    typed = request.text("world")
    if not typed:
        return ""
    with suppress(LifepathError):
        return resolve_world(typed, request.campaign.sector()).label
    if system_named(system_chosen(request)).own_worlds:
        return typed
    raise LifepathError(
        f"Lifepath cannot tell which world “{typed[:80]}” is. Ask the referee for its code, and "
        "type that after the name, as in Regina A788899-C. Or leave this empty.",
        "world",
    )


def _declared(request: PageRequest, field: str, option: LifeOption) -> object:
    """What the form says of an option, or None."""
    name = option.form_field or option.keyword or field
    if option.kind == "flag":
        return request.flag(name) != getattr(DEFAULTS, field)
    if option.kind == "number":
        return request.number(name, *option.limits or ())
    if option.kind == "names":
        return request.listed(name)
    if option.kind == "pairs":
        return request.prefixed(f"{name}.")
    return request.text(name) or None


def _fields_of(manual: Manual, group: Group) -> list[tuple[str, LifeOption]]:
    """The name and declaration of each field in one part of a system's form."""
    return [
        (option.form_field or option.keyword or field, option)
        for field, option in system_named(manual.name).life_options().items()
        if option.group == group
    ]


def _party_world(request: PageRequest) -> str:
    """What a fresh form starts with. An address that has been sent gives only what it says."""
    if request.http.method != "GET" or request.live or request.pairs("system", "pack", "mode"):
        return ""
    here = request.campaign.location()
    return here.label if here else ""


TEMPLATES.filters["bare"] = project_made.bare
TEMPLATES.globals.update(
    fields_of=_fields_of, party_world=_party_world, at_table=at_table, project_made=project_made
)


def life_ask(request: PageRequest) -> dict[str, Any]:
    """The options of the form, checked, as the API takes them."""
    system = system_chosen(request)
    ask: dict[str, Any] = {
        option.keyword or field: _declared(request, field, option)
        for field, option in LIFE_OPTIONS.items()
        if option.kind != "conditions"  # they are read below, under the other options
    }
    ask |= {name: request.text(name) or None for name in ("subsector", "weight")}
    ask["career"] += request.listed("then")
    ask["packs"] = request.packs()
    if past := past_chosen(request):
        ask["past"] = past
    if request.text("world"):
        ask["sector"] = request.server.sector(request.text("sector"))
    book = rulebook(system, **ask)
    wants = {
        name: [each for line in request.lines(name) for each in conditions_in(line, book)]
        for name in ("skills", "want")
    }
    wants["served"] = [f"career={name}" for name in request.texts("served")]
    if request.text("oldest"):
        wants["oldest"] = [f"no older than {request.number('oldest', 0, 999, 'the age')}"]
    if request.text("rank"):
        wants["rank"] = [f"rank>={request.text('rank')}"]
    ask["want"] = []
    for field, conditions in wants.items():
        if conditions:
            ask["want"] += conditions
            with blaming(field):
                rulebook(system, **ask)
    return ask | {"seed": request.number("seed")}


def job_key(*parts: object, ask: dict[str, Any]) -> str:
    """Jobs are the same if their options are, down to the content of the packs."""
    return digest(*parts, ask | {"packs": [(each.name, each.digest) for each in ask["packs"]]})


def cancel(request: PageRequest, path: str) -> Response:
    """Stop a job, and go back to the form that began it."""
    request.server.jobs.cancel(request.text("job"))
    return request.go(Done(request.link(path, "job", "seed", "go"), ["That was cancelled."]))


def _look(request: PageRequest, form: str) -> Look:
    look = Look(
        paper=request.text("paper") or "a4",
        cards=form == "cards",
        notes=request.flag("notes"),
        for_players=request.flag("for_players"),
    )
    if form.startswith("poster"):
        look["charge"], look["wanted_on"] = request.text("charge"), request.text("wanted_on")
        look["reward"] = request.money("reward")
    return look


def _order(request: PageRequest, title: str) -> long_work.Order:
    asked, table = request.text("format") or "pdf", request.text("as")
    form = "pdf" if asked == "cards" else asked
    packs = request.packs() if table else []
    return long_work.Order(form, _look(request, asked), table, packs, title)


def download(request: PageRequest, sheets: Sequence[bytes], title: str = "") -> Response:
    """The file, or else the download's own form again, with the fault beside its field."""
    try:
        order = _order(request, title)
        if request.keeping and order.form.endswith(("pdf", printing.BY_BROWSER)):
            return printing.answer(request, sheets, order)
        if request.text("wait"):
            return request.ready()
        return as_file(request.server.errands.run(long_work.download, sheets, order))
    except LifepathError as error:
        if request.for_players:  # their menu has nothing to fill in
            raise
        request.error = error
    people = [msgspec.json.decode(each, type=Character) for each in sheets[:MOST_LOOKED_AT]]
    return request.page("download.html", people=people, total=len(sheets))


def enrol(
    request: PageRequest, characters: list[Character], seen: str, again: Callable[[], Response]
) -> Response:
    """Add those who are not on the roster yet. `seen` is what the form should have sent."""
    campaign, answer = request.campaign, request.text("twin")
    if request.text("seen") not in ("", seen):
        request.error = StaleError(
            "This changed in another tab, so nothing was saved. Here it is as it stands now."
        )
        return again()
    if len(characters) > 1 and characters[0].chapters:
        request.error = LifepathError("These are all one person. Open one, and save that.")
        return again()
    held = [None if campaign.people.lacks(each) else campaign.find(each) for each in characters]
    new = [each for each, member in zip(characters, held, strict=True) if not member]
    twin = campaign.people.other_ending(new[0]) if len(new) == len(characters) == 1 else None
    if twin and answer not in ("keep", str(twin.id)):
        return request.page("twin.html", twin=twin, character=new[0])

    def change() -> Done:
        members = [member for member in held if member]
        said = [f"{member.name} is on the roster already." for member in members]
        said = said if len(said) < 7 else [f"{len(said):,} of these are on the roster already."]
        if twin and answer != "keep":
            members = [campaign.replace(twin.id, new[0])]
        elif new:
            members += campaign.add(new)
        place = f"/roster/{members[0].id}" if len(members) == 1 else "/roster"
        return request.undoable(place, *said) if new else Done(place, said)

    return request.act(change, again)
