"""Time passing: attention fades, everyone's days are counted, and the players are waited for."""

from collections.abc import Sequence

from lifepath.campaign import party
from lifepath.campaign.cases import weeks
from lifepath.campaign.cases.dossier import Dossier
from lifepath.campaign.cases.report import Happening, Report
from lifepath.campaign.cases.storage import Matter, matters, precincts
from lifepath.campaign.timeline import Timeline, pass_quietly
from lifepath.campaign.travel import voyages
from lifepath.campaign.undo_log import Transaction, View
from lifepath.errors import LifepathError
from lifepath.tables.books import Pack
from lifepath.text.dates import LAST_YEAR, YEAR, spoken

LONGEST_ADVANCE = 100 * YEAR


def next_due(view: View) -> int:
    """The days until the next weekly throw, the end of any term, or the party's landing."""
    dues = [matter.due for matter in matters(view, "open = 1") if matter.due is not None]
    if voyage := party.voyage(view):
        dues.append(voyage.legs[0].day)
    if not dues:
        raise LifepathError("Nothing is due. Say how much time passes.", "time")
    return min(min(dues) - view.today, LONGEST_ADVANCE)


def days_left(view: View) -> int:
    """Of the last advance, if the clock stopped short, or else of the party's voyage."""
    voyage = party.voyage(view)
    left = max(view.settings.get("until", 0) - view.today, 0)
    return left or (voyage.legs[-1].day - view.today if voyage else 0)


def until(view: View) -> str:
    """The date that it stopped short of, if it did."""
    return view.date(view.today + left) if (left := days_left(view)) else ""


def _check(tx: Transaction, days: int) -> None:
    if days < 0 or not (days or weeks.due(tx)):
        raise LifepathError(
            f"Time runs forward only, and today is {tx.date()}. "
            "Undo takes it back, and setting the date changes the calendar alone.",
            "time",
        )
    if days > LONGEST_ADVANCE or tx.today + days >= (LAST_YEAR + 1) * YEAR:
        raise LifepathError(
            f"The clock advances by {spoken(LONGEST_ADVANCE)} at most, up to the year {LAST_YEAR}.",
            "time",
        )


def advance(
    tx: Transaction, days: int, salt: int | None, auto: bool, packs: Sequence[Pack]
) -> Report:
    """The same comes of it in one step as in many. With `auto` it stops for nobody."""
    _check(tx, days)
    start, asked = tx.today, tx.today + days
    told: list[Happening] = []
    while True:
        voyage = party.voyage(tx)
        landing = voyage.legs[0].day if voyage else asked
        halted = _run(tx, min(asked, landing), told, salt, auto, packs)
        if voyage and tx.today == landing:
            told += voyages.land(tx, voyage)
        if halted or tx.today == asked:
            break
    end = tx.today
    if days and (goal := asked if end < asked else 0) != tx.settings.get("until", 0):
        tx.set("until", goal)
    for record in precincts(tx):
        before, after = record.attention_on(start), record.attention_on(end)
        if before != after:
            text = f"Police attention on {record.world} fell from {before} to {after}."
            told.append(Happening(end, tx.date(), text))
    short = f" of {spoken(days)}" if end < asked else ""
    tx.text = f"Advanced {spoken(end - start)}{short}."
    told.sort(key=lambda each: each.day)
    return Report(tx.date(), told, waiting=weeks.waiting(tx), until=until(tx))


def _run(
    tx: Transaction,
    day: int,
    told: list[Happening],
    salt: int | None,
    auto: bool,
    packs: Sequence[Pack],
) -> bool:
    """Take everyone toward a day. True if the players halt the clock, on it or before."""
    by_member: dict[int, list[Matter]] = {}
    for matter in matters(tx, "open = 1"):
        by_member.setdefault(matter.member, []).append(matter)
    players: list[Timeline] = []
    for member in party.members(tx):
        if member.fate == "alive":
            dossier = Dossier(tx, member.id, told, by_member.pop(member.id, []))
            players.append(Timeline(dossier, salt, packs, players, auto))
    end, halted = _together(players, day, auto)
    for number, cases in by_member.items():
        if not pass_quietly(tx, number, cases, end):
            _together([Timeline(Dossier(tx, number, told, cases), salt, packs)], end, True)
    if end > tx.today:
        tx.set("day", end)
    return halted


def _together(timelines: list[Timeline], end: int, auto: bool) -> tuple[int, bool]:
    """Take them all toward a day. Gives the day reached, and if a question or death stops them."""
    day, halted = timelines[0].dossier.day if timelines else end, False
    while timelines:
        stops = [each.reach(day) for each in timelines]
        halted = any(stops) and not auto
        if day == end or halted:
            break
        day = min(each.next_stop(end) for each in timelines)
    for each in timelines:
        each.finish()
    return day, halted
