"""Cases and worlds: how they are stored, and how they are shown."""

from collections.abc import Iterable
from typing import Literal

import msgspec

from lifepath.campaign.dates import spoken
from lifepath.campaign.roster import Member
from lifepath.campaign.searching import searchable
from lifepath.campaign.undo_log import Transaction, View, encoded
from lifepath.justice.data import WEEK, Detention, Sentence
from lifepath.justice.effects import attention_after
from lifepath.justice.load import Laws
from lifepath.justice.schema import Line
from lifepath.tables.books import Pack
from lifepath.tables.editions import Edition
from lifepath.worlds.sector import World

State = Literal[
    "wanted", "arrested", "detained", "serving", "suspended", "fugitive", "banished", "closed"
]
THE_PARTY = 0  # the member number of whoever is not on the roster


class Matter(msgspec.Struct, kw_only=True, omit_defaults=True):
    """A case as stored, from warrant to the end of any banishment. Times are days of play."""

    id: int = 0
    member: int
    name: str
    world: str
    crime: str
    title: str
    dm: int
    state: State
    opened: int
    due: int | None = None  # the next weekly throw, or the end of the term
    left: int = 0  # the days that were still to run when it was suspended or fled
    prior: bool = False  # it came before a court, and counts against the next
    seed: int = 0
    verdict: str = ""
    detention: Detention | None = None
    sentence: Sentence | None = None
    packs: list[Pack] = []
    edition: Edition | None = None  # the law's tables, while a detention still needs them
    ending: str = ""
    executed: int | None = None
    line: Line = "theft"
    escaped: bool = False  # wanted, after fleeing an arrest
    since: int | None = None  # when it came to stand as it does, if not as it opened
    served: int = 0  # whole years of this stay in a cell
    week_seed: int | None = None  # of the week at which the clock has stopped
    asking: list[str] = []  # the weekly questions whose answers do not stand

    def accuse(self, crime: str, laws: Laws) -> None:
        listed = laws.crimes[crime]
        self.crime, self.title, self.dm, self.line = crime, listed.title, listed.dm, listed.line

    @property
    def released(self) -> bool:
        return self.state == "detained" and self.detention is not None and self.detention.released

    @property
    def confines(self) -> bool:
        return self.state in ("arrested", "detained", "serving") and not self.released

    @property
    def jails(self) -> bool:
        at_work = self.sentence is not None and self.sentence.kind in ("collar", "indenture")
        return self.confines and not at_work

    @property
    def place(self) -> str:
        return self.world.rpartition(" ")[0] or self.world


class Precinct(msgspec.Struct, omit_defaults=True):
    """What one world's police remember. Attention has been falling since the day `since`."""

    world: str
    attention: int = 0
    since: int = 0
    government: str = ""  # of the local state, on a balkanized world
    row: World | None = None  # what a sector file said of it

    def attention_on(self, day: int) -> int:
        return attention_after(self.attention, max(day - self.since, 0))

    def set_attention(self, attention: int, day: int) -> None:
        """While any attention remains, its weeks keep their count."""
        self.since = day - (day - self.since) % WEEK if self.attention_on(day) else day
        self.attention = attention


class Case(msgspec.Struct):
    """A case as it stands. `member` is 0 for someone who is not on the roster."""

    id: int
    member: int
    name: str
    world: str
    crime: str
    state: State
    opened: str
    due: str | None
    verdict: str
    sentence: str
    text: str
    since: str = ""  # the date from which `text` holds
    defence: str = ""  # what is prepared for a trial that is awaited
    escaped: bool = False


class Waiting(msgspec.Struct):
    """A week of a player's case, which must be played before the clock goes on."""

    case: int
    member: int
    text: str


class WorldRecord(msgspec.Struct):
    """`wanted` and `cases` are open; `arrests` counts the cases that ever reached a court."""

    world: str
    attention: int
    government: str
    arrests: int
    wanted: list[Case]
    cases: list[Case]


_matters = msgspec.json.Decoder(Matter)
_precincts = msgspec.json.Decoder(Precinct)


def matters(view: View, test: str, *values: object) -> list[Matter]:
    found = []
    for number, data in view.db.execute(f"SELECT id, data FROM cases WHERE {test}", values):
        found.append(_matters.decode(data))
        found[-1].id = number
    return sorted(found, key=lambda matter: matter.id)


def priors_on(view: View, member: int, world: str) -> int:
    """How many of a member's cases came before the courts of the world with this key."""
    test = "member = ? AND world = ? AND json_extract(data, '$.prior')"
    return int(
        view.db.execute(f"SELECT count(*) FROM cases WHERE {test}", (member, world)).fetchone()[0]
    )


def keep(tx: Transaction, matter: Matter) -> None:
    row = (matter.member, searchable(matter.world), matter.state != "closed", encoded(matter))
    if matter.id:
        tx.put("cases", matter.id, *row)
    else:
        matter.id = tx.append("cases", *row)


def precincts(view: View) -> list[Precinct]:
    return [_precincts.decode(d) for (d,) in view.db.execute("SELECT data FROM worlds ORDER BY id")]


def precinct(view: View, world: str) -> Precinct:
    row = view.db.execute("SELECT data FROM worlds WHERE id = ?", (searchable(world),)).fetchone()
    return _precincts.decode(row[0]) if row else Precinct(world)


def keep_precinct(tx: Transaction, record: Precinct) -> None:
    tx.put("worlds", searchable(record.world), encoded(record))


def _held_otherwise(view: View, matter: Matter) -> bool:
    others = matters(view, "member = ? AND open = 1 AND id != ?", matter.member, matter.id)
    return matter.member != THE_PARTY and any(each.confines for each in others)


def defence(matter: Matter, answers: bool = True) -> str:
    if matter.detention is None:
        return ""
    brief = matter.detention.brief
    parts = [f"Cr{brief.lawyer:,} for a lawyer"] if brief.lawyer else []
    parts += [f"evidence worth {brief.evidence:+}"] if brief.evidence else []
    standing = matter.detention.answers.items() if answers else ()
    parts += [f"the standing answer {question}={said}" for question, said in standing]
    return " and ".join(parts)


def executed_today(view: View, test: str = "1", *values: object) -> list[Matter]:
    """Some courts execute at once, so word that comes the same day is still in time."""
    return matters(view, f"{test} AND json_extract(data, '$.executed') = ?", *values, view.today)


def plight(view: View, matter: Matter) -> str:
    """Where a case leaves its defendant, as a phrase."""
    sentence, detention = matter.sentence, matter.detention
    where = f"on {matter.place} for {matter.title}"
    due = "" if matter.due is None else view.date(matter.due)
    if matter.state == "closed":
        return f"{matter.ending} ({matter.title}, {matter.place})"
    if matter.state == "wanted":
        return f"wanted {where}"
    if matter.state == "arrested":
        return f"awaiting trial {where}"
    if matter.state == "banished":
        return f"banished from {matter.place} {f'until {due}' if due else 'for life'}"
    if matter.state == "suspended":
        return f"under monastic vows, with a sentence suspended {where}"
    if matter.state == "fugitive":
        if sentence is None:
            return f"a fugitive from detention {where}"
        if sentence.death:
            return f"a fugitive from a death sentence {where}"
        return f"a fugitive from {matter.place}, with {spoken(matter.left)} still to serve"
    if detention is not None or sentence is None:
        state = "out under surveillance" if matter.released else "held untried"
        if matter.released and _held_otherwise(view, matter):
            state = "in custody on another case, and untried"
        return f"{state} {where}, next throw {due}"
    if sentence.death:
        return f"to be executed {where} on {due}"
    if sentence.kind == "collar":
        return f"working off Cr{sentence.debt:,} {where} until {due}"
    doing = {"indenture": "indentured", "labour": "at forced labour"}.get(
        sentence.kind, "in prison"
    )
    return f"{doing} {where} until {due}"


def shown(view: View, matter: Matter) -> Case:
    return Case(
        matter.id,
        matter.member,
        matter.name,
        matter.world,
        matter.crime,
        matter.state,
        view.date(matter.opened),
        None if matter.due is None else view.date(matter.due),
        matter.verdict,
        matter.sentence.text if matter.sentence else "",
        plight(view, matter),
        view.date(matter.opened if matter.since is None else matter.since),
        defence(matter),
        matter.escaped or matter.state == "fugitive",
    )


def with_status(view: View, members: Iterable[Member]) -> None:
    troubled = {number for (number,) in view.db.execute("SELECT member FROM cases WHERE open = 1")}
    for member in members:
        if member.fate != "alive":
            member.status = member.fate
        elif member.id in troubled:
            held = matters(view, "member = ? AND +open", member.id)
            member.status = "; ".join(plight(view, matter) for matter in held)


def world_record(view: View, record: Precinct) -> WorldRecord:
    here = matters(view, "world = ?", searchable(record.world))
    return WorldRecord(
        record.world,
        record.attention_on(view.today),
        record.government,
        sum(matter.prior for matter in here),
        [shown(view, matter) for matter in here if matter.state == "wanted"],
        [shown(view, matter) for matter in here if matter.state not in ("wanted", "closed")],
    )
