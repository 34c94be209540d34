"""The journal as it is read, and the referee's own lines in it."""

from heapq import merge
from itertools import islice

from msgspec import Struct

from lifepath.campaign import annals, roster, table
from lifepath.campaign.journal.entries import Dated, Scope
from lifepath.campaign.journal.sources import SOURCES
from lifepath.campaign.roster import Member
from lifepath.campaign.store import LARGEST_ID
from lifepath.campaign.undo_log import Transaction, View
from lifepath.characters.lexicon import short_text
from lifepath.errors import LifepathError, MissingError

LONGEST_LINE = 2_000


class JournalEntry(Struct):
    """`who` are roster numbers. `line` numbers one of the referee's own, and is otherwise 0."""

    date: str
    kind: str
    text: str
    who: list[int]
    secret: bool
    line: int


class Journal(Struct):
    """Its entries, the earliest first. `earlier` says whether any before them were left out."""

    date: str
    about: list[str]
    for_players: bool
    earlier: bool
    entries: list[JournalEntry]


def _shown(view: View, each: Dated, scope: Scope) -> JournalEntry:
    """Players get no line's number, since a gap would betray a secret one."""
    who = [member for member in each.who if scope.known is None or member in scope.known]
    line = 0 if scope.for_players else each.line
    return JournalEntry(view.date(each.day), each.kind, each.text, who, each.secret, line)


def read(view: View, about: list[Member], last: int | None, for_players: bool) -> Journal:
    if last is not None and last < 1:
        raise LifepathError("Ask for the last entry at least.", "last")
    known = frozenset([*roster.in_the_party(view), *table.shared(view)]) if for_players else None
    scope = Scope(frozenset(each.id for each in about) or None, known)
    for each in about:
        if known is not None and each.id not in known:
            raise MissingError(f"{each} is not in the party, nor shared with the players.", "who")
    told = merge(
        *(source(view, scope) for source in SOURCES),
        key=lambda each: (each.day, each.turn),
        reverse=True,
    )
    wanted = (
        each
        for each in told
        if not (for_players and each.secret) and (not scope.who or scope.who.intersection(each.who))
    )
    latest = list(islice(wanted, None if last is None else min(last, LARGEST_ID - 1)))
    entries = [_shown(view, each, scope) for each in reversed(latest)]
    earlier = next(wanted, None) is not None
    return Journal(view.date(), [each.name for each in about], for_players, earlier, entries)


def write(tx: Transaction, text: str, day: int, secret: bool) -> JournalEntry:
    if day > tx.today:
        raise LifepathError(
            f"The journal tells what has happened, and today is {tx.date()}.", "date"
        )
    try:
        text = short_text(text, "line", LONGEST_LINE)
    except LifepathError as error:
        raise error.at("", "text") from None
    number = annals.enter(tx, annals.Line(text=text, secret=secret), day)
    tx.text = f"Wrote in the journal: {text}"
    return JournalEntry(tx.date(day), "line", text, [], secret, number)


def strike(tx: Transaction, number: int) -> None:
    line = annals.find(tx, max(0, min(number, LARGEST_ID)))
    if not isinstance(line, annals.Line):
        raise MissingError(f"The journal has no line {number} of yours.", "line")
    tx.delete("annals", number)
    tx.text = f"Struck from the journal: {line.text}"
