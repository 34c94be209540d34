"""A life told event by event, with every die beside it."""

from collections.abc import Iterable, Sequence
from itertools import groupby, zip_longest
from textwrap import wrap

from lifepath.engine.data.character import CHAPTER, Amendment, Character
from lifepath.engine.data.record import Event
from lifepath.engine.traveller import TERM
from lifepath.text.naming import plain
from lifepath.text.quantities import counted

_TEXT_WIDTH = 56


def modifiers(named: Iterable[tuple[str, int]]) -> str:
    return "".join(f" {amount:+} ({reason})" for reason, amount in named)


def dice_line(event: Event) -> str:
    """A throw in figures: "[3 4] +2 (INT 7+) = 9, needs 5+". Empty where there were no dice."""
    if not event.thrown:
        return ""
    kind = "" if event.sides == 6 else f"d{event.sides} "
    faces = " ".join(map(str, event.dice)) if event.dice else f"total {event.dice_total}"
    line = f"{kind}[{faces}]"
    if event.kept:
        line += f" best {len(event.kept)}"
    line += modifiers(event.modifiers)
    if len(event.dice or ()) > 1 or event.modifiers:
        line += f" = {event.total}"
    if event.target is not None:
        line += f", needs {event.target}{' or less' if event.under else '+'}"
    if event.table:
        line += f" on {event.table}"
    return line + " (own dice)" * event.typed


def heading(event: Event) -> str:
    parts = [f"Age {event.age}" if event.age else "Birth", event.career, event.assignment]
    return ", ".join(part for part in parts if part)


def chapters(events: Sequence[Event]) -> list[tuple[str, list[Event]]]:
    """Events under a heading for each age and posting."""
    return [(title, list(group)) for title, group in groupby(events, heading)]


def parts_of(amendment: Amendment) -> list[tuple[str, list[Event]]]:
    """Its events under its own heading, and a further chapter's by age and posting too."""
    title = f"{amendment.date}: {amendment.text}"
    parts = chapters(amendment.events) if amendment.kind == CHAPTER else []
    return [(title, parts[0][1] if parts else amendment.events), *parts[1:]]


def event_lines(events: Iterable[Event]) -> list[str]:
    lines = []
    for event in events:
        text = plain(event.text)
        wrapped = [text] if len(text) <= _TEXT_WIDTH else wrap(text, _TEXT_WIDTH)
        for words, dice in zip_longest(wrapped, [plain(dice_line(event))], fillvalue=""):
            lines.append(f"  {words:{_TEXT_WIDTH}}  {dice}".rstrip())
    return lines


def _years_if_short(character: Character) -> str:
    years = sum([line.years for line in character.careers])
    return f" ({counted(years, 'year')})" if 0 < years < character.terms * TERM else ""


def time_served(character: Character) -> str:
    """Terms begun, with the years where some were cut short."""
    return counted(character.terms, "term") + _years_if_short(character)


def story(character: Character) -> str:
    lines = [f"Served {time_served(character)}."] if _years_if_short(character) else []
    for title, events in chapters(character.events):
        lines += ["", plain(title), *event_lines(events)]
    for amendment in character.amendments:
        for title, events in parts_of(amendment):
            lines += ["", plain(title), *event_lines(events)]
    return "\n".join(lines) + "\n"
