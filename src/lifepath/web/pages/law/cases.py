"""Law: the clock, the open cases, what each world remembers, and the referee's overrides."""

from collections.abc import Callable

from fastapi import APIRouter
from starlette.responses import Response

from lifepath.api import law
from lifepath.api.campaign import Report, StaleError
from lifepath.api.text import MOST_ATTENTION, find
from lifepath.errors import LifepathError
from lifepath.web.pages.law.hearing import under_way
from lifepath.web.pages.law.setup import MOST_OFFERED
from lifepath.web.request import Asked, PageRequest
from lifepath.web.site import Done

router = APIRouter(prefix="/law/docket")


def _advance(v: PageRequest, time: str = "", to: str = "") -> Report:
    if v.text("today") != v.campaign.date():
        raise StaleError("The clock has moved since that page was shown, so nothing changed.")
    return v.campaign.advance(time or 0, to=to)


def _needed(v: PageRequest, name: str) -> str:
    if not v.text(name):
        raise LifepathError("Fill this in first.", name)
    return v.text(name)


def _changes(v: PageRequest) -> dict[str, Callable[[], Report | str]]:
    campaign, case, world, packs = v.campaign, v.number("case"), v.text("world"), v.site.packs
    return {
        "day": lambda: _advance(v, "1 day"),
        "week": lambda: _advance(v, "1 week"),
        "month": lambda: _advance(v, "1 month"),
        "next": lambda: _advance(v, "next"),
        "advance": lambda: _advance(v, _needed(v, "time")),
        "until": lambda: _advance(v, to=_needed(v, "date")),
        "date": lambda: campaign.set_date(_needed(v, "date")),
        "pardon": lambda: campaign.pardon(case=case),
        "commute": lambda: campaign.commute(to=v.text("time"), case=case),
        "jailbreak": lambda: campaign.jailbreak(case=case, packs=packs),
        "recapture": lambda: campaign.recapture(case=case),
        "leave": lambda: campaign.leave_monastery(case=case),
        "pay": lambda: campaign.pay_debt(
            amount=v.text("amount"), payer=v.number("payer"), case=case
        ),
        "defend": lambda: campaign.defend(
            lawyer=v.text("lawyer"), evidence=v.text("evidence"), case=case
        ),
        "attention": lambda: campaign.set_attention(
            world, v.number("attention", 0, MOST_ATTENTION) or 0
        ),
        "wanted": lambda: campaign.set_wanted(
            _needed(v, "world"), v.text("crime"), v.members("who"), packs=packs
        ),
        "clear": lambda: campaign.clear_wanted(world),
    }


@router.get("")
def page(v: Asked) -> Response:
    return v.page(
        "docket.html",
        status=v.campaign.status(),
        worlds=v.campaign.worlds(),
        members=v.campaign.roster(order="name", limit=MOST_OFFERED).members,
        hearings=under_way(v),
        laws=law.laws(v.site.packs),
    )


@router.post("")
def rule(v: Asked) -> Response:
    def change() -> Done:
        before = v.campaign.history(1)
        report = find(v.text("do"), _changes(v), "action")()
        happenings = report.happenings if isinstance(report, Report) else []
        if v.campaign.history(1) == before:
            return Done("/law/docket", ["Nothing changed."])
        return v.undoable("/law/docket", happenings=happenings)

    return v.act(change, lambda: page(v))
