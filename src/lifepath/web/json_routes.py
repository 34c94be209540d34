"""The JSON routes. They take the fields of the pages' own forms."""

import msgspec
from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from lifepath.api.catalogue import systems
from lifepath.api.games import StoredGame
from lifepath.api.options import seed_or_new
from lifepath.api.playing import LifeInPlay
from lifepath.web.pages import odds, play, roll, roster
from lifepath.web.pages.law import setup as law
from lifepath.web.request import Asked, PageRequest, as_json

router = APIRouter(prefix="/api")


def _life(saved: StoredGame, life: LifeInPlay) -> Response:
    state = {"id": saved.id, "move": saved.move, "finished": life.finished}
    waiting = {"question": life.question, "throw": life.throw}
    return as_json({**state, **waiting, "character": life.character()})


def _seeded(v: PageRequest) -> Response | None:
    """Draw a seed if there is none, so that the address can be asked again."""
    if v.text("seed"):
        return None
    return RedirectResponse(v.link(v.request.url.path, seed=seed_or_new(None)), 303)


@router.get("/systems")
def list_systems() -> Response:
    found = systems(chapters=True)
    return as_json([{"name": s.name, "title": s.title, "summary": s.summary} for s in found])


@router.get("/rules/{system}")
def manual(v: Asked, system: str) -> Response:
    return as_json(v.site.manual(system, v.packs()))


@router.get("/roll")
def rolled(v: Asked) -> Response:
    return _seeded(v) or as_json([msgspec.Raw(each) for each in roll.rolled(v).sheets])


@router.get("/odds")
def figures(v: Asked) -> Response:
    return _seeded(v) or as_json(odds.figures(v))


@router.get("/jobs/{key}")
def job(v: Asked, key: str) -> Response:
    return as_json(v.site.jobs.find(key).status())


@router.post("/jobs/{key}/cancel")
def cancel(v: Asked, key: str) -> Response:
    v.site.jobs.cancel(key)
    return job(v, key)


@router.post("/play")
def begin(v: Asked) -> Response:
    return _life(*play.opened(v, play.begun(v).id))


@router.get("/play/{id}")
def life(v: Asked, id: str) -> Response:
    return _life(*play.opened(v, id))


@router.post("/play/{id}")
def move(v: Asked, id: str) -> Response:
    return _life(*play.moved(v, id))


@router.get("/law/odds")
def law_odds(v: Asked) -> Response:
    return as_json(law.chances(v, law.spec_of(v)[0], v.packs(), v.number("member") or 0))


@router.get("/campaign")
def status(v: Asked) -> Response:
    return as_json(v.campaign.status())


@router.get("/roster")
def members(v: Asked) -> Response:
    return as_json(roster.found(v))


@router.get("/roster/{number:int}")
def character(v: Asked, number: int) -> Response:
    return as_json(v.campaign.character(number))
