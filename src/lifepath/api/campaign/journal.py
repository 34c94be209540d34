"""The part of a campaign that tells its story, and printing that."""

from collections.abc import Iterable
from itertools import groupby
from textwrap import fill

import msgspec

from lifepath.api.campaign.part import Part, several
from lifepath.campaign import roster
from lifepath.campaign.journal import reading
from lifepath.campaign.journal.reading import Journal, JournalEntry
from lifepath.campaign.roster import Who
from lifepath.campaign.undo_log import acting, viewing
from lifepath.errors import LifepathError
from lifepath.tables.pages import Page
from lifepath.text.dates import parse_date
from lifepath.text.english import listed
from lifepath.text.naming import plain

MOST_PRINTED = 5_000
NOTHING_YET = "Nothing has happened yet."
EARLIER = "Earlier entries are left out."


class Journals(Part):
    """What has happened, in order of date, with the referee's own lines."""

    def journal(
        self, who: Who | Iterable[Who] = (), *, last: int | None = None, for_players: bool = False
    ) -> Journal:
        """All of it, or what concerns some people, or only the `last` few entries.

        The players' copy has no secrets, and tells only of the party and those shared with them.
        """
        with viewing(self._store) as view:
            return reading.read(view, roster.find_all(view, several(who)), last, for_players)

    def write_line(self, text: str, *, date: str = "", secret: bool = False) -> JournalEntry:
        """Add a line of your own to the journal, dated today or earlier."""
        with acting(self._store) as tx:
            return reading.write(tx, text, parse_date(date) if date else tx.today, secret)

    def strike_line(self, line: int) -> None:
        """Take one of your own lines out of the journal, by its number."""
        with acting(self._store) as tx:
            reading.strike(tx, line)


def _title(journal: Journal) -> str:
    return f"The journal of {listed(journal.about)}" if journal.about else "The journal"


def _note(journal: Journal) -> str:
    copy = "The players' copy" if journal.for_players else "The referee's copy"
    more = EARLIER if journal.earlier else "" if journal.entries else NOTHING_YET
    return f"{copy}, as of {journal.date}. {more}".rstrip()


def _marked(entry: JournalEntry) -> str:
    return f"{entry.text} (Secret.)" if entry.secret else entry.text


def numbered(entry: JournalEntry) -> str:
    """The mark of one of the referee's own lines, with the number that strikes it out."""
    return f"(Your own line, number {entry.line}.)"


def _days(journal: Journal) -> list[tuple[str, list[JournalEntry]]]:
    return [(date, list(run)) for date, run in groupby(journal.entries, lambda each: each.date)]


def _text(journal: Journal) -> str:
    lines = [EARLIER] if journal.earlier else []
    for date, entries in _days(journal):
        for place, entry in enumerate(entries):
            text = plain(_marked(entry)) + (f" {numbered(entry)}" if entry.line else "")
            margin = f"{'' if place else date:10}"
            lines.append(fill(text, 100, initial_indent=margin, subsequent_indent=" " * 10))
    return "\n".join(lines or [NOTHING_YET])


def _markdown(journal: Journal) -> str:
    from lifepath.rendering.sheets.text.markdown import escaped

    parts = [f"# {escaped(_title(journal))}", _note(journal)]
    for date, entries in _days(journal):
        parts += [f"## {date}", "\n".join(f"- {escaped(_marked(each))}" for each in entries)]
    return "\n\n".join(parts)


def _pdf(journal: Journal, paper: str) -> bytes:
    from lifepath.rendering.reports.handout import handout

    if len(journal.entries) > MOST_PRINTED:
        raise LifepathError(
            f"A PDF holds {MOST_PRINTED:,} entries, and this has {len(journal.entries):,}. "
            "Choose Markdown, or only the latest entries.",
            "format",
        )
    rows = [
        ["" if place else date, _marked(entry)]
        for date, entries in _days(journal)
        for place, entry in enumerate(entries)
    ]
    return handout(_title(journal), [Page(_note(journal), ["Date", "What happened"], rows)], paper)


def journal_handout(journal: Journal, format: str = "text", *, paper: str = "a4") -> bytes:
    """A journal as text, md, json or pdf."""
    from lifepath.api.campaign.party_sheet import handout_format

    form = handout_format(format)
    if form == "json":
        return msgspec.json.format(msgspec.json.encode(journal)) + b"\n"
    if form == "pdf":
        return _pdf(journal, paper)
    return f"{_markdown(journal) if form == 'md' else _text(journal)}\n".encode()
