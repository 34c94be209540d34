"""Law: an outing or a trial, choice by choice. The campaign learns of it once it is recorded."""

from contextlib import suppress

import msgspec
from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from lifepath.api import law
from lifepath.api.options import seed_or_new
from lifepath.api.prompts import open_question, open_throw, story
from lifepath.engine.saved import Character
from lifepath.errors import LifepathError
from lifepath.web import games, lives
from lifepath.web.hearings import KIND, Hearing, read
from lifepath.web.pages import law as setup
from lifepath.web.site import Done
from lifepath.web.visit import Asked, Visit

router = APIRouter(prefix="/law")


def under_way(v: Visit) -> list[tuple[str, Hearing]]:
    found = []
    for saved in v.campaign.games.list(KIND, games.MOST_LISTED):
        with suppress(LifepathError):
            found.append((saved.id, read(saved)))
    return [(id, hearing) for id, hearing in found if not hearing.recorded]


@router.post("/begin")
def begin(v: Asked) -> Response:
    def change() -> Done:
        spec, seen = setup.spec_of(v)
        hearing = Hearing(
            spec=spec,
            seen=seen,
            who=v.members("who"),
            seed=seed_or_new(v.number("seed")),
            packs=v.packs(),
            own_dice=v.flag("own_dice"),
        )
        saved = v.campaign.games.create(KIND, msgspec.json.encode(hearing), v.submission())
        return Done(f"/law/{saved.id}#now")

    return v.act(change, lambda: setup.page(v))


@router.get("/{id}")
def show(v: Asked, id: str) -> Response:
    saved = games.stored(v, KIND, id)
    hearing = read(saved)
    playing, odds = hearing.play(), None
    game, result = playing.game, playing.result()
    place = min(v.number("case", 1, 1000) or len(result.cases), len(result.cases)) - 1
    spec = hearing.trial(result, place) if result.cases else hearing.outing()
    with suppress(LifepathError):
        odds = setup.chances(
            v, spec, hearing.packs, result.cases[place].member if result.cases else 0
        )
    fighting = game.question is not None and game.question.name == "fight"
    patrol = law.patrol(result, hearing.packs) if fighting or v.flag("patrol") else []
    return v.page(
        "hearing.html",
        saved=saved,
        hearing=hearing,
        game=game,
        result=result,
        events=story(game, playing.narrator),
        question=open_question(game, playing.narrator),
        throw=open_throw(game),
        weighed=spec,
        odds=odds,
        patrol=patrol,
        **setup.law_words(hearing.packs),
    )


@router.post("/{id}")
def move(v: Asked, id: str) -> Response:
    saved = games.stored(v, KIND, id)
    hearing = read(saved)
    try:
        games.check_turn(v, saved)
        if hearing.recorded:
            raise LifepathError("This has been recorded, and cannot be played again.")
        game = hearing.play().game
        if v.text("do") == "swap":
            hearing.own_dice = not hearing.own_dice
        else:
            games.make_move(v, game)
        hearing.inputs, hearing.undos = game.inputs, game.undos
        v.campaign.games.save(id, msgspec.json.encode(hearing), move=saved.move)
    except LifepathError as error:
        v.error = error
    return show(v, id) if v.live or v.error else RedirectResponse(f"/law/{saved.id}#now", 303)


@router.post("/{id}/record")
def record(v: Asked, id: str) -> Response:
    def change() -> Done:
        saved = games.stored(v, KIND, id)
        hearing = read(saved)
        if not hearing.recorded:
            games.check_turn(v, saved)
        result = hearing.play().result()
        report = v.campaign.record(result, hearing.who, seen=hearing.seen, packs=hearing.packs)
        hearing.recorded = True
        v.campaign.games.save(id, msgspec.json.encode(hearing), move=saved.move)
        if not report.fresh:
            return Done("/law/docket", report.lines)
        return v.undoable("/law/docket", happenings=report.happenings)

    return v.act(change, lambda: show(v, id))


def _patrol(v: Visit, id: str) -> list[Character]:
    hearing = read(games.stored(v, KIND, id))
    if not (officers := law.patrol(hearing.play().result(), hearing.packs)):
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
        v.campaign.games.delete(games.stored(v, KIND, id).id)
        return Done("/law", ["That was discarded. The campaign is as it was."])

    return v.act(change, lambda: setup.page(v))
