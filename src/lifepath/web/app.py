"""The application: its pages, behind the guard."""

import mimetypes
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse, Response
from starlette.staticfiles import StaticFiles

from lifepath.api.campaign import Campaign, MissingError
from lifepath.api.packs import Pack
from lifepath.errors import LifepathError
from lifepath.web import json_routes
from lifepath.web.guard import Guard
from lifepath.web.jobs import UnfinishedError
from lifepath.web.pages import files, odds, play, roll, roster, rules
from lifepath.web.pages.law import cases as docket
from lifepath.web.pages.law import hearing
from lifepath.web.pages.law import setup as law
from lifepath.web.request import PageRequest, as_json, status_of
from lifepath.web.site import Site
from lifepath.web.templating import HERE
from lifepath.web.wording import plainly


def _failed(request: Request, error: Exception) -> Response:
    path, status = request.url.path, getattr(error, "status_code", 404)
    api = path.startswith("/api/")
    if status == 405 and request.method == "GET" and not api:  # a sent form's address, reopened
        return RedirectResponse("/" + path.strip("/").rpartition("/")[0], 303)
    if isinstance(error, LifepathError):
        status = status_of(error)
    elif isinstance(error, HTTPException) and status != 404:
        error = LifepathError(f"That request cannot be used. {error.detail}")
    else:
        error = MissingError("There is no such page.")
    if api:
        return as_json({"error": plainly(error), "field": error.field}, status)
    visit = PageRequest(request, request.query_params)
    visit.error = error
    response = visit.page("error.html", status=status)
    response.status_code = status
    return response


def _unfinished(request: Request, error: Exception) -> Response:
    assert isinstance(error, UnfinishedError)
    if request.url.path.startswith("/api/"):
        return as_json(error.job.status(), 202)
    return PageRequest(request, request.query_params).page("waiting.html", job=error.job)


def create_app(campaign: Campaign, packs: Sequence[Pack] = (), token: str = "") -> FastAPI:
    """With a `token`, it answers under any name, but only to those who have it."""
    site = Site(campaign, packs)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        site.close()

    app = FastAPI(openapi_url=None, lifespan=lifespan, redirect_slashes=False)
    app.state.site = site
    for page in (play, roll, law, docket, hearing, odds, roster, rules, files, json_routes):
        app.include_router(page.router)
    mimetypes.add_type("text/javascript", ".js")  # the Windows registry may say otherwise
    app.mount("/static", StaticFiles(directory=HERE / "static"))
    for kind in (LifepathError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _failed)
    app.add_exception_handler(UnfinishedError, _unfinished)
    app.add_middleware(Guard, token=token)
    return app
