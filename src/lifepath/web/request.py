"""One request: its form, its page, and what went wrong."""

import secrets
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec
from starlette.datastructures import ImmutableMultiDict
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from lifepath.api.campaign import Campaign, CampaignFileError, MissingError, StaleError
from lifepath.api.options import seed_or_new
from lifepath.api.saved import Download
from lifepath.errors import LifepathError
from lifepath.jobs.spans import Steps
from lifepath.tables.books import Pack
from lifepath.web.forms import AS_SENT, Form, blaming
from lifepath.web.jobs import BusyError, CancelledError
from lifepath.web.server_state import Done, ServerState, Submission, digest
from lifepath.web.templating import TEMPLATES
from lifepath.web.wording import plainly

R = TypeVar("R")

BROWSER = "lifepath-browser"  # a cookie that tells whose a job is
PLAYER = "lifepath-player"  # a cookie that holds a player's key
PLAYERS_SECTION = "player"
# The API's names for what the forms call otherwise.
_FIELDS = {"packs": "pack", "character": "who", "careers": "career"}


def status_of(error: LifepathError) -> int:
    kinds = {MissingError: 404, StaleError: 409, BusyError: 429}
    return next((status for kind, status in kinds.items() if isinstance(error, kind)), 422)


def as_json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def as_file(file: Download) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
    return Response(file.data, 200, {"content-disposition": disposition}, file.media_type)


class PageRequest(Form):
    def __init__(self, http: Request, values: ImmutableMultiDict[str, Any]) -> None:
        super().__init__(values)
        self.http = http
        self.server: ServerState = http.app.state.server
        self.campaign: Campaign = self.server.campaign
        self.live = "x-live" in http.headers  # the page's own script is asking
        self.keeping: Any = http.scope.get("keeping")  # only inside a browser: see browser.py
        self.error: LifepathError | None = None
        self.placed = False  # the error has been shown beside its field
        self.once = secrets.token_urlsafe(9)  # for the forms of the page that answers
        self.section = http.url.path.split("/")[1] or "home"
        self._browser = http.cookies.get(BROWSER) or self.once
        self._form = ""
        self.for_players = http.app.state.for_players or self.section == PLAYERS_SECTION
        # A player's forms, and what was said of them, are kept apart from everyone else's.
        self._whose = ("player", http.cookies.get(PLAYER)) if self.for_players else None

    def worked_out(self, key: str, work: Callable[..., Steps[R]], *args: Any) -> R:
        """A job's result. It replaces the last that this browser began in this section."""
        asker = "" if self.section == "api" else f"{self._browser} {self.section}"
        waiting = bool(self.text("wait"))
        return self.server.jobs.result(key, work, *args, asker=asker, waiting=waiting)

    def next_look(self) -> str:
        """Where a page that waits looks again. A browser would only scroll to the same address."""
        path = self.http.url.path if self.http.method == "GET" else f"/{self.section}"
        as_sent = {name: self.text(name) for name in AS_SENT if self.text(name)}
        return self.link(path, wait=self.once, **as_sent) + "#result"

    @property
    def cancelled(self) -> bool:
        return isinstance(self.error, CancelledError)

    def packs(self) -> list[Pack]:
        with blaming("pack"):
            return self.server.with_packs(self.texts("pack"))

    def usable_packs(self) -> list[Pack]:
        return self.server.packs if self.error and self.error.field == "pack" else self.packs()

    def seeded(self, path: str, anchor: str = "") -> Response:
        """Draw a seed, so that the address can be asked again."""
        return RedirectResponse(self.link(path, "go", seed=seed_or_new(None)) + anchor, 303)

    def page(self, template: str, **context: object) -> Response:
        if context.get("job") and self.http.method == "GET" and not self.text("wait"):
            # The browser's history must hold the address that waits, not the one that starts.
            return self._known(RedirectResponse(self.next_look(), 303))
        said = self.server.submissions.get(self._own(self.http.query_params.get("said", "")))
        html = TEMPLATES.get_template(template).render(
            context, request=self, said=said and said.done
        )
        # A browser logs any other status as an error, and this is only a form to correct.
        browser = self.live or "text/html" in self.http.headers.get("accept", "")
        status = status_of(self.error) if self.error and not browser else 200
        return self._known(HTMLResponse(html, status))

    def ready(self) -> Response:
        """A file leaves the page as it was, so one that was waited for needs a page of its own."""
        return self.page("waiting.html", job=None)

    def _known(self, response: Response) -> Response:
        if BROWSER not in self.http.cookies:
            response.set_cookie(BROWSER, self._browser, httponly=True)
        return response

    def _own(self, key: str) -> str:
        return digest(self._whose, key)

    def watched(self, news: object, page: Callable[[str], Response]) -> Response:
        """A page that keeps itself up to date by asking whether its stamp still holds."""
        stamp = digest(news)
        return Response(None, 204) if self.text("stamp") == stamp else page(stamp)

    def submission(self) -> str:
        """The same for each arrival of one form, as it was filled in."""
        once = self.http.query_params.get("once") or self.once
        sent = [
            (name, getattr(value, "filename", value)) for name, value in self.values.multi_items()
        ]
        return digest(once, self.http.url.path, sent)

    def act(
        self, change: Callable[[], Done], again: Callable[[], Response], field: str = ""
    ) -> Response:
        """Make a change once, and go on. If it is refused, show the form `again`."""
        submission = self.server.submissions.keep(self._own(self.submission()), Submission)
        try:
            with submission.lock:
                done = submission.done = submission.done or change()
        except LifepathError as error:
            self.error, error.field = error, error.field or field
            return self.http.app.state.home(self) if self.from_home else again()
        return self.go(done)

    @property
    def from_home(self) -> bool:
        """A form of the referee's screen, whose result or refusal is shown there."""
        return self.http.method == "POST" and self.text("back") == "/" and not self.for_players

    def go(self, done: Done) -> Response:
        """Go on to a page, which will say what was done."""
        key = self.submission()
        self.server.submissions.keep(self._own(key), Submission).done = done
        place, mark, anchor = ("/" if self.from_home else done.place).partition("#")
        if done.lines or done.happenings:
            place += f"{'&' if '?' in place else '?'}said={key}"
        return RedirectResponse(place + mark + anchor, 303)

    def undoable(self, place: str, *lines: str, happenings: Any = ()) -> Done:
        """Tell of the campaign's latest action, and offer to take it back."""
        last = next(iter(self.campaign.history(1)), None)
        if last is None:
            return Done(place, lines, happenings)
        return Done(place, lines if happenings else [last.text, *lines], happenings, last.id)

    # For the templates. Only the form that was sent shows what was typed.

    def enter(self, form: str) -> str:
        self._form = form
        return ""

    @property
    def sent(self) -> bool:
        return self._form == self.text("form")

    def typed(self, name: str, default: object = "") -> object:
        return self.raw(name) if self.sent and name in self.values else default

    def ticked(self, name: str, value: object) -> bool:
        return self.sent and str(value) in self.texts(name)

    def field_id(self, name: str) -> str:
        return f"{self._form or 'f'}-{name}"

    def fault(self, name: str, anywhere: bool = False) -> str:
        error = self.error
        if not error or self.placed or not (self.sent or anywhere):
            return ""
        if self.for_players and isinstance(error, CampaignFileError):  # it names the file
            error = LifepathError("The campaign cannot be used just now. Tell the referee.")
        self.placed = anywhere or _FIELDS.get(error.field, error.field) == name
        return plainly(error, self.section) if self.placed else ""
