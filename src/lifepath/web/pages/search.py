"""The one search: pages, people, missions, worlds, roles, rules and tables."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlencode

from starlette.responses import Response

from lifepath.api.catalogue import systems
from lifepath.api.npc import known_roles
from lifepath.api.search import Query, RuleEntry, alike_together, find_rules
from lifepath.errors import LifepathError
from lifepath.text.english import capital
from lifepath.text.naming import fold
from lifepath.web.navigation import PLACES
from lifepath.web.request import PageRequest
from lifepath.web.routing import Router

SHOWN, MOST_SHOWN = 6, 200  # of each kind, at first and when asked for more
LONGEST = 200

router = Router("/search")


class Hit(NamedTuple):
    """Something that can be found. `more` is searched, but not shown."""

    name: str
    address: str
    about: str
    more: str = ""


class Found(NamedTuple):
    """The best few of one kind. The lower its `distance`, the better the first of them fits."""

    kind: str
    hits: list[Hit]
    total: int
    distance: int


def _found(query: Query, kind: str, hits: Iterable[Hit], total: int = 0) -> Found:
    best = query.ranked(hits)
    return Found(kind, best, total or len(best), query.distance(best[0]) if best else 0)


def _address(path: str, anchor: str = "", **query: object) -> str:
    return path + (f"?{urlencode(query)}" if query else "") + (f"#{anchor}" if anchor else "")


def _pages() -> Iterator[Hit]:
    return (Hit(page.name, page.path, page.about) for place in PLACES for page in place.pages)


def _people(request: PageRequest, query: Query) -> Found:
    """The roster does its own matching. One who has exactly this name is never left out."""
    text = request.text("q")
    listing = request.campaign.roster(text, order="newest", limit=MOST_SHOWN)
    members = listing.members
    if listing.total > len(members):
        with suppress(LifepathError):
            members = [request.campaign.member(text), *members]
    hits = (
        Hit(m.name, f"/roster/{m.id}", "; ".join(filter(None, [m.calling, m.status, m.skills])))
        for m in members
    )
    return _found(query, "People", hits, listing.total)


def _missions(request: PageRequest) -> Iterator[Hit]:
    for each in reversed(request.campaign.missions(closed=True)):
        about = f"{capital(each.kind)} on {each.destination.called} for {each.patron}, {each.state}"
        yield Hit(each.title, f"/missions/{each.number}", about)


def _worlds(request: PageRequest) -> Iterator[Hit]:
    """Those of every sector, and any others that remember the party or that it is on."""
    seen: set[str] = set()
    names = request.server.sectors()
    for name in names:
        sector = request.server.sector(name)
        assert sector is not None
        where = f" of {sector.name or sector.source}" if len(names) > 1 else ""
        for world in sector.worlds:
            if world.label not in seen:
                asked = f"{world.name} {world.hex}".strip()
                about = f"{world.uwp}, hex {world.hex}{where}"
                yield Hit(
                    world.called, _address("/law/map", "result", sector=name, world=asked), about
                )
        seen |= {world.label for world in sector.worlds}
    here = request.campaign.location()
    for label in [*([here.label] if here else []), *(w.world for w in request.campaign.worlds())]:
        if label not in seen:
            yield Hit(label, _address("/law", world=label), "Its law, and the odds of an outing")


def _roles(request: PageRequest) -> Iterator[Hit]:
    for role in known_roles(request.server.packs):
        address = _address("/npc", words=role.name, go=1)
        yield Hit(capital(role.name), address, capital(role.circle), " ".join(role.like))


def _rule(entry: RuleEntry) -> Hit:
    path, key = f"/rules/{entry.system}", entry.key
    match entry.kind:
        case "system":
            address = path
        case "group":
            address = _address(path, "tables", group=key)
        case "skill":
            address = _address(path, "skills", q=key)
        case "table":
            address = _address(path, "tables", title=key)
        case "switch":
            address = _address(path, f"switch-{key}")
        case "ruling":
            address = _address(path, key)
    return Hit(entry.name, address, entry.about, entry.more)


def _told_apart(alike: list[RuleEntry]) -> list[RuleEntry]:
    """Tables that share only a title may differ. What is said in the same words is shown once."""
    return alike[:1] if alike[0].says else alike


def _search(request: PageRequest) -> list[Found]:
    server, query = request.server, Query(request.text("q"))
    manuals = (server.manual(each.name, server.packs) for each in systems(chapters=True))
    rules = alike_together(find_rules(request.text("q"), manuals))
    kinds = {
        "Missions": _missions(request),
        "Worlds": _worlds(request),
        "Pages": _pages(),
        "Someone new": _roles(request),
        "Rules and tables": (_rule(each) for alike in rules for each in _told_apart(alike)),
    }
    found = [_people(request, query)]
    found += [_found(query, kind, filter(query.finds, hits)) for kind, hits in kinds.items()]
    return sorted((each for each in found if each.hits), key=lambda each: each.distance)


@router.get("")
def page(request: PageRequest) -> Response:
    found = []
    try:
        if len(request.text("q")) > LONGEST:
            raise LifepathError(f"Search for at most {LONGEST} characters.")
        found = _search(request) if fold(request.text("q")) else []
    except LifepathError as error:
        request.error = error
    only = [each for each in found if each.kind == request.text("kind")]
    return request.page("search.html", found=only or found, shown=MOST_SHOWN if only else SHOWN)
