"""Cases and worlds: how they are stored, and how they are shown."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from lifepath.campaign import lifetime
from lifepath.campaign.roster import Member
from lifepath.campaign.searching import searchable
from lifepath.campaign.undo_log import Transaction, View, encoded
from lifepath.engine.data.docket import Docket, State
from lifepath.engine.data.position import Position, position
from lifepath.justice.answers import all_in_words
from lifepath.justice.data import Detention
from lifepath.justice.effects import attention_after
from lifepath.justice.load import Laws
from lifepath.rendering.crime.plight import plight, standing
from lifepath.tables.books import Pack
from lifepath.tables.editions import Edition
from lifepath.text.dates import WEEK
from lifepath.worlds.sector import World

THE_PARTY = 0  # the member number of whoever is not on the roster


class Matter(Docket, kw_only=True, omit_defaults=True):
    """A case as stored: its docket, and what the clock needs to carry it on."""

    id: int = 0
    member: int
    name: str
    opened: int
    seed: int = 0
    detention: Detention | None = None
    packs: list[Pack] = []
    edition: Edition | None = None  # the law's tables, while a detention still needs them
    executed: int | None = None
    served: int = 0  # whole years of this stay in a cell
    week_seed: int | None = None  # of the week at which the clock has stopped
    asking: list[str] = []  # the weekly questions whose answers do not stand
    skipped: int = 0  # how far the calendar has been reset since it came to stand as it does

    @property
    def issued(self) -> int:
        """The day of a warrant, on today's calendar."""
        return (self.opened if self.since is None else self.since) + self.skipped

    def accuse(self, crime: str, laws: Laws) -> None:
        listed = laws.crimes[crime]
        self.crime, self.title, self.dm, self.line = crime, listed.title, listed.dm, listed.line

    def move(self, state: State, day: int | None, days: int | None = None) -> None:
        super().move(state, day, days)
        self.skipped = 0
        if state in ("banished", "closed"):
            self.detention, self.packs, self.edition = None, [], None
        if state == "arrested" and self.member == THE_PARTY:
            self.due = None  # the referee has the numbers for their trial

    def take_back(self, day: int) -> None:
        """Return to custody someone who fled, had taken vows, or was out under surveillance."""
        if self.detention is not None:
            due = day + WEEK if self.due is None else self.due
            self.detention = replace(self.detention, released=False)
            self.detain(day, released=False)
            self.due = due
        elif self.sentence is not None:
            self.serve(day)
        else:
            self.arrest(day)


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


def last_numbers(view: View, member: int) -> tuple[int, int]:
    """Of a member's secret cases, and of their known ones. Each is 0 if there are none."""
    number = "json_extract(data, '$.number')"
    query = f"SELECT min({number}), max({number}) FROM cases WHERE member = ?"
    least, most = view.db.execute(query, (member,)).fetchone()
    return min(least or 0, 0), max(most or 0, 0)


def position_in(view: View, member: Member) -> Position:
    cases = matters(view, "member = ? AND open = 1", member.id)
    cases.sort(key=lambda matter: (matter.secret, abs(matter.number)))
    return position(member.fate, cases, lifetime.away_until(member.fate, member.as_of, view.today))


def plight_in(view: View, matter: Matter) -> str:
    """Where a case leaves its defendant, as a phrase, in the light of their other cases."""
    if matter.member == THE_PARTY or not (
        matter.released or matter.state in ("wanted", "suspended")
    ):
        return plight(matter)
    return plight(
        matter, position("alive", matters(view, "member = ? AND open = 1", matter.member))
    )


def defence(matter: Matter, answers: bool = True) -> str:
    if matter.detention is None:
        return ""
    brief = matter.detention.brief
    parts = [f"Cr{brief.lawyer:,} for a lawyer"] if brief.lawyer else []
    parts += [f"evidence worth {brief.evidence:+}"] if brief.evidence else []
    if answers and matter.detention.answers:
        parts.append(f"standing orders ({all_in_words(matter.detention.answers)})")
    return " and ".join(parts)


def executed_today(view: View, test: str = "1", *values: object) -> list[Matter]:
    """Some courts execute at once, so word that comes the same day is still in time."""
    return matters(view, f"{test} AND json_extract(data, '$.executed') = ?", *values, view.today)


def shown(view: View, matter: Matter) -> Case:
    return Case(
        matter.id,
        matter.member,
        matter.name,
        matter.world,
        matter.crime,
        matter.state,
        view.date(matter.opened),
        None if matter.due is None or matter.untried else view.date(matter.due),
        matter.verdict,
        matter.sentence.text if matter.sentence else "",
        plight_in(view, matter),
        view.date(matter.opened if matter.since is None else matter.since),
        defence(matter),
        matter.escaped or matter.state == "fugitive",
    )


def with_status(view: View, members: Iterable[Member]) -> None:
    troubled = {number for (number,) in view.db.execute("SELECT member FROM cases WHERE open = 1")}
    for member in members:
        away = lifetime.away_until(member.fate, member.as_of, view.today) is not None
        if away or member.id in troubled or member.fate != "alive":
            member.status = standing(position_in(view, member))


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
