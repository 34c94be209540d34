"""Roll: one character, a batch or a party. The address holds all that reproduces it."""

from contextlib import suppress
from typing import cast

from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from lifepath.api.options import seed_or_new
from lifepath.api.party import example_parties
from lifepath.errors import LifepathError, NotFoundError
from lifepath.web import lives, tasks
from lifepath.web.forms import blaming
from lifepath.web.jobs import UnfinishedError
from lifepath.web.request import Asked, PageRequest
from lifepath.web.site import digest
from lifepath.web.tasks import Rolled

MOST_CHARACTERS = 1000
PAGE = 24
# So few lives are played at once, without a job.
QUICK_COUNT, QUICK_LIVES = 6, 50

router = APIRouter()


def rolled(v: PageRequest) -> Rolled:
    if party := v.text("party"):
        seed, sector = v.number("seed") or 0, v.site.sector(v.text("sector"))
        args = v.site.party(party), party, seed_or_new(seed), sector, v.packs()
        with blaming("party"):
            return cast(Rolled, v.site.jobs.result(digest(*args), tasks.roll_party, *args))
    system, count = lives.system_chosen(v), v.number("count", 1, MOST_CHARACTERS) or 1
    ask = lives.life_ask(v) | {"keep_dead": v.flag("keep_dead")}
    if count <= QUICK_COUNT and not ask["want"]:
        with suppress(NotFoundError):
            return tasks.roll(system, count, ask | {"limit": QUICK_LIVES, "workers": 1})
    ask["seed"] = ask["seed"] or 0
    key = lives.job_key("roll", system, count, ask=ask)
    return cast(Rolled, v.site.jobs.result(key, tasks.roll, system, count, ask))


def _chosen(v: PageRequest, result: Rolled) -> range:
    """The places of the one character that is open, or else of them all."""
    show = v.number("show", 1, len(result.sheets))
    return range(show - 1, show) if show else range(len(result.sheets))


@router.get("/")
@router.get("/roll")
def page(v: Asked) -> Response:
    if v.flag("go") and not v.text("seed"):
        return RedirectResponse(v.link("/roll", "go", seed=seed_or_new(None)) + "#result", 303)
    result, job, places, offset = None, None, range(0), 0
    try:
        if v.text("seed") and not v.error:
            found = rolled(v)
            places, offset, result = _chosen(v, found), v.number("from") or 0, found
    except LifepathError as error:
        v.error = error
    except UnfinishedError as unfinished:
        job = unfinished.job
    return v.page(
        "roll.html",
        manual=lives.manual_for(v, lives.system_chosen(v)),
        parties=[*example_parties(), *v.site.names("party")],
        result=result,
        shown=[(at + 1, result.character(at)) for at in places[offset:][:PAGE]] if result else [],
        total=len(places),
        offset=offset,
        step=PAGE,
        most=MOST_CHARACTERS,
        job=job,
    )


@router.get("/roll/download")
def download(v: Asked) -> Response:
    result = rolled(v)
    sheets = [result.sheets[place] for place in _chosen(v, result)]
    return lives.download(v, sheets, result.title or v.text("career"))


@router.post("/roll/save")
def save(v: Asked) -> Response:
    try:
        result = rolled(v)
    except UnfinishedError:
        v.error = LifepathError("These have to be rolled again first. Then save them once more.")
        return page(v)
    places = _chosen(v, result)
    return v.act(lambda: lives.enrol(v, list(map(result.character, places))), lambda: page(v))


@router.post("/roll/cancel")
def cancel(v: Asked) -> Response:
    return lives.cancel(v, "/roll")
