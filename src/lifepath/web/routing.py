"""From an address to the plain function that answers it."""

from collections.abc import Callable

from starlette.concurrency import run_in_threadpool
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lifepath.web.guard import LARGEST_REQUEST
from lifepath.web.request import PageRequest

View = Callable[..., Response]  # given a PageRequest, and the named parts of its path

MultiPartParser.spool_max_size = LARGEST_REQUEST  # spooling an upload to disk needs a thread


class Router:
    def __init__(self, prefix: str = "") -> None:
        self.prefix = prefix
        self.routes: list[Route] = []

    def _route(self, method: str, path: str) -> Callable[[View], View]:
        def add(view: View) -> View:
            async def endpoint(http: Request) -> Response:
                async with http.form(max_files=2, max_fields=2000) as form:
                    request = PageRequest(http, form if method == "POST" else http.query_params)
                    if request.server.runner.inline:
                        return view(request, **http.path_params)
                    return await run_in_threadpool(view, request, **http.path_params)

            self.routes.append(Route(self.prefix + path, endpoint, methods=[method]))
            return view

        return add

    def get(self, path: str) -> Callable[[View], View]:
        return self._route("GET", path)

    def post(self, path: str) -> Callable[[View], View]:
        return self._route("POST", path)
