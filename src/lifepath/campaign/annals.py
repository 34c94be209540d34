"""What happened that is on nobody's sheet. The journal puts it into words."""

from collections.abc import Iterator
from typing import Literal

import msgspec

from lifepath.campaign.undo_log import Transaction, View, encoded


class Annal(msgspec.Struct, kw_only=True, omit_defaults=True, tag_field="kind"):
    after: int = 0  # the latest amendment when it was entered, which places it within its day
    who: list[int] = []
    place: str = ""
    secret: bool = False


class Line(Annal, tag="line", kw_only=True):
    """The referee's own words."""

    text: str


class Placed(Annal, tag="move"):
    """The referee says where the party is. `origin` is where it was, if anywhere."""

    origin: str = ""


class SetOut(Annal, tag="departure", kw_only=True):
    goal: str
    jumps: int


class Landed(Annal, tag="arrival"):
    bound_for: str = ""  # if this is only a stop on the way


class LeftBehind(Annal, tag="parting"):
    pass


class Rejoined(Annal, tag="reunion"):
    pass


class Watched(Annal, tag="attention", kw_only=True):
    """A world's police attention is changed, other than by fading."""

    was: int
    now: int


Turn = Literal[
    "offered", "taken", "clue", "finished", "salvaged", "failed", "dropped", "truth", "paid", "left"
]


class MissionTurn(Annal, tag="mission", kw_only=True):
    """`place` is its destination, and `text` tells of a clue, the truth, or the `links` left."""

    turn: Turn
    title: str
    patron: str
    text: str = ""
    earned: int = 0
    links: list[int] = []


AnyAnnal = Line | Placed | SetOut | Landed | LeftBehind | Rejoined | Watched | MissionTurn
_annals = msgspec.json.Decoder(AnyAnnal)


def last_amendment(view: View) -> int:
    return int(view.db.execute("SELECT coalesce(max(id), 0) FROM amendments").fetchone()[0])


def enter(tx: Transaction, annal: AnyAnnal, day: int | None = None) -> int:
    annal.after = last_amendment(tx)
    return tx.append("annals", tx.today if day is None else day, encoded(annal))


def note_attention(tx: Transaction, place: str, was: int, now: int) -> None:
    if was != now:
        enter(tx, Watched(place=place, was=was, now=now, secret=True))


def find(view: View, number: int) -> AnyAnnal | None:
    row = view.db.execute("SELECT data FROM annals WHERE id = ?", (number,)).fetchone()
    return _annals.decode(row[0]) if row else None


def from_on(view: View, number: int) -> list[tuple[int, AnyAnnal]]:
    """That one and those entered after it, each with its day."""
    rows = view.db.execute("SELECT day, data FROM annals WHERE id >= ? ORDER BY id", (number,))
    return [(day, _annals.decode(data)) for day, data in rows]


def links_told(view: View, day: int) -> set[int]:
    """Those that the day's missions tell of."""
    query = "SELECT value FROM annals, json_each(data, '$.links') WHERE day = ?"
    return {number for (number,) in view.db.execute(query, (day,))}


def latest_first(view: View) -> Iterator[tuple[int, int, AnyAnnal]]:
    """Each with its number and its day."""
    query = "SELECT id, day, data FROM annals ORDER BY day DESC, id DESC"
    return ((number, day, _annals.decode(data)) for number, day, data in view.db.execute(query))
