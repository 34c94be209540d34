"""The output formats. A text format renders one character alone, so that a batch can stream."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

import msgspec
from msgspec.structs import replace

from lifepath.engine.data.character import Character
from lifepath.errors import LifepathError
from lifepath.jobs.runner import Runner
from lifepath.jobs.spans import Progress
from lifepath.rendering import project_made
from lifepath.rendering.sheets.columns import CSV_COLUMNS
from lifepath.rendering.sheets.look import Look, check_look
from lifepath.rendering.sheets.text.stat_block import stat_block
from lifepath.rendering.sheets.text.universal import universal
from lifepath.rule_systems.rulebook import Rulebook
from lifepath.rule_systems.system import system_of
from lifepath.text.naming import find, plain

PAPERS = ("a4", "letter")
_MARKED = frozenset(project_made.MARKED)


# JSON may hold these bare, but a terminal would obey them.
_CONTROLS = "[\x7f-\x9f\u2028-\u202e\u2066-\u2069]"


class Format(msgspec.Struct, frozen=True):
    """A batch is `head`, then each rendering with `between` them, then `tail`.

    A format that cannot stream has `whole` to make its batch, and `most` for the largest.
    """

    name: str
    endings: tuple[str, ...]
    story: bool  # whether it shows events or the record
    render: Callable[[Character], str]
    head: str = ""
    between: str = ""
    tail: str = ""
    media_type: str = "text/plain"
    whole: Callable[[Sequence[Character], bool, Look], bytes] | None = None
    most: int = 0
    worded: Callable[[Character, Look], str] | None = None  # `render`, where it takes options
    # Gives a quicker way to `render` the life that a rulebook has just played.
    shortcut: Callable[[Rulebook], Callable[[], str]] | None = None

    @property
    def streams(self) -> bool:
        return self.whole is None

    @property
    def is_backup(self) -> bool:
        """Whether it can be opened again, and so keeps everything. The others are handouts."""
        return self.render is json_line

    @property
    def is_poster(self) -> bool:
        return self.name.startswith("poster")

    def shown(self, characters: Iterable[Character], look: Look) -> Iterable[Character]:
        """The characters as this format may show them."""
        check_look(look)
        if look.get("for_players"):
            from lifepath.rendering.sheets.players import for_players

            return (for_players(each, posted=self.is_poster) for each in characters)
        if self.is_backup or look.get("notes"):
            return characters
        return (replace(each, notes="") if each.notes else each for each in characters)

    def under(self, look: Look) -> "Format":
        """The format with any options of its own filled in."""
        if (worded := self.worded) is not None:
            return replace(self, render=lambda character: worded(character, look))
        for option in ("charge", "wanted_on", "reward"):
            if look.get(option) and not self.is_poster:
                raise LifepathError("That goes only on a poster.", option, "use {format=poster}")
        return self

    def run_by(self, runner: Runner, progress: Progress | None) -> "Format":
        """The format with its batch shared out, if that is slow enough to need it."""
        if self.whole is not _pdf:
            return self
        return replace(self, whole=partial(_pdf, runner=runner, progress=progress))

    def join(self, rendered: Iterable[str]) -> Iterator[str]:
        """A batch's text, from renderings or from runs of them already joined by `between`."""
        yield self.head
        for place, piece in enumerate(rendered):
            yield self.between + piece if place else piece
        yield self.tail

    def pieces(self, characters: Iterable[Character], single: bool) -> Iterable[str]:
        """The text of a streaming format. A single character's JSON is an object, not an array."""
        if single and self.name == "json":
            return map(json_document, characters)
        return self.join(map(self.render, characters))

    def check_count(self, count: int) -> None:
        if self.most and count > self.most:
            raise LifepathError(
                f"The {self.name} format takes at most {self.most:,} characters at a time. "
                "Ask for fewer, or use json or csv.",
                "count",
            )


def _block(character: Character, name_first: bool = False) -> str:
    system = system_of(character)
    if system.sheet.stat_block == "universal":
        return universal(character)
    if system.sheet.stat_block == "traditional":
        return stat_block(character, name_first)
    from lifepath.rendering.sheets.text.d20 import d20_sheet

    return d20_sheet(character)


def _noticed(shown: str, made: list[str]) -> str:
    return f"{shown}{project_made.notice(made)}\n" if made else shown


def text(character: Character) -> str:
    if not character.work and _MARKED.isdisjoint(character.particulars):
        return _block(character)
    shown = _block(project_made.unlabelled(character))
    return _noticed(shown, project_made.on_the_sheet(character))


def history(character: Character) -> str:
    from lifepath.rendering.crime.trials import with_charges
    from lifepath.rendering.sheets.text.history import story

    made = project_made.on_the_sheet(character) + project_made.in_the_story(character)
    character = project_made.unlabelled(character)
    return _noticed(_block(character) + story(with_charges(character)), made)


def _fresh(method: str, book: Rulebook) -> Callable[[], str]:
    from lifepath.rendering.sheets.text.fresh import Fresh

    fresh = Fresh(book, text, history)
    return fresh.text if method == "text" else fresh.history


def _bio(character: Character) -> str:
    from lifepath.rendering.sheets.text.details import portrait

    role = character.role
    alone = replace(character, role="") if role else character
    told = f"{_block(project_made.unlabelled(alone), name_first=True)}\n{portrait(character)}"
    return f"{plain(role)}: {told}" if role else told


def _unrecorded_bio(book: Rulebook) -> Callable[[], str]:
    return lambda: _bio(book.character())


def _glance(character: Character) -> str:
    from lifepath.rendering.sheets.glance import glance

    return glance(character)


def _json_text(data: bytes) -> str:
    line = data.decode()
    if not line.isascii() or "\x7f" in line:
        line = re.sub(_CONTROLS, lambda found: f"\\u{ord(found[0]):04x}", line)
    return line + "\n"


def json_line(character: Character) -> str:
    return _json_text(msgspec.json.encode(character))


def json_document(value: object) -> str:
    return _json_text(msgspec.json.format(msgspec.json.encode(value)))


def _markdown(character: Character) -> str:
    from lifepath.rendering.sheets.text.markdown import markdown

    return markdown(character)


def _csv_row(character: Character) -> str:
    from lifepath.rendering.sheets.spreadsheet import csv_row

    return csv_row(character)


def _actor(character: Character) -> str:
    from lifepath.rendering.sheets.foundry import actor

    return json_document(actor(character))


def _actors(characters: Sequence[Character], single: bool, _: Look) -> bytes:
    from lifepath.rendering.sheets.bundle import named_files, zipped

    if single:
        return _actor(characters[0]).encode()
    return zipped(named_files(characters, _actor, ".json"))


def _pdf(
    characters: Sequence[Character],
    _: bool,
    look: Look,
    runner: Runner | None = None,
    progress: Progress | None = None,
) -> bytes:
    from lifepath.rendering.sheets.pdf import pdf

    paper, cards = look.get("paper", PAPERS[0]), look.get("cards", False)
    return pdf(characters, paper, cards, runner or Runner(), progress)


def _rap_sheet(character: Character) -> str:
    from lifepath.rendering.sheets.rap_sheet import rap_sheet_text

    return rap_sheet_text(character)


def _rap_sheets(characters: Sequence[Character], _: bool, look: Look) -> bytes:
    from lifepath.rendering.sheets.rap_sheet import rap_sheet_pdf

    return rap_sheet_pdf(characters, look.get("paper", PAPERS[0]))


def _poster(character: Character, look: Look | None = None) -> str:
    from lifepath.rendering.sheets.poster import poster_text

    return poster_text(character, look or {})


def _posters(characters: Sequence[Character], _: bool, look: Look) -> bytes:
    from lifepath.rendering.sheets.poster import poster_pdf

    return poster_pdf(characters, look.get("paper", PAPERS[0]), look)


_PRINTED = Format("", (".pdf",), True, text, media_type="application/pdf", most=200)
# What the police would hand out. Each has a printed form, for a file that ends in .pdf.
POLICE_PAPERS = {
    each.name: each
    for each in (
        Format("rap-sheet", (), True, _rap_sheet, between="\n\n"),
        Format("poster", (), True, _poster, between="\n\n", worded=_poster),
        replace(_PRINTED, name="rap-sheet-pdf", whole=_rap_sheets),
        replace(_PRINTED, name="poster-pdf", whole=_posters),
    )
}
FORMATS = {
    each.name: each
    for each in (
        Format("text", (".txt",), False, text, between="\n", shortcut=partial(_fresh, "text")),
        Format("glance", (), True, _glance, between="\n"),
        Format("bio", (), True, _bio, between="\n\n", shortcut=_unrecorded_bio),
        Format("history", (), True, history, between="\n\n", shortcut=partial(_fresh, "history")),
        Format("md", (".md", ".markdown"), True, _markdown, "", "\n---\n\n", "", "text/markdown"),
        Format("json", (".json",), True, json_line, "[\n", ",", "]\n", "application/json"),
        Format("jsonl", (".jsonl", ".ndjson"), True, json_line, media_type="application/jsonl"),
        Format("csv", (".csv",), False, _csv_row, CSV_COLUMNS + "\n", media_type="text/csv"),
        Format("pdf", (".pdf",), True, text, media_type="application/pdf", whole=_pdf, most=5000),
        Format(
            "foundry",
            (".zip",),
            True,
            _actor,
            media_type="application/json",
            whole=_actors,
            most=5000,
        ),
    )
}
_ALIASES = {"markdown": "md", "txt": "text", "twodsix": "foundry"}


def format_named(name: str) -> Format:
    return find(_ALIASES.get(name.casefold(), name), FORMATS | POLICE_PAPERS, "format", "format")


def format_of_ending(ending: str) -> Format | None:
    return next((form for form in FORMATS.values() if ending.casefold() in form.endings), None)
