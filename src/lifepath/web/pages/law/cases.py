"""Law: the clock, the open cases, what each world remembers, and the referee's overrides."""

from collections.abc import Callable

from starlette.responses import Response

from lifepath.api.campaign import SWITCHES, Report, StaleError
from lifepath.errors import LifepathError
from lifepath.limits import MOST_ATTENTION
from lifepath.text.dates import parse_date, spoken
from lifepath.text.naming import find
from lifepath.web.pages.law.hearing import under_way
from lifepath.web.pages.law.setup import (
    MOST_OFFERED,
    known_worlds,
    law_words,
    sector_asked,
    world_asked,
)
from lifepath.web.request import PageRequest
from lifepath.web.routing import Router
from lifepath.web.server_state import Done

router = Router("/law/docket")


def check_date(request: PageRequest) -> None:
    if request.text("today") != request.campaign.date():
        raise StaleError("The clock has moved since that page was shown, so nothing changed.")


def _advance(request: PageRequest, time: str = "", to: str = "") -> Report:
    check_date(request)
    return request.campaign.advance(
        time or 0, to=to, auto=request.flag("auto"), packs=request.server.packs
    )


def _needed(request: PageRequest, name: str) -> str:
    if not request.text(name):
        raise LifepathError("Fill this in first.", name)
    return request.text(name)


def _changes(request: PageRequest) -> dict[str, Callable[[], object]]:
    campaign, packs = request.campaign, request.server.packs
    case, world = request.number("case"), request.text("world")
    whom = request.texts("whom")  # a group, where there is no one case
    return {
        "day": lambda: _advance(request, "1 day"),
        "week": lambda: _advance(request, "1 week"),
        "month": lambda: _advance(request, "1 month"),
        "next": lambda: _advance(request, "next"),
        "advance": lambda: _advance(request, _needed(request, "time")),
        "until": lambda: _advance(request, to=_needed(request, "date")),
        "on": lambda: _advance(request),
        "party": lambda: campaign.set_party(request.members("player")),
        "at": lambda: campaign.set_location(world_asked(request), sector_asked(request)),
        "rules": lambda: campaign.set_rules(request.prefixed("rule.")),
        "date": lambda: campaign.set_date(_needed(request, "date")),
        "pardon": lambda: campaign.pardon(whom, case=case),
        "commute": lambda: campaign.commute(whom, to=request.text("time"), case=case),
        "jailbreak": lambda: campaign.jailbreak(whom, case=case, packs=packs),
        "recapture": lambda: campaign.recapture(whom, case=case),
        "leave": lambda: campaign.leave_monastery(whom, case=case),
        "pay": lambda: campaign.pay_debt(
            request.texts("debtor"),
            amount=request.text("amount"),
            payer=request.number("payer"),
            case=case,
        ),
        "defend": lambda: campaign.defend(
            lawyer=request.text("lawyer"),
            evidence=request.text("evidence"),
            answers=request.prefixed("answer."),
            case=case,
        ),
        "attention": lambda: campaign.set_attention(
            world, request.number("attention", 0, MOST_ATTENTION) or 0
        ),
        "wanted": lambda: campaign.set_wanted(
            world_asked(request), request.text("crime"), request.texts("who"), packs=packs
        ),
        "state": lambda: campaign.clear_state(world),
        "clear": lambda: campaign.clear_wanted(world),
    }


def _bands(request: PageRequest) -> dict[str, str]:
    """The party and the groups, by the names that stand for their members."""
    party = {"@the party": "The party"} if request.campaign.players() else {}
    return party | {f"@{each.name}": each.name for each in request.campaign.groups()}


@router.get("")
def page(request: PageRequest) -> Response:
    return request.page(
        "cases.html",
        status=request.campaign.status(),
        worlds=request.campaign.worlds(),
        members=request.campaign.roster(order="name", limit=MOST_OFFERED).members,
        bands=_bands(request),
        switches=SWITCHES,
        rules=request.campaign.rules(),
        known=known_worlds(request),
        executed=request.campaign.courts.reprievable(),
        unpaid=request.campaign.courts.unpaid(),
        hearings=under_way(request),
        **law_words(request.server.packs),
    )


@router.post("/play")
def play(request: PageRequest) -> Response:
    def change() -> Done:
        return Done(f"/law/{request.campaign.play_week(request.number('case')).id}#now")

    return request.act(change, lambda: page(request))


@router.post("")
def rule(request: PageRequest) -> Response:
    def change() -> Done:
        before, today = request.campaign.history(1), request.campaign.date()
        report = find(request.text("do"), _changes(request), "action")()
        happenings = report.happenings if isinstance(report, Report) else []
        if request.campaign.history(1) == before:
            return Done("/law/docket", ["Nothing changed."])
        done, now = request.undoable("/law/docket", happenings=happenings), request.campaign.date()
        if isinstance(report, Report) and (days := parse_date(now) - parse_date(today)):
            done.lines = [f"{spoken(days)} passed. It is now {now}."]
        return done

    return request.act(change, lambda: page(request))
