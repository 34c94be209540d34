"""Where the journal's entries come from. To tell of something new, add a function to `SOURCES`."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import asdict

from lifepath.campaign import annals, links
from lifepath.campaign.cases.storage import THE_PARTY, matters
from lifepath.campaign.journal import deeds
from lifepath.campaign.journal.entries import Dated, Scope, Source
from lifepath.campaign.lines import AMENDMENTS
from lifepath.campaign.schema import DAY_OF_AMENDMENT
from lifepath.campaign.undo_log import View, encoded
from lifepath.engine.data.history import AnyAmendment, Correction
from lifepath.rendering.crime.plight import plight
from lifepath.text.english import a, listed

MOST_NAMED = 6
_MISSION_TURNS = {
    "offered": "{patron} had a job to offer on {place}: {title}.",
    "taken": "The party took on {title}, a job on {place} for {patron}.",
    "clue": "A lead in {title} paid off. {text}",
    "finished": "The party saw {title} through, on {place}.",
    "salvaged": "The party ended {title} by taking the salvage, and leaving the lives.",
    "failed": "The party failed in {title}, on {place}.",
    "dropped": "The party dropped {title}, and let {patron} down.",
    "truth": "The truth of {title}: {text}",
    "paid": "{title} earned the party Cr{earned:,} in all.",
    "left": "{text}",
}


def names(view: View, who: Iterable[int]) -> list[str]:
    """Of those who are still on the roster."""
    rows = (view.db.execute("SELECT name FROM roster WHERE id = ?", (n,)).fetchone() for n in who)
    return [row[0] for row in rows if row]


def _subject(named: list[str]) -> str:
    if len(named) > MOST_NAMED:
        named = [*named[: MOST_NAMED - 1], f"{len(named) - MOST_NAMED + 1:,} others"]
    return listed(named)


class _Entered(NamedTuple):
    number: int
    member: int
    name: str
    entry: AnyAmendment


def _entered(view: View, scope: Scope) -> Iterator[_Entered]:
    """A secret is not so much as read for the players, unless it shows on the sheet."""
    among = scope.known if scope.who is None else scope.who
    test = "1" if among is None else "member IN (SELECT value FROM json_each(?))"
    rows = view.db.execute(
        "SELECT amendments.id, member, name, data FROM amendments CROSS JOIN roster "
        f"ON roster.id = member WHERE {DAY_OF_AMENDMENT} IS NOT NULL AND {test} "
        f"ORDER BY {DAY_OF_AMENDMENT} DESC, amendments.id DESC",
        () if among is None else (encoded(sorted(among)),),
    )
    for number, member, name, data in rows:
        entry = AMENDMENTS.decode(data)
        shows = isinstance(entry, Correction) and deeds.change_of_fate(entry)
        if shows or not (scope.for_players and entry.secret):
            yield _Entered(number, member, name, entry)


def _likeness(each: _Entered) -> tuple[object, ...]:
    if isinstance(each.entry, Correction):
        return (each.number,)
    return each.entry.day, each.entry.secret, deeds.deed(each.entry)


def histories(view: View, scope: Scope) -> Iterator[Dated]:
    """The members' own entries. Those who met the same thing together share a sentence."""
    for _, run in groupby(_entered(view, scope), _likeness):
        alike = list(run)
        number, _, name, entry = alike[0]
        people = {each.member: each.name for each in reversed(alike)}
        day, turn, who = entry.day or 0, (number, 0), tuple(people)
        if isinstance(entry, Correction):
            yield Dated(day, turn, entry.kind, f"Noted of {name}: {entry.text}", who, secret=True)
            if fate := deeds.change_of_fate(entry):
                yield Dated(day, turn, "fate", f"{name} {fate}.", who)
        elif deed := deeds.deed(entry, "were" if len(who) > 1 else "was"):
            text = f"{_subject(list(people.values()))} {deed}."
            yield Dated(day, turn, entry.kind, text, who, entry.secret)


def _told(view: View, annal: annals.AnyAnnal) -> str:
    match annal:
        case annals.Line():
            return annal.text
        case annals.Placed() if annal.origin:
            return f"The party moved from {annal.origin} to {annal.place}."
        case annals.Placed():
            return f"The party was on {annal.place}."
        case annals.SetOut():
            far = f", {annal.jumps} jumps away" if annal.jumps > 1 else ""
            return f"The party left {annal.place} for {annal.goal}{far}."
        case annals.Landed() if annal.bound_for:
            return f"The party put in at {annal.place}, on the way to {annal.bound_for}."
        case annals.Landed():
            return f"The party reached {annal.place}."
        case annals.MissionTurn():
            return _MISSION_TURNS[annal.turn].format_map(asdict(annal))
        case annals.Watched():
            moved = "rose" if annal.now > annal.was else "fell"
            return f"Police attention on {annal.place} {moved} to {annal.now}."
    did = "stayed behind" if isinstance(annal, annals.LeftBehind) else "rejoined the party"
    named = names(view, annal.who)
    return f"{_subject(named)} {did} on {annal.place}." if named else ""


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w\w+", text))


def happenings(view: View, scope: Scope) -> Iterator[Dated]:
    """Jumps, moves, attention and the referee's lines. A line is about those whom it names."""
    called = {member: _words(" ".join(names(view, [member]))) for member in scope.who or ()}
    for number, day, annal in annals.latest_first(view):
        who, line = tuple(annal.who), 0
        if isinstance(annal, annals.Line):
            who = tuple(member for member, words in called.items() if words & _words(annal.text))
            line = number
        if text := _told(view, annal):
            kind = str(annal.__struct_config__.tag)
            yield Dated(day, (annal.after, number), kind, text, who, annal.secret, line)


def ties(view: View, scope: Scope) -> Iterator[Dated]:
    """Links, which players are never shown. They open their day."""
    if scope.for_players:
        return
    rows = view.db.execute(
        "SELECT id, day, one, kind, other, why FROM links ORDER BY day DESC, id DESC"
    )
    told = cache(partial(annals.links_told, view))
    for number, day, one, kind, other, why in rows:
        if number in told(day):
            continue
        first, second = names(view, (one, other))
        verb = f"became {a(kind)} of" if kind in links.KINDS else kind
        text = f"{first} {verb} {second}. {why}".rstrip()
        yield Dated(day, (0, number), "link", text, (one, other), secret=True)


def strangers(view: View, scope: Scope) -> Iterator[Dated]:
    """Warrants for any party, and the cases of those with no sheet, which keep no history."""
    found = []
    for case in matters(view, "member = ?", THE_PARTY):
        name, since = case.name.replace("The party", "the party"), case.since
        text = f"A case was opened against {name}, for {case.title} on {case.place}."
        found.append(Dated(case.opened, (0, case.id), "case", text, secret=True))
        if since is not None and case.state != "wanted":
            text = f"The case against {name} took a turn: {plight(case)}."
            found.append(Dated(since, (1, case.id), "case", text, secret=True))
    return iter(sorted(found, key=lambda each: (each.day, each.turn), reverse=True))


SOURCES: list[Source] = [histories, happenings, ties, strangers]
