"""The application inside a browser, where shell/worker.js stands in for the server.

Pages know nothing of it. They write addresses from the root, and this moves them under the site's.
"""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from jinja2 import ModuleLoader
from starlette.formparsers import MultiPartParser
from starlette.routing import Route
from starlette.types import Message

from lifepath.api.backup import refusing
from lifepath.api.campaign import Campaign
from lifepath.api.catalogue import systems
from lifepath.jobs.runner import Runner
from lifepath.web.app import create_app
from lifepath.web.guard import HEADERS
from lifepath.web.pages import backup
from lifepath.web.request import BROWSER
from lifepath.web.templating import HERE, TEMPLATES

# A user's own quotation marks are escaped, so these match only the page's attributes.
_ADDRESS = re.compile(
    rb'(\s(?:href|src|action|formaction|data-(?!value=)[\w-]+)="|\scontent="\d+; url=)/(?!/)'
)
_PDF_ENGINE = ("typst", "pypdf")
# What a visitor is likely to ask for first. Each lengthens the first start, and shortens the rest.
_WARMED = (
    ("GET", "/", b""),
    ("GET", "/roll?seed=1", b""),
    ("POST", "/roll/save", b"seed=1"),
    ("GET", "/", b""),
)
_FULL = "This browser's storage is full, so nothing was changed. Free some space, and try again."
_REFUSED = (
    "This browser refused to store that ({}), so nothing was changed. Download a backup, and "
    "check that this site may store data."
)


def _application(campaign: Campaign) -> Any:
    app = create_app(campaign, runner=Runner())
    app.router.routes[:0] = backup.site_router.routes
    return app


def entrances() -> list[str]:
    """The addresses that mean the same in any browser. Each needs a file on the host."""
    routes: list[Route] = _application(Campaign("unused")).routes
    paths = {
        route.path.replace("/rules/{name}", f"/rules/{system.name}")
        for route in routes
        for system in systems(chapters=True)
        if "GET" in (route.methods or ())
    }
    return sorted(path for path in paths if not re.search(r"[{.]|^/api/", path))


def first_page() -> bytes:
    """The home of an empty campaign, for the host to serve. The build fills in each @name@."""
    policy = HEADERS["content-security-policy"].replace("; frame-ancestors 'none'", "")
    page = Site("/tmp/empty.sqlite", "./").at_once("GET", "/", shell="@shell@/")
    script = '<script src="./@shell@/meanwhile.js" data-held="built" data-stamp="@version@/">'
    head = f'<head><meta http-equiv="content-security-policy" content="{policy}">{script}</script>'
    body = '<noscript><p class="alert">This Lifepath needs JavaScript.</p></noscript></body>'
    return page.replace(b"<head>", head.encode(), 1).replace(b"</body>", body.encode(), 1)


def under(base: str, page: bytes) -> bytes:
    return _ADDRESS.sub(lambda found: found[1] + base.encode(), page)


class Site:
    def __init__(self, campaign: str, base: str) -> None:
        TEMPLATES.loader = ModuleLoader(HERE / "templates")  # the build has compiled them
        MultiPartParser.spool_max_size = 0  # no limit, so that any backup can be restored
        self._base = base
        self._campaign = Campaign(Path(campaign))
        self._app = _application(self._campaign)

    def forget(self) -> None:
        """The campaign has been put back, or changed from outside."""
        self._app.state.server.submissions.clear()

    def warm(self) -> None:
        """Load what the first pages need, before there is a campaign. It leaves none behind."""
        for method, address, form in _WARMED:
            with suppress(Exception):  # a page that fails will say so when it is asked for
                self.at_once(method, address, form)
        self._campaign.path.unlink(missing_ok=True)
        self.forget()

    def at_once(self, method: str, address: str, form: bytes = b"", shell: str = "") -> bytes:
        """The page that a request ends at. Nothing in it waits, so it needs no event loop."""
        path, _, query = address.partition("#")[0].partition("?")
        headers = [("content-type", "application/x-www-form-urlencoded")]
        request = {"method": method, "path": path, "query": query, "headers": headers}
        try:
            self.answer(request | {"body": form, "ours": True, "shell": shell}).send(None)
        except StopIteration as end:
            if place := end.value["headers"].get("location"):
                return self.at_once("GET", place, shell=shell)
            return bytes(end.value["body"])
        raise RuntimeError(f"{address} waited for something.")

    async def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        refused = request.get("refused", "")
        why = _FULL if refused == "QuotaExceededError" else refused and _REFUSED.format(refused)
        path, sent = "/" + request["path"].removeprefix(self._base).strip("/"), []
        keeping = backup.Keeping(
            **{name: request[name] for name in backup.Keeping.__struct_fields__ if name in request}
        )
        if keeping.unreadable or request.get("trouble"):
            path, request["method"] = backup.TROUBLE, "GET"
        headers = [*request["headers"], ("host", "localhost"), ("cookie", f"{BROWSER}=this")]
        headers = [(name, value) for name, value in headers if name != "origin"]
        if request["method"] != "GET" and not request["ours"]:
            headers.append(("origin", "null"))  # the guard refuses another site's form
        scope = {
            "type": "http",
            "method": request["method"],
            "path": unquote(path),
            "query_string": request["query"].encode(),
            "headers": [(name.encode(), value.encode()) for name, value in headers],
            "keeping": keeping,
        }

        async def receive() -> Message:
            return {"type": "http.request", "body": bytes(request["body"])}

        async def send(message: Message) -> None:
            sent.append(message)

        try:
            with refusing(self._campaign, why):
                await self._app(scope, receive, send)
        except ModuleNotFoundError as error:
            if error.name not in _PDF_ENGINE:
                raise
            if keeping.no_pdf:
                paper = await self._as_text(request)
                return await self.answer(request | {"trouble": True, "paper": paper})
            return {"needs_pdf": True}
        return self._relocated(sent) | {"copied": keeping.copied}

    async def _as_text(self, request: dict[str, Any]) -> str:
        """A handout's plain text, if it has one, for the browser to print in place of its PDF."""
        query = f"{request['query']}&format=text"
        answer = await self.answer(request | {"query": query, "no_pdf": ""})
        is_file = "content-disposition" in answer.get("headers", ())
        return str(answer["body"], "utf-8") if is_file else ""

    def _relocated(self, sent: list[Message]) -> dict[str, Any]:
        headers = {name.decode(): value.decode() for name, value in sent[0]["headers"]}
        body = b"".join(each.get("body", b"") for each in sent[1:])
        shown = headers.get("content-type", "").startswith(("text/html", "image/svg"))
        if shown and "content-disposition" not in headers:
            body = under(self._base, body)
        if headers.get("location", "").startswith("/"):
            headers["location"] = self._base + headers["location"][1:]
        headers["content-length"] = str(len(body))
        return {"status": sent[0]["status"], "headers": headers, "body": body}
