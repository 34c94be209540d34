"""Law: setting up an outing or a trial beside its exact odds, and finding a world for it."""

from contextlib import suppress
from functools import partial
from typing import Any

from starlette.datastructures import ImmutableMultiDict
from starlette.responses import Response

from lifepath.api import law
from lifepath.api.campaign import Member
from lifepath.api.law import RESULTS, VERDICTS
from lifepath.api.worlds import FARTHEST, resolve_world, worlds_near
from lifepath.errors import LifepathError
from lifepath.tables.books import Pack
from lifepath.text.english import listed
from lifepath.text.naming import fold
from lifepath.web import games, life_form
from lifepath.web.forms import blaming
from lifepath.web.pages import files
from lifepath.web.request import PageRequest
from lifepath.web.routing import Router
from lifepath.web.server_state import digest
from lifepath.web.wording import stakes
from lifepath.worlds.sector import Sector, World

MOST_OFFERED = 200  # of the roster, for the party
MOST_SUGGESTED = 1500  # worlds
WORLDS = 100
MOST_ALIKE = 8  # worlds that a name might mean


router = Router("/law")


def sector_asked(request: PageRequest) -> Sector | None:
    return request.server.sector(request.text("sector")) or sector_shown(request)[1]


def world_asked(request: PageRequest) -> World:
    if not (name := request.text("world")):
        raise LifepathError("Name a world, or give its UWP.", "world")
    sector = sector_asked(request)
    with blaming("world"):
        try:
            return request.campaign.courts.place(name, sector)
        except LifepathError:
            if not (sector and any(fold(each.name) == fold(name) for each in sector.worlds)):
                with suppress(LifepathError):  # remembered, though not in this sector
                    return request.campaign.courts.place(name)
            raise


def spec_of(request: PageRequest) -> tuple[law.Spec, law.Standing]:
    world, who, trial = (
        world_asked(request),
        request.members("who"),
        request.text("kind") == "trial",
    )
    ask: dict[str, Any] = {
        name: (request.flag(name) or None) if option.kind == "flag" else request.text(name)
        for name, option in law.LAW_OPTIONS.items()
        if option.group not in ("standing", "outing" if trial else "")
    }
    ask |= {"rules": request.prefixed("rule."), "packs": request.packs()}
    if trial:
        ask["crime"] = request.text("crime")
        return request.campaign.law_spec("trial", world, who, **ask)
    ask["answers"] = request.prefixed("answer.")
    ask |= {"charge": request.text("crime"), "run_on": not request.flag("stop_at_arrest")}
    return request.campaign.law_spec("encounter", world, who, **ask)


def chances(request: PageRequest, spec: law.Spec, packs: list[Pack], member: int = 0) -> Any:
    key = digest(spec, [pack.digest for pack in packs], member)
    return request.server.advised(key, law.odds, spec, packs, member)


def at_stake(request: PageRequest, trials: dict[int, law.Spec], packs: list[Pack]) -> list[str]:
    """What each faces, from their trials by place in the party. Those alike share a line."""
    alike: dict[str, list[str]] = {}
    for member, spec in trials.items():
        key = digest("stakes", spec, [pack.digest for pack in packs], member)
        odds = request.server.advice.keep(key, partial(law.odds, spec, packs, member, levers=False))
        alike.setdefault(stakes(odds), []).append(spec.party[member].name)
    return [f"{listed(names)}, {faced}" for faced, names in alike.items()]


def law_words(packs: list[Pack]) -> dict[str, object]:
    """What the templates need to show a spec and its odds."""
    return {"laws": law.laws(packs), "labels": RESULTS | VERDICTS, "world_of": resolve_world}


def sector_named(request: PageRequest, names: list[str]) -> str:
    return request.text("sector") if request.text("sector") in names else next(iter(names), "")


def sector_shown(request: PageRequest) -> tuple[list[str], Sector | None]:
    names = request.server.sectors()
    return names, request.server.sector(sector_named(request, names))


def known_worlds(request: PageRequest) -> list[str]:
    sector = sector_shown(request)[1]
    charted = sector.worlds[:MOST_SUGGESTED] if sector else []
    return [each.world for each in request.campaign.worlds()] + [
        f"{each.name} {each.hex}".strip() for each in charted
    ]


def _last_party(request: PageRequest) -> list[Member]:
    """Those of the latest outing who are still alive and on the roster."""
    party: list[Member] = []
    for _, case in games.cases(request, games.LISTED):
        if case.sheet.kind == "encounter" and case.filing and case.filing.who:
            for who in case.filing.who:
                with suppress(LifepathError):
                    party += [request.campaign.member(who)] if isinstance(who, int) else []
            break
    return [member for member in party if member.fate == "alive"]


def _those_before_the_law(request: PageRequest, world: str) -> list[Member]:
    """For a trial, any of the party who are under arrest there. Otherwise all who are free."""
    campaign, arrested = request.campaign, set()
    if world and request.text("kind") == "trial":
        with suppress(LifepathError):
            cases = campaign.world_record(world_asked(request)).cases
            arrested = {case.member for case in cases if case.state == "arrested"}
    return [m for m in campaign.players() if m.id in arrested] or campaign.the_party.at_large()


def _fill_in_the_party(request: PageRequest) -> None:
    """A link is for the party, where it is, unless it says otherwise. The form says everything."""

    def add(*pairs: tuple[str, str]) -> None:
        request.values = ImmutableMultiDict([*request.values.multi_items(), *pairs])

    if request.flag("ticks") or request.http.method != "GET":
        return
    if "world" not in request.values and (here := request.campaign.location()):
        add(("world", here.label))
    if "who" not in request.values:
        accused = _those_before_the_law(request, request.text("world"))
        add(*[("who", str(each.id)) for each in accused])


@router.get("")
def page(request: PageRequest) -> Response:
    _fill_in_the_party(request)
    manual = life_form.manual_for(request, "justice")
    packs = request.usable_packs()
    spec = odds = record = None
    try:
        if request.text("world"):
            record = request.campaign.world_record(world_asked(request))
            charged = request.text("crime") or record.wanted or record.cases
            if charged or request.text("kind") != "trial":
                spec = spec_of(request)[0]
                member = min(request.number("member") or 0, len(spec.party) - 1)
                odds = chances(request, spec, packs, member)
    except LifepathError as error:
        request.error = request.error or error
    sectors, sector = sector_shown(request)
    status = request.campaign.status()
    roster = request.campaign.roster(request.text("among"), order="name", limit=MOST_OFFERED)
    offered = {member.id: member for member in roster.members if member.fate == "alive"}
    with suppress(LifepathError):
        ticked = request.campaign.people.members(request.members("who"))
        offered |= {member.id: member for member in ticked if member.id not in offered}
    players = {member.id for member in status.party}
    lost = request.text("world") and not record
    alike = sector.select(name=request.text("world"))[:MOST_ALIKE] if sector and lost else []
    if alike and request.error and request.error.field == "world":
        request.error = LifepathError("Which world is that? Choose one below.", "world")
    return request.page(
        "law.html",
        manual=manual,
        sectors=sectors,
        known=known_worlds(request),
        alike=alike,
        offered=sorted(offered.values(), key=lambda member: member.id not in players),
        last_party=_last_party(request),
        status=status,
        record=record,
        spec=spec,
        odds=odds,
        **law_words(packs),
    )


@router.get("/worlds")
def worlds(request: PageRequest) -> Response:
    sectors, sector = sector_shown(request)
    found, offset, away = [], 0, {}
    try:
        offset = request.number("from") or 0
        if sector:
            found = sector.select(name=request.text("find"), subsector=request.text("subsector"))
        if sector and request.text("near"):
            matching, parsecs = set(found), request.number("jump", 1, FARTHEST) or 1
            with blaming("near"):
                away = dict(worlds_near(sector, request.text("near"), parsecs))
            found = [world for world in away if world in matching]
    except LifepathError as error:
        request.error = error
    return request.page(
        "worlds.html",
        sectors=sectors,
        sector=sector,
        found=found[offset : offset + WORLDS],
        away=away,
        total=len(found),
        offset=offset,
        step=WORLDS,
        status=request.campaign.status(),
        **law_words(request.server.packs),
    )


@router.post("/worlds")
def upload(request: PageRequest) -> Response:
    return request.act(lambda: files.keep(request, "sector"), lambda: worlds(request))
