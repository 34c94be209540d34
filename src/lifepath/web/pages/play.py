"""Play: a life, choice by choice. Each move is stored before it is shown."""

from contextlib import suppress

import msgspec
from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from lifepath.api import playing
from lifepath.api.campaign import SavedGame
from lifepath.api.playing import LifeInPlay
from lifepath.engine.saved import Character
from lifepath.errors import LifepathError
from lifepath.web import games, lives, tasks
from lifepath.web.site import Done
from lifepath.web.visit import Asked, Visit

KIND = "life"

router = APIRouter(prefix="/play")


def begun(v: Visit) -> SavedGame:
    life = playing.play(lives.system_of(v), manual_dice=v.flag("own_dice"), **lives.life_ask(v))
    return v.campaign.games.create(KIND, life.dumps(), v.submission())


def opened(v: Visit, id: str) -> tuple[SavedGame, LifeInPlay]:
    saved = games.stored(v, KIND, id)
    return saved, playing.resume(saved.data, "This life")


def moved(v: Visit, id: str) -> tuple[SavedGame, LifeInPlay]:
    saved, life = opened(v, id)
    games.check_turn(v, saved)
    if v.text("do") == "swap":
        life = playing.resume(saved.data, manual_dice=not life.game.own_dice)
    else:
        games.make_move(v, life.game)
    return v.campaign.games.save(id, life.dumps(), move=saved.move), life


def _glance(saved: SavedGame) -> tuple[str, Character | None, bool]:
    try:
        life = playing.resume(saved.data)
    except LifepathError:
        return saved.id, None, False
    return saved.id, life.character(), life.finished


def _show(v: Visit, saved: SavedGame, life: LifeInPlay) -> Response:
    key = f"{saved.id}.{saved.move}"
    if life.question and v.text("advice") == str(saved.move):
        with suppress(LifepathError):  # a life goes on without advice
            v.site.advice.keep(key, lambda: v.site.advisers.run(tasks.advice, saved.data))
    character, advice = life.character(), v.site.advice.get(key)
    return v.page(
        "life.html", saved=saved, life=life, character=character, events=life.story(), advice=advice
    )


def _finished(v: Visit, id: str) -> Character:
    life = opened(v, id)[1]
    if not life.finished:
        raise LifepathError("This life is not over yet. Finish it first.")
    return life.character()


@router.get("")
def page(v: Asked) -> Response:
    kept = [_glance(saved) for saved in games.latest(v, KIND)]
    manual = lives.manual_for(v, lives.system_of(v))
    return v.page("play.html", manual=manual, kept=kept, more=len(kept) == games.LISTED)


@router.post("")
def begin(v: Asked) -> Response:
    return v.act(lambda: Done(f"/play/{begun(v).id}#now"), lambda: page(v))


@router.get("/{id}")
def show(v: Asked, id: str) -> Response:
    return _show(v, *opened(v, id))


@router.post("/{id}")
def move(v: Asked, id: str) -> Response:
    try:
        saved, life = moved(v, id)
    except LifepathError as error:
        v.error = error
        return show(v, id)
    return _show(v, saved, life) if v.live else RedirectResponse(f"/play/{saved.id}#now", 303)


@router.get("/{id}/download")
def download(v: Asked, id: str) -> Response:
    return lives.download(v, [msgspec.json.encode(_finished(v, id))])


@router.post("/{id}/save")
def save(v: Asked, id: str) -> Response:
    return v.act(lambda: lives.enrol(v, [_finished(v, id)]), lambda: show(v, id))


@router.post("/{id}/discard")
def discard(v: Asked, id: str) -> Response:
    def change() -> Done:
        v.campaign.games.delete(games.stored(v, KIND, id).id)
        return Done("/play", ["That life was discarded."])

    return v.act(change, lambda: page(v))
