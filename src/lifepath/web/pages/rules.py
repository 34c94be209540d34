"""Rules: each system's tables, switches, questions and rulings."""

from msgspec.structs import replace
from starlette.responses import Response

from lifepath.api.catalogue import systems
from lifepath.api.rules import Manual, native_pages
from lifepath.errors import LifepathError
from lifepath.rule_systems import DEFAULT_SYSTEM
from lifepath.text.naming import find, fold
from lifepath.web import life_form
from lifepath.web.request import PageRequest
from lifepath.web.routing import Router

router = Router("/rules")


def _mentions(words: str, *texts: str) -> bool:
    return any(fold(words) in fold(text) for text in texts)


def _referees_manual(request: PageRequest, system: str) -> Manual:
    manual = life_form.manual_for(request, system)
    if born := request.text("born"):
        return replace(manual, pages=native_pages(system, born, request.usable_packs()))
    return manual


def _players_manual(request: PageRequest, system: str) -> Manual:
    """Players read the house rules that they play under, and can name no others."""
    server, rules = request.server, request.server.table.rules()
    try:
        packs = server.with_packs(rules.packs) if system in (rules.systems or ()) else []
        return server.manual(system, packs)
    except LifepathError:  # it names the referee's files
        raise LifepathError("The table's house rules cannot be read. Tell the referee.") from None


@router.get("")
@router.get("/{name}")
def page(request: PageRequest, name: str = DEFAULT_SYSTEM) -> Response:
    known = {each.name: each for each in systems(chapters=True)}
    system = find(name, known, "system", "system")
    manual = (_players_manual if request.for_players else _referees_manual)(request, system.name)
    group, table, words = request.text("group"), request.text("table"), request.text("q")
    title = request.text("title")
    pages, rulings = [each for each in manual.pages if not each.group], manual.rulings
    if words:
        pages = [
            each
            for each in manual.pages
            if _mentions(words, each.title, each.note, *each.header, *map(" ".join, each.rows))
        ]
        rulings = [each for each in rulings if _mentions(words, each.unclear, each.reading)]
    elif table:
        pages, rulings = [each for each in manual.pages if table in each.tables][:1], []
    elif title:
        pages, rulings = [each for each in manual.pages if each.title == title], []
    elif group:
        pages, rulings = [each for each in manual.pages if each.group == group], []
    return request.page(
        "rules.html",
        manual=manual,
        kept=[] if request.for_players else request.pairs("q", "group", "table", "title"),
        groups=list(dict.fromkeys(each.group for each in manual.pages if each.group)),
        pages=pages,
        rulings=rulings,
        skills=[]
        if (group or table or title) and not words
        else [s for s in manual.skills.items() if _mentions(words, *s)],
        thrown="" if words else table,
        whole=not (words or group or table or title),
    )
