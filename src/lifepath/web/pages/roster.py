"""Roster: the campaign's characters, and its history."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
from fastapi import APIRouter
from starlette.responses import Response

from lifepath.api.campaign import MissingError, RosterPage, StaleError, read_characters
from lifepath.api.saved import verify
from lifepath.api.text import find
from lifepath.errors import LifepathError
from lifepath.web import lives
from lifepath.web.forms import blaming
from lifepath.web.request import Asked, PageRequest
from lifepath.web.site import Done, digest

PAGE = 50
MOST_EXPORTED = 5000
MOST_REMARKS = 20

_FIGURES = ("cash", "debt", "pension", "age", "priors", "convictions")
_LISTS = ("drop_skills", "patrons", "drop_patrons", "benefits", "drop_benefits")
_SKILL = re.compile(r"(.*?\S)(?:\s*[=:]\s*|-|\s+)([+-]?[0-9]{1,3})|(.*?\S)(\+[0-9]{1,3})")
_PLACE = re.compile(r"/law/docket|/roster/([0-9]{1,15})")

router = APIRouter(prefix="/roster")


def found(v: PageRequest) -> RosterPage:
    order, offset = v.text("order") or "newest", v.number("from", 0, 10**9) or 0
    return v.campaign.roster(v.text("search"), order=order, offset=offset, limit=PAGE)


@router.get("")
def page(v: Asked) -> Response:
    try:
        listing = found(v)
    except LifepathError as error:
        v.error, listing = error, v.campaign.roster(limit=PAGE)
    return v.page("roster.html", listing=listing, step=PAGE, history=v.campaign.history(8))


@router.post("/add")
def add(v: Asked) -> Response:
    field = "file" if v.text("form") == "import" else "text"

    def change() -> Done:
        read = partial(read_characters, packs=v.packs(), as_typed=v.flag("as_typed"))
        with blaming(field):
            name, data = v.upload("file") or ("", v.text("text"))
            if not name and not data:
                raise LifepathError("Choose a file." if field == "file" else "Type a character.")
            reading = v.site.errands.run(read, data, name) if name else read(data)
            if not reading.characters:
                raise LifepathError("There are no characters in that.")
            added = v.campaign.add(reading.characters)
        place = f"/roster/{added[0].id}" if len(added) == 1 else "/roster"
        return v.undoable(place, *reading.remarks[:MOST_REMARKS])

    return v.act(change, lambda: page(v))


@router.get("/download")
def download(v: Asked) -> Response:
    """Those who are ticked, or else all who match the search."""
    who, search = v.members("who"), v.text("search")
    if not 0 < (len(who) or v.campaign.roster(search, limit=0).total) <= MOST_EXPORTED:
        raise LifepathError(f"A download holds 1 to {MOST_EXPORTED:,} characters.")
    characters = v.campaign.characters(who or None, search=search)
    return lives.download(v, list(map(msgspec.json.encode, characters)))


@router.post("/delete")
def delete(v: Asked) -> Response:
    def change() -> Done:
        if not (who := v.members("who")):
            raise LifepathError("Tick the characters to delete.")
        v.campaign.remove(who)
        return v.undoable("/roster")

    return v.act(change, lambda: page(v))


def _way_back(v: PageRequest) -> str:
    """The page that offered the undo, unless its character has gone with it."""
    place = _PLACE.fullmatch(v.text("back"))
    try:
        if place and place[1]:
            v.campaign.member(int(place[1]))
    except MissingError:
        place = None
    return place[0] if place else "/roster"


@router.post("/undo")
def undo(v: Asked) -> Response:
    def change() -> Done:
        if v.flag("redo"):
            return Done("/roster", [f"Done again: {v.campaign.redo(v.number('action')).text}"])
        action = v.campaign.undo(v.number("action"))
        return Done(_way_back(v), [f"Undone: {action.text}"])

    return v.act(change, lambda: page(v))


@router.get("/{number:int}")
def member(v: Asked, number: int) -> Response:
    character, verdict = v.campaign.character(number), None
    if v.flag("verify"):
        named = character.record.packs if character.record else {}
        packs = v.site.with_packs([name for name in v.site.names("pack") if name in named])
        verdict = verify(character, packs)
    return v.page(
        "member.html",
        member=v.campaign.member(number),
        character=character,
        cases=v.campaign.cases(number, closed=True),
        verdict=verdict,
        notes_seen=digest(character.notes),
    )


def _skills(v: PageRequest) -> dict[str, str]:
    skills = {}
    for each in v.listed("skills"):
        if not (match := _SKILL.fullmatch(each[:200])):
            raise LifepathError(f"Give {each[:40]!r} a level, as in Pilot-2 or Pilot +1.", "skills")
        skills[match[1] or match[3]] = match[2] or match[4]
    return skills


def _amend(v: PageRequest, number: int) -> None:
    edit: dict[str, Any] = {n: v.text(n) for n in (*_FIGURES, "gender", "homeworld", "fate")}
    edit |= {name: v.listed(name) for name in _LISTS}
    edit |= {"skills": _skills(v), "characteristics": v.prefixed("score.")}
    v.campaign.amend(
        number, reason=v.text("reason"), packs=v.packs(), as_typed=v.flag("as_typed"), **edit
    )


def _note(v: PageRequest, number: int) -> None:
    if v.text("seen") != digest(v.campaign.character(number).notes):
        raise StaleError(
            "The notes were changed elsewhere, and are shown on the sheet. Save again to put "
            "yours in their place.",
            "notes",
        )
    v.campaign.note(number, v.text("notes"), replace=True)


@router.post("/{number:int}")
def edit(v: Asked, number: int) -> Response:
    campaign = v.campaign
    edits: dict[str, Callable[[], object]] = {
        "amend": lambda: _amend(v, number),
        "notes": lambda: _note(v, number),
        "rename": lambda: campaign.rename(number, v.text("name")),
        "age": lambda: campaign.age(number, v.number("years", 1, 100) or 0, packs=v.site.packs),
    }

    def change() -> Done:
        before = campaign.history(1)
        find(v.text("form"), edits, "form")()
        place = f"/roster/{number}"
        return Done(place, ["No change."]) if campaign.history(1) == before else v.undoable(place)

    return v.act(change, lambda: member(v, number))
