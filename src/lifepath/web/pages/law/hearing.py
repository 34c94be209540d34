"""Law: an outing or a trial, choice by choice. The campaign learns of it once it is recorded."""

from contextlib import suppress

import msgspec
from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from lifepath.api import law
from lifepath.api.games import CASE, Filing, StoredGame
from lifepath.api.sheets import Character
from lifepath.errors import LifepathError
from lifepath.web import games, lives
from lifepath.web.pages.law import setup
from lifepath.web.request import Asked, PageRequest
from lifepath.web.site import Done

router = APIRouter(prefix="/law")


def under_way(v: PageRequest) -> list[tuple[str, law.Spec]]:
    found = games.cases(v, games.MOST_LISTED)
    return [
        (id, case.sheet.record.spec) for id, case in found if not (case.filing and case.filing.done)
    ]


@router.post("/begin")
def begin(v: Asked) -> Response:
    def change() -> Done:
        spec, seen = setup.spec_of(v)
        playing = law.LawGame(spec, v.number("seed"), packs=v.packs(), own_dice=v.flag("own_dice"))
        playing.filing = Filing(who=[*v.members("who")], seen=seen)
        return Done(f"/law/{StoredGame.begin(v.campaign.games, playing, v.submission()).id}#now")

    return v.act(change, lambda: setup.page(v))


@router.get("/{id}")
def show(v: Asked, id: str) -> Response:
    saved = games.stored(v, CASE, id)
    playing, odds = saved.case(), None
    result, spec, question = playing.result(), playing.spec, playing.question
    place = min(v.number("case", 1, 1000) or len(result.cases), len(result.cases)) - 1
    with suppress(LifepathError):
        spec = playing.trial(place) if result.cases else playing.outing()
        member = result.cases[place].member if result.cases else 0
        odds = setup.chances(v, spec, playing.tables, member)
    fighting = question is not None and question.name == "fight"
    return v.page(
        "hearing.html",
        saved=saved,
        playing=playing,
        result=result,
        weighed=spec,
        odds=odds,
        patrol=law.patrol(result, playing.packs) if fighting or v.flag("patrol") else [],
        **setup.law_words(playing.tables),
    )


@router.post("/{id}")
def move(v: Asked, id: str) -> Response:
    saved = games.stored(v, CASE, id)
    playing = saved.case()
    try:
        if playing.filing and playing.filing.done:
            raise LifepathError("This has been recorded, and cannot be played again.")
        games.make_move(v, saved, playing)
    except LifepathError as error:
        v.error = error
    return show(v, id) if v.live or v.error else RedirectResponse(f"/law/{saved.id}#now", 303)


@router.post("/{id}/record")
def record(v: Asked, id: str) -> Response:
    def change() -> Done:
        saved = games.stored(v, CASE, id)
        playing = saved.case()
        if (filing := playing.filing) is None:
            raise LifepathError(
                "This was begun without the campaign, and cannot be recorded in it."
            )
        if not filing.done:
            games.check_turn(v, saved)
        result = playing.result()
        report = v.campaign.record(result, filing.who, seen=filing.seen, packs=playing.tables)
        filing.done = True
        saved.save(playing)
        if not report.fresh:
            return Done("/law/docket", report.lines)
        return v.undoable("/law/docket", happenings=report.happenings)

    return v.act(change, lambda: show(v, id))


def _patrol(v: PageRequest, id: str) -> list[Character]:
    playing = games.stored(v, CASE, id).case()
    if not (officers := law.patrol(playing.result(), playing.packs)):
        raise LifepathError("No police have stopped the party.")
    return officers


@router.get("/{id}/patrol")
def download_patrol(v: Asked, id: str) -> Response:
    return lives.download(v, list(map(msgspec.json.encode, _patrol(v, id))), "Patrol")


@router.post("/{id}/patrol")
def save_patrol(v: Asked, id: str) -> Response:
    def change() -> Done:
        v.campaign.add(_patrol(v, id))
        return v.undoable(f"/law/{id}?patrol=1")

    return v.act(change, lambda: show(v, id))


@router.post("/{id}/discard")
def discard(v: Asked, id: str) -> Response:
    def change() -> Done:
        games.stored(v, CASE, id).discard()
        return Done("/law", ["That was discarded. The campaign is as it was."])

    return v.act(change, lambda: setup.page(v))
