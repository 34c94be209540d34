"""Law: setting up an outing or a trial beside its exact odds, and finding a world for it."""

from contextlib import suppress
from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from lifepath.api import law
from lifepath.api.campaign import Member
from lifepath.api.law import RESULTS, VERDICTS
from lifepath.api.packs import Pack
from lifepath.api.text import fold
from lifepath.api.worlds import Sector, resolve_world
from lifepath.errors import LifepathError
from lifepath.web import games, lives
from lifepath.web.forms import blaming
from lifepath.web.pages import files
from lifepath.web.request import Asked, PageRequest
from lifepath.web.site import digest

MOST_OFFERED = 200  # of the roster, for the party
MOST_SUGGESTED = 1500  # worlds
WORLDS = 100
MOST_ALIKE = 8  # worlds that a name might mean


router = APIRouter(prefix="/law")


def _world(v: PageRequest) -> str:
    if not (name := v.text("world")):
        raise LifepathError("Name a world, or give its UWP.", "world")
    sector = v.site.sector(v.text("sector")) or _sector(v)[1]
    with blaming("world"):
        try:
            return v.campaign.world(name, sector)
        except LifepathError:
            if not (sector and any(fold(each.name) == fold(name) for each in sector.worlds)):
                with suppress(LifepathError):  # remembered, though not in this sector
                    return v.campaign.world(name)
            raise


def spec_of(v: PageRequest) -> tuple[law.Spec, law.Standing]:
    world, who, trial = _world(v), v.members("who"), v.text("kind") == "trial"
    ask: dict[str, Any] = {
        name: (v.flag(name) or None) if option.kind == "flag" else v.text(name)
        for name, option in law.LAW_OPTIONS.items()
        if option.group not in ("standing", "outing" if trial else "")
    }
    ask |= {"rules": v.prefixed("rule."), "packs": v.packs()}
    if trial:
        ask["crime"] = v.text("crime")
        return v.campaign.law_spec("trial", world, who, **ask)
    ask |= {"charge": v.text("crime"), "run_on": not v.flag("stop_at_arrest")}
    return v.campaign.law_spec("encounter", world, who, **ask)


def chances(v: PageRequest, spec: law.Spec, packs: list[Pack], member: int = 0) -> Any:
    key = digest(spec, [pack.digest for pack in packs], member)
    return v.site.advice.keep(key, lambda: v.site.advisers.run(law.odds, spec, packs, member))


def law_words(packs: list[Pack]) -> dict[str, object]:
    """What the templates need to show a spec and its odds."""
    return {"laws": law.laws(packs), "labels": RESULTS | VERDICTS, "world_of": resolve_world}


def _sector(v: PageRequest) -> tuple[list[str], Sector | None]:
    names = v.site.names("sector")
    chosen = v.text("sector") if v.text("sector") in names else next(iter(names), "")
    return names, v.site.sector(chosen)


def _last_party(v: PageRequest) -> list[Member]:
    """Those of the latest outing who are still alive and on the roster."""
    party: list[Member] = []
    for _, case in games.cases(v, games.LISTED):
        if case.sheet.kind == "encounter" and case.filing and case.filing.who:
            for who in case.filing.who:
                with suppress(LifepathError):
                    party += [v.campaign.member(who)] if isinstance(who, int) else []
            break
    return [member for member in party if member.fate == "alive"]


@router.get("")
def page(v: Asked) -> Response:
    manual = lives.manual_for(v, "justice")
    packs = v.site.packs if v.error and v.error.field == "pack" else v.packs()
    spec = odds = record = None
    try:
        if v.text("world"):
            record = v.campaign.world_record(_world(v))
            if v.text("crime") or v.text("kind") != "trial" or record.wanted or record.cases:
                spec = spec_of(v)[0]
                odds = chances(v, spec, packs, min(v.number("member") or 0, len(spec.party) - 1))
    except LifepathError as error:
        v.error = v.error or error
    sectors, sector = _sector(v)
    status = v.campaign.status()
    known = [each.world for each in v.campaign.worlds()]
    known += [f"{w.name} {w.hex}".strip() for w in sector.worlds[:MOST_SUGGESTED]] if sector else []
    roster = v.campaign.roster(v.text("among"), order="name", limit=MOST_OFFERED)
    offered = {member.id: member for member in roster.members if member.fate == "alive"}
    with suppress(LifepathError):
        offered |= {member.id: member for member in v.campaign.party(v.members("who"))}
    lost = v.text("world") and not record
    alike = sector.select(name=v.text("world"))[:MOST_ALIKE] if sector and lost else []
    if alike and v.error and v.error.field == "world":
        v.error = LifepathError("Which world is that? Choose one below.", "world")
    return v.page(
        "law.html",
        manual=manual,
        sectors=sectors,
        known=known,
        alike=alike,
        offered=list(offered.values()),
        last_party=_last_party(v),
        status=status,
        record=record,
        spec=spec,
        odds=odds,
        **law_words(packs),
    )


@router.get("/worlds")
def worlds(v: Asked) -> Response:
    sectors, sector = _sector(v)
    found, offset = [], 0
    try:
        offset = v.number("from") or 0
        found = sector.select(name=v.text("find"), subsector=v.text("subsector")) if sector else []
    except LifepathError as error:
        v.error = error
    return v.page(
        "worlds.html",
        sectors=sectors,
        sector=sector,
        found=found[offset : offset + WORLDS],
        total=len(found),
        offset=offset,
        step=WORLDS,
        status=v.campaign.status(),
        **law_words(v.site.packs),
    )


@router.post("/worlds")
def upload(v: Asked) -> Response:
    return v.act(lambda: files.keep(v, "sector"), lambda: worlds(v))
