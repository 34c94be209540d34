"""Law: an outing or a trial, choice by choice. The campaign learns of it once it is recorded."""

from collections import Counter
from contextlib import suppress

import msgspec
from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from lifepath.api import law
from lifepath.api.campaign import SavedGame
from lifepath.api.options import seed_or_new
from lifepath.api.packs import Pack
from lifepath.api.prompts import open_question, open_throw, story
from lifepath.engine.game import PERSON
from lifepath.engine.saved import Input
from lifepath.errors import LifepathError
from lifepath.web import games
from lifepath.web.pages import law as setup
from lifepath.web.site import Done
from lifepath.web.visit import Asked, Visit

KIND = "hearing"
FORMAT = 1

router = APIRouter(prefix="/law")


class Hearing(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    spec: law.Spec
    seen: law.Standing
    who: list[int]
    seed: int
    packs: list[Pack]
    own_dice: bool
    inputs: list[Input] = []
    undos: int = 0
    recorded: bool = False

    def play(self) -> law.LawGame:
        return law.LawGame(
            self.spec, self.seed, self.inputs, self.packs, own_dice=self.own_dice, undos=self.undos
        )

    def as_answered(self) -> law.Spec:
        """The spec with the answers given so far, for odds that follow them."""
        asked = Counter(each.name for each in self.inputs)
        given = {
            each.name: each.value
            for each in self.inputs
            if each.by == PERSON and isinstance(each.value, str) and asked[each.name] == 1
        }
        alone = len(self.spec.party) == 1
        return msgspec.structs.replace(self.spec, answers=given) if alone else self.spec


def _read(saved: SavedGame) -> Hearing:
    with suppress(msgspec.DecodeError):
        if (hearing := msgspec.json.decode(saved.data, type=Hearing)).format <= FORMAT:
            return hearing
    raise LifepathError("This was begun in a newer Lifepath, or is damaged.")


def under_way(v: Visit) -> list[tuple[str, Hearing]]:
    found = []
    for saved in v.campaign.games.list(KIND, games.MOST_LISTED):
        with suppress(LifepathError):
            found.append((saved.id, _read(saved)))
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
    hearing = _read(saved)
    playing, odds = hearing.play(), None
    game, result = playing.game, playing.result()
    with suppress(LifepathError):
        odds = setup.chances(v, hearing.as_answered(), hearing.packs)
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
        odds=odds,
        patrol=patrol,
        **setup.law_words(hearing.packs),
    )


@router.post("/{id}")
def move(v: Asked, id: str) -> Response:
    saved = games.stored(v, KIND, id)
    hearing = _read(saved)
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
        hearing = _read(saved)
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


@router.post("/{id}/discard")
def discard(v: Asked, id: str) -> Response:
    def change() -> Done:
        v.campaign.games.delete(games.stored(v, KIND, id).id)
        return Done("/law", ["That was discarded. The campaign is as it was."])

    return v.act(change, lambda: setup.page(v))
