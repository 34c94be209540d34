"""The journal, with the referee's own lines."""

from starlette.responses import Response

from lifepath.api.campaign.journal import journal_handout
from lifepath.api.campaign.party_sheet import handout_format
from lifepath.api.saved import Download
from lifepath.errors import LifepathError
from lifepath.web.pages.law.setup import MOST_OFFERED
from lifepath.web.request import PageRequest, as_file
from lifepath.web.routing import Router
from lifepath.web.server_state import Done

router = Router("/roster/journal")

SHOWN, MOST_SHOWN = 100, 10_000
_FILES = {
    "text": ("txt", "text/plain"),
    "md": ("md", "text/markdown"),
    "json": ("json", "application/json"),
    "pdf": ("pdf", "application/pdf"),
}


def how_many(request: PageRequest) -> int:
    return request.number("last", 1, MOST_SHOWN) or SHOWN


def further(shown: int) -> int:
    """How many a link to earlier entries asks for, or 0 if the page holds no more."""
    return min(shown * 4, MOST_SHOWN) if shown < MOST_SHOWN else 0


def as_download(request: PageRequest, who: list[int], for_players: bool) -> Response:
    form = handout_format(request.text("format") or "md")
    journal = request.campaign.journal(who, for_players=for_players)
    data = journal_handout(journal, form, paper=request.text("paper") or "a4")
    ending, media_type = _FILES[form]
    return as_file(Download(f"journal.{ending}", media_type, data))


@router.get("")
def page(request: PageRequest) -> Response:
    campaign, last = request.campaign, SHOWN
    try:
        last, for_players = how_many(request), request.flag("for_players")
        journal = campaign.journal(request.members("who"), last=last, for_players=for_players)
    except LifepathError as error:
        request.error = request.error or error
        journal = campaign.journal(last=last, for_players=request.flag("for_players"))
    offered = [*campaign.players(), *campaign.roster(order="name", limit=MOST_OFFERED).members]
    return request.page(
        "journal.html",
        journal=journal,
        further=further(last),
        names={each.id: each.name for each in offered},
    )


@router.get("/download")
def download(request: PageRequest) -> Response:
    return as_download(request, request.members("who"), request.flag("for_players"))


@router.post("")
def write(request: PageRequest) -> Response:
    def change() -> Done:
        if (line := request.number("strike")) is not None:
            request.campaign.strike_line(line)
        else:
            text, date = request.text("text"), request.text("date")
            request.campaign.write_line(text, date=date, secret=request.flag("secret"))
        return request.undoable(router.prefix)

    return request.act(change, lambda: page(request))
