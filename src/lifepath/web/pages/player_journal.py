"""The players' copy of the journal. Nothing that is asked for here can give another."""

from starlette.responses import Response

from lifepath.web.pages.journal import as_download, further, how_many
from lifepath.web.request import PLAYERS_SECTION, PageRequest
from lifepath.web.routing import Router

router = Router(f"/{PLAYERS_SECTION}/journal")


@router.get("")
def page(request: PageRequest) -> Response:
    last = how_many(request)
    journal = request.campaign.journal(last=last, for_players=True)
    return request.page("player/journal.html", journal=journal, further=further(last))


@router.get("/download")
def download(request: PageRequest) -> Response:
    return as_download(request, [], for_players=True)
