"""Who may ask, and the headers on every answer."""

import secrets
from urllib.parse import quote

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lifepath.api.files import MEGABYTE

LARGEST_REQUEST = 64 * MEGABYTE
LOCAL_NAMES = ("127.0.0.1", "localhost", "[::1]")

HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}
_RAW = [(name.encode(), value.encode()) for name, value in HEADERS.items()]


def _from_elsewhere(headers: Headers, reading: bool) -> bool:
    """Another site may link to a page, and do nothing else."""
    if headers.get("origin") not in (None, f"http://{headers.get('host')}"):
        return True
    if headers.get("sec-fetch-site", "none") in ("none", "same-origin"):
        return False
    return not (reading and headers.get("sec-fetch-dest") == "document")


class Guard:
    """Without a token, only this machine's own names are answered. With one, only its holders."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self.app = app
        self.token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                keep = b"no-cache" if scope["path"].startswith("/static/") else b"no-store"
                message["headers"] = [*message["headers"], *_RAW, (b"cache-control", keep)]
            await send(message)

        await (self._refusal(Request(scope)) or self.app)(scope, receive, with_headers)

    def _refusal(self, request: Request) -> Response | None:
        headers, reading = request.headers, request.method in ("GET", "HEAD")
        host = headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        if not port.isdecimal():
            name, port = host, ""
        if not self.token and name not in LOCAL_NAMES:
            return PlainTextResponse("Lifepath answers only at 127.0.0.1 or localhost.", 400)
        if _from_elsewhere(headers, reading):
            return PlainTextResponse("Another site cannot use Lifepath.", 403)
        if self.token and (answer := self._admit(request, f"lifepath{port[:5]}", reading)):
            return answer
        length = headers.get("content-length", "0")
        if "transfer-encoding" in headers or not length.isdecimal():
            return PlainTextResponse("A request must state its length.", 411)
        if len(length) > 12 or int(length) > LARGEST_REQUEST:
            return PlainTextResponse("That is far too large. Go back, and choose less.", 413)
        return None

    def _admit(self, request: Request, cookie: str, reading: bool) -> Response | None:
        """The link's token moves into a cookie, and out of the address bar."""
        if reading and self._is_token(request.query_params.get("token", "")):
            path = "/" + quote(request.scope["path"]).lstrip("/")
            query = request.url.remove_query_params("token").query
            response = RedirectResponse(path + f"?{query}" * bool(query), 303)
            response.set_cookie(cookie, self.token, httponly=True, samesite="lax")
            return response
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if self._is_token(bearer) or self._is_token(request.cookies.get(cookie, "")):
            return None
        return PlainTextResponse("Ask the referee for the whole link, with its token.", 403)

    def _is_token(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(errors="replace"), self.token.encode())
