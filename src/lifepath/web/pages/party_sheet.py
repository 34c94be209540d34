"""The party sheet, and making links of its suggestions."""

from starlette.responses import Response

from lifepath.api.campaign.party_sheet import party_handout
from lifepath.api.saved import Download
from lifepath.web.request import PageRequest, as_file
from lifepath.web.routing import Router
from lifepath.web.server_state import Done

router = Router("/roster/party/sheet")


@router.get("")
def page(request: PageRequest) -> Response:
    return request.page("party_sheet.html", sheet=request.campaign.party_sheet())


@router.get("/download")
def download(request: PageRequest) -> Response:
    """A handout, and so the players' copy."""
    sheet = request.campaign.party_sheet(for_players=True)
    data = party_handout(sheet, "pdf", paper=request.text("paper") or "a4")
    return as_file(Download("party.pdf", "application/pdf", data))


@router.post("/link")
def link(request: PageRequest) -> Response:
    def change() -> Done:
        request.campaign.link_crossing(request.text("crossing"))
        return request.undoable(router.prefix)

    return request.act(change, lambda: page(request))
