"""Map: a subsector's hexes, and what can be done on the world that is chosen."""

from starlette.responses import Response

from lifepath.api.worlds import describe_world, natives, resolve_world
from lifepath.errors import LifepathError
from lifepath.web import hex_map
from lifepath.web.pages.law.setup import law_words, sector_named, sector_shown
from lifepath.web.request import PageRequest
from lifepath.web.routing import Router
from lifepath.web.server_state import Done
from lifepath.worlds.sector import Sector, World

MOST_LISTED = 400  # sectors joined end to end put many worlds in one subsector

router = Router("/law/map")


def _chosen(request: PageRequest, sector: Sector | None) -> World | None:
    """The world asked for. With nothing asked, it is the party's."""
    if request.text("world"):
        return resolve_world(request.text("world"), sector)
    here = request.campaign.location()
    return sector.listing(here) if sector and here and not request.text("subsector") else None


def _letter(request: PageRequest, sector: Sector, *wanted: World | None) -> str:
    """The subsector asked for, or else that of the first of these worlds to be in the sector."""
    if request.text("subsector"):
        return sector.letter(request.text("subsector"))
    listed = [world for world in wanted if world in sector.worlds] + sector.worlds
    return next((world.subsector for world in listed if world and world.subsector), "A")


def _travel(
    request: PageRequest, sector: Sector | None, shown: list[World], chosen: World | None
) -> dict[str, object]:
    """The party's standing on each world, what is in its reach, and its way to the chosen one."""
    campaign, passage, no_passage = request.campaign, None, ""
    try:
        reach = campaign.in_reach(request.number("jump"))
    except LifepathError as error:
        request.error, reach = request.error or error, campaign.in_reach()
    at_home = not reach.obstacle and sector and reach.origin in sector.worlds
    if at_home and chosen and chosen != reach.origin:
        try:
            passage = campaign.route(chosen, reach.jump)
        except LifepathError as error:
            no_passage = error.cause
    stops = campaign.travel.standings([*shown, *filter(None, [chosen])])
    return {
        "reach": reach if at_home else None,
        "reached": {each.world for each in reach.worlds},
        "standings": {each.world: each for each in stops},
        "passage": passage,
        "no_passage": no_passage,
    }


@router.get("")
def page(request: PageRequest) -> Response:
    sectors, sector = sector_shown(request)
    here, chosen, record, letter = request.campaign.location(), None, None, "A"
    try:
        chosen = _chosen(request, sector)
        letter = _letter(request, sector, chosen, here) if sector else letter
        record = chosen and request.campaign.world_record(chosen)
    except LifepathError as error:
        request.error = request.error or error
    worlds = sector.select(subsector=letter) if sector else []
    return request.page(
        "map.html",
        **_travel(request, sector, worlds[:MOST_LISTED], chosen),
        map=hex_map,
        sectors=sectors,
        sector=sector,
        file=sector_named(request, sectors),
        letter=letter,
        worlds=worlds[:MOST_LISTED],
        unlisted=len(worlds[MOST_LISTED:]),
        chosen=chosen,
        record=record,
        natives=chosen and natives(chosen, request.server.packs),
        described=chosen and describe_world(chosen, packs=request.server.packs),
        here=here,
        status=request.campaign.status(),
        **law_words(request.server.packs),
    )


@router.post("/party")
def place_party(request: PageRequest) -> Response:
    def change() -> Done:
        request.campaign.set_location(request.text("world"), sector_shown(request)[1])
        return request.undoable(request.link("/law/map"))

    return request.act(change, lambda: page(request))
