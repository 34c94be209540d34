"""A life told event by event, with every die beside it."""

from collections.abc import Iterable, Sequence
from typing import Final, TypeVar, final

from lifepath.engine.data.character import Character
from lifepath.engine.data.history import Amendment, Chapter
from lifepath.engine.data.record import Event
from lifepath.engine.logged import AnyEvent
from lifepath.engine.snapshot import AnySheet
from lifepath.engine.traveller import TERM
from lifepath.rendering.crime.police_record import was_stayed
from lifepath.rendering.sheets.text.stat_block import terms_served
from lifepath.text.memo import Memo
from lifepath.text.naming import plain
from lifepath.text.quantities import counted

E = TypeVar("E", bound=AnyEvent)
_TEXT_WIDTH: Final = 56
_KEPT: Final = 16_000  # of the sentences and throws that a batch has over and over
_throws: Final = Memo(_KEPT)
_plain_throws: Final = Memo(_KEPT)
_sentences: Final[dict[str, "_Sentence"]] = {}


def modifiers(named: Iterable[tuple[str, int]]) -> str:
    return "".join([f" {'' if by < 0 else '+'}{by} ({reason})" for reason, by in named])


def dice_line(event: AnyEvent) -> str:
    """A throw in figures: "[3 4] +2 (INT 7+) = 9, needs 5+". Empty where there were no dice."""
    return _kept(_throws, event, False)


def _kept(memo: Memo, event: AnyEvent, for_a_terminal: bool) -> str:
    dice = event.dice
    if not (dice or event.dice_count):
        return ""
    slot = memo.start.at(event.table).at(event.target).at(dice)
    if event.modifiers or event.dm:
        slot = slot.at(event.modifiers).at(event.dm)
    if event.sides != 6 or event.under or event.typed or event.kept or event.dice_total is not None:
        slot = slot.at((event.sides, event.under, event.typed, event.kept, event.dice_total))
    if slot.text:
        return slot.text
    line = _in_figures(event)
    return memo.keep(slot, plain(line).rstrip() if for_a_terminal else line)


def _in_figures(event: AnyEvent) -> str:
    dice = event.dice or ()
    faces = " ".join([str(face) for face in dice]) if dice else f"total {event.dice_total}"
    line = f"[{faces}]"
    if (sides := event.sides) != 6:
        line = f"d{sides} {line}"
    return line + after_faces(event)


def after_faces(event: AnyEvent) -> str:
    """The rest of a throw: " +2 (INT 7+) = 9, needs 5+"."""
    dice, line = event.dice or (), ""
    if kept := event.kept:
        line += f" best {len(kept)}"
    if named := event.modifiers:
        line += modifiers(named)
    if len(dice) > 1 or named:
        line += f" = {event.total}"
    if (target := event.target) is not None:
        line += f", needs {target}{' or less' if event.under else '+'}"
    if table := event.table:
        line += f" on {table}"
    return line + " (own dice)" if event.typed else line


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


def _write(pieces: list[str], events: Iterable[AnyEvent]) -> None:
    for event in events:
        text = event.text
        sentence = _sentences.get(text)
        if sentence is None:
            if len(_sentences) > _KEPT:
                _sentences.clear()
            sentence = _sentences[text] = _Sentence(text)
        if dice := _kept(_plain_throws, event, True):
            pieces.append(sentence.before_dice)
            pieces.append(dice)
            pieces.append(sentence.after_dice)
        else:
            pieces.append(sentence.alone)


def event_lines(events: Iterable[Event]) -> list[str]:
    pieces: list[str] = []
    _write(pieces, events)
    return "".join(pieces).splitlines()


def _years_if_short(character: AnySheet) -> str:
    years = 0
    for line in character.careers:
        years += line.years
    return f" ({counted(years, 'year')})" if 0 < years < terms_served(character) * TERM else ""


def time_served(character: AnySheet) -> str:
    """Terms begun, with the years where some were cut short."""
    return counted(terms_served(character), "term") + _years_if_short(character)


def _told(character: AnySheet, parts: list[tuple[str, list[E]]]) -> str:
    pieces = [f"Served {time_served(character)}.\n"] if _years_if_short(character) else []
    for title, events in parts:
        pieces.append(f"\n{plain(title)}\n")
        _write(pieces, events)
    return "".join(pieces) or "\n"


def first_life(character: AnySheet, events: Sequence[E]) -> str:
    """The story of one to whom nothing has happened since."""
    return _told(character, chapters(events))


def story(character: Character) -> str:
    return _told(character, chapters(character.events) + later_chapters(character))
