"""Roster: the campaign's characters, and its history."""

import re
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import msgspec
from starlette.datastructures import ImmutableMultiDict
from starlette.responses import Response

from lifepath.api import backup
from lifepath.api.campaign import Member, MissingError, RosterPage, StaleError, read_characters
from lifepath.api.campaign.contacts import zipped_notes
from lifepath.api.saved import PLAYERS_COPY, Download, verify
from lifepath.characters.edits import skill_edits
from lifepath.characters.verify import packs_used
from lifepath.errors import LifepathError
from lifepath.files import decode
from lifepath.web import life_form
from lifepath.web.forms import blaming
from lifepath.web.navigation import whereabouts
from lifepath.web.request import PageRequest, as_file
from lifepath.web.routing import Router
from lifepath.web.server_state import Done, digest

if TYPE_CHECKING:
    from lifepath import Reading

PAGE = 50
MOST_EXPORTED = 5000
MOST_CHECKED = 500

_FIGURES = ("cash", "debt", "pension", "age", "priors", "convictions")
_LISTS = (
    "drop_skills", "patrons", "drop_patrons", "enemies", "drop_enemies", "benefits", "drop_benefits"
)  # fmt: skip
_NUMBERED = re.compile(r"/(roster|missions)/([0-9]{1,15})")

router = Router("/roster")


def found(request: PageRequest) -> RosterPage:
    order, offset = request.text("order") or "newest", request.number("from", 0, 10**9) or 0
    return request.campaign.roster(request.text("search"), order=order, offset=offset, limit=PAGE)


def _ticked_before(request: PageRequest, shown: list[Member]) -> list[Member]:
    """Those who were ticked stay in view, whatever is searched for next."""
    listed, kept = {member.id for member in shown}, []
    for number in request.members("who")[:MOST_EXPORTED]:
        with suppress(MissingError):
            kept += [] if number in listed else [request.campaign.member(number)]
    return kept


def _ties(request: PageRequest, party: list[Member]) -> dict[int, str]:
    """By number, each outsider who is linked to one of the party, and the first such link."""
    inside, tied = {member.id for member in party}, dict[int, str]()
    for member in party:
        for link in request.campaign.links(member.id):
            if (far := link.far_from(member.id)).id not in inside and len(tied) < PAGE:
                tied.setdefault(far.id, link.told_of(far.id))
    return tied


def _sections(
    request: PageRequest, listing: RosterPage, party: list[Member], tied: list[int]
) -> dict[str, list[Member]]:
    """Those who matter head the first page. A search shows them only where they match."""
    first = {"The party": party, "Known to the party": request.campaign.people.members(tied)}
    ahead = {member.id for members in first.values() for member in members}
    if request.text("search"):
        matched = {member.id for member in listing.members}
        first = {title: [m for m in ms if m.id in matched] for title, ms in first.items()}
    elif listing.offset:
        first = {}
    sections = first | {"Everyone else": [m for m in listing.members if m.id not in ahead]}
    return {title: members for title, members in sections.items() if members}


def _main_skills(member: Member) -> str:
    """The best first, and none at level 0."""
    levels = {each: each.rpartition("-")[2] for each in member.skills.split(", ")}
    main = [each for each, level in levels.items() if level.isdecimal() and int(level)]
    return ", ".join(sorted(main, key=lambda each: -int(levels[each])))


def _page(request: PageRequest, reading: "Reading | None" = None) -> Response:
    try:
        listing = found(request)
    except LifepathError as error:
        request.error, listing = error, request.campaign.roster(limit=PAGE)
    party = request.campaign.players()
    ties = _ties(request, party)
    sections = _sections(request, listing, party, list(ties))
    if ticked := _ticked_before(request, [m for members in sections.values() for m in members]):
        sections["Ticked before"] = ticked
    return request.page(
        "roster.html",
        listing=listing,
        sections=sections,
        party={member.id for member in party},
        ties=ties,
        main_skills=_main_skills,
        ticked=ticked,
        step=PAGE,
        history=request.campaign.history(8),
        reading=reading,
    )


@router.get("")
def page(request: PageRequest) -> Response:
    return _page(request)


def _read(request: PageRequest) -> "Reading":
    """The stat blocks of a file move to the form for typing, where they can be corrected."""
    field = "file" if request.text("form") == "import" else "text"
    read = partial(read_characters, packs=request.packs(), as_typed=request.flag("as_typed"))
    with blaming(field):
        name, data = request.upload("file") or ("", request.text("text"))
        if not name and not data:
            raise LifepathError("Choose a file." if field == "file" else "Type a character.")
        reading = request.server.errands.run(read, data, name) if name else read(data)
        if not reading.characters:
            raise LifepathError("There are no characters in that.")
        if reading.typed and len(reading.characters) > MOST_CHECKED:
            raise LifepathError(f"Add at most {MOST_CHECKED} stat blocks at a time on this page.")
    if reading.typed and isinstance(data, bytes):
        typed = [("form", "type"), ("text", decode(data))]
        request.values = ImmutableMultiDict([*request.pairs("text"), *typed])
    return reading


@router.post("/add")
def add(request: PageRequest) -> Response:
    """Stat blocks are saved only as the user has seen them read."""
    try:
        reading = _read(request)
    except LifepathError as error:
        request.error = error
        return page(request)
    if reading.typed and request.text("seen") != digest(reading):
        return _page(request, reading)

    def change() -> Done:
        done = request.campaign.people.admit(reading.characters)
        place = f"/roster/{done.members[0].id}" if len(done.members) == 1 else "/roster"
        said = [f"{member.name} is on the roster already." for member in done.known]
        said = said if len(said) < 7 else [f"{len(said):,} of these are on the roster already."]
        return request.undoable(place, *said) if done.added or done.gone_on else Done(place, said)

    return request.act(change, lambda: page(request))


@router.get("/download")
def download(request: PageRequest) -> Response:
    """Those who are ticked, or else all who match the search."""
    who, search = request.members("who"), request.text("search")
    if not 0 < (len(who) or request.campaign.roster(search, limit=0).total) <= MOST_EXPORTED:
        request.error = LifepathError(f"A download holds 1 to {MOST_EXPORTED:,} characters.")
        return page(request)
    if request.text("format") == "obsidian":
        look: dict[str, Any] = {name: request.flag(name) for name in ("notes", "for_players")}
        notes = request.campaign.vault(who or None, search=search, **look)
        name = f"notes{PLAYERS_COPY}.zip" if look["for_players"] else "notes.zip"
        return as_file(Download(name, "application/zip", zipped_notes(notes)))
    characters = request.campaign.characters(who or None, search=search)
    return life_form.download(request, list(map(msgspec.json.encode, characters)))


@router.get("/backup")
def download_backup(request: PageRequest) -> Response:
    return as_file(backup.download(request.campaign))


@router.post("/delete")
def delete(request: PageRequest) -> Response:
    def change() -> Done:
        if not (who := request.members("who")):
            raise LifepathError("Tick the characters to delete.")
        request.campaign.remove(who)
        return request.undoable("/roster")

    return request.act(change, lambda: page(request))


@router.post("/party")
def join_or_leave(request: PageRequest) -> Response:
    def change() -> Done:
        before = [member.id for member in request.campaign.players()]
        leaving, joining = request.members("leave"), request.members("join")
        after = [number for number in dict.fromkeys(before + joining) if number not in leaving]
        if after == before:
            return Done(_way_back(request), ["No change."])
        request.campaign.set_party(after)
        return request.undoable(_way_back(request))

    return request.act(change, lambda: page(request))


def _way_back(request: PageRequest) -> str:
    """The page that sent the form, or the one above it if its character or mission has gone."""
    back, campaign = request.text("back"), request.campaign
    if numbered := _NUMBERED.fullmatch(back):
        with suppress(MissingError):
            (campaign.member if numbered[1] == "roster" else campaign.mission)(int(numbered[2]))
            return back
    _, above = whereabouts(back)
    return above.path if back and above else router.prefix


@router.post("/undo")
def undo(request: PageRequest) -> Response:
    def change() -> Done:
        if request.flag("redo"):
            return Done(
                "/roster", [f"Done again: {request.campaign.redo(request.number('action')).text}"]
            )
        action = request.campaign.undo(request.number("action"))
        return Done(_way_back(request), [f"Undone: {action.text}"])

    return request.act(change, lambda: page(request))


@router.get("/{number:int}")
def member(request: PageRequest, number: int) -> Response:
    character, verdict = request.campaign.character(number), None
    if request.flag("verify"):
        named = packs_used(character)
        packs = request.server.with_packs(
            [name for name in request.server.names("pack") if name in named]
        )
        verdict = verify(character, packs)
    # A form that comes back keeps its view of the notes, unless it is told that they changed.
    told = isinstance(request.error, StaleError) or _notes(request) == character.notes
    return request.page(
        "member.html",
        member=request.campaign.member(number),
        character=character,
        cases=request.campaign.cases(number, closed=True),
        in_party=any(each.id == number for each in request.campaign.players()),
        verdict=verdict,
        links=request.campaign.links(number),
        groups=request.campaign.groups(number),
        uncast=[each for each in request.campaign.contacts(number) if not each.person],
        notes_seen=("" if told else request.text("seen")) or digest(character.notes),
    )


def _edit(request: PageRequest) -> dict[str, Any]:
    texts = (*_FIGURES, "gender", "homeworld", "fate", "look", "manner", "motive")
    edit: dict[str, Any] = {name: request.text(name) for name in texts}
    edit |= {name: request.listed(name) for name in _LISTS}
    edit["skills"] = skill_edits(request.listed("skills"))
    edit["characteristics"] = request.prefixed("score.")
    return edit


def _notes(request: PageRequest) -> str:
    return "\n".join(request.text("notes").splitlines())


def _new_notes(request: PageRequest, number: int) -> str | None:
    """None if they are to stay as they are."""
    typed, seen = _notes(request), request.text("seen")
    held = request.campaign.character(number).notes
    if "notes" not in request.values or seen == digest(typed) or typed == held:
        return None
    if seen != digest(held):
        raise StaleError(
            "The notes were changed elsewhere, and are shown on the sheet. Save again to put "
            "yours in their place.",
            "notes",
        )
    return typed


@router.post("/{number:int}")
def edit(request: PageRequest, number: int) -> Response:
    """One form, so that any of its buttons saves all that was typed, as one action."""
    campaign = request.campaign

    def change() -> Done:
        before, place = campaign.history(1), f"/roster/{number}"
        campaign.people.revise(
            number,
            notes=_new_notes(request, number),
            new_name=request.text("name"),
            years=request.number("years", 1, 100) or 0,
            reason=request.text("reason"),
            packs=request.packs(),
            as_typed=request.flag("as_typed"),
            **_edit(request),
        )
        changed = campaign.history(1) != before
        return request.undoable(place) if changed else Done(place, ["No change."])

    return request.act(change, lambda: member(request, number))
