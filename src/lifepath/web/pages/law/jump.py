"""Jump: the worlds in reach, a route before it is taken, and taking it."""

import re

from starlette.responses import RedirectResponse, Response

from lifepath.errors import LifepathError
from lifepath.web.pages.law.cases import check_date
from lifepath.web.request import PageRequest
from lifepath.web.routing import Router
from lifepath.web.server_state import Done

router = Router("/law/jump")

_OWN_PAGE = re.compile(r"/(?:[a-z0-9]+(?:/[a-z0-9]+)*)?")


def _back(request: PageRequest) -> str:
    """The page that sent the form, which is always one of Lifepath's."""
    return request.text("back") if _OWN_PAGE.fullmatch(request.text("back")) else router.prefix


def _goal(request: PageRequest) -> str:
    if not request.text("world"):
        raise LifepathError("Name a world to jump to.", "world")
    return request.text("world")


@router.get("")
def page(request: PageRequest) -> Response:
    campaign, passage, jump = request.campaign, None, None
    try:
        jump = campaign.in_reach(request.number("jump")).jump
        if request.text("world"):
            passage = campaign.route(request.text("world"), jump)
    except LifepathError as error:
        request.error = request.error or error
    return request.page(
        "jump.html",
        status=campaign.status(),
        reach=campaign.in_reach(jump),
        passage=passage,
        back=_back(request),
    )


@router.post("")
def go(request: PageRequest) -> Response:
    campaign, asked = request.campaign, request.text("do")
    if asked == "route":
        return RedirectResponse(request.link(router.prefix, "do", "today") + "#result", 303)

    def change() -> Done:
        check_date(request)
        packs = request.server.packs
        if asked == "rejoin":
            report = campaign.rejoin(request.members("who"))
        elif asked == "on":
            report = campaign.advance(packs=packs)
        else:
            goal, jump = _goal(request), request.number("jump")
            warned = campaign.route(goal, jump).staying  # the landing names them once more
            report = campaign.jump(goal, jump, packs=packs)
            report.happenings = [each for each in report.happenings if each.text not in warned]
        place = "/law/docket#stopped" if report.waiting else _back(request)
        return request.undoable(place, happenings=report.happenings)

    return request.act(change, lambda: page(request))
