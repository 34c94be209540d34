"""Play: a life, choice by choice. Each move is stored before it is shown."""

from contextlib import suppress

import msgspec
from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from lifepath.api import playing
from lifepath.api.games import LIFE, StoredGame
from lifepath.api.playing import LifeInPlay
from lifepath.api.sheets import Character
from lifepath.errors import LifepathError
from lifepath.web import games, lives, tasks
from lifepath.web.request import Asked, PageRequest
from lifepath.web.site import Done

router = APIRouter(prefix="/play")


def begun(v: PageRequest) -> StoredGame:
    life = playing.play(lives.system_chosen(v), manual_dice=v.flag("own_dice"), **lives.life_ask(v))
    return StoredGame.begin(v.campaign.games, life, v.submission())


def opened(v: PageRequest, id: str) -> tuple[StoredGame, LifeInPlay]:
    saved = games.stored(v, LIFE, id)
    return saved, saved.life()


def moved(v: PageRequest, id: str) -> tuple[StoredGame, LifeInPlay]:
    saved, life = opened(v, id)
    games.make_move(v, saved, life)
    return saved, life


def _glance(saved: StoredGame) -> tuple[str, object, bool]:
    try:
        return saved.id, saved.state.sheet, saved.state.finished
    except LifepathError:
        return saved.id, None, False


def _show(v: PageRequest, saved: StoredGame, life: LifeInPlay) -> Response:
    key = f"{saved.id}.{saved.move}.{saved.row.saved}"
    if life.question and v.text("advice") == str(saved.move):
        with suppress(LifepathError):  # a life goes on without advice
            v.site.advice.keep(key, lambda: v.site.advisers.run(tasks.advice, saved.row.data))
    character, advice = life.character(), v.site.advice.get(key)
    return v.page(
        "life.html", saved=saved, life=life, character=character, events=life.story(), advice=advice
    )


def _finished(v: PageRequest, id: str) -> Character:
    life = opened(v, id)[1]
    if not (life.finished or life.halted):
        raise LifepathError("This life is not over yet. Finish it first.")
    return life.character()


@router.get("")
def page(v: Asked) -> Response:
    glances = [_glance(saved) for saved in games.latest(v, LIFE)]
    manual = lives.manual_for(v, lives.system_chosen(v))
    return v.page("play.html", manual=manual, lives=glances, more=len(glances) == games.LISTED)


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
        games.stored(v, LIFE, id).discard()
        return Done("/play", ["That life was discarded."])

    return v.act(change, lambda: page(v))
