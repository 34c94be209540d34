"""Backing up and restoring, and the pages that only the site has."""

import time
from importlib import import_module
from pathlib import Path

import msgspec
from starlette.responses import Response

from lifepath.api import backup as api
from lifepath.api.campaign.keeping import Restoration
from lifepath.errors import LifepathError, MissingError, StaleError
from lifepath.web import life_form
from lifepath.web.guard import LARGEST_BACKUP
from lifepath.web.request import PageRequest, as_file
from lifepath.web.routing import Router, notice_restore
from lifepath.web.server_state import Done

TROUBLE = "/trouble"
MANY_CHANGES = 50
A_DAY = 24 * 3600

router = Router("/backup")
site_router = Router()


class Keeping(msgspec.Struct):
    """What the shell knows, for one request. Times are in seconds since 1970."""

    shell: str = ""  # the folder of its files
    revision: str = ""  # empty until something is stored
    changes: int = 0  # since the last backup
    since: float = 0  # the first of those
    backup: float = 0
    unreadable: str = ""  # the browser's name for why its store cannot be read
    no_pdf: str = ""  # why the PDF engine did not arrive
    paper: str = ""  # the text of the handout that was to be a PDF
    method: str = "GET"  # as it was asked, even if the answer is the page of trouble
    copied: bool = False  # set here: the user has this very campaign in a file

    def due(self, section: str) -> bool:
        """Whether to remind the user of a backup."""
        pressing = self.changes >= MANY_CHANGES or time.time() - self.since > A_DAY
        return self.changes > 0 and section != "backup" and (pressing or section == "roster")


class Offered(msgspec.Struct):
    """The one backup that has been checked, and waits for a yes."""

    key: str
    restored: int  # a restore since the check puts it out of date
    name: str
    data: bytes
    uploaded: bool
    preview: Restoration


def _offered(request: PageRequest) -> Offered | None:
    state = request.http.app.state
    offered: Offered | None = getattr(state, "offered", None)
    if offered and offered.restored != notice_restore(request):
        offered = state.offered = None
    return offered if offered and offered.key == request.text("offer") else None


def _kept(request: PageRequest) -> Path:
    for path in request.campaign.keeping.replaced():
        if path.name == request.text("kept"):
            return path
    raise MissingError("No replaced campaign is kept under that name.")


@router.get("")
def page(request: PageRequest) -> Response:
    kept = request.campaign.keeping.replaced()
    return request.page("browser/backup.html", offered=_offered(request), kept=kept)


@router.get("/download")
def download(request: PageRequest) -> Response:
    if request.text("kept"):
        return as_file(api.download_kept(_kept(request)))
    return as_file(api.download(request.campaign))


@router.post("/check")
def check(request: PageRequest) -> Response:
    """It changes nothing, so it is done afresh however often it is sent."""
    try:
        if request.text("kept"):
            kept = api.download_kept(_kept(request))
            name, data = kept.name, kept.data
        elif file := request.upload("file", LARGEST_BACKUP):
            name, data = file
        else:
            raise LifepathError("Choose a campaign file.", "file")
        preview = request.campaign.keeping.restore_bytes(name, data, preview=True)
    except LifepathError as error:
        request.error, error.field = error, "file"
        return page(request)
    offered = Offered(
        request.once, notice_restore(request), name, data, not request.text("kept"), preview
    )
    request.http.app.state.offered = offered
    return request.go(Done(f"/backup?offer={offered.key}"))


@router.post("/restore")
def restore(request: PageRequest) -> Response:
    def change() -> Done:
        if not (offered := _offered(request)):
            raise StaleError("That backup is no longer waiting. Choose it again.")
        done = request.campaign.keeping.restore_bytes(offered.name, offered.data)
        notice_restore(request)
        if request.keeping:
            request.keeping.copied = offered.uploaded
        lines = [f"The campaign is now that of {offered.name}."]
        if done.kept:
            lines.append(f"The one that it replaced is kept below, as {Path(done.kept).name}.")
        return Done("/backup", lines)

    return request.act(change, lambda: page(request))


@site_router.post("/backup/saved")
def saved(request: PageRequest) -> Response:
    """A page cannot tell whether a download was saved or cancelled, so the user says."""

    def change() -> Done:
        if request.text("revision") != request.keeping.revision:
            raise StaleError("The campaign has changed since that backup. Download another.")
        request.keeping.copied = True
        return Done("/backup", ["The campaign is backed up."])

    return request.act(change, lambda: page(request))


@site_router.post("/backup/pdf")
def fetch_pdf_engine(request: PageRequest) -> Response:
    import_module("typst")
    return request.go(Done("/backup", ["PDFs now work offline."]))


@site_router.get(TROUBLE)
def trouble(request: PageRequest) -> Response:
    keeping = request.keeping
    if keeping.unreadable:
        raise LifepathError(
            f"This browser will not open its storage ({keeping.unreadable}), so nothing was "
            "changed. Check that this site may store data, or restart the browser."
        )
    papers = [keeping.paper] if keeping.paper else []
    return request.page("browser/printing.html", people=[], papers=papers)


@site_router.post("/{section}/stop")
def stop(request: PageRequest, section: str) -> Response:
    """Cancel the making of a file."""
    return life_form.cancel(request, f"/{section}")


@site_router.post("/table/share")
@site_router.get("/table")
@site_router.get("/player")
def table(request: PageRequest) -> Response:
    request.for_players = False
    return request.page("browser/table.html")
