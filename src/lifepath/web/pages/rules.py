"""Rules: each system's tables, switches, questions and rulings."""

from starlette.responses import Response

from lifepath.api.catalogue import systems
from lifepath.api.rules import Page
from lifepath.api.text import find, fold
from lifepath.web import life_form
from lifepath.web.request import PageRequest
from lifepath.web.routing import Router

router = Router("/rules")


def _mentions(words: str, *texts: str) -> bool:
    return any(fold(words) in fold(text) for text in texts)


def _behind(pages: list[Page], group: str, table: str) -> list[Page]:
    """The pages that an event most likely used: its table in its career, or either alone."""
    own = [page for page in pages if group and page.group == group]
    named = [page for page in pages if table and _mentions(table, page.title, *page.header)]
    general = [page for page in named if not page.group]
    return [page for page in named if page in own] or general or own or named


@router.get("")
@router.get("/{name}")
def page(request: PageRequest, name: str = "classic") -> Response:
    known = {each.name: each for each in systems(chapters=True)}
    system = find(name, known, "system", "system")
    manual = life_form.manual_for(request, system.name)
    group, table, words = request.text("group"), request.text("table"), request.text("q")
    pages, rulings = [each for each in manual.pages if not each.group], manual.rulings
    if words:
        pages = [
            each
            for each in manual.pages
            if _mentions(words, each.title, each.note, *each.header, *map(" ".join, each.rows))
        ]
        rulings = [each for each in rulings if _mentions(words, each.unclear, each.reading)]
    elif group or table:
        # A system may borrow the careers and tables of another.
        books = [
            life_form.manual_for(request, b.name) for b in reversed(system.books) if b.name in known
        ]
        found = (_behind(each.pages, group, table) for each in books)
        pages, rulings = next(filter(None, found), pages), []
    return request.page(
        "rules.html",
        manual=manual,
        groups=list(dict.fromkeys(each.group for each in manual.pages if each.group)),
        pages=pages,
        rulings=rulings,
        whole=not (words or group or table),
    )
