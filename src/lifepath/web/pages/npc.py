"""Anyone: a person from plain words. The address holds all that reproduces them."""

import msgspec
from starlette.responses import Response

from lifepath.api.npc import Crowd, known_roles, npcs
from lifepath.errors import LifepathError
from lifepath.web import life_form
from lifepath.web.request import PageRequest
from lifepath.web.routing import Router
from lifepath.web.server_state import digest

MOST_SHOWN = 24

router = Router()


def crowd_asked(request: PageRequest) -> Crowd:
    world = request.text("world")
    sector = request.server.sector(request.text("sector")) if world else None
    return npcs(
        request.text("words"),
        request.number("count", 1, MOST_SHOWN),
        world=world or request.campaign.location() or "",
        sector=sector or (request.campaign.sector(world) if world else None),
        seed=request.number("seed") or 0,
        unlike=[each.name for each in request.campaign.players()],
        packs=request.packs(),
    )


def _sheets(crowd: Crowd) -> list[bytes]:
    return [msgspec.json.encode(each) for each in crowd.characters]


@router.get("/npc")
def page(request: PageRequest) -> Response:
    if request.flag("go") and not request.text("seed"):
        return request.seeded("/npc", "#result")
    crowd = None
    try:
        crowd = crowd_asked(request) if request.text("seed") else None
    except LifepathError as error:
        request.error = error
    return request.page(
        "npc.html",
        crowd=crowd,
        roles=[] if crowd else known_roles(request.usable_packs()),
        here=request.campaign.location(),
        most=MOST_SHOWN,
    )


@router.get("/npc/download")
def download(request: PageRequest) -> Response:
    return life_form.download(request, _sheets(crowd_asked(request)), request.text("words"))


@router.post("/npc/save")
def save(request: PageRequest) -> Response:
    crowd = crowd_asked(request)
    return life_form.enrol(
        request, crowd.characters, digest(crowd.characters), lambda: page(request)
    )
