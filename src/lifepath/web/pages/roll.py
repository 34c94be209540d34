"""Roll: one character, a batch or a party. In this campaign, its address reproduces it."""

from contextlib import suppress

import msgspec
from starlette.responses import Response

from lifepath.analysis.party_file import example_parties
from lifepath.api.options import seed_or_new
from lifepath.errors import LifepathError, NotFoundError
from lifepath.jobs.runner import Runner
from lifepath.jobs.spans import finish
from lifepath.web import life_form, long_work, permalinks
from lifepath.web.forms import blaming
from lifepath.web.jobs import UnfinishedError
from lifepath.web.long_work import Rolled
from lifepath.web.request import PageRequest
from lifepath.web.routing import Router
from lifepath.web.server_state import digest

MOST_CHARACTERS = 1000
PAGE = 24
# So few lives are played at once, without a job.
QUICK_COUNT, QUICK_LIVES = 6, 50

router = Router()


def rolled(request: PageRequest) -> Rolled:
    if request.text("life"):
        return Rolled([msgspec.json.encode(permalinks.life_in(request))])
    if party := request.text("party"):
        seed, sector = request.number("seed") or 0, request.server.sector(request.text("sector"))
        file, world, rarity = (
            request.server.party(party),
            request.text("world"),
            request.flag("rarity"),
        )
        draw = request.text("subsector"), request.text("weight")
        packs, table = request.packs(), request.text("restate_as")
        args = file, party, seed_or_new(seed), world, sector, packs, rarity, draw, table
        with blaming("party", unless="world" if world else ""):
            return request.worked_out(digest(*args), long_work.roll_party, *args)
    system = life_form.system_chosen(request)
    count = request.number("count", 1, MOST_CHARACTERS) or 1
    ask = life_form.life_ask(request) | {"keep_dead": request.flag("keep_dead")}
    if ask["keep_dead"] and ask["want"]:
        raise LifepathError(
            "A search finds only the living. Untick this, or clear “Search for someone”.",
            "keep_dead",
        )
    if count <= QUICK_COUNT and not ask["want"]:
        with suppress(NotFoundError):
            return finish(long_work.roll(Runner(), system, count, ask, QUICK_LIVES))
    ask["seed"] = ask["seed"] or 0
    key = life_form.job_key("roll", system, count, ask=ask)
    return request.worked_out(key, long_work.roll, system, count, ask)


def _chosen(request: PageRequest, result: Rolled) -> range:
    """The places of the one character that is open, or else of them all."""
    show = request.number("show", 1, len(result.sheets))
    return range(show - 1, show) if show else range(len(result.sheets))


@router.get("/roll")
def page(request: PageRequest) -> Response:
    if request.flag("go") and not request.text("seed"):
        return request.seeded("/roll", "#result")
    result, job, places, offset = None, None, range(0), 0
    try:
        if request.text("seed") and not request.error:
            found = rolled(request)
            places, offset, result = _chosen(request, found), request.number("from") or 0, found
    except LifepathError as error:
        request.error = error
    except UnfinishedError as unfinished:
        job = unfinished.job
    shown = [(at + 1, result.character(at)) for at in places[offset:][:PAGE]] if result else []
    return request.page(
        "roll.html",
        manual=life_form.manual_for(request, life_form.system_chosen(request)),
        parties=[*example_parties(), *request.server.names("party")],
        result=result,
        shown=shown,
        link=permalinks.to_people(request, [each for _, each in shown], len(places)),
        total=len(places),
        offset=offset,
        step=PAGE,
        most=MOST_CHARACTERS,
        job=job,
    )


@router.get("/roll/download")
def download(request: PageRequest) -> Response:
    result = rolled(request)
    sheets = [result.sheets[place] for place in _chosen(request, result)]
    return life_form.download(request, sheets, result.title or request.text("career"))


@router.post("/roll/save")
def save(request: PageRequest) -> Response:
    try:
        result = rolled(request)
    except UnfinishedError as unfinished:  # they were rolled before a restart
        return request.page("saving.html", job=None, rolling=unfinished.job)
    chosen = list(map(result.character, _chosen(request, result)))
    return life_form.enrol(request, chosen, digest(result.sheets), lambda: page(request))


@router.post("/roll/cancel")
def cancel(request: PageRequest) -> Response:
    return life_form.cancel(request, "/roll")
