"""Paper from the site: a PDF made in steps, or a page for the browser's own printing."""

from collections.abc import Sequence

from starlette.responses import Response

from lifepath.api.saved import Download
from lifepath.errors import LifepathError
from lifepath.jobs.runner import Runner
from lifepath.jobs.spans import Steps
from lifepath.rendering.sheets.formats import POLICE_PAPERS, format_named
from lifepath.web import long_work
from lifepath.web.jobs import UnfinishedError
from lifepath.web.long_work import Order
from lifepath.web.request import PageRequest, as_file
from lifepath.web.server_state import digest

BY_BROWSER = "print"
MOST_IN_A_PDF = 200  # all of it is held in memory
MOST_ON_A_PAGE = 24
_REMEMBERED = 10  # documents, whose layout Typst keeps


def answer(request: PageRequest, sheets: Sequence[bytes], order: Order) -> Response:
    if order.form == BY_BROWSER or request.keeping.no_pdf:
        return _page(request, sheets, order)
    if len(sheets) > MOST_IN_A_PDF:
        raise LifepathError(
            f"In a browser, a PDF holds up to {MOST_IN_A_PDF} characters. Take fewer at a time, "
            "or choose another format."
        )
    # Until the engine is here this import fails, and the worker fetches it. A job would hide that.
    from lifepath.rendering.sheets.pdf import run_size

    if len(sheets) <= run_size(order.look.get("cards", False)):
        file = None if request.text("wait") else long_work.download(sheets, order)
    else:
        try:
            key = digest(sheets, request.pairs())
            file = request.worked_out(key, _long_pdf, sheets, order)
        except UnfinishedError as unfinished:
            return request.page("waiting.html", job=unfinished.job, making=True)
    if file is None or request.text("wait"):
        return request.ready()
    return as_file(file)


def _long_pdf(_: Runner, sheets: Sequence[bytes], order: Order) -> Steps[Download]:
    """A run of pages at each step, since a browser ends a worker that is busy for long."""
    from lifepath.rendering.sheets.pdf import Binder, run_size

    binder, size = Binder(), run_size(order.look.get("cards", False))
    yield 0, len(sheets)
    for start in range(0, len(sheets), size):
        run = long_work.download(sheets[start : start + size], order)
        binder.add(run.data)
        _forget_layouts()
        if not start:
            first = run
        yield min(start + size, len(sheets)), len(sheets)
    return Download(first.name, first.media_type, binder.bound())


def _forget_layouts() -> None:
    """Each run that Typst remembers holds 40 MB. Only newer documents push them out."""
    import typst

    no_fonts = typst.Fonts(False, False, [])
    for _ in range(_REMEMBERED + 1):
        typst.Compiler(b" ", font_paths=no_fonts).compile(format="svg")


def _page(request: PageRequest, sheets: Sequence[bytes], order: Order) -> Response:
    paper = POLICE_PAPERS.get(order.form.removesuffix("-pdf"))
    form, offset = (paper or format_named("pdf")).under(order.look), request.number("from") or 0
    offset = offset if offset < len(sheets) else 0
    people = list(form.shown(order.characters(sheets[offset:][:MOST_ON_A_PAGE]), order.look))
    return request.page(
        "browser/printing.html",
        people=people,
        cards=order.look.get("cards", False),
        offset=offset,
        step=MOST_ON_A_PAGE,
        total=len(sheets),
        papers=list(map(form.render, people)) if paper else [],
    )
