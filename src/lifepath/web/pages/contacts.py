"""Who knows whom: the drawing, and the forms that cast, link and group."""

from collections.abc import Callable

from starlette.responses import Response

from lifepath.api.campaign.contacts import KINDS, recipes
from lifepath.errors import LifepathError
from lifepath.web.diagram import diagram
from lifepath.web.forms import blaming
from lifepath.web.request import PageRequest
from lifepath.web.routing import Router
from lifepath.web.server_state import Done

PAGE = 60  # links drawn at once
MOST_OFFERED = 300  # names that a field suggests

router = Router("/roster/links")


@router.get("")
def page(request: PageRequest) -> Response:
    campaign, focus = request.campaign, []
    try:
        with blaming("about"):
            focus = campaign.people.members(request.text("about")) if request.text("about") else []
    except LifepathError as error:
        request.error = request.error or error
    numbers = {member.id for member in focus}
    links = [e for e in campaign.links() if not focus or numbers & {e.one.id, e.other.id}]
    offset = request.number("from", 0, 10**9) or 0
    shown = links[offset : offset + PAGE]
    return request.page(
        "links.html",
        links=shown,
        total=len(links),
        offset=offset,
        step=PAGE,
        drawing=diagram(shown),
        focus=focus,
        contacts=campaign.contacts(focus[0].id) if len(focus) == 1 else [],
        groups=[(each, campaign.people.members(each.members[:PAGE])) for each in campaign.groups()],
        offered=campaign.roster(order="newest", limit=MOST_OFFERED).members,
        party=campaign.players(),
        kinds=KINDS,
        recipes=recipes(),
    )


def _act(request: PageRequest, change: Callable[[], list[str] | None], about: str = "") -> Response:
    def act() -> Done:
        before = request.campaign.history(1)
        remarks = change() or []
        place = f"{router.prefix}?about={about}" if about.isdecimal() else router.prefix
        if request.campaign.history(1) == before:
            return Done(place, remarks or ["No change."])
        return request.undoable(place, *remarks)

    return request.act(act, lambda: page(request))


def _several(request: PageRequest) -> list[str]:
    if not (who := request.listed("who")):
        raise LifepathError("Name or tick at least one character.", "who")
    return who


def _one(request: PageRequest, field: str) -> int:
    with blaming(field):
        return request.campaign.member(request.text(field)).id


@router.post("/cast")
def cast(request: PageRequest) -> Response:
    def change() -> list[str]:
        words = request.prefixed("words.")
        like = {words.get(at, ""): recipe for at, recipe in request.prefixed("like.").items()}
        done = request.campaign.cast(_several(request), like=like, seed=request.number("seed"))
        advice = ["Show that character's links, and choose who it is."] if done.unmatched else []
        return done.remarks[:PAGE] + advice

    return _act(request, change, ",".join(request.listed("who")))


@router.post("/link")
def link(request: PageRequest) -> Response:
    def change() -> None:
        ends = _one(request, "one"), request.text("kind"), _one(request, "other")
        request.campaign.link(*ends, why=request.text("why"), date=request.text("date"))

    return _act(request, change, request.text("about"))


@router.post("/unlink")
def unlink(request: PageRequest) -> Response:
    def change() -> None:
        request.campaign.unlink(_one(request, "one"), request.text("kind"), _one(request, "other"))

    return _act(request, change, request.text("about"))


@router.post("/group")
def group(request: PageRequest) -> Response:
    def change() -> None:
        request.campaign.group(request.text("group"), _several(request))

    return _act(request, change)


@router.post("/ungroup")
def ungroup(request: PageRequest) -> Response:
    def change() -> None:
        request.campaign.ungroup(request.text("group"), request.members("who"))

    return _act(request, change)


@router.post("/rename")
def rename(request: PageRequest) -> Response:
    def change() -> None:
        with blaming("to"):
            request.campaign.ties.rename_group(request.text("group"), request.text("to"))

    return _act(request, change)
