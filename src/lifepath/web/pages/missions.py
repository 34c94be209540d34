"""Missions: a new one, those in hand, and each one's course."""

from collections.abc import Callable

from starlette.responses import Response

from lifepath.api.campaign import Report
from lifepath.api.campaign.party_sheet import handout_format
from lifepath.api.missions import ENDINGS, KINDS, Mission, render_missions
from lifepath.api.saved import Download
from lifepath.errors import LifepathError, StaleError
from lifepath.missions.layout import sheet
from lifepath.missions.schema import LEADS, TRUTHS
from lifepath.web.request import PageRequest, as_file
from lifepath.web.routing import Router
from lifepath.web.server_state import Done, digest
from lifepath.web.templating import TEMPLATES

MOST_PAST = 30  # of the missions that are over, in the list
_MEDIA = {"pdf": "application/pdf", "json": "application/json"}

router = Router("/missions")


def stamp(mission: Mission) -> str:
    """What both copies of a mission say, so that only the one that was seen is saved."""
    return digest(mission.title, mission.brief, mission.reward, mission.destination.label)


TEMPLATES.globals.update(mission_page=sheet, mission_stamp=stamp, MISSION_KINDS=KINDS)


def offered(request: PageRequest, *, whole: bool = False) -> Mission:
    """The new mission that a request's seed asks for: the players' copy, if it asks for that."""
    return request.campaign.offer_missions(
        kind=request.text("kind"),
        world=request.text("world"),
        sector=request.server.sector(request.text("sector")),
        seed=request.number("seed") or 0,
        for_players=request.flag("for_players") and not whole,
        reveal=request.flag("reveal"),
        packs=request.packs(),
    )[0]


def _saved(request: PageRequest, number: int) -> Mission:
    return request.campaign.mission(
        number,
        for_players=request.flag("for_players"),
        reveal=request.flag("reveal"),
        packs=request.server.packs,
    )


def _file(request: PageRequest, mission: Mission) -> Response:
    form = handout_format(request.text("format") or "pdf")
    data = render_missions(mission, form, paper=request.text("paper") or "a4")
    name = f"{mission.title}{' (handout)' if mission.players_copy else ''}{ENDINGS[form]}"
    return as_file(Download(name, _MEDIA.get(form, "text/plain; charset=utf-8"), data))


@router.get("")
def page(request: PageRequest) -> Response:
    if request.flag("go") and not request.text("seed"):
        return request.seeded(router.prefix, "#result")
    mission = None
    try:
        mission = offered(request) if request.text("seed") else None
    except LifepathError as error:
        request.error = request.error or error
    return request.page(
        "missions.html",
        mission=mission,
        in_hand=request.campaign.missions(),
        past=[] if mission else request.campaign.missions(closed=True, last=MOST_PAST),
        here=request.campaign.location(),
    )


@router.get("/download")
def download(request: PageRequest) -> Response:
    return _file(request, offered(request))


def _onward(request: PageRequest, number: int) -> str:
    """Back to the home, if the form came from there, or else to the mission in the same copy."""
    if request.text("back") == "/":
        return "/"
    return f"{router.prefix}/{number}{'?for_players=1' if request.flag('for_players') else ''}"


@router.post("/save")
def save(request: PageRequest) -> Response:
    def change() -> Done:
        mission = offered(request, whole=True)
        if stamp(mission) != request.text("seen"):
            raise StaleError(
                "The campaign has changed since that was offered, so nothing was saved. "
                "Here is what is on offer now."
            )
        taking, packs = request.flag("take"), request.packs()
        (saved,) = request.campaign.save_missions(mission, take=taking, packs=packs)
        return request.undoable(_onward(request, saved.number))

    return request.act(change, lambda: page(request))


@router.get("/{number:int}")
def one(request: PageRequest, number: int) -> Response:
    mission = _saved(request, number)
    return request.page("mission.html", mission=mission, truths=range(1, TRUTHS + 1))


@router.get("/{number:int}/download")
def download_one(request: PageRequest, number: int) -> Response:
    return _file(request, _saved(request, number))


def _act(request: PageRequest, number: int, act: Callable[[], Report]) -> Response:
    def change() -> Done:
        return request.undoable(_onward(request, number), happenings=act().happenings)

    return request.act(change, lambda: one(request, number))


@router.post("/{number:int}/take")
def take(request: PageRequest, number: int) -> Response:
    return _act(request, number, lambda: request.campaign.take_mission(number))


@router.post("/{number:int}/clue")
def clue(request: PageRequest, number: int) -> Response:
    campaign = request.campaign
    return _act(
        request, number, lambda: campaign.follow_lead(number, request.number("lead", 1, LEADS))
    )


@router.post("/{number:int}/drop")
def drop(request: PageRequest, number: int) -> Response:
    return _act(request, number, lambda: request.campaign.drop_mission(number))


@router.post("/{number:int}/finish")
def finish(request: PageRequest, number: int) -> Response:
    def finishing() -> Report:
        return request.campaign.finish_mission(
            number,
            failed=request.text("ending") == "failed",
            salvage=request.text("ending") == "salvage",
            truth=request.number("truth", 1, TRUTHS),
            warrant=request.flag("warrant") if request.text("warrant") else None,
            time=request.text("time"),
            packs=request.server.packs,
        )

    return _act(request, number, finishing)


@router.post("/{number:int}/trial")
def trial(request: PageRequest, number: int) -> Response:
    def trying() -> Report:
        clues, packs = request.number("clues", 0, LEADS), request.server.packs
        return request.campaign.prosecute(number, clues=clues, packs=packs)[1]

    return _act(request, number, trying)
