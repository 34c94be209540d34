"""Law: an outing or a trial, choice by choice. The campaign learns of it once it is recorded."""

import msgspec
from msgspec.structs import replace
from starlette.responses import RedirectResponse, Response

from lifepath.api import law
from lifepath.api.campaign import PASSED, RENEWED
from lifepath.api.games import CASE, StoredGame
from lifepath.api.saved import Download
from lifepath.engine.data.character import Character
from lifepath.errors import LifepathError
from lifepath.games.case import CaseInPlay
from lifepath.games.saved import Filing
from lifepath.justice.answers import unasked_line
from lifepath.web import games, life_form
from lifepath.web.pages.law import setup
from lifepath.web.request import PageRequest, as_file
from lifepath.web.routing import Router
from lifepath.web.server_state import Done, digest

router = Router("/law")


def under_way(request: PageRequest, among: int = games.MOST_LISTED) -> list[tuple[str, law.Spec]]:
    """Of the latest games, those still in play, and those whose recording was undone."""
    return [
        (id, case.sheet.record.spec)
        for id, case in games.cases(request, among)
        if not (case.filing and case.filing.done and request.campaign.is_recorded(case.sheet))
    ]


def _afterwards(request: PageRequest, otherwise: str) -> str:
    """A referee who has a party goes back to the screen."""
    return "/" if request.campaign.players() else otherwise


def _officers(request: PageRequest, playing: CaseInPlay) -> list[Character]:
    """Each takes a search, so they are rolled once for the page, its downloads and the roster."""
    result, packs = playing.result(), playing.packs
    key = digest("patrol", result, [pack.digest for pack in packs])
    return list(request.server.advice.keep(key, lambda: law.patrol(result, packs)))


def _at_stake(request: PageRequest, playing: CaseInPlay) -> list[str]:
    """What a trial would hold for those whom the police are about to arrest."""
    spec, met, question = playing.spec, playing.result().encounter, playing.question
    if not (met and question and question.name == "resist"):
        return []
    trials = {
        place: replace(spec, kind="trial", brief=replace(spec.brief, crime=met.charges[place]))
        for place in met.arrested
    }
    try:
        return setup.at_stake(request, trials, playing.tables)
    except LifepathError:  # the world's courts are not known yet
        return []


@router.post("/begin")
def begin(request: PageRequest) -> Response:
    def change() -> Done:
        spec, seen = setup.spec_of(request)
        playing = law.LawGame(
            spec, request.number("seed"), packs=request.packs(), own_dice=request.flag("own_dice")
        )
        playing.filing = Filing(who=[*request.members("who")], seen=seen)
        saved = StoredGame.begin(request.campaign.games, playing, request.submission())
        return Done(f"/law/{saved.id}#now")

    return request.act(change, lambda: setup.page(request))


@router.get("/{id}")
def show(request: PageRequest, id: str) -> Response:
    saved = games.stored(request, CASE, id)
    playing = request.campaign.courts.take_up(saved.case())
    result, question = playing.result(), playing.question
    place = min(request.number("case", 1, 1000) or len(result.cases), len(result.cases)) - 1
    case = result.cases[place] if result.cases else None
    odds = None
    if not playing.halted and (case or not result.finished):
        odds = playing.odds(place if case else None)
    fighting = question is not None and question.name == "fight"
    return request.page(
        "hearing.html",
        saved=saved,
        playing=playing,
        result=result,
        decided=case is not None and case.verdict not in ("", "detained"),
        unasked=[unasked_line(each) for each in result.unasked],
        on_record=request.campaign.is_recorded(result),
        odds=odds,
        at_stake=_at_stake(request, playing),
        patrol=_officers(request, playing) if fighting or request.flag("patrol") else [],
        **setup.law_words(playing.tables),
    )


@router.post("/{id}")
def move(request: PageRequest, id: str) -> Response:
    saved = games.stored(request, CASE, id)
    playing = request.campaign.courts.take_up(saved.case())
    try:
        if playing.filing and playing.filing.done:
            raise LifepathError("This has been recorded, and cannot be played again.")
        games.make_move(request, saved, playing)
    except LifepathError as error:
        request.error = error
    if request.live or request.error:
        return show(request, id)
    return RedirectResponse(f"/law/{saved.id}#now", 303)


@router.post("/{id}/record")
def record(request: PageRequest, id: str) -> Response:
    def change() -> Done:
        saved = games.stored(request, CASE, id)
        if request.campaign.clock.is_overtaken(saved):
            fresh = request.campaign.clock.renew_week(saved)
            return Done(f"/law/{fresh.id}", [RENEWED]) if fresh else Done("/law/docket", [PASSED])
        playing = saved.case()
        if (filing := playing.filing) is None:
            raise LifepathError(
                "This was begun without the campaign, and cannot be recorded in it."
            )
        if not filing.done:
            games.check_turn(request, saved)
        result = playing.result()
        report = request.campaign.record(result, filing.who, seen=filing.seen, packs=playing.tables)
        filing.done = True
        saved.save(playing)
        if not report.fresh:
            return Done(_afterwards(request, "/law/docket"), report.lines)
        return request.undoable(_afterwards(request, "/law/docket"), happenings=report.happenings)

    return request.act(change, lambda: show(request, id))


@router.get("/{id}/verdict")
def download_verdict(request: PageRequest, id: str) -> Response:
    playing = games.stored(request, CASE, id).case()
    data = law.verdict(playing.result(), playing.tables, paper=request.text("paper") or "a4")
    return as_file(Download("verdict.pdf", "application/pdf", data))


def _patrol(request: PageRequest, id: str) -> list[Character]:
    playing = games.stored(request, CASE, id).case()
    if not (officers := _officers(request, playing)):
        raise LifepathError("No police have stopped the party.")
    return officers


@router.get("/{id}/patrol")
def download_patrol(request: PageRequest, id: str) -> Response:
    return life_form.download(
        request, list(map(msgspec.json.encode, _patrol(request, id))), "Patrol"
    )


@router.post("/{id}/patrol")
def save_patrol(request: PageRequest, id: str) -> Response:
    def change() -> Done:
        new = [each for each in _patrol(request, id) if not request.campaign.find(each)]
        if not new:
            return Done(f"/law/{id}?patrol=1", ["They are on the roster already."])
        request.campaign.add(new)
        return request.undoable(f"/law/{id}?patrol=1")

    return request.act(change, lambda: show(request, id))


@router.post("/{id}/discard")
def discard(request: PageRequest, id: str) -> Response:
    def change() -> Done:
        games.stored(request, CASE, id).discard()
        return Done(
            _afterwards(request, "/law"), ["That was discarded. The campaign is as it was."]
        )

    return request.act(change, lambda: setup.page(request))
