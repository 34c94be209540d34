"""A life told event by event, with every die beside it."""

from collections.abc import Iterable, Sequence
from typing import Final, TypeVar, final

from librt.strings import StringWriter

from lifepath.engine.data.character import Character
from lifepath.engine.data.history import Amendment, Chapter
from lifepath.engine.data.record import Event
from lifepath.engine.logged import AnyEvent
from lifepath.engine.snapshot import AnySheet
from lifepath.engine.traveller import TERM
from lifepath.rendering.crime.police_record import was_stayed
from lifepath.rendering.sheets.text.stat_block import terms_served
from lifepath.text.naming import plain
from lifepath.text.quantities import counted, write_number

E = TypeVar("E", bound=AnyEvent)
_TEXT_WIDTH: Final = 56
_KEPT: Final = 16_000  # of the sentences that a batch has over and over
_sentences: Final[dict[str, "_Sentence"]] = {}


def modifiers(named: Iterable[tuple[str, int]]) -> str:
    out = StringWriter()
    for reason, by in named:
        _write_modifier(out, reason, by)
    return out.getvalue()


def _write_modifier(out: StringWriter, reason: str, by: int) -> None:
    out.write(" " if by < 0 else " +")
    write_number(out, by)
    out.write(" (")
    out.write(plain(reason))
    out.write(")")


def _was_thrown(event: AnyEvent) -> bool:
    return bool(event.dice) or bool(event.dice_count)


def dice_line(event: AnyEvent) -> str:
    """A throw in figures: "[3 4] +2 (INT 7+) = 9, needs 5+". Empty where there were no dice."""
    if not _was_thrown(event):
        return ""
    out = StringWriter()
    _write_throw(out, event)
    return out.getvalue()


def after_faces(event: AnyEvent) -> str:
    """The rest of a throw: " +2 (INT 7+) = 9, needs 5+"."""
    out = StringWriter()
    _write_after_faces(out, event)
    return out.getvalue()


def _write_throw(out: StringWriter, event: AnyEvent) -> None:
    if (sides := event.sides) != 6:
        out.write(f"d{sides} ")
    before = "["
    if dice := event.dice:
        for face in dice:
            out.write(before)
            write_number(out, face)
            before = " "
    else:
        out.write(f"[total {event.dice_total}")
    out.write("]")
    _write_after_faces(out, event)


def _write_after_faces(out: StringWriter, event: AnyEvent) -> None:
    dice, named = event.dice or (), event.modifiers
    if kept := event.kept:
        out.write(f" best {len(kept)}")
    for reason, by in named:
        _write_modifier(out, reason, by)
    if len(dice) > 1 or named:
        out.write(" = ")
        write_number(out, event.total)
    if (target := event.target) is not None:
        out.write(", needs ")
        write_number(out, target)
        out.write(" or less" if event.under else "+")
    if table := event.table:
        out.write(" on ")
        out.write(plain(table))
    if event.typed:
        out.write(" (own dice)")


def heading(event: AnyEvent) -> str:
    age, career, assignment = event.age, event.career, event.assignment
    title = f"Age {age}" if age else "Birth"
    if career:
        title += f", {career}"
    return f"{title}, {assignment}" if assignment else title


def chapters(events: Sequence[E]) -> list[tuple[str, list[E]]]:
    """Events under a heading for each age and posting."""
    found: list[tuple[str, list[E]]] = []
    told: list[E] = []
    age, career, assignment = 0, "", ""
    for event in events:
        now, working, posted = event.age, event.career or "", event.assignment or ""
        if not told or now != age or working != career or posted != assignment:
            age, career, assignment, told = now, working, posted, []
            found.append((heading(event), told))
        told.append(event)
    return found


def parts_of(amendment: Amendment) -> list[tuple[str, list[Event]]]:
    """Its events under its own heading, and a further chapter's by age and posting too."""
    title = f"{amendment.date}: {amendment.text}" if amendment.date else amendment.text
    parts = chapters(amendment.events) if isinstance(amendment, Chapter) else []
    return [(title, parts[0][1] if parts else amendment.events), *parts[1:]]


def later_chapters(character: Character) -> list[tuple[str, list[Event]]]:
    entries = [each for each in character.amendments if not was_stayed(character, each)]
    return [part for each in entries for part in parts_of(each)]


@final
class _Sentence:
    """Wrapped, with room beside its first line for the dice."""

    def __init__(self, text: str) -> None:
        lines = [plain(text)]
        if len(text) > _TEXT_WIDTH:
            from textwrap import wrap

            lines = wrap(lines[0], _TEXT_WIDTH) or [""]
        shown = [f"  {line}".rstrip() + "\n" for line in lines]
        self.alone: Final = "".join(shown)
        self.before_dice: Final = "  " + lines[0].ljust(_TEXT_WIDTH + 2)
        self.after_dice: Final = "\n" + "".join(shown[1:])


def _write(out: StringWriter, events: Iterable[AnyEvent]) -> None:
    for event in events:
        text = event.text
        sentence = _sentences.get(text)
        if sentence is None:
            if len(_sentences) > _KEPT:
                _sentences.clear()
            sentence = _sentences[text] = _Sentence(text)
        if _was_thrown(event):
            out.write(sentence.before_dice)
            _write_throw(out, event)
            out.write(sentence.after_dice)
        else:
            out.write(sentence.alone)


def event_lines(events: Iterable[Event]) -> list[str]:
    out = StringWriter()
    _write(out, events)
    return out.getvalue().splitlines()


def _years_if_short(character: AnySheet) -> str:
    years = 0
    for line in character.careers:
        years += line.years
    return f" ({counted(years, 'year')})" if 0 < years < terms_served(character) * TERM else ""


def time_served(character: AnySheet) -> str:
    """Terms begun, with the years where some were cut short."""
    return counted(terms_served(character), "term") + _years_if_short(character)


def _told(character: AnySheet, parts: list[tuple[str, list[E]]]) -> str:
    out = StringWriter()
    if _years_if_short(character):
        out.write(f"Served {time_served(character)}.\n")
    for title, events in parts:
        out.write(f"\n{plain(title)}\n")
        _write(out, events)
    return out.getvalue() or "\n"


def first_life(character: AnySheet, events: Sequence[E]) -> str:
    """The story of one to whom nothing has happened since."""
    return _told(character, chapters(events))


def story(character: Character) -> str:
    return _told(character, chapters(character.events) + later_chapters(character))
