"""The application: its pages, behind the guard."""

import zlib
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from types import ModuleType

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route
from starlette.types import Lifespan

from lifepath.api.campaign import Campaign, MissingError
from lifepath.api.table import Invitations
from lifepath.errors import LifepathError
from lifepath.jobs.runner import Runner
from lifepath.tables.books import Pack
from lifepath.web import json_routes
from lifepath.web.guard import Guard
from lifepath.web.jobs import UnfinishedError
from lifepath.web.long_work import background_runner
from lifepath.web.pages import (
    backup,
    begin,
    contacts,
    files,
    home,
    journal,
    missions,
    npc,
    odds,
    party_sheet,
    play,
    player,
    player_journal,
    roll,
    roster,
    rules,
    search,
    table,
)
from lifepath.web.pages.law import cases, hearing, jump, setup, subsector
from lifepath.web.request import PageRequest, as_json, status_of
from lifepath.web.server_state import ServerState
from lifepath.web.templating import HERE
from lifepath.web.wording import plainly

# All that the players' link can reach. Any other page is closed to it. A page here has its routes
# under /player, takes its characters from `server.table.seen`, and is named in PLAYERS_NAV.
PLAYERS_PAGES = (player, player_journal, rules)

_STATIC = {path.name: path for path in (HERE / "static").iterdir()}
_MEDIA = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


async def _static(http: Request) -> Response:
    """Starlette's own StaticFiles needs threads."""
    if not (path := _STATIC.get(http.path_params["name"])):
        raise HTTPException(404)
    data = path.read_bytes()
    tag = {"etag": f'"{zlib.crc32(data):x}"'}
    if http.headers.get("if-none-match") == tag["etag"]:
        return Response(None, 304, tag)
    return Response(data, 200, tag, _MEDIA.get(path.suffix))


async def _failed(http: Request, error: Exception) -> Response:
    path, status = http.url.path, getattr(error, "status_code", 404)
    api = path.startswith("/api/")
    if status == 405 and http.method == "GET" and not api:  # a sent form's address, reopened
        return RedirectResponse("/" + path.strip("/").rpartition("/")[0], 303)
    if isinstance(error, LifepathError):
        status = status_of(error)
    elif isinstance(error, HTTPException) and status != 404:
        error = LifepathError(f"That request cannot be used. {error.detail}")
    else:
        error = MissingError("There is no such page.")
    if api:
        return as_json({"error": plainly(error), "field": error.field}, status)
    request = PageRequest(http, http.query_params)
    request.error = error
    response = request.page("error.html", status=status)
    response.status_code = status
    return response


async def _unfinished(http: Request, error: Exception) -> Response:
    assert isinstance(error, UnfinishedError)
    if http.url.path.startswith("/api/"):
        return as_json(error.job.status(), 202)
    return PageRequest(http, http.query_params).page("waiting.html", job=error.job)


async def _players_home(_: Request) -> Response:
    return RedirectResponse(player.router.prefix, 303)


def _routes(pages: Sequence[ModuleType]) -> list[Route]:
    return [route for page in pages for route in page.router.routes]


def _application(
    server: ServerState,
    routes: list[Route],
    for_players: bool,
    lifespan: Lifespan[Starlette] | None = None,
) -> Starlette:
    app = Starlette(
        routes=[*routes, Route("/static/{name}", _static)],
        exception_handlers={
            LifepathError: _failed,
            HTTPException: _failed,
            UnfinishedError: _unfinished,
        },
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False
    app.state.server, app.state.for_players = server, for_players
    app.state.home = home.shown
    return app


def create_app(
    campaign: Campaign,
    packs: Sequence[Pack] = (),
    invitations: Invitations | None = None,
    runner: Runner | None = None,
) -> Starlette:
    """With `invitations`, it answers under any name, but only to those who have one.

    Long work goes to worker processes. With the inline `Runner()`, it uses no thread or process.
    """
    server = ServerState(campaign, packs, runner or background_runner())
    server.invitations = invitations

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        server.runner.close()

    pages = (
        home,
        begin,
        search,
        play,
        roll,
        npc,
        missions,
        setup,
        subsector,
        jump,
        cases,
        hearing,
        odds,
        roster,
        party_sheet,
        journal,
        contacts,
        files,
        backup,
        table,
        json_routes,
    )
    players = _application(server, [*_routes(PLAYERS_PAGES), Route("/", _players_home)], True)
    app = _application(server, _routes([*pages, *PLAYERS_PAGES]), False, lifespan)
    app.add_middleware(Guard, players=players, server=server)
    return app
