"""Beginning a campaign: one form for its sector, its first world and its party."""

from starlette.responses import Response

from lifepath.api.campaign.beginning import MOST_ROLLED
from lifepath.rule_systems import DEFAULT_SYSTEM
from lifepath.web.forms import blaming
from lifepath.web.pages.files import problems_in
from lifepath.web.pages.law.setup import MOST_OFFERED, MOST_SUGGESTED
from lifepath.web.request import PageRequest
from lifepath.web.routing import Router
from lifepath.web.server_state import Done
from lifepath.worlds.reading import parse_sector
from lifepath.worlds.sector import Sector
from lifepath.worlds.starting import invented_sector

router = Router("/begin")


def _uploaded(request: PageRequest) -> Sector | None:
    with blaming("file"):
        upload = request.upload("file")
        return parse_sector(upload[1], upload[0]) if upload else None


@router.get("")
def page(request: PageRequest) -> Response:
    campaign = request.campaign
    sector = campaign.sector() or invented_sector()
    people = campaign.roster(limit=MOST_OFFERED).members
    return request.page(
        "begin.html",
        party=campaign.players(),
        here=campaign.location(),
        sector=sector,
        worlds=sector.worlds[:MOST_SUGGESTED],
        people=[each for each in people if each.fate == "alive"],
        most=MOST_ROLLED,
        usual_system=DEFAULT_SYSTEM,
        file_was_sent=bool(getattr(request.values.get("file"), "filename", "")),
    )


@router.post("")
def begin(request: PageRequest) -> Response:
    def change() -> Done:
        uploaded = _uploaded(request)
        request.campaign.begin(
            request.text("world"),
            uploaded or request.server.sector(request.text("sector")),
            roll=request.number("roll", 0, MOST_ROLLED) or 0,
            who=request.members("who"),
            system=request.text("system") or DEFAULT_SYSTEM,
            seed=request.number("seed"),
            packs=request.packs(),
        )
        return request.undoable("/", *problems_in(uploaded) if uploaded else ())

    return request.act(change, lambda: page(request))
