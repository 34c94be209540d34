"""The home: the referee's screen, or a welcome while there is no campaign."""

from contextlib import suppress

from starlette.responses import RedirectResponse, Response

from lifepath.api.campaign import Action, Status
from lifepath.api.rolling import roll
from lifepath.engine.data.record import FIELD_OF
from lifepath.errors import LifepathError
from lifepath.web import games
from lifepath.web.pages import missions, npc
from lifepath.web.pages.law.hearing import under_way
from lifepath.web.pages.law.setup import at_stake, law_words
from lifepath.web.request import PageRequest
from lifepath.web.routing import Router

# Always the same, so that the site can show this page before its Python has started.
WELCOMING_SEED = 1105
LATEST = 5  # of the journal's entries, and of the missions in hand
# The home was once Roll, and an address that has any of that page's fields still leads there.
_ROLLS_FIELDS = {*FIELD_OF, "seed", "go", "system", "count", "party", "mode", "life", "pack"}

router = Router()


def _welcome(request: PageRequest) -> Response:
    character = roll(seed=WELCOMING_SEED, workers=1)
    return request.page("welcome.html", character=character, undone=_undone(request))


def _undone(request: PageRequest) -> Action | None:
    """The action that a redo would restore."""
    undone = [each for each in request.campaign.history() if each.undone]
    return undone[-1] if undone else None


def _asked_for(request: PageRequest) -> dict[str, object]:
    """The person or the mission that the address asks for. Neither is kept yet."""
    wanted = request.text("get")
    try:
        if wanted == "someone":
            return {"crowd": npc.crowd_asked(request)}
        if wanted == "mission":
            return {"mission": missions.offered(request)}
    except LifepathError as error:
        request.error = request.error or error
    return {}


def _arrests(request: PageRequest, status: Status) -> list[tuple[str, list[int], list[str]]]:
    """Each world where any of the party await trial, with who they are and what is at stake."""
    players, packs = {each.id for each in status.party}, request.server.packs
    accused: dict[str, dict[int, None]] = {}
    for case in status.cases:
        if case.state == "arrested" and case.member in players:
            accused.setdefault(case.world, {})[case.member] = None
    arrests = []
    for world, who in accused.items():
        stakes = []
        with suppress(LifepathError):  # the trial's own form says what stands in its way
            spec = request.campaign.law_spec("trial", world, [*who], packs=packs)[0]
            stakes = at_stake(request, dict.fromkeys(range(len(who)), spec), packs)
        arrests.append((world, [*who], stakes))
    return arrests


def _screen(request: PageRequest, status: Status) -> Response:
    campaign, here = request.campaign, status.location
    in_hand = sorted(campaign.missions(), key=lambda each: (each.state != "taken", -each.number))
    players = campaign.players()
    numbers = {each.id for each in players}
    return request.page(
        "home.html",
        **{"crowd": None, "mission": None} | _asked_for(request),
        status=status,
        players=players,
        sheets=list(campaign.characters([each.id for each in players])),
        at_large=campaign.the_party.at_large(),
        own_cases=[case for case in status.cases if case.member in numbers],
        standing=campaign.travel.standings([here])[0] if here and not status.voyage else None,
        arrests=_arrests(request, status),
        reach=campaign.in_reach(),
        hearings=under_way(request, games.LISTED),
        in_hand=in_hand[:LATEST],
        more_missions=len(in_hand[LATEST:]),
        journal=campaign.journal(last=LATEST),
        undone=_undone(request),
        **law_words(request.server.packs),
    )


def shown(request: PageRequest) -> Response:
    status = request.campaign.status()
    if status.characters or status.location or request.text("get"):
        return _screen(request, status)
    return _welcome(request)


@router.get("/")
def page(request: PageRequest) -> Response:
    if request.text("get"):
        if not request.text("seed"):
            return request.seeded("/", "#result")
    elif not _ROLLS_FIELDS.isdisjoint(request.values):
        return RedirectResponse(f"/roll?{request.http.url.query}", 303)
    return shown(request)
